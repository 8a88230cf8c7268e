"""The cast, the threads and the solo journal, in a browser."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from testkit.tables import make_table, play
from tests.web import crowds
from tests.web.browsing import LAPTOP, SMALL_PHONE, TELEVISION, check_page


def test_a_tap_puts_one_into_the_draft_or_corrects_it(resume, devices):
    server = resume(crowds.crowded_search)
    screen, ben = (
        devices.open(server.address, TELEVISION),
        devices.seated(server, "Ben", SMALL_PHONE),
    )
    ben.get_by_label("Your words").fill("A gull lands beside")
    ben.get_by_role("button", name="So far").click()
    check_page(ben)
    ben.get_by_role("button", name="The busker", exact=True).click()
    expect(ben.get_by_label("Your words")).to_have_value("A gull lands beside the busker ")
    screen.get_by_role("button", name="Marisol the night nurse").click()
    expect(screen.get_by_label("Their words")).to_have_value("Marisol ")

    ben.get_by_role("button", name="So far").click()
    ben.get_by_role("button", name="Correct The busker").click()
    ben.get_by_label("Their name").fill("<b>tom</b>")
    check_page(ben)
    ben.get_by_role("button", name="Rename").click()
    expect(screen.locator(".cast")).to_contain_text("<b>tom</b> the busker")
    screen.get_by_role("button", name="Correct I promise").click()
    screen.get_by_role("button", name="It is settled").click()
    expect(ben.locator(".threads li")).to_have_text(["To rememberThe bailiff has the spare key.✎"])
    ben.get_by_role("button", name="X-card").click()
    expect(ben.locator(".threads li")).to_have_count(2)


def long_evening(file):
    table = make_table("Ana", file=file)
    for scene in range(1, 13):
        play(table, f"/place Platform {scene} of a closed station.", "Is it raining?", "/cut")
    crowds.saved(table, "/place The last platform.")


def test_the_journal_holds_the_whole_evening_and_turns_to_any_scene(resume, devices):
    page = devices.open(resume(long_evening).address, LAPTOP)
    expect(page.locator(".contents li")).to_have_count(13)
    assert page.locator(".line").count() > 80
    first = page.locator(".story").get_by_text("Platform 1 of")
    expect(first).not_to_be_in_viewport()
    page.get_by_role("button", name="Platform 1 of").click()
    expect(first).to_be_in_viewport()
    check_page(page)
    page.get_by_label("Your words").fill("Is anybody here?")
    page.keyboard.press("Enter")
    expect(page.locator(".line", has_text="Is anybody here?")).to_be_in_viewport()
    assert page.locator(".story").bounding_box()["height"] > LAPTOP["viewport"]["height"] / 2
