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


# The words under an element that are off the screen, or that a box round them has cut off.
CUT_OFF = """(element) => {
  const lost = [], texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const holds = (box, line) => line.top > box.top - 3 && line.bottom < box.bottom + 3
    && line.left > box.left - 3 && line.right < box.right + 3;
  // WebKit gives a zoomed element's place in its own, zoomed pixels.
  const probe = document.body.appendChild(document.createElement("div"));
  Object.assign(probe.style, { zoom: 0.5, width: "100px" });
  const isUnscaled = probe.getBoundingClientRect().width > 75;
  probe.remove();
  const onScreen = ({ x, y, width, height }, within) => {
    const zoomed = isUnscaled && within.closest(".fits > *");
    const by = zoomed ? getComputedStyle(zoomed).zoom : 1;
    return new DOMRect(x * by, y * by, width * by, height * by);
  };
  while (texts.nextNode()) {
    const text = texts.currentNode, range = new Range();
    if (text.parentElement.closest(".unseen")) continue;
    range.selectNode(text);
    const { offsetTop, width, height } = visualViewport;
    const boxes = [new DOMRect(0, offsetTop, width, height)];
    for (let box = text.parentElement; box; box = box.parentElement)
      if (getComputedStyle(box).overflow !== "visible")
        boxes.push(onScreen(box.getBoundingClientRect(), box));
    const lines = [...range.getClientRects()].map((line) => onScreen(line, text.parentElement));
    if (!lines.every((line) => boxes.every((box) => holds(box, line)))) lost.push(text.data);
  }
  return lost;
}"""


def launch(playwright, program=None):
    return playwright.chromium.launch(
        executable_path=program or shutil.which("chromium"), args=["--disable-gpu"]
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
        return sit(self.open(screen.locator(".join a").get_attribute("href"), device), name)

    def seated(self, server, name, device=PHONE):
        return sit(self.open(server.join_link(), device), name)

    def close(self):
        for context in self.contexts:
            context.close()
        assert not self.faults


def sit(phone, name):
    phone.get_by_role("button", name=re.compile(rf"^{re.escape(name)}")).click()
    expect(phone.locator(".player h1")).to_contain_text(name)
    return phone


def check_whole(page, *selectors):
    """Every word of these is in view, with no scrolling."""
    for selector in selectors:
        expect(page.locator(selector).first).to_be_visible()
        for element in page.locator(selector).all():
            assert element.evaluate(CUT_OFF) == [], selector


def type_on(screen, *lines):
    box = screen.get_by_label("Their words")
    for line in lines:
        box.fill(line)
        box.press("Enter")
        expect(box).to_have_value("")
        screen.wait_for_timeout(170)  # No faster than the server lets a page send.


def settled(page):
    """Until the table has answered, and the buttons take taps again."""
    page.wait_for_selector(":is(.player, .table):not(.settling)")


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
