"""Whole games in Chromium, with a table screen and three phones."""

from time import monotonic

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from testkit.situations import lines_to_a_finale
from testkit.tables import make_table, play
from tests.web.browsing import (
    LAPTOP,
    PHONE,
    SMALL_PHONE,
    TELEVISION,
    check_page,
    choose_if_asked,
    fill_in,
    in_step,
    roll_dice,
    settled,
    take_idea,
    tap,
    write,
)
from tests.web.serving import PATIENCE

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b> &amp; {0}'
# A headless browser has no voices, so these stand in for the system's.
LISTEN_TO_THE_BROWSER = """() => {
  window.said = [];
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  speechSynthesis.speak = ({ voice, text }) => said.push([voice.name, text]);
  speechSynthesis.getVoices = () =>
    ["remote", "local"].map((name) => ({ name, lang: "en-GB", localService: name === "local" }));
}"""


def sit_down(devices, screen, *names):
    sizes = (PHONE, PHONE, SMALL_PHONE)
    return [devices.phone(screen, name, size) for name, size in zip(names, sizes, strict=True)]


def restart(server, pages):
    server.stop()
    for page in pages:
        expect(page.locator("#connection")).to_contain_text("Reconnecting")
    server.start()
    for page in pages:
        expect(page.locator("#connection")).to_be_empty()


def frame_by_taps(seeker, eyes):
    take_idea(seeker)
    in_step(eyes, "framing")
    deadline = monotonic() + 2 * PATIENCE
    while seeker.locator(".player").get_attribute("data-phase") == "framing":
        assert monotonic() < deadline, "the scene never opened"
        for eye in eyes:
            if eye.locator(".turn .is-danger").count():
                fill_in(eye, "danger", (0, 0), (1, 1), (2, 2))
            elif eye.locator(".turn.asked").count():
                take_idea(eye)
    in_step(eyes, "play")


def call_and_state_stakes(seeker, eye, kind):
    take_idea(seeker)
    tap(eye, kind)
    take_idea(eye)
    in_step([seeker], "choice")


def die(seeker, eye):
    take_idea(seeker)
    tap(eye, "Perilous")
    in_step([eye], "stakes")
    eye.get_by_role("button", name="More").click()
    eye.locator(".is-lethal summary").click()
    eye.get_by_label("What would kill the Fetish?").fill("The roof will come down.")
    fill_in(eye, "lethal")
    tap(seeker, "Accept death")


def test_a_whole_search_with_every_element_from_taps(serve, devices, tmp_path):
    flags = ["--players=Ana,Ben,Cy", "--first=Ana", "--order=sequential", "--seed=4"]
    server = serve(*flags, "--rituals=staged", "--game", tmp_path / "saved.game")
    screen = devices.open(server.address, TELEVISION)
    ana, ben, cy = phones = sit_down(devices, screen, "Ana", "Ben", "Cy")
    for scene in range(3):
        frame_by_taps(ana, [ben, cy])
        expect(screen.locator(".elements .slot.filled")).to_have_count(3)
        call_and_state_stakes(ana, cy, "Perilous")
        if scene == 0:
            expect(screen.locator(".call h3")).to_have_text("Perilous")
            check_page(screen, ana, cy)
            ben.get_by_label("Your words").fill("Half a thought")
            ben.reload()
            restart(server, [screen, *phones])
            expect(ben.locator("h1")).to_contain_text("Ben")
            expect(ben.get_by_label("Your words")).to_have_value("Half a thought")
        tap(ana, "Ritual Action")
        tap(ana, "Face the danger")
        tap(ana, "Keep this rite")
        fill_in(ana, "prepare", "meditation")
        for _ in ("execution", "closing"):
            roll_dice(ana, 6, 6)
            choose_if_asked(ana)
        expect(screen.get_by_role("img", name=f"{scene + 1} of 3 fragments")).to_be_visible()
    last_words = take_idea(ana)
    for seeker, eyes in ((ben, [ana, cy]), (cy, [ana, ben])):
        in_step(phones, "place")
        frame_by_taps(seeker, eyes)
        die(seeker, ana)
    in_step(phones, "over")
    name, *others = screen.locator(".ending strong").all_inner_texts()
    assert last_words.startswith(name)
    assert others == ["Died nameless"] * 2
    check_page(screen)
    with screen.expect_download() as saving:
        screen.get_by_role("link", name="Save the chronicle").click()
    assert "The roof will come down." in saving.value.path().read_text()


