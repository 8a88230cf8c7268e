from rapidfuzz import fuzz, process

from facilitator.cli.packs import faults_in
from facilitator.rulebook.book import PHRASES_FILE, standard_rulebook
from facilitator.rulebook.documents import SHIPPED
from facilitator.rulebook.packs import document
from facilitator.text.words import words

NEAR = 85  # Percent alike, whatever the order of the words.


def near_duplicates(texts):
    plain = [" ".join(sorted(words(text))) for text in texts]
    return [
        (texts[index], texts[index + 1 + found[2]])
        for index, text in enumerate(plain)
        if (
            found := process.extractOne(
                text, plain[index + 1 :], scorer=fuzz.ratio, score_cutoff=NEAR
            )
        )
    ]


def test_the_shipped_rules_pass_a_packs_check():
    rulebook = standard_rulebook()
    sources = rulebook.sources | {PHRASES_FILE: SHIPPED.joinpath(PHRASES_FILE).read_text("utf-8")}
    documents = [document(name, name, source) for name, source in sources.items()]
    assert faults_in(documents, rulebook) == []
    assert len(rulebook.rules.cards) == 12


def test_the_oracle_is_deep_and_does_not_repeat_itself():
    texts = [row.text for file in standard_rulebook().oracle for row in file.rows]
    texts = [text for text in texts if len(words(text)) > 3]  # A spark is a word or two.
    assert len(set(texts)) >= 600
    longest = max(texts, key=len)
    reworded = f"And then {longest.lower()}"
    assert near_duplicates([*texts, reworded]) == [(longest, reworded)]
