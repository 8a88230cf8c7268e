"""Answers to questions about the rules, in a sentence or two."""

from facilitator.core.rules import OWN_FUNCTION, Card, Rules
from facilitator.text.catalogue import entry, word
from facilitator.text.words import listed, named_in, spells


def cards_in(rules: Rules, question: str) -> list[Card]:
    return [
        card
        for card in rules.cards
        if spells(question, [card.name, f"{card.name.split()[-1]} card"])
    ]


def about_card(card: Card) -> str:
    acts = listed(f'"{act.text.rstrip(".")}"' for act in card.acts)
    return word("answer.card", name=card.name, about=card.about, acts=acts)


def about_functions(rules: Rules, question: str) -> str:
    known = {each.name: each for each in rules.functions if each.name != OWN_FUNCTION}
    named = named_in(question, {name: (name, *each.words[:2]) for name, each in known.items()})
    return " ".join(
        word(
            "answer.function",
            name=each.name.title(),
            does=each.does,
            stat=each.stat.title(),
            other=each.stat.other.title(),
        )
        for each in map(known.__getitem__, named[:2])
    )


def topics_for(topic: str, question: str) -> list[str]:
    """The terms that are asked about, if they fall under the topic, or else the topic itself."""
    known, is_open = entry("explain"), topic in ("", "game")
    named = named_in(question, {name: each.get("words", ()) for name, each in known.items()})
    finer = [n for n in named if "under" in known[n] and (is_open or known[n]["under"] == topic)]
    if len(finer) > 2:
        return [known[finer[0]]["under"]]
    return finer or named[:1] * is_open or [topic] * (topic in known)


def explanation(rules: Rules, topic: str, question: str) -> str:
    """Nothing, if neither the topic nor the question's words are known."""
    if cards := cards_in(rules, question):
        return " ".join(map(about_card, cards[:2]))
    if topic in ("", "game", "function", "stats") and (said := about_functions(rules, question)):
        return said
    slots = {**rules.numbers.model_dump(), "goals": ", ".join(goal.name for goal in rules.goals)}
    texts = (entry(f"explain.{name}.text") for name in topics_for(topic, question))
    return " ".join(text.format_map(slots) for text in texts)
