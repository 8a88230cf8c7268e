"""Downloads, against a stand-in for the hub that keeps its cache as the real one does."""

from pathlib import PureWindowsPath

import huggingface_hub
import pytest

from facilitator.errors import UserError
from facilitator.voice import models

JOHN, NORMAN = "en_US-john-medium", "en_US-norman-medium"


@pytest.fixture
def hub(tmp_path, monkeypatch):
    class Hub:
        commit, is_online = "a1", True

        def download(self, repository, file="config.json", **_):
            if not self.is_online:
                raise ConnectionError
            kept = tmp_path / f"models--{repository.replace('/', '--')}"
            for path in (kept / "snapshots" / self.commit / file, kept / "refs/main"):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(self.commit)
            return str(kept / "snapshots" / self.commit / file)

    hub = Hub()
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", hub.download)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", hub.download)
    return hub


def test_a_model_is_downloaded_once_by_name(hub, capsys):
    folder = models.whisper_folder("base.en")
    assert "Systran--faster-whisper-base.en" in str(folder)
    assert "Downloading" in capsys.readouterr().err
    hub.is_online = False
    assert models.whisper_folder("base.en") == folder
    with pytest.raises(UserError, match="Check the name and the connection"):
        models.whisper_folder("small")


def test_a_voice_is_found_offline_after_its_repository_has_moved_on(hub):
    john = models.piper_file(JOHN)
    hub.commit = "b2"
    norman = models.piper_file(NORMAN)
    hub.is_online = False
    assert [models.piper_file(name) for name in (JOHN, NORMAN)] == [john, norman]
    assert [file.read_text() for file in (john, norman)] == ["a1", "b2"]


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_windows_path_gives_the_snapshots_folder_whichever_way_its_slashes_lean(
    monkeypatch, slash
):
    snapshot, inside = "C:\\hub\\snapshots\\a1", f"en/en_US/john/medium/{JOHN}.onnx.json"
    monkeypatch.setattr(models, "Path", PureWindowsPath)
    monkeypatch.setattr(models, "_cached", lambda *_: None)
    given = f"{snapshot}\\{inside.replace('/', slash)}"
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_: given)
    assert models._fetch("rhasspy/piper-voices", [], [inside]) == PureWindowsPath(snapshot)
