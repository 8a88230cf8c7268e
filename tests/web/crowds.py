"""Saved games at their fullest: long names, long texts and many players."""

from facilitator.core.asks import asks
from facilitator.core.terms import Phase
from testkit.situations import lines_to_a_finale
from testkit.tables import NAMES, make_circle, make_table, play

EIGHT = ("Christopher Adeyemi", "Christopher Brandt", "Maximiliana", *NAMES[:5])
FRAME = {
    "place": "The top deck of a multi-storey car park behind the old infirmary, where the lifts "
    "have not worked since spring and buddleia grows through the ticket machines.",
    "people": "Marisol, a night nurse on her break, eats noodles on the bonnet of her car, while a "
    "busker and his daughter count coins into a guitar case by the stairs.",
    "bizarre": "The painted arrows on the concrete have all turned to point at the same empty bay, "
    "and the puddles in it are perfectly still although the wind is up.",
    "danger": "The busker will lose the guitar tonight, because a bailiff has followed him here "
    "with a warrant and two bored men in fleeces.",
    "detail": "Everything up here smells of wet cardboard and of somebody else's chips.",
}
ACTION = (
    "I walk out between the bailiff and the busker, take off my coat, and lay it over the guitar "
    "as if it were a sleeping child."
)
STAKES = (
    "They will leave the guitar alone, but they take your name and address for the debt, and by "
    "morning the lock on your room has been changed, with your mother's letters still inside it "
    "and the landlord no longer answering his phone."
)
CALLED_AT_LENGTH = (
    f"{EIGHT[0]}: /narrate {ACTION}",
    f"{EIGHT[1]}: /call perilous",
    f"{EIGHT[1]}: /stakes {STAKES}",
)
PROMISE = "I promise the busker that I will be here every Friday."
DEBT = "a month of nights to the woman who keeps the lock"


def saved(table, *lines):
    play(table, *lines)
    table.game.close()


def crowded_search(file):
    """In free play, in the first scene."""
    table = make_table(EIGHT, file=file, rituals="quick")
    while table.state.phase is not Phase.PLAY:
        seat, verb = asks(table.state)[0]
        play(table, f"{seat}: /{verb} {FRAME[verb]}")
    saved(table, "/narrate Remember that the bailiff has the spare key.", f"/narrate {PROMISE}")


def crowded_circle(file):
    """Nine Vessels in debt, and Ben and Cy each with prices to choose."""
    names = NAMES[:9]
    saved(
        make_circle(names, file=file),
        "/goal bind the thing that lives in the well behind the laundry",
        "/component darkness, a song, salt",
        "/risk be seen | the warden sleeps lightly",
        *(f"{name}: /suffer debt {DEBT}" for name in names),
        *(f"{name}: /function empowering" for name in names),
        "/next",
        *(f"{name}: /prepare sacrifice power, movement" for name in names),
        "Ana: /roll 6 6",
        "Ben: /roll 3 3",
        "Cy: /roll 3 3",
    )


def finale(file):
    saved(make_table(file=file, rituals="finale", order="sequential"), *lines_to_a_finale())
