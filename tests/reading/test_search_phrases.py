"""Every phrase that is a command has a twin that must not be."""

import pytest

from facilitator.core.terms import Phase
from testkit.situations import fresh, meaning
from testkit.tables import play, said, say


def cases(table):
    return [(moment, line, wanted) for (moment, wanted), lines in table.items() for line in lines]


MEANINGS = {
    ("play", "perilous"): [
        "Ben: Oh, that’s perilous!",
        "Ben: PERILOUS",
        "Ben: gonna hit you with the perilous",
        "Ben: thats perlious lol",
        "Ben: Across that gap? Perilous.",
        'Ben: I call that "Perilous".',
        "Ben: Not difficult, but perilous.",
        "Ben: Actually, that's perilous.",
        "Ben: Ana, that one is perilous I think",
    ],
    ("play", "difficult"): [
        "Ben: I'd say that's difficult.",
        "Ben: The jump is difficult.",
        "Ben: Grabbing her in mid-air is difficult.",
        "Ben: It's difficult, not perilous.",
        "Ben: Can I call that difficult?",
        "Ben: Difficult, because the ledge is wet.",
    ],
    ("play", "mortal_call"): ["Ben: that's perilous for Petra, she'll tear her leg"],
    ("play", "perilous stakes"): ["Ben: perilous, you go deaf in one ear"],
    ("stakes", "undo"): ["Ben: no not on Ana! undo"],
    ("between", "?"): ["Ana: wait, where's my fragment? that was a ritual"],
    ("play", "rules"): ["how do we end the scene"],
    ("play", "limits"): ["what were our lines and veils again?"],
    ("play", "both"): ["Ben: Both!", "Ben: difficult and perilous", "Ben: Hmm, I'd say both."],
    ("play", "difficult stakes"): ["Ben: Difficult. It'll cost you your coat."],
    ("play", "perilous lethal"): ["Ben: Perilous, and if you fall you die."],
    ("play", "narrate"): [
        "Ana: I pause.",
        "Ana: I skip away.",
        "Ben: Pass the bottle.",
        "Ben: He wants gloves, so she gives him a pair.",
        "Ana: I wait.",
        'Ben: "I\'m not comfortable with this," says the busker.',
        "Ben: An old man joins the game.",
        "Ben: It was supposed to be a gift.",
        "Ana: I order some food.",
        "Ben: There's a pause, and a voice answers.",
        "Ben: A perilous ledge runs round the tower.",
        "Ben: Eyes up!",
        "Ben: He dies!",
        "Ana: I undo the lock.",
        "Ana: I grab both of them.",
        "Ben: It's difficult to see in here.",
        "Ben: They both stare. It's a difficult night for everyone.",
        'Ben: "That\'s perilous," says the busker.',
        'Ben: "Never mind. Undo that. Pause the game."',
        "Ana: I climb the wall, though it's difficult.",
        "Ana: I help her up.",
        "Ben: The ritual of closing up the shop begins.",
        "Ana: I cut the rope.",
        "Ana: Actually, I let go of her.",
    ],
    ("play", ""): [
        "Ben: mm-hmm",
        "Ben: Oh no!",
        "Ben: ew",
        "Ben: haha nice one",
        "Ben: Can someone pass the crisps?",
        "Ben: brb",
        "Ben: (my cat is on the table)",
    ],
    ("play", "?"): [
        "Ben: That sounds really dangerous.",
        "Ben: Perilous?",
        "Ana: Undo?",
        "Cy: I'm really not ok with that",
    ],
    ("play", "judge"): ["Ana: Is that difficult?", "Ana: do I make it?", "Ana: any call?"],
    ("play", "ritual"): ["Ana: This is a ritual.", "Ana: I'm making this my ritual action"],
    ("play", "narrate ritual"): [
        "Ana: I pour the water out, and this is a ritual.",
        "Ana: As a ritual, I pour the water out.",
        "Ana: i sing him to sleep. this is my ritual action, bringing quiet to his rage",
    ],
    ("play", "undo"): ["Undo that.", "can we undo that?", "Sorry, undo"],
    ("play", "x"): ["X-card", "x card please", "I'm tapping the X card", "Ugh, no. X-card."],
    ("play", "pause"): ["Pause the game.", "Can we take a break?", "pause"],
    ("play", "status"): ["Whose turn is it?", "who's the seeker", "what are we waiting for?"],
    ("play", "card"): ["show my card", "what are my ritual acts?"],
    ("play", "limit"): ["Add a line on spiders.", "let's veil torture"],
    ("play", "cut"): ["Ana: Let's cut the scene."],
    ("stakes", "withdraw"): ["Ben: Never mind.", "Cy: forget it", "Ben: I take that back"],
    ("stakes", "withdraw perilous"): ["Ben: Never mind, that's perilous."],
    ("stakes", "both"): ["Cy: No, that's both."],
    ("stakes", "?"): ["Cy: I'd say perilous."],
    ("stakes", "stakes"): [
        "Ben: You would have to leave your coat.",
        "Ben: You'd have to just let her go.",
        "Cy: The cost is your coat.",
        "Ben: It will be difficult to explain the bruises to your landlord.",
    ],
    ("stakes", "narrate"): ["Cy: The crowd goes quiet."],
    ("stakes", ""): ["Ben: hmm, let me think", "Ben: What is she wearing?"],
    ("choice", "accept"): [
        "Ana: I pay the cost.",
        "Ana: yes",
        "Ana: No, I can't leave her. I'll pay.",
        "Ana: I was going to refuse, but no, I'll take it",
        "Ana: Fine, I'll do it",
        "Ana: ugh, okay",
        "Ana: I pay it, and the wind goes right through me.",
        "Ana: It's only a coat. I accept.",
        "Ana: Yeah, worth it.",
    ],
    ("choice", "ritual accept"): [
        "Ana: This is a ritual, and I pay.",
        "Ana: I pay, and it's a ritual.",
        "Ana: yes, and that's me making a noise, so it's my ritual",
    ],
    ("choice", "refuse"): [
        "Ana: No.",
        "Ana: I back down",
        "Ana: no deal",
        "Ana: whoa no I don't want to lose it yet",
        "Ana: I really don't want to pay that",
        "Ana: nah, not worth it",
        "Ana: I won't pay",
    ],
    ("choice", ""): ["Ana: Oh no.", "Ana: Okay, let me think.", "Ana: Which coat?", "Cy: yes"],
    ("choice", "narrate ?"): ["Ana: I grit my teeth."],
    ("between", "leave"): ["Cy: I'll sit this one out", "Ana: Cy sits out"],
    ("between", "join"): ["Ana: Dee joins the game"],
    ("between", "narrate"): ["Cy: The courier waves from the bank."],
    ("between", "place"): ["Ben: A roof.", "Ben: A cellar that was once used for a ritual."],
    ("paused", "resume"): ["Okay, we're back", "let's continue", "Resume."],
    ("framing", "people"): [
        "Ben: Two sisters mend a tarpaulin.",
        "Ben: Both twins are here.",
        "Ben: Maybe a busker?",
    ],
    ("framing", "danger"): ["Ben: The danger is that the roof will come down on the twins."],
    ("framing", "pass"): ["Ben: pass", "Ben: uh, I don't know", "Ben: I've got nothing"],
    ("framing", "pause"): ["Ben: Could we pause here?"],
    ("framing", "suggest"): [
        "Ben: any ideas?",
        "Ben: I'm rubbish at this",
        "Ben: dunno, give me an idea",
        "Ben: give me some suggestions",
    ],
    ("framing", "add"): ["Ana: The lights are all out."],
    ("choice", "ritual"): ["Ana: wait I wanted that to be a ritual", "Ana: it's a ritual btw"],
    ("framing", ""): ["Ben: mm-hmm", "Ben: Is it night?", "Ben: hang on", "Ben: who wants tea"],
}


