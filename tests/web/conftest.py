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


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    from tests.web.browsing import launch

    with playwright.sync_playwright() as driver, launch(driver) as chromium:
        yield chromium


@pytest.fixture
def devices(browser):
    from tests.web.browsing import Devices

    opened = Devices(browser)
    yield opened
    opened.close()
