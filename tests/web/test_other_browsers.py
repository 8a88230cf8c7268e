"""A scene in Firefox and in WebKit, which Playwright can drive only as builds of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

pytest.importorskip("selenium")
pytest.importorskip("playwright")

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.browsing import CUT_OFF
from tests.web.crowds import ACTION, FRAME, STAKES
from tests.web.serving import PATIENCE


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


@contextmanager
def webkit():
    driver, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            env = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver, env=env)
            with webdriver.WebKitGTK(options, service) as browser:
                yield browser
        finally:
            display.terminate()


class Window:
    def __init__(self, browser, address, width, height):
        browser.switch_to.new_window("window")
        browser.set_window_size(width, height)
        browser.get(address)
        self.browser, self.handle = browser, browser.current_window_handle

    def find(self, selector, words=""):
        def shown(browser):
            found = browser.find_elements(By.CSS_SELECTOR, selector)
            return next(
                (each for each in found if each.is_displayed() and words in each.text), None
            )

        self.browser.switch_to.window(self.handle)
        redrawn = [StaleElementReferenceException]
        return WebDriverWait(self.browser, PATIENCE, 0.1, redrawn).until(
            shown, f"{selector} {words}"
        )

    def tap(self, words):
        self.find(".player:not(.settling), .lobby")
        self.find("button", words).click()

    def cut_off(self, selector):
        return self.browser.execute_script(f"return ({CUT_OFF})(arguments[0])", self.find(selector))


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_scene_is_played_on_the_screen_and_a_phone(start, search):
    with start() as browser:
        screen = Window(browser, search.address, 1280, 800)
        ana = Window(browser, screen.find(".join a").get_attribute("href"), 500, 700)
        ana.tap("Ana")
        ana.find("textarea").send_keys(FRAME["place"], Keys.ENTER)
        for element in ("people", "bizarre", "danger"):
            screen.find(f".slot.{element}.awaited")
            screen.find(".keyboard input:placeholder-shown").send_keys(FRAME[element], Keys.ENTER)
        screen.find(".cast", "Marisol")
        ana.find(".player[data-phase=play] textarea").send_keys(ACTION, Keys.ENTER)
        screen.find(".story", "sleeping child")
        assert screen.cut_off(".stage") == []
        screen.find(".keyboard input").send_keys("Ben: that's perilous", Keys.ENTER)
        screen.find(".call")
        screen.find(".keyboard input:placeholder-shown").send_keys(STAKES, Keys.ENTER)
        for window in (screen, ana):
            window.find(".stakes", "answering his phone")
            assert window.cut_off(".call") == []
        assert ana.cut_off(".turn .controls") == []
        ana.tap("Ritual Action")
        ana.find(".call .act")
        browser.refresh()
        ana.tap("Face the danger")
        screen.find(".story", "A fragment of the name comes back")
        screen.find(".x-card").click()
        ana.find("#notice", "That is gone")
