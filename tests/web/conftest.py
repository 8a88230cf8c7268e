import shutil

import pytest

from tests.web.serving import Server


@pytest.fixture
def serve(tmp_path):
    """Starts `facilitator serve` with these flags, and checks at the end that it never failed."""
    servers = []

    def start(*flags, **settings):
        servers.append(Server(tmp_path, *flags, **settings))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def search(serve, tmp_path):
    """Ana seeks first; Ben is asked for the people and Cy for the bizarre."""
    game = tmp_path / "saved.game"
    return serve(
        "--players=Ana,Ben,Cy", "--first=Ana", "--seed=1", "--rituals=quick", "--game", game
    )


@pytest.fixture
def resume(serve, tmp_path):
    """Serves the game that `make(file)` has saved."""

    def start(make, **settings):
        make(tmp_path / "made.game")
        return serve("--game", tmp_path / "made.game", **settings)

    return start


@pytest.fixture(scope="module")
def driver():
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(driver):
    from tests.web.browsing import launch

    with launch(driver) as chromium:
        yield chromium


@pytest.fixture
def devices(browser):
    from tests.web.browsing import Devices

    opened = Devices(browser)
    yield opened
    opened.close()
