import pytest

from facilitator.text.phonemes import likeness, pronounced, sound, without_r
from facilitator.text.templates import parsed, wordings


@pytest.mark.parametrize(
    ("word", "phonemes"),
    [("both", "B OW TH"), ("knight", "N AY T"), ("x", "EH K S"), ("excode", "EH K S K OW D")],
)
def test_words_and_misspellings_are_pronounced(word, phonemes):
    assert " ".join(pronounced(word)) == phonemes


@pytest.mark.parametrize(
    ("one", "other"), [("Paws!", "pause"), ("4", "four"), ("Sigh", "Cy"), ("Café", "cafe")]
)
def test_spelling_does_not_count(one, other):
    assert likeness(one, other) == 1


def test_a_confusable_sound_is_nearer_than_another():
    assert likeness("and do", "undo") > likeness("and so", "undo") > likeness("放在", "undo") == 0


def test_an_accent_drops_only_an_r_that_no_vowel_follows():
    assert [without_r(sound(each)) for each in ("card", "red")] == [sound("cod"), sound("red")]


def test_a_template_gives_its_shortest_wordings_first():
    tree = parsed("[please] (undo|x *ing) ... {text}", {})
    assert wordings(tree, 3, ["it", "the last line"]) == [
        "undo it",
        "please undo it",
        "undo the last line",
    ]
    assert wordings(tree, 3) == []
