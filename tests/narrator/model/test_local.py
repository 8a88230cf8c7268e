"""`--model local`: a real engine, and a hub on loopback that goes wrong in each way."""

import asyncio
import errno
import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from threading import Event, Thread
from types import SimpleNamespace

import pytest

from facilitator.core.terms import Phase
from testkit.stand_in import sitting, until

PLACE = "A tram depot with no roof. Odile, the porter, is oiling a bicycle."
LINES = ("I ask Odile why she never paints the bicycle.", "I tell her I am sorry to be late.")
TINY, NAME = os.environ.get("FACILITATOR_TEST_MODEL", ""), "local:some/tiny-GGUF"
needs_the_extra = pytest.mark.skipif(not find_spec("llama_cpp"), reason="needs the local extra")
needs_a_model = pytest.mark.skipif(not TINY, reason="needs a .gguf file in FACILITATOR_TEST_MODEL")
pytestmark = pytest.mark.anyio


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(self.server.status)
        listed = {"id": "some/tiny-GGUF", "siblings": [{"rfilename": n} for n in self.server.files]}
        self.body = json.dumps(listed).encode() if "/api/" in self.path else self.server.weights
        self.send_header("Content-Length", str(len(self.body)))
        self.send_header("ETag", '"abc"')
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        half = len(self.body) // 2 if "/resolve/" in self.path else 0
        self.wfile.write(self.body[:half])
        if half:
            self.server.fetched.append(self.path)
            self.server.goes_on.wait()
        if not (half and self.server.breaks):
            self.wfile.write(self.body[half:])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    from huggingface_hub import constants, hf_api

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.status, server.breaks, server.weights = 200, False, b"not a model" * 1000
        server.files, server.fetched = ["tiny-f16.gguf", "tiny-Q4_K_M.gguf"], []
        server.goes_on, server.folder = Event(), tmp_path / "cache" / "facilitator" / "models"
        server.goes_on.set()
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        files = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", files)
        monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 10)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(hf_api.api, "endpoint", address)
        monkeypatch.setattr("huggingface_hub.file_download.time.sleep", lambda _: None)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        yield server
        server.goes_on.set()
        server.shutdown()


async def played(name=NAME):
    """All that the table is told. The oracle must have played."""
    async with sitting(model={"name": name, "base_url": None}, scripted=True) as room:
        await room.table.scheduler.model.loaded()
        await room.play(PLACE)
        assert len(await room.play(LINES[0])) > 1 and room.state.phase is Phase.PLAY
        return room.shown


async def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.delattr("facilitator.narrator.model.local.llama", raising=False)
    monkeypatch.setitem(sys.modules, "facilitator.narrator.model.local.llama", None)
    assert (await played("local")).count("pip install '.[local]'") == 1


@needs_the_extra
@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ({"status": 404}, "will not give some/tiny-GGUF (404)"),
        ({"breaks": True}, "Check the connection"),
        ({"files": ["pytorch_model.bin"]}, "holds no .gguf file"),
    ],
)
async def test_a_failed_download_is_explained_and_leaves_nothing(hub, fault, told):
    vars(hub).update(fault)
    assert told in await played()
    assert {each.name for each in hub.folder.iterdir()} <= {"lock"}


@needs_the_extra
@pytest.mark.parametrize(
    ("measure", "told"),
    [
        ("shutil.disk_usage", "not enough disk space"),
        ("psutil.virtual_memory", "too little memory"),
    ],
)
async def test_too_little_room_is_found_before_the_download(hub, monkeypatch, measure, told):
    monkeypatch.setattr(measure, lambda *_: SimpleNamespace(free=100, available=100))
    assert told in await played() and not hub.fetched


@needs_the_extra
async def test_a_disk_that_fills_on_the_way_is_named(hub, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("huggingface_hub.file_download.http_get", full)
    assert f"on the disk that holds {hub.folder}" in await played()


@needs_the_extra
async def test_a_damaged_or_missing_file_is_named(hub):
    assert f"cannot load {hub.folder / 'some--tiny-GGUF.gguf'}" in await played()
    assert "no model file called models/none.gguf" in await played("models/none.gguf")


@needs_the_extra
@needs_a_model
async def test_the_oracle_plays_during_a_download_which_happens_once(hub):
    hub.weights = Path(TINY).read_bytes()
    hub.goes_on.clear()
    async with sitting(model={"name": NAME, "base_url": None}, is_live=True) as room:
        await until(lambda: "%" in room.indicators.get("model", ""))
        await room.play(PLACE, LINES[0])
        assert "0.1 GB. This happens once" in room.shown
        hub.goes_on.set()
        await room.table.scheduler.model.loaded()
        await room.play(LINES[1])
        assert room.table.scheduler.model.replies
    assert "stand in" not in await played()
    assert [path.rpartition("/")[2] for path in hub.fetched] == ["tiny-Q4_K_M.gguf"]


@needs_the_extra
@needs_a_model
async def test_the_converted_model_makes_sense_and_a_reply_can_be_given_up():
    from facilitator.narrator.model.backend import Prompt, Turn
    from facilitator.narrator.model.local.engine import Engine
    from facilitator.narrator.model.replies import schema
    from facilitator.narrator.model.settings import ModelSettings

    engine = Engine(ModelSettings(name=TINY, parameters={"temperature": 0}), None)
    asked = (Turn("user", "What is the capital of France?"),)
    await engine.warm_up(Prompt(asked))
    long = asyncio.create_task(engine.complete(Prompt((Turn("user", "Go on. " * 300),))))
    await asyncio.sleep(0)
    long.cancel()
    assert "Paris" in (await engine.complete(Prompt(asked))).text()
    shaped = await engine.complete(Prompt(asked, schema({"city": ("Lyon", "Nice")})))
    assert json.loads(shaped.text())["city"] in ("Lyon", "Nice")
    await engine.close()


@needs_the_extra
@needs_a_model
def test_a_short_game_is_played_to_its_end_through_the_real_engine(tmp_path):
    (config := tmp_path / "config.toml").write_text(
        "[model]\ndeadline_seconds = 120\n[model.parameters]\nseed = 1\n"
    )
    scene = [PLACE, *LINES, "I hand her my coat. This is a ritual.", "/accept"]
    lines = [*scene * 3, "/tokens"]
    flags = ["--players", "Ana", "--rituals", "quick", "--seed", "3", "--json", "--model", TINY]
    command = [sys.executable, "-m", "facilitator", *flags, "--config", str(config)]
    done = subprocess.run(
        [*command, "--game", str(tmp_path / "a.game")],
        input="\n".join(lines) + "\n",
        capture_output=True,
        text=True,
        check=True,
    )
    last = json.loads(done.stdout.splitlines()[-1])
    passed, replies = (int(n) for n in last["say"][0]["text"].split(", ")[-1].split()[:3:2])
    assert replies >= 3 and passed and not done.stderr
    assert last["state"]["phase"] not in ("place", "framing", "play")
