"""Several pages at one game: what each is sent, and what happens when they collide."""

import json
import socket

from tests.web.serving import open_scene, seated


def test_of_two_taps_at_once_the_loser_is_told(search):
    ana, ben, cy = seated(search)
    open_scene(ana, ben, cy)
    ana.play("I climb the fence.")
    taps = [
        (ben, "difficult", ben.seat_view["question"]),
        (cy, "perilous", cy.seat_view["question"]),
    ]
    sent = [eye.send(do="say", text=f"/call {kind}", question=asked) for eye, kind, asked in taps]
    replies = [eye.reply(each) for (eye, _, _), each in zip(taps, sent, strict=True)]
    winner = replies.index({})
    assert "moved on" in replies[1 - winner]["problem"]
    assert ana.board["call"]["kind"] == taps[winner][1]


def test_a_line_sent_twice_counts_once(search):
    ana, ben, cy = seated(search)
    open_scene(ana, ben, cy)
    assert [ana.say("I kick the door.", id="same") for _ in range(2)] == [{}, {}]
    assert ben.story.count("I kick the door.") == 1
    asked = ana.seat_view["question"]
    assert ana.say("/undo", question=asked) == {}
    assert "moved on" in ana.say("/undo", question=asked)["problem"]
    assert (ben.board["phase"], len(ben.story)) == ("play", 4)


def test_nobody_else_can_tell_a_suggestion_from_typed_words(search):
    ana, ben, _ = seated(search)
    watchers = [ben, search.screen()]

    def overheard(*lines):
        marks = [len(each.caught_up().heard) for each in watchers]
        ana.play(*lines)
        heard = [each.caught_up().heard[at:] for each, at in zip(watchers, marks, strict=True)]
        news = [{k: v for text in one for k, v in json.loads(text).items()} for one in heard]
        return [{k: v for k, v in each.items() if k in ("board", "lines")} for each in news]

    ana.play("A first try, so that every step has been taught.", "/undo")
    assert overheard("/suggest") == [{}, {}]
    ideas = [idea["words"] for idea in ana.seat_view["ideas"]]
    tapped = overheard("/use 2")
    ana.play("/undo")
    assert overheard(ideas[1]) == tapped
    shown = {"text": ideas[1], "kind": "story", "speaker": "Ana", "aloud": False, "by_person": True}
    assert shown in tapped[0]["lines"]
    for unused in (ideas[0], ideas[2]):
        assert json.dumps(unused, ensure_ascii=False) not in "".join(ben.heard + watchers[1].heard)


def test_a_player_may_have_the_facilitator_say_it(search):
    ana, screen = search.phone("Ana"), search.screen()
    assert ana.say("A dry canal.", aloud=True) == {}
    assert [line["text"] for line in screen.caught_up().lines if line["aloud"]] == ["A dry canal."]
    assert not any(line["aloud"] for line in search.screen().lines)


def test_nudges_come_to_the_phone_before_the_room(serve):
    server = serve("--players=Ana,Ben", "--first=Ana", nudge_seconds=1)
    ana, screen = server.phone("Ana"), server.screen()
    screen.play("/pause", "/resume")  # The nudges start again from the first.
    screen.until(lambda: "Take your time" in screen.view["board"]["prompt"])
    ideas = [idea["words"] for idea in ana.seat_view["ideas"]]
    assert len(ideas) == 3
    for private in ("under your feet", *(json.dumps(each, ensure_ascii=False) for each in ideas)):
        assert private in "".join(ana.heard)
        assert private not in "".join(screen.heard)


def test_refusals_and_answers_reach_only_whoever_asked(search):
    ana, ben, _ = seated(search)
    before = list(ana.caught_up().lines)
    assert "for the Seeker" in ben.say("/place A car wash.")["problem"]
    assert ben.seat_view["card"]["about"] in ben.say("show my card")["answer"][0]
    assert ben.say("mm-hmm") == {"unplayed": True}
    assert ana.caught_up().lines == before
    assert ben.seat_view["card"]["about"] not in "".join(ana.heard)


def test_the_x_card_clears_every_page_and_names_nobody(search):
    ana, ben, cy = seated(search)
    open_scene(ana, ben, cy)
    ana.play("I crush the unspeakable thing.")
    ben.play("/call perilous")
    assert "unspeakable" in json.dumps([cy.board, cy.lines])
    cy.play("/x")
    for page in (ana, ben, cy, search.screen(), search.page(cy.link, cy.claim)):
        assert "unspeakable" not in json.dumps([page.caught_up().view, page.lines])
        assert page.lines == ana.lines
        assert not any("Cy" in line["text"] for line in page.lines)
    assert len(ana.story) == 4


def test_a_pause_names_nobody_and_any_page_may_resume(search):
    cy, screen = search.phone("Cy"), search.screen()
    assert cy.say("/pause", question="long gone") == {}
    assert screen.board["paused"]
    assert "Cy" not in screen.board["prompt"] + screen.lines[-1]["text"]
    assert cy.seat_view["main"] == []
    screen.play("/resume")
    assert not cy.board["paused"]


def test_the_help_line_stays_on_every_page_while_paused(search):
    ana, ben, _ = seated(search)
    ana.play("I am not joking, I really want to kill myself in real life.")
    assert "findahelpline.com" in ben.board["prompt"]
    assert ben.story == []


def test_a_redrawn_line_leaves_the_solo_page(serve):
    page = serve("--players=Ana", "--seed=1").screen()
    page.play("A tram depot.")
    *kept, danger = page.story
    page.play("/redraw")
    assert page.story[:-1] == kept
    assert page.story[-1] != danger


def test_the_screen_frees_a_seat_for_another_phone(search):
    lost = search.phone("Ana")
    assert search.screen().ask(do="free", name="Ana") == {}
    assert lost.seat_view is None
    search.phone("Ana").play("A tram depot.")
    assert lost.say("/undo") == {"problem": "Take a seat first."}
    assert search.page(lost.link, lost.claim).seat_view is None


def test_a_newcomer_joins_between_scenes_and_undo_unseats_them(search):
    dee = search.phone("Dee")
    assert dee.seat_view["card"]
    dee.play("/undo")
    assert dee.seat_view is None
    search.phone("Ana").play("A tram depot.")
    assert "between scenes" in dee.ask(do="sit", name="Eli")["problem"]


def test_a_phone_that_stops_reading_holds_up_nobody_and_catches_up(search):
    ana, ben, cy = seated(search)
    open_scene(ana, ben, cy)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", search.port))
    stalled = search.page(cy.link, cy.claim, sock=narrow, max_queue=1)
    lines = [f"{n} {'aaaaaaaaa' * 1100}" for n in range(48)]
    for number, line in enumerate(lines):
        (ana, ben)[number % 2].play(f"/narrate {line}")
    ben.play(*["/undo"] * 16)  # Each redraws every page: more in all than the sockets can hold.
    assert ana.story[-32:] == lines[:32]
    assert stalled.story == ana.story