def test_a_ritual_from_set_up_to_closing(serve, devices):
    server = serve("--seed=2")
    screen = devices.open(server.address, TELEVISION)
    screen.get_by_role("radio", name="A ritual").check()
    screen.get_by_role("button", name="Begin").click()
    expect(screen.locator(".new-game .problem")).to_contain_text("Nobody is named")
    check_page(screen)
    for number, name in enumerate(("Ana", "Ben", "Cy"), 1):
        screen.get_by_label(f"Player {number}", exact=True).fill(name)
    screen.get_by_label("Lines: never appear").fill("blood")
    screen.get_by_role("button", name="Begin").click()
    ana, ben, cy = phones = sit_down(devices, screen, "Ana", "Ben", "Cy")
    fill_in(ana, "goal", "bind")
    expect(ben.get_by_role("button", name="darkness")).to_be_visible()
    expect(ben.get_by_role("button", name="blood")).to_have_count(0)
    fill_in(ben, "component", "darkness")
    cy.get_by_label("Why, if you know").fill("the warden sleeps lightly")

    cy.reload()
    expect(cy.get_by_label("Why, if you know")).to_be_visible()
    restart(server, [screen, *phones])
    expect(cy.get_by_text("This game is not open")).to_be_visible()
    screen.get_by_role("button", name="The circle of Ana, Ben and Cy").click()
    fill_in(cy, "risk", "be seen")
    expect(screen.locator(".sheet")).to_contain_text("Be seen, because the warden sleeps lightly")

    for phone, function in zip(phones, ("Scrying", "Empowering", "Anchoring"), strict=True):
        fill_in(phone, "function", function)
    tap(ben, "We are ready")
    expect(cy.locator(".is-prepare")).to_be_visible()
    check_page(cy)
    for phone in phones:
        fill_in(phone, "prepare", "movement", "cleansing")
    for stage in ("execution", "closing"):
        expect(screen.locator("[aria-current=step]")).to_have_text(stage)
        for phone in phones:
            roll_dice(phone, 6, 5) if phone is ana else tap(phone, "Roll for me")
            choose_if_asked(phone)
        if stage == "execution":
            tap(cy, "Close the ritual")
    expect(screen.locator(".verdict")).to_contain_text("The circle holds")
    expect(screen.locator(".die")).to_have_count(12)
    expect(screen.locator(".vessel").first.get_by_role("img", name="a 6")).to_have_count(2)
    cy.get_by_role("button", name="Sheet").click()
    check_page(screen, cy)


def test_markup_stays_text_and_the_x_card_takes_it_off_every_page(serve, devices):
    name = "<img src=x onerror=alert(1)>"
    screen = devices.open(serve(f"--players={name},Ben", f"--first={name}").address, TELEVISION)
    seeker, ben = devices.phone(screen, name), devices.phone(screen, "Ben", SMALL_PHONE)
    screen.evaluate(LISTEN_TO_THE_BROWSER)
    seeker.get_by_label("Have the facilitator say it").check()
    write(seeker, f"A pier {MARKUP}")
    tap(ben, "Give me ideas")
    ben.get_by_role("button", name="Edit idea 1").click()
    write(ben, f"{ben.get_by_label('Your words').input_value()} Unspeakable.")
    for page in (screen, seeker, ben):
        expect(page.locator(".story")).to_contain_text("Unspeakable.")
        expect(page.locator(".story")).to_contain_text(f"{name} A pier {MARKUP}")
        expect(page.locator("img[src=x], p:text-is('bold'), b:text-is('bold')")).to_have_count(0)
    assert screen.evaluate("said") == [["local", f"A pier {MARKUP}"]]

    seeker.get_by_role("button", name="More").click()
    tap(seeker, "Recap", within=".more")
    expect(seeker.locator("dialog")).to_contain_text("Unspeakable.")
    check_page(seeker)
    seeker.get_by_role("button", name="X-card").dblclick()
    for page in (screen, seeker, ben):
        expect(page.locator("body")).not_to_contain_text("Unspeakable.")
    ben.get_by_role("button", name="Pause").click()
    expect(screen.locator(".prompt")).to_contain_text("paused")
    expect(screen.locator(".story")).to_be_hidden()
    screen.get_by_role("button", name="Resume").click()
    expect(screen.locator(".place")).to_contain_text("A pier")  # The double tap erased one line.


