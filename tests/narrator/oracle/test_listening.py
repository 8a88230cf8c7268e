"""The AI Eyes answer what was said, about what the player put there, and keep to it."""

from collections import Counter

import pytest

from facilitator.chronicle.compose import chronicle_of
from facilitator.cli.packs import load_rulebook
from facilitator.core.terms import Phase, Verb
from facilitator.narrator.oracle.echoing import reported
from facilitator.narrator.oracle.settings import setting_of
from facilitator.narrator.oracle.viewpoint import Viewpoint
from facilitator.narrator.oracle.whether import statement
from facilitator.table.messages import Kind
from facilitator.world.notes import notes_on
from testkit.packs import write_pack
from testkit.tables import make_table, play, reopen, said, say

PLACE = (
    "/place A timber yard where the sawmills have closed. Mama Bisi fries yams, and Big Terry "
    "sleeps beside his dog. A blue suitcase lies on the step."
)
SEEDS = range(6)


def solo(seed=1, place=PLACE, **choices):
    table = make_table("Ana", seed=seed, rituals="quick", **choices)
    play(table, place)
    return table


def reply(table, line):
    update = play(table, f"/narrate {line}")
    return next(each.text for each in update.say if each.kind is Kind.STORY)


def value_of(table, line):
    reply(table, line)
    told = (each for each in table.game.texts.recent(3) if each.generated)
    return next(filter(None, (notes_on(each).value for each in told)))


def end_scene(table):
    play(table, "/narrate I force the rusted gate with my shoulder.")
    for line in ("/judge", "/accept"):
        say(table, line)
    assert table.state.phase is Phase.PLACE


def heard(line):
    table = solo()
    table.scheduler.answers = lambda _cue: []  # So that no reply moves the focus.
    play(table, f"/narrate {line}")
    return Viewpoint(table.world, table.state).heard(line)


@pytest.mark.parametrize(
    ("line", "does", "speaker", "target"),
    [
        ("I ask Mama Bisi why the sawmills closed.", "ask", "Mama Bisi", "the sawmills"),
        ('"Terry, what\'s your dog called?"', "ask", "Big Terry", "the dog"),
        ("I ask Deniz who taught them to draw.", "ask", "Deniz", None),
        ("I tell her I'm sorry.", "apologise", "Mama Bisi", "Mama Bisi"),
        ('"Get out, or else," I tell him.', "threaten", "Big Terry", "Big Terry"),
        ("I ask Mama Bisi for a yam.", "request", "Mama Bisi", "Mama Bisi"),
        ("I wipe the mud off the suitcase.", "clean", None, "the suitcase"),
        ("take a closer look at the dog", "look", None, "the dog"),
        ("I stroke the dog's back.", "touch", None, "the dog"),
        ("What colour is the dog's coat?", "wonder", None, "the dog"),
    ],
)
def test_what_a_line_does_and_to_whom(line, does, speaker, target):
    found = heard(line)
    labels = [each and each.label for each in (found.speaker, found.target)]
    assert (found.does, *labels) == (does, speaker, target)


@pytest.mark.parametrize(
    ("question", "trait"),
    [
        ("how long has he worked here", "since"),
        ("Sorry, what was her name?", "name"),
        ("What shade did you say that suitcase was?", "colour"),
        ("Is the suitcase locked?", "locked"),
        ("Which ship was it?", "other"),
    ],
)
def test_what_a_question_asks_for(question, trait):
    assert heard(question).detail == trait


@pytest.mark.parametrize("seed", SEEDS)
def test_the_one_addressed_answers(seed):
    answer = reply(solo(seed), "I ask Mama Bisi why the sawmills closed.")
    assert "Mama Bisi" in answer and '"' in answer and "Terry" not in answer


@pytest.mark.parametrize("seed", SEEDS)
def test_a_named_mortal_gives_that_name(seed):
    assert '"Vera' in reply(
        solo(seed, "/place A diner. Vera is wiping the counter."), '"What is your name?" I ask her.'
    )


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("How old is Big Terry?", "Remind me, what is his age?"),
        ("What is the dog called?", "what was the animal's name"),
        ("I open the suitcase.", "What was in the suitcase, again?"),
        ('"What do you charge for a yam?" I ask Mama Bisi.', "How much did she say a yam was?"),
    ],
)
def test_what_is_made_up_stays_true(first, again, tmp_path):
    table = solo(file=tmp_path / "a.game")
    value = value_of(table, first)
    table = reopen(table)
    assert value.lower() in reply(table, again).lower()
    table.game.close()


