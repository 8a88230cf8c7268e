"""In a browser: words go where they were meant to, stay private, and are never destroyed."""

import re

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.web.browsing import LAPTOP, check_page, fill_in, in_step, roll_dice, tap, type_on, write

PEOPLE, DANGER = "A lock-keeper oils the gate.", "A boy may fall, because the rail is loose."
PLAN = ("/goal bind", "/component salt", "/risk be seen")


def test_a_whole_game_on_the_table_screen_without_the_drop_down(search, devices):
    screen, watcher = devices.open(search.address, LAPTOP), search.screen()
    while (board := watcher.board)["phase"] != "over":
        seeker, scene = board["seeker"], board["number"]
        eye = next(each["name"] for each in board["players"] if each["name"] != seeker)
        type_on(
            screen, f"A rotting pier, {scene} miles out.", PEOPLE, "The water flows uphill.", DANGER
        )
        given = watcher.board["scene"]
        assert (given["place"]["text"], given["place"]["by"]) == (
            f"A rotting pier, {scene} miles out.",
            seeker,
        )
        assert seeker not in [each["by"] for each in given["elements"]]
        type_on(screen, "I grab the boy.", f"{eye}: perilous", "You tear your coat.")
        assert watcher.board["call"]["caller"] == eye
        type_on(screen, "This is a ritual", "I accept")
        if watcher.board["phase"] == "transcendence":
            type_on(screen, "Oru", "The lamps all bow.")
        while (board := watcher.board)["phase"] == "place" and board["awaited"] != [
            board["seeker"]
        ]:
            type_on(screen, "They grow old by the water.")  # A mortal's fate.
    expect(screen.locator(".ending strong")).to_have_text(["Oru"] * 3)


def test_every_erasure_and_undo_shows_on_every_page_even_in_a_pause(search, devices):
    screen, ana = devices.open(search.address, LAPTOP), devices.seated(search, "Ana")
    write(ana, "A tram depot.")
    type_on(screen, PEOPLE, "The water flows uphill.", DANGER, "undo that", DANGER, "undo that")
    ana.get_by_role("button", name="Card", exact=True).click()
    for page in (screen, ana):
        expect(page.locator("#notice")).to_have_text("Taken back: Ben's part of the scene.")
    type_on(screen, DANGER, "pause")
    for told in ("That is gone.", "2 in a row", "3 in a row"):
        screen.locator(".x-card:not([aria-disabled])").click()
        for page in (screen, ana):
            expect(page.locator("#notice")).to_contain_text(told)
            expect(page.locator("#notice")).to_be_in_viewport()
    check_page(screen, ana)


def test_a_sleeping_phone_keeps_its_help_private(serve, devices):
    server = serve("--players=Ana,Ben", "--first=Ana", nudge_seconds=0.5)
    screen, ana = devices.open(server.address, LAPTOP), devices.seated(server, "Ana")
    watcher, seat = server.screen(), ana.url
    watcher.play("/pause")
    ana.goto("about:blank")
    watcher.until(lambda: watcher.view["board"]["players"][0]["phone"] == "asleep")
    watcher.play("/resume", "/place A pier.", "/undo")
    asked = watcher.board["prompt"]
    watcher.until(lambda: watcher.view["board"]["prompt"] != asked)  # The room's one nudge is last.
    expect(screen.locator(".story .is-list")).to_have_count(0)
    ana.goto(seat)
    expect(ana.locator(".idea")).to_have_count(3)


def test_a_draft_keeps_its_question(search, devices):
    ana, ben, cy = search.phone("Ana"), search.phone("Ben"), devices.seated(search, "Cy")
    ana.play("/place A pier.")
    in_step([cy], "framing")
    box = cy.get_by_label("Your words")
    box.fill("The gulls fly backwards")
    ben.play("/bizarre The water flows uphill.")
    expect(cy.locator(".stray")).to_contain_text("has gone")
    box.press_sequentially(" all night.")
    box.press("Enter")
    cy.reload()
    expect(cy.locator(".stray")).to_be_visible()
    expect(box).to_have_value("The gulls fly backwards all night.")
    assert "gulls" not in str(ana.board)
    check_page(cy)
    cy.get_by_role("button", name="Use it now").click()
    box.press("Enter")
    ana.until(lambda: "gulls" in str(ana.view["board"]))