@pytest.mark.parametrize(("moment", "line", "wanted"), cases(MEANINGS))
def test_meaning(moment, line, wanted):
    assert meaning(moment, line) == wanted


def test_an_unsure_call_is_asked_about_and_a_yes_makes_it():
    table = fresh("play")
    assert "Perilous?" in said(play(table, "Ben: That sounds dangerous."))
    play(table, "Cy: yes")
    assert table.state.phase is Phase.PLAY
    play(table, "Ben: yes")
    assert table.state.scene.call.kind == "perilous"


def test_a_differing_call_changes_the_first_only_when_confirmed():
    table = fresh("stakes")
    play(table, "Cy: Perilous!", "Cy: no")
    assert table.state.scene.call.kind == "difficult"
    play(table, "Cy: Perilous!", "Cy: perilous")
    assert table.state.scene.call.kind == "perilous"


def test_a_call_can_be_pointed_at_an_earlier_action():
    table = fresh("play")
    play(table, "Ana: I dust off my knees.", "Ben: Perilous.")
    assert "jump across" in said(play(table, "Ben: I meant the jump"))


def test_a_danger_given_in_parts_is_asked_for_part_by_part():
    table = fresh("framing")
    play(table, "Ben: A busker.", "Cy: The water runs uphill.")
    assert "how" in said(play(table, "Dee: the busker"))
    assert "why" in said(play(table, "Dee: he may drown"))
    play(table, "Dee: because the drain is blocked")
    assert "The busker: he may drown, because the drain is blocked." in said(say(table, "recap"))


def test_actually_changes_your_own_element():
    table = fresh("framing")
    play(table, "Ben: A busker.", "Ben: Actually, a nurse on her break.")
    recap = said(say(table, "recap"))
    assert "A nurse on her break." in recap and "busker" not in recap


def test_a_slip_gets_one_gentle_reminder_and_still_stands():
    table = fresh("play")
    first = play(table, "Ben: You run away in tears.")
    assert first.told and "reminder" in said(first)
    assert "reminder" not in said(play(table, "Ben: You decide to go home."))


def test_a_mistyped_command_names_the_nearest():
    update = say(fresh("play"), "/withdarw")
    assert update.reason == "unknown_command" and "/withdraw" in said(update)


def test_dithering_over_lethal_stakes_is_never_offered_back_as_a_yes():
    table = fresh("play")
    play(table, "Ben: Perilous, and the fall will kill you.", "Ana: I look at the drop.")
    assert table.questions.of("Ana").doubt is None
