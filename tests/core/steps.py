"""Stretches of play that the tests of the rules share."""

from facilitator.core.asks import waiting_for
from facilitator.core.terms import Stage
from testkit.tables import make_circle, make_table, open_scene, play, said, say


def refused(table, line):
    """The reason for a refusal, which must say something and change nothing."""
    before = table.state, table.game.texts.standing()
    update = say(table, line)
    assert not update.accepted, f"{line!r} was accepted: {said(update)}"
    assert said(update)
    assert (table.state, table.game.texts.standing()) == before
    return update.reason


def waiting(table):
    return waiting_for(table.state)


def story(table):
    return " ".join(each.words for each in table.game.texts.standing().values())


def words_of(table, text):
    return table.game.texts.passage(text).words


def in_play(players="Ana,Ben,Cy", **choices):
    return open_scene(make_table(players, **{"rituals": "quick"} | choices))


def called(table, kind="difficult"):
    """Opens the scene if need be; the Seeker acts, and the first Eye calls it."""
    seeker, eye = open_scene(table).state.scene.seeker, table.state.eyes[0].name
    play(table, f"{seeker}: I climb the fence.", f"{eye}: /call {kind}")
    return table


def staked(table, kind="difficult", *, lethal=False):
    eye = called(table, kind).state.scene.call.caller
    play(table, f"{eye}: /{'lethal' if lethal else 'stakes'} The wire tears your hand.")
    return table


def scene(table, kind="difficult", *, ritual=False, lethal=False, answer="accept"):
    seeker = staked(table, kind, lethal=lethal).state.scene.seeker
    play(table, *[f"{seeker}: /ritual"] * ritual, f"{seeker}: /{answer}")
    return table


def die(table):
    return scene(table, "perilous", lethal=True)


def planned(players="Ana,Ben", *lines, function="scrying", **choices):
    """A circle whose plan is complete. `lines` are played last."""
    return plan(make_circle(players, **choices), *lines, function=function)


def plan(table, *lines, function="scrying"):
    play(table, "/goal bind", "/component a song", "/risk be seen | the warden sleeps lightly")
    play(table, *(f"{name}: /function {function}" for name in waiting(table)), "/status", *lines)
    return table


def prepared(table, picks="meditation, movement"):
    """From a complete plan to the execution, with +1 to each stat."""
    play(table, "/next")
    play(table, *(f"{name}: /prepare {picks}" for name in waiting(table)))
    return table


def roll(table, name, total):
    """Real dice, then the first options of any choice."""
    play(table, f"{name}: /roll {total}")
    sheet = table.state.ritual
    if sheet and (made := sheet.roll_of(name)) and made.owed:
        play(table, f"{name}: /choose {' '.join(str(n + 1) for n in range(made.owed))}")
    return table


def roll_all(table, *totals):
    for part, total in zip(table.state.sheet.parts, totals, strict=True):
        roll(table, part.name, total)
    return table


def performed(table, execution, closing):
    """From a complete plan to `done`."""
    play(roll_all(prepared(table), *execution), "/next")
    assert roll_all(table, *closing).state.sheet.stage is Stage.DONE
    return table


def rite(table, execution, closing=12):
    """From an open rite to its close."""
    seeker = table.state.scene.seeker
    picks = "movement" if table.state.sheet.rushed else "movement, meditation"
    play(table, f"{seeker}: /function scrying", f"{seeker}: /next", f"{seeker}: /prepare {picks}")
    return roll(roll(table, seeker, execution), seeker, closing)