def test_a_rites_aftermath_does_not_become_the_next_scenes_people(serve, devices):
    server = serve("--players=Ana,Ben,Cy", "--first=Ana", "--seed=1", "--rituals=staged")
    screen, cy = server.screen(), devices.seated(server, "Cy")
    screen.play("A pier.", PEOPLE, "/bizarre The water flows uphill.", DANGER, "I grab the boy.")
    screen.play("Ben: /call perilous", "/stakes A torn coat.", "/ritual", "/accept", "/next")
    in_step([cy], "ritual")
    cy.get_by_label("Your words").fill("The boy never forgets her.")
    screen.play("/prepare meditation")
    while screen.board["phase"] == "ritual":
        assert any(screen.say(line) == {} for line in ("/roll 6 6", "/choose 1", "/choose 1 2"))
    screen.play("A car park.")
    expect(cy.locator(".stray")).to_be_visible()
    cy.get_by_role("button", name="Send").click()
    cy.get_by_role("button", name="Discard it").click()
    expect(cy.get_by_label("Your words")).to_have_value("")
    assert "forgets" not in str(screen.board)


def test_an_idea_joins_a_draft_and_others_leave_a_form_alone(search, devices):
    ana, cy, ben = search.phone("Ana"), search.phone("Cy"), devices.seated(search, "Ben")
    ana.play("/place A canal lock.")
    ben.get_by_label("Your words").fill("A lock-keeper.")
    tap(ben, "Give me ideas")
    ben.get_by_role("button", name="Edit idea 1").click()
    expect(ben.get_by_label("Your words")).to_have_value(re.compile(r"^A lock-keeper\. \w+"))
    write(ben, PEOPLE)
    ben.locator(".is-danger summary").click()
    ben.get_by_label("Who is in danger?").fill("The lock-keeper")
    (how := ben.get_by_label("How?")).press_sequentially("drown in")
    cy.play("/bizarre The water flows uphill.")
    expect(ben.locator(".story")).to_contain_text("uphill")
    expect(how).to_be_focused()
    ben.keyboard.type(" the sluice")
    expect(ben.locator(".is-danger").get_by_role("button", name="Done")).to_be_disabled()
    ben.get_by_label("Why?").fill("the gate has jammed")
    fill_in(ben, "danger")
    danger = ana.board["scene"]["elements"][2]["text"]
    assert danger == "The lock-keeper is about to drown in the sluice, because the gate has jammed."


def test_forms_light_done_when_complete_and_forget_earlier_rolls(serve, devices):
    server = serve("--ritual", "--players=Ana,Ben", "--seed=1")
    ana, ben = server.phone("Ana"), devices.seated(server, "Ben")
    ana.play(*PLAN)
    ben.locator(".is-function summary").or_(ben.locator("div.is-function")).first.click()
    (empowering := ben.get_by_role("radio", name="Empowering")).check()
    empowering.focus()
    ana.play("/function scrying")
    expect(ben.get_by_role("radio", name="Scrying")).to_have_accessible_name(re.compile("Ana"))
    expect(empowering).to_be_checked()
    fill_in(ben, "function")
    ana.play("/next", "/prepare nothing")
    done = ben.locator(".is-prepare").get_by_role("button", name="Done")
    ben.locator(".is-prepare .chip", has_text="movement").click()
    expect(done).to_be_disabled()
    ben.locator(".is-prepare .chip", has_text="nothing").click()
    expect(ben.locator(".is-prepare input:checked")).to_have_count(1)
    fill_in(ben, "prepare")
    ben.locator(".is-dice summary").click()
    ben.locator(".is-dice .chip").first.click()
    write(ben, "/roll 6 6")
    ben.locator(".is-choose .option").first.click()
    write(ben, "/choose 3")
    ana.play("/roll 6 6", "/next")
    expect(ben.locator(".is-dice")).to_be_visible()
    expect(ben.locator(".is-dice input:checked")).to_have_count(0)
    roll_dice(ben, 4, 4)
    expect(ben.locator(".is-choose input")).not_to_have_count(0)
    expect(ben.locator(".is-choose input:checked")).to_have_count(0)
