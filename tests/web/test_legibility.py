"""What is being decided is whole and in view, however full the table and small the screen."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.web import crowds
from tests.web.browsing import (
    CUT_OFF,
    LAPTOP,
    SMALL_PHONE,
    TELEVISION,
    check_page,
    check_whole,
    tap,
    type_on,
)
from tests.web.crowds import CALLED_AT_LENGTH, DEBT, EIGHT, STAKES

ROWS_OF_STORY = """(story) =>
  story.clientHeight / parseFloat(getComputedStyle(story).fontSize) / 1.4"""
FULL_HD = {"viewport": {"width": 1920, "height": 1080}}
TABLET = {"viewport": {"width": 1024, "height": 768}}


def test_eight_players_leave_room_for_the_story_and_the_stakes(resume, devices):
    server = resume(crowds.crowded_search)
    screens = [devices.open(server.address, each) for each in (TELEVISION, FULL_HD, TABLET)]
    for screen in screens:
        check_whole(screen, ".prompt", ".stage", ".roster", ".seeker")
        assert screen.locator(".story").evaluate(ROWS_OF_STORY) >= 6
        expect(screen.locator(".players .name")).to_have_text(list(EIGHT))
    server.screen().play(*CALLED_AT_LENGTH)
    for screen in screens:
        expect(screen.locator(".stakes")).to_contain_text(STAKES)
        check_whole(screen, ".prompt", ".call", ".roster")
        assert screen.locator(".story").evaluate(ROWS_OF_STORY) >= 4
    check_page(screens[0])


def test_the_smallest_phone_shows_the_stakes_with_both_answers(resume, devices):
    server = resume(crowds.crowded_search)
    phone, screen = devices.seated(server, EIGHT[0], SMALL_PHONE), server.screen()
    screen.play(*CALLED_AT_LENGTH)
    expect(phone.locator(".stakes")).to_contain_text(STAKES)
    check_whole(phone, ".bar", ".turn")
    check_page(phone)
    screen.play(f"{EIGHT[1]}: /add {STAKES * 8}")
    expect(phone.locator(".stakes")).to_contain_text(STAKES * 2)
    assert phone.locator(".stakes").evaluate(CUT_OFF)  # These must scroll, and the answers stay.
    check_whole(phone, ".is-accept_perilous", ".is-refuse_perilous")


def test_a_circles_debts_and_open_prices_outlast_other_peoples_lines(resume, devices):
    server = resume(crowds.crowded_circle)
    screen, ben = (
        devices.open(server.address, TELEVISION),
        devices.seated(server, "Ben", SMALL_PHONE),
    )
    check_whole(ben, ".turn")
    type_on(
        screen, "Dee: /narrate The candle gutters.", "Ana: /choose 3", "Eli: /narrate It is cold."
    )
    expect(screen.locator(".prices h3")).to_have_text(["Cy, choose two"])
    expect(screen.locator(".prices li")).to_have_count(4)
    expect(screen.locator(".scars")).to_contain_text([DEBT] * 9)
    check_whole(screen, ".prices", ".vessels")
    check_page(screen)


def test_a_finale_and_an_ending_take_the_whole_screen(resume, devices):
    server = resume(crowds.finale, nudge_seconds=600)
    screen, ana = devices.open(server.address, LAPTOP), devices.seated(server, "Ana", SMALL_PHONE)
    expect(screen.locator(".finale .deeds li")).to_have_count(3)
    check_whole(screen, ".finale", ".prompt")
    check_whole(ana, ".asking", ".is-next_rite")
    for part in (".seeker", ".roster"):
        expect(screen.locator(part)).to_be_hidden()
    check_page(screen, ana)
    tap(ana, "Keep this rite")
    watcher = server.screen()
    watcher.play("Ana: /prepare meditation, movement", "Ana: /roll 6 6")
    expect(screen.locator(".finale .die")).to_have_count(2)
    watcher.play("Ana: /roll 6 6", "Ana: /name Oru")
    expect(screen.locator(".finale h2")).to_have_text("Oru")
    watcher.play("Ana: /transcend The lamps all bow.")
    for page in (screen, ana):
        expect(page.locator(".ending strong:visible")).to_have_text(["Oru"])
    expect(screen.locator(".roster")).to_be_hidden()
    check_page(screen, ana)
    ana.get_by_role("button", name="Card", exact=True).click()
    expect(ana.locator(".card")).to_contain_text("Oru")
    expect(ana.locator(".card").get_by_role("img", name="3 of 3 fragments")).to_be_visible()
    watcher.play("Ben: /place A bus shelter.")
    expect(screen.locator(".roster")).to_be_visible()