def test_a_seat_is_freed_for_another_phone_and_the_screen_types_for_the_rest(search, devices):
    screen = devices.open(search.address, LAPTOP)
    lost = devices.phone(screen, "Ben")
    screen.get_by_label("Their words").fill("A tram depot.")
    screen.get_by_label("Their words").press("Enter")
    expect(screen.locator(".place")).to_contain_text("AnaA tram depot.")
    spare = devices.open(lost.url, SMALL_PHONE)
    expect(spare.get_by_role("button", name="Ben")).to_be_disabled()
    screen.get_by_role("button", name="Seats").click()
    check_page(screen, spare)
    screen.get_by_role("button", name="Free the seat of Ben").click()
    screen.get_by_role("button", name="Free the seat", exact=True).click()
    expect(lost.get_by_role("alert")).to_contain_text("no longer holds")
    spare.get_by_role("button", name="Ben").click()
    expect(spare.locator(".asking")).to_contain_text("who is here?")
    spare.goto(lost.url.partition("#")[0])  # The QR code, scanned again.
    spare.get_by_role("button", name="Your seat").click()
    expect(spare.locator(".asking")).to_contain_text("who is here?")


def test_one_player_plays_on_one_page_by_keyboard(serve, devices):
    page = devices.open(serve("--players=Ana", "--seed=5").address, LAPTOP)
    expect(page.locator(".own .acts li")).to_have_count(2)
    page.get_by_label("Your words").press("Shift+Tab")
    expect(page.get_by_role("button", name="Give me ideas")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".asking")).to_be_focused()
    settled(page)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".where .slot.filled")).to_have_count(4)
    settled(page)
    page.get_by_label("Your words").fill("I hold out my hand.")
    page.keyboard.press("Enter")
    expect(page.locator(".story")).to_contain_text("Ana I hold out my hand.")
    for part in (".own", ".story", ".composer"):
        expect(page.locator(part)).to_be_in_viewport()
    check_page(page)
    for motion, animation in (("reduce", "none"), ("no-preference", "arrive")):
        page.emulate_media(reduced_motion=motion)
        expect(page.locator(".line").last).to_have_css("animation-name", animation)


def test_a_phone_that_loses_the_network_keeps_its_seat_and_its_draft(search, devices):
    ana, sockets, cut_off = devices.open("about:blank", PHONE), [], []

    def relay(socket):
        if cut_off:
            socket.close()
        else:
            sockets.append((socket, socket.connect_to_server()))

    ana.route_web_socket("**/live/*", relay)
    ana.goto(search.join_link())
    ana.get_by_role("button", name="Ana").click()
    ana.get_by_label("Your words").fill("A tram depot.")
    cut_off.append(True)
    sockets[-1][0].on_message(lambda _: None)  # Nothing says that it has gone: it is only silent.
    ana.get_by_role("button", name="Send").click()
    expect(ana.get_by_role("alert")).to_contain_text("The connection dropped")
    cut_off.clear()
    expect(ana.locator("#connection")).to_be_empty()
    ana.get_by_role("button", name="Send").click()
    expect(ana.locator(".story")).to_contain_text("Ana A tram depot.")


def test_someone_alone_is_offered_the_local_model(serve, devices):
    screen = devices.open(serve().address, LAPTOP)
    offer = screen.get_by_role("checkbox", name="small language model")
    screen.get_by_label("Player 1", exact=True).fill("Ana")
    expect(offer).to_be_visible()
    expect(offer).not_to_be_checked()
    check_page(screen)
    screen.get_by_label("Player 2", exact=True).fill("Ben")
    expect(offer).to_be_hidden()


def test_an_eye_takes_their_part_in_a_finale_from_a_phone(serve, devices, tmp_path):
    *before, last = lines_to_a_finale()
    file = tmp_path / "finale.game"
    table = make_table("Ana,Ben,Cy", rituals="finale", order="sequential", file=file)
    play(table, *before)
    table.game.close()
    screen = devices.open(serve("--game", file).address, TELEVISION)
    ana, ben, _ = sit_down(devices, screen, "Ana", "Ben", "Cy")
    write(ana, last.removeprefix("Ana: "))
    expect(ben.locator(".asking")).to_contain_text("Ben, Dot ")
    idea = take_idea(ben)
    expect(screen.locator(".story")).to_contain_text(idea)
    expect(ana.locator(".turn")).to_contain_text("Keep this rite")