def test_what_the_player_told_is_not_made_up_again_and_can_be_corrected():
    table = solo()
    assert "A blue suitcase" in reply(table, "What colour is the suitcase?")
    reply(table, "What colour is the dog?")
    reply(table, "The dog is green.")
    assert "The dog is green." in reply(table, "What colour is the dog?")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_yes_or_no_names_its_subject_and_holds_however_it_is_put(seed):
    table = solo(seed)
    first = reply(table, "Is the suitcase locked?")
    assert first.startswith(("Yes, the suitcase is locked, ", "No, the suitcase is not locked, "))
    assert first.split(", ")[1] in reply(table, "So is it unlocked or not?")


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        (
            "Does the dog still have a collar?",
            "the dog still has a collar",
            "does not have a collar",
        ),
        ("Does anyone live here?", "someone lives here", "nobody lives here"),
        (
            "Is there any oil in the pan?",
            "there is some oil in the pan",
            "there is no oil in the pan",
        ),
        ("Can I lift the suitcase?", "you can lift the suitcase", "you cannot lift the suitcase"),
    ],
)
def test_a_question_is_turned_into_a_statement(question, yes, no):
    view = Viewpoint((table := solo()).world, table.state)
    assert statement(view, question, holds=True) == yes
    assert statement(view, question, holds=False).endswith(no)


def test_the_player_can_lean_the_odds():
    def yeses(lean):
        answers = (reply(solo(seed), f"Is the dog friendly? {lean}") for seed in range(16))
        return sum(each.startswith("Yes") for each in answers)

    assert yeses("Probably.") > yeses("I doubt it.") + 5


def test_what_the_tables_cannot_answer_is_handed_back_and_the_answer_is_kept():
    table = solo()
    assert (
        "which party does big terry vote for?"
        in reply(table, "Which party does Big Terry vote for?").lower()
    )
    assert "vote for" in said(say(table, "what's still open?"))
    reply(table, "The Greens, out of spite.")
    assert "The Greens" in reply(table, "Which party does Terry vote for, again?")
    assert "vote for" not in said(say(table, "what's still open?"))


@pytest.mark.parametrize("taking_back", [("/undo",), ("/x", "/x")])
def test_a_fact_goes_with_its_text(taking_back):
    table = solo()
    name = value_of(table, "What is the dog called?")
    assert table.world.here(table.state).labelled(name)
    play(table, *taking_back)
    dog = table.world.here(table.state).labelled("the dog")
    assert (dog.name, dog.facts) == ("", [])


def test_mortals_warm_and_harden():
    table = solo()
    rows = {row.key: row for file in table.game.rulebook.oracle for row in file.replies}

    def stance_after(line):
        reply(table, line)
        keys = (key for each in table.game.texts.recent(3) for key in each.source.split())
        return [rows[key].stance for key in keys if key in rows][-1]

    assert stance_after("I thank Mama Bisi.") == "cool"
    assert stance_after("I ask Mama Bisi for a yam.") == "warm"
    stance_after("I insult Big Terry.")
    assert stance_after("I ask Big Terry for a light.") == "cold"


def test_safe_lines_are_not_called():
    table = solo(place="/place A garden. Vera pegs out sheets beside a canary in a cage.")
    for line in (
        "I whistle to the canary.",
        "I wipe the cage.",
        "I help Vera fold a sheet.",
        "I pull a weed.",
    ):
        reply(table, line)
    assert table.state.phase is Phase.PLAY


def test_the_frame_is_about_the_players_people_and_they_come_back():
    endangered = returned = 0
    for seed in range(10):
        table = solo(seed)
        view = Viewpoint(table.world, table.state)
        assert "Mama Bisi" in view.element_text(Verb.PEOPLE)
        endangered += view.victim.is_own
        for _ in range(2):
            end_scene(table)
            frame = said(play(table, "/place An empty pier."))
            returned += "Mama Bisi" in frame or "Big Terry" in frame
    assert endangered >= 7 and returned >= 10


def test_a_laundromat_is_a_laundrette():
    assert (
        "laundrette"
        in Viewpoint((table := solo(place="/place A laundromat.")).world, table.state).deck.place
    )


def test_an_accepted_cost_comes_back_and_threads_can_be_added_and_closed():
    table = solo()
    play(table, "Remember that I owe Terry a coat.")
    end_scene(table)
    cost = table.game.texts.passage(table.state.seeker.costs[0]).words
    play(table, "/place An empty pier.")
    update = play(table, "/narrate I look around.")
    assert reported(cost) and reported(cost) in said(update) and cost not in said(update)
    assert "I owe Terry a coat" in said(say(table, "what's still open?"))
    play(table, "The debt to Terry is settled.")
    assert "I owe Terry" not in said(say(table, "what's still open?"))


