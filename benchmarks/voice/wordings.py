"""Model-written commands: the moment, what is said, and the typed line that it must equal."""

Wording = tuple[str, str, str]
ONE_WORD: list[Wording] = [
    ("play", f"{kind.title()}{mark}", f"Ben: /call {kind}")
    for kind in ("difficult", "perilous", "both")
    for mark in "!."
]


def _wordings(*groups: tuple[str, str, str]) -> list[Wording]:
    return [(moment, said, typed) for moment, typed, ways in groups for said in ways.split(" | ")]


TUNING = _wordings(
    ("play", "Ben: /call perilous", "That's perilous. | I call perilous. | Definitely perilous."),
    ("play", "Ben: /call difficult", "That's difficult. | That looks difficult."),
    ("play", "Ben: /call both", "That's both. | I call both. | Make it both."),
    ("play", "Cy: /call perilous", "Cy here, perilous."),
    ("play", "/x", "X-card."),
    ("play", "/pause", "Pause the game. | Time out."),
    ("play", "/undo", "Undo that. | Undo."),
    ("play", "/status", "Whose turn is it?"),
    ("play", "/repeat", "Say that again."),
    ("paused", "/resume", "Resume."),
    ("framing", "Ben: /pass", "Pass."),
    ("framing", "Ben: /suggest", "Give me ideas."),
    ("stakes", "Ben: /withdraw", "Never mind."),
    ("choice", "Ana: /accept", "I accept. | I pay the cost. | So be it. | I'll take it."),
    ("choice", "Ana: /refuse", "I refuse. | I back down. | Too risky."),
    ("choice", "Ana: /ritual", "This is a ritual."),
    ("functions", "Ana: /function anchoring", "I'll anchor."),
    ("functions", "Ana: /function scrying", "Scrying. | I'll scry."),
    ("planned", "Ana: /next", "Next. | We're ready."),
    ("preparation", "Ana: /prepare meditation, cleansing", "Meditation and cleansing."),
    ("dice", "Ana: /roll", "Roll for me."),
    ("dice", "Ana: /roll 4 5", "I rolled a four and a five."),
    ("dice", "Ana: /roll 2 3", "Two and three."),
    ("dice", "Ana: /roll 6 1", "A six and a one."),
)
MEASURING = _wordings(
    ("play", "Ben: /call perilous", "Ooh, that is perilous. | I'd call that perilous."),
    ("play", "Ben: /call perilous", "That seems perilous to me. | Okay, that one's perilous."),
    ("play", "Ben: /call difficult", "I think that's difficult. | I'm calling that difficult."),
    ("play", "Ben: /call difficult", "That's going to be difficult. | Sounds difficult."),
    ("play", "Ben: /call both", "I'd say that's both. | That's difficult and perilous."),
    ("play", "Ben: /call both", "I'm going to call both. | That is definitely both."),
    ("play", "Ben: /call difficult", "Ben here, difficult."),
    ("play", "Ana: /judge", "Is that difficult?"),
    ("play", "/x", "I'm using the X-card. | X-card that, please."),
    ("play", "/pause", "Can we pause the game? | Let's take a break."),
    ("play", "/undo", "Please undo that. | Undo the last line."),
    ("play", "/status", "Wait, whose turn is it? | Where are we?"),
    ("play", "/repeat", "Can you repeat that? | Say that again, please."),
    ("paused", "/resume", "Let's resume the game. | Okay, resume."),
    ("framing", "Ben: /pass", "I'll pass. | I pass on this one."),
    ("framing", "Ben: /suggest", "Give me some ideas. | Any suggestions?"),
    ("stakes", "Ben: /withdraw", "I withdraw the call. | Actually, never mind."),
    ("choice", "Ana: /accept", "Yes, I accept. | I'll pay the price. | I accept the cost."),
    ("choice", "Ana: /accept", "I can live with that. | I do it anyway."),
    ("choice", "Ana: /refuse", "No, I refuse. | That's not worth it. | I won't pay that."),
    ("choice", "Ana: /ritual", "This is my ritual. | That's a ritual action."),
    ("functions", "Ana: /function protecting", "I will protect."),
    ("functions", "Ana: /function summoning", "I'll take summoning."),
    ("planned", "Ana: /next", "Let's move on. | We are all ready."),
    ("preparation", "Ana: /prepare blood, movement", "Blood and movement."),
    ("dice", "Ana: /roll", "Roll the dice."),
    ("dice", "Ana: /roll 3 6", "I got a three and a six."),
    ("dice", "Ana: /roll 5 2", "Five and two."),
    ("dice", "Ana: /roll 9", "I rolled a nine."),
)
