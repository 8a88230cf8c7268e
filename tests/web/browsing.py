"""Chromium, and what a player does in it."""

import re
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.serving import PATIENCE

TELEVISION = {"viewport": {"width": 1280, "height": 720}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}

expect.set_options(timeout=PATIENCE * 1000)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-gpu"]
    )


class Devices:
    """Each page has a browser profile of its own, as each player has a phone."""

    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def open(self, address, device):
        self.contexts.append(self.browser.new_context(reduced_motion="reduce", **device))
        page = self.contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_violation)
        page.goto(address)
        return page

    def _note_violation(self, message):
        if re.search("Content.Security.Policy|Trusted", message.text):
            self.faults.append(message.text)

    def phone(self, screen, name, device=PHONE):
        phone = self.open(screen.locator(".join a").get_attribute("href"), device)
        phone.get_by_role("button", name=name).click()
        expect(phone.locator(".player h1")).to_contain_text(name)
        return phone

    def close(self):
        for context in self.contexts:
            context.close()
        assert not self.faults


def settled(page):
    """Until the table has answered, and the buttons take taps again."""
    page.wait_for_selector(".player:not(.settling)")


def in_step(pages, phase):
    for page in pages:
        expect(page.locator(".player")).to_have_attribute("data-phase", phase)


def check_page(*pages):
    """axe finds nothing serious, and nothing is wider than the screen."""
    for page in pages:
        # axe gives up on contrast over a picture, so it is shown the picture's lightest colour.
        page.evaluate("document.querySelector('.skyline').style.background = '#2b2018'")
        found = Axe().run(page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
        widest = page.evaluate("document.documentElement.scrollWidth")
        assert widest <= page.viewport_size["width"]


def tap(page, label, within=".turn"):
    page.locator(within).get_by_role("button", name=re.compile(f"^{label}")).first.click()
    settled(page)


def write(page, words):
    page.get_by_label("Your words").fill(words)
    page.get_by_role("button", name="Send").click()
    settled(page)
    expect(page.get_by_label("Your words")).to_have_value("")


def take_idea(page):
    tap(page, "Give me ideas")
    idea = page.locator(".idea .control").first
    words = idea.inner_text()
    idea.click()
    settled(page)
    return words


def fill_in(page, key, *picks):
    """Opens a form, and taps options by their words or by (field, position)."""
    form = page.locator(f".form.is-{key}:visible")
    form.wait_for()
    if not form.locator("form").is_visible():
        form.locator("summary").click()
    for pick in picks:
        if isinstance(pick, str):
            form.locator(".chip, .option").filter(has_text=pick).first.click()
        else:
            field = form.locator(".typed, fieldset").nth(pick[0])
            field.locator(".chip, .option").nth(pick[1]).click()
    form.get_by_role("button", name="Done").click()
    settled(page)


def roll_dice(page, one, other):
    fill_in(page, "dice", (0, one - 1), (1, other - 1))


def choose_if_asked(page):
    if (form := page.locator(".is-choose")).count():
        wanted = re.search(r"pick (\d)", form.locator("legend").inner_text())
        fill_in(page, "choose", *((0, n) for n in range(int(wanted[1]) if wanted else 1)))
