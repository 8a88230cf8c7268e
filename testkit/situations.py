"""Moments of play in which to say something, and what the table makes of it."""

from functools import cache

from facilitator.table.messages import Line
from testkit.tables import make_circle, make_table, open_scene, play

ACTION = "Ana: I jump across the gap and grab the courier."
CALLED = (ACTION, "Ben: /call difficult")
STATED = (*CALLED, "Ben: /stakes You lose your coat.")
PLAN = ("/goal bind", "/component darkness", "/risk be seen | the warden wakes")
PLANNED = (*PLAN, "Ana: /function scrying", "Ben: /function empowering")
PREPARED = (*PLANNED, "/next", "Ana: /prepare nothing", "Ben: /prepare nothing")
SEARCH = {
    "play": (ACTION,),
    "stakes": CALLED,
    "choice": STATED,
    "between": (*STATED, "Ana: /accept"),
    "paused": (ACTION, "/pause"),
}
CIRCLE = {
    "planning": (),
    "listed": PLAN,
    "planned": PLANNED,
    "preparation": (*PLANNED, "/next"),
    "execution": PREPARED,
    "choosing": (*PREPARED, "Ben: /roll 3 4"),
}


def fresh(moment):
    if moment in CIRCLE:
        table, lines = make_circle("Ana,Ben"), CIRCLE[moment]
    elif moment == "framing":
        table, lines = make_table("Ana,Ben,Cy,Dee"), ("Ana: /place A flooded underpass.",)
    else:
        table, lines = open_scene(make_table()), SEARCH[moment]
    for line in lines:
        play(table, line)
    return table


shared = cache(fresh)


def reading(moment, line):
    return shared(moment).preview(Line(line))[0]


def meaning(moment, line):
    """The verbs or request read from a line, with "?" if the facilitator would ask."""
    read = reading(moment, line)
    found = [*(command.verb for command in read.commands), read.request, read.doubt and "?"]
    return " ".join(filter(None, [*found, read.problem and read.problem.key]))


def lines_to_a_finale():
    """Ana wins three fragments running, with Ben and Cy as her Eyes."""
    scene = (
        "Ana: /place An ice rink, where my neighbour Dot is lacing her skates.",
        "{people}: /people Only Dot.",
        "{bizarre}: /bizarre The puddles freeze.",
        "{people}: /danger Dot | a fall | rotten boards",
        "Ana: /narrate I lie down across the boards.",
        "Ben: /call difficult",
        "Ben: /stakes Your ribs crack.",
        "Ana: /ritual",
        "Ana: /accept",
    )
    turns = (("Ben", "Cy"), ("Cy", "Ben"), ("Ben", "Cy"))
    return [line.format(people=a, bizarre=b) for a, b in turns for line in scene]