def test_people_are_listed_renamed_and_named_in_the_chronicle():
    table = solo(place="/place I'm in a bakery. Big Terry, a baker, is asleep.")
    assert "Big Terry, the baker" in said(say(table, "who have I met?"))
    play(table, "rename Big Terry to Little Tom")
    chronicle = chronicle_of(table.game)
    assert (chronicle.mortals[0].name, chronicle.scenes[0].title) == ("Little Tom", "A bakery")


def test_a_shy_players_ideas_are_about_the_scene():
    table = make_table("Ana,Ben")
    play(table, PLACE, "/people Two porters.", "/bizarre It snows upwards.", "/danger a | b | c")
    ideas = said(play(table, "Ana: /suggest"))
    assert (
        sum(
            map(
                ideas.count,
                ("Mama Bisi", "Big Terry", "dog", "suitcase", "porters", "yams", "step"),
            )
        )
        >= 2
    )


def test_the_eyes_never_run_dry_and_repeat_what_was_used_longest_ago():
    table, answers = solo(), Counter()
    for _ in range(12):
        for _ in range(4):
            answers[reply(table, "I look at the dog.")] += 1
        play(table, "/cut", PLACE)
    assert answers.total() == 48 and answers.most_common(1)[0][1] <= 2


def test_a_pack_adds_kinds_and_truths(tmp_path):
    rows = {
        "kinds": [
            {
                "name": "igloo",
                "sort": "thing",
                "nouns": ["Igloo"],
                "looks": ["Soot rings the vent of {who}."],
            }
        ],
        "truths": [{"trait": "colour", "value": "blue", "text": "{who} {is|are} blue with cold."}],
    }
    rulebook = load_rulebook([write_pack(tmp_path / "p", {"oracle/ice.toml": rows})])
    table = solo(place="/place A car park with an igloo in it.", rulebook=rulebook)
    assert reply(table, "I look at the igloo.") == "Soot rings the vent of the igloo."


def test_somebody_who_is_only_told_of_stays_away():
    table = solo(place="/place A bus garage. Old Pavlik sleeps in one of the buses.")
    play(table, "Why did they stop fixing buses here?", "The depot boss ran off with the money.")
    assert "Pavlik" in reply(table, "I give him my last orange.")


@pytest.mark.parametrize("seed", range(4))
def test_what_the_player_told_is_confirmed_and_never_thrown_for(seed):
    table = solo(
        seed, place="/place A canal lock in thick fog. A boy flies a kite made of sacking."
    )
    assert "thick fog" in reply(table, "It's foggy out, isn't it?")
    assert "made of sacking" in reply(table, "The kite's made of sacking, right?")


@pytest.mark.parametrize(
    "line",
    [
        '"never mind me," i mumble at Big Terry. "slept well?"',
        '"its nothing, really," i rasp to Terry. "had your tea?"',
        "Terry, its only me. i swept your yard for years. dont you remember?",
    ],
)
def test_whoever_a_line_names_is_the_one_to_answer(line):
    assert heard(line).speaker.label == "Big Terry"


@pytest.mark.parametrize(
    "question", ["who did terry bring along?", "Who is Mama Bisi cooking for?"]
)
def test_who_asks_for_somebody(question):
    assert heard(question).detail in ("who", "recipient", "awaiting", "other")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("question", "slip"),
    [
        ("is the suitcase realy heavy?", "realy"),
        ("is there a shed here thats dry?", "thats"),
        ("which partty does Big Terry vote for?", "partty"),
    ],
)
def test_a_slip_of_the_keys_is_not_said_back(question, slip, seed):
    assert slip not in reply(solo(seed), question)


@pytest.mark.parametrize(
    ("stakes", "past"),
    [
        ("It will take your boots. And Vera will weep.", "it would take your boots"),
        ("Vera won't open her door to you again.", "Vera wouldn't open her door to you again"),
        ("Your hat.", ""),
    ],
)
def test_a_cost_is_recalled_in_the_past_tense(stakes, past):
    assert reported(stakes) == past


@pytest.mark.parametrize("seed", range(3))
def test_no_old_cost_breaks_into_a_conversation(seed):
    table = solo(seed)
    end_scene(table)
    play(table, "/place A pier. Vera is fishing.", '/narrate "Good morning, Vera."')
    assert not any(notes_on(each).recalls.isdigit() for each in table.game.texts.recent(3))


@pytest.mark.parametrize(
    ("place", "setting"),
    [
        ("the loading dock round the back of a supermarket", "works"),
        ("A loading dock behind a hotel, past the bypass. one bad light", "works"),
        ("A dock at low tide.", "waterside"),
    ],
)
def test_a_compound_outweighs_its_last_word(place, setting):
    assert setting_of(solo().world, place) == setting
