"""The lobby, and the table screen's controls for those with no phone."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from testkit.tables import Bot, make_table
from tests.web.browsing import (
    LAPTOP,
    PHONE,
    SMALL_PHONE,
    check_page,
    check_whole,
    fill_in,
    tap,
    type_on,
    write,
)
from tests.web.serving import open_scene, seated


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_crossing_out_takes_just_what_was_tapped(serve, devices):
    server = serve("--ritual", "--players=Ana,Ben")
    ana, ben = server.phone("Ana"), devices.seated(server, "Ben")
    ana.play("/component a black candle", "/component a candle", "/goal destroy", "/risk destroy")
    for heading, entry in (("Components", "a candle"), ("Risks", "destroy")):
        press(ben, "More")
        ben.locator(".is-drop summary").click()
        ben.get_by_role("group", name=heading).get_by_label(entry, exact=True).check()
        fill_in(ben, "drop")
    left = {"goal": ["destroy"], "component": ["a black candle"], "risk": []}
    assert ana.board["sheet"]["lists"] == left


def test_the_table_screen_adds_a_limit_and_a_latecomer_and_turns_haste_off(serve, devices):
    server = serve("--ritual", "--players=Ana,Ben")
    screen, watcher = devices.open(server.address, LAPTOP), server.screen()
    for kind, field, topic in (("line", "stay out", "spiders"), ("veil", "off stage", "torture")):
        press(screen, "Lines and veils")
        screen.locator(f".is-{kind} summary").click()
        screen.get_by_label(field).fill(topic)
        check_page(screen)
        fill_in(screen, kind)
        expect(screen.locator("dialog")).to_have_count(0)
    watcher.play("/limits")
    assert watcher.lines[-1]["text"] == "Lines: spiders. Veils: torture."

    press(screen, "Seats")
    screen.get_by_label("A new player").fill("Dee")
    press(screen, "Add")
    expect(screen.locator(".rows li")).to_contain_text(["Ana", "Ben", "Dee no phone"])
    press(screen, "Close")
    for label, shown in (("Time is short", 1), ("We have time after all", 0)):
        press(screen, "Moves")
        tap(screen, label, within="dialog")
        expect(screen.locator("dialog")).to_have_count(0)
        expect(screen.locator(".details", has_text="Time is short")).to_have_count(shown)


def test_the_table_screen_never_gets_the_moves_of_a_seat_with_a_phone(search):
    ana, screen = search.phone("Ana"), search.screen()
    ana.say("/suggest")
    screen.ask(do="look", name="Ben")
    assert screen.view["moves"]["name"] == "Ben"
    screen.ask(do="look", name="Ana")
    assert screen.view["moves"] is None
    assert "Only the table screen" in ana.ask(do="look", name="Ben")["problem"]


def test_every_saved_game_can_be_reached_and_the_latest_is_in_view(serve, devices):
    server = serve()
    for number in range(14):
        make_table(f"Ana,Player{number}", file=server.games / f"{number}.game").game.close()
    for size in (PHONE, LAPTOP):
        screen = devices.open(server.address, size)
        expect(screen.locator(".shelf button")).to_have_count(6)
        check_whole(screen, ".saved h2", ".shelf > :first-child")
    for left in (8, 2):
        press(screen, f"Older games ({left})")
    expect(screen.locator(".shelf button")).to_have_count(14)
    screen.get_by_role("button", name="Ana and Player0,").click()
    expect(screen.locator(".players")).to_contain_text("Player0")


def test_enter_goes_on_to_the_next_name_and_only_begin_begins(serve, devices):
    screen, names = devices.open(serve().address, LAPTOP), ["Ana", "Ben", "Cy", "Dee"]
    screen.get_by_label("Player 1", exact=True).focus()
    for name in (*names, "", "spiders", ""):
        screen.keyboard.type(name)
        screen.keyboard.press("Enter")
    expect(screen.get_by_role("button", name="Begin")).to_be_focused()
    expect(screen.get_by_label("Lines: never appear")).to_have_value("spiders")
    screen.keyboard.press("Enter")
    expect(screen.locator(".players .name")).to_contain_text(names)


def test_a_seat_survives_an_undone_join_and_is_given_up_only_on_purpose(search, devices):
    screen, dee = search.screen(), devices.open(search.join_link(), SMALL_PHONE)
    for is_undone in (True, False):
        dee.get_by_label("Join as").fill("Dee")
        press(dee, "Join")
        expect(dee.locator(".player h1")).to_contain_text("Dee")
        if is_undone:
            screen.play("/undo")
    dee.reload()
    for answer, page in (("Keep it", ".player"), ("Give it up", ".lobby .seats")):
        press(dee, "More")
        press(dee, "Give up this seat")
        press(dee, answer)
        expect(dee.locator(page)).to_be_visible()
    assert screen.board["players"][-1]["phone"] is None


def test_the_end_offers_another_game_and_never_speaks_of_a_terminal(resume, devices):
    server = resume(lambda file: Bot(make_table(file=file, rituals="quick")).finish().game.close())
    screen, ana = devices.open(server.address, LAPTOP), devices.seated(server, "Ana")
    type_on(screen, "/help")
    write(ana, "/help")
    for page in (screen, ana):
        expect(page.locator("body")).to_contain_text("At any time")
        for terminal_talk in ("quit", "facilitator export"):
            expect(page.locator("body")).not_to_contain_text(terminal_talk)
    press(screen, "Another game")
    screen.get_by_role("button", name="Begin").click()
    expect(screen.locator(".players .name")).to_contain_text(["Ana", "Ben", "Cy"])
    expect(screen.locator("h1")).to_contain_text("Scene 1")


def test_nothing_says_paused_once_the_game_has_resumed(search, devices):
    screen, ana = devices.open(search.address, LAPTOP), devices.seated(search, "Ana")
    press(ana, "Pause")
    ana.get_by_label("Your words").fill("A pier.")
    press(ana, "Send")
    expect(ana.locator(".problem")).to_contain_text("paused")
    assert "paused" in search.screen().say("Ben: /pass")["problem"]
    press(screen, "Resume")
    for page in (screen, ana):
        expect(page.locator(".story")).to_contain_text("We go on.")
        assert "paused" not in page.locator("body").inner_text().lower()


def test_the_seekers_call_on_a_mortal_is_small_and_says_what_it_is_on(search, devices):
    ana, ben, cy = seated(search)
    open_scene(ana, ben, cy)
    ben.play("/narrate The busker swings his guitar at the warden.")
    search.screen().ask(do="free", name="Ana")
    phone = devices.seated(search, "Ana")
    expect(phone.get_by_role("button", name="Perilous")).to_have_count(0)
    phone.get_by_text("Call a mortal’s action").click()
    expect(phone.locator(".form.is-call")).to_contain_text("swings his guitar")
    fill_in(phone, "call", "Perilous")
    assert (ben.board["call"]["caller"], ben.board["call"]["actor"]) == ("Ana", "Ben")
