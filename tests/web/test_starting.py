"""Starting, stopping, setting up and resuming."""

import signal
import socket
import stat
import subprocess
import sys
from types import SimpleNamespace

import pytest

from facilitator.web import network
from tests.web.serving import PATIENCE, seated

NEW_GAME = {"mode": "search", "order": "alternating", "rituals": "quick", "ending": "veiled"}


def start(screen, *players, **more):
    named = [{"name": each} if isinstance(each, str) else each for each in players]
    return screen.ask(do="start", game=NEW_GAME | {"players": named} | more)


def test_ctrl_c_stops_it_cleanly_with_phones_connected(search):
    seated(search)
    errors = search.stop(signal.SIGINT)
    assert errors.strip() == f"Saved in {search.folder / 'saved.game'}"
    assert "start again with --lan" in search.directions


def test_a_busy_port_is_explained(search):
    second = subprocess.run(search.command(), capture_output=True, text=True, timeout=PATIENCE)
    assert second.returncode == 1
    assert second.stderr.strip() == f"Port {search.port} is in use. Choose another with --port."


@pytest.mark.parametrize("missing", ["starlette", "websockets"])
def test_a_missing_extra_is_explained(missing):
    script = f"import sys; sys.modules['{missing}'] = None; import facilitator.cli as c; c.main()"
    command = [sys.executable, "-c", script, "serve", "--port=0"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert ran.returncode == 1
    assert 'pip install ".[web]"' in ran.stderr
    assert "Traceback" not in ran.stderr


@pytest.mark.parametrize(("lan", "bound"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_on_loopback_unless_asked(lan, bound):
    with network.listen(0, lan=lan) as listener:
        assert listener.getsockname()[0] == bound
        assert listener.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_phones_are_sent_to_the_home_network_first(monkeypatch):
    own = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "10.8.0.2", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=each, is_IPv4=True) for each in own])
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [adapter])
    addresses = network.Addresses(80, network.own_addresses())
    assert addresses.shared == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]
    assert addresses.directions("T", lan=True)[-1].endswith("http://192.168.1.20:80/table/T")
    assert "on no network" in network.Addresses(80, []).directions("T", lan=True)[-1]


def test_the_screen_sets_a_game_up(serve):
    screen = serve().screen()
    assert screen.board is None
    furnace = {"name": "Zoë", "card": "The Furnace"}
    for players, cause in [
        (["", " "], "Nobody is named"),
        (["Zoe", "zoë"], "Two players are called"),
        ([furnace, furnace | {"name": "Ben"}], "Two players have The Furnace"),
        (["x" * 31], "30 characters"),
        (list("ABCDEFGHI"), "the most that can play is 8"),
    ]:
        assert cause in start(screen, *players)["problem"]
    assert start(screen, furnace, "", "Ben", lines="spiders", ai_eyes=1) == {}
    assert [each["name"] for each in screen.board["players"]] == ["Zoë", "Ben"]
    assert screen.board["players"][0]["card"] == "The Furnace"
    assert len(screen.board["ai_eyes"]) == 1
    screen.play("/limits")
    assert "Lines: spiders" in screen.lines[-1]["text"]


def test_phones_wait_through_a_restart_until_the_screen_resumes_their_game(serve):
    server = serve("--first=Ana")
    start(server.screen(), "Ana", "Ben")
    ana = server.phone("Ana")
    ana.play("A tram depot.")
    server.crash_and_restart()
    ana, screen = server.page(ana.link, ana.claim), server.screen()
    assert (ana.board, ana.seat_view) == (None, None)
    (saved,) = screen.ask(do="browse")["games"]
    assert saved["about"] == "The Search of Ana and Ben, at scene 1"
    assert screen.ask(do="resume", file=saved["file"]) == {}
    assert (ana.seat_view["name"], ana.story) == ("Ana", ["A tram depot."])


def test_a_new_game_shuts_out_the_last_games_phones(search):
    ana, screen = search.phone("Ana"), search.screen()
    assert start(screen, "Ana", "Dee") == {}
    screen.play("/place A secret depot.")
    assert (ana.board, ana.seat_view, ana.story) == (None, None, [])
    assert "not open" in ana.say("/x")["problem"]
    assert "not open" in ana.ask(do="sit", name="Dee")["problem"]


def test_only_a_game_on_the_shelf_can_be_resumed(search):
    screen = search.screen()
    (search.games / "broken.game").write_text("Not a game at all, but long enough to be read.")
    (broken,) = screen.ask(do="browse")["games"]
    assert not broken["file"]
    assert "not a saved game" in broken["about"]
    assert "no longer among" in screen.ask(do="resume", file=str(search.config))["problem"]
    assert screen.board["seeker"] == "Ana"


def test_tokens_are_private_and_stay_out_of_the_saved_game(search):
    token = search.phone("Ana").claim[1]
    search.stop()
    kept = search.games / "screen-tokens.json"
    assert token in kept.read_text()
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert not any(token.encode() in path.read_bytes() for path in search.folder.glob("saved.*"))


def test_a_damaged_token_file_costs_only_the_links(search):
    search.stop()
    (search.games / "screen-tokens.json").write_bytes(b"\xff{")
    search.start()
    search.phone("Ana")
    assert search.screen().board["players"][0]["phone"] == "here"
