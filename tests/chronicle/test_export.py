import json
import re
from html.parser import HTMLParser

import pytest

from facilitator.chronicle.export import export
from facilitator.chronicle.scenes import title_of
from facilitator.errors import UserError
from testkit.tables import Bot, make_circle, make_table, open_scene, play, say

FORMATS = ("markdown", "html", "json")
CARDS = {"Ana": "The Furnace", "Ben": "The Ledger"}


def two(**choices):
    return make_table("Ana,Ben", cards=CARDS, **({"rituals": "quick"} | choices))


def data(table, fetish=None):
    return json.loads(export(table.game, "json", fetish))


def everything(table):
    return "\n".join(export(table.game, format) for format in FORMATS)


def win_fragment(table, seeker, eye):
    open_scene(table)
    play(table, f"{seeker}: I grab the courier.", f"{eye}: /call difficult")
    play(table, f"{eye}: /stakes Your coat.", f"{seeker}: /ritual 1", f"{seeker}: /accept")


def test_a_scene_reads_as_a_story():
    table = open_scene(two())
    play(table, "Ana: i wade in", "Ben: The water rises.", "Ana: I lift the bike.")
    play(table, "Ben: /call perilous", "Ben: /stakes The chain bites.", "Ana: /ritual 2")
    play(table, "Ana: /accept", "Ana: I limp home.", "Ben: /place A roofless tram depot, at dusk.")
    story = export(table.game, "markdown")
    assert story[story.index("## 1") : story.index("## What became")].split("\n\n") == [
        "## 1. A flooded underpass",
        "*The Furnace (Ana)*",
        "A busker tunes a wet guitar. The water flows uphill.",
        "A courier: she may drown, because her bike has pinned her leg.",
        "> I wade in.",
        "The water rises.",
        "> I lift the bike.",
        "**Perilous.** The chain bites. *The Furnace succeeds, and the danger comes to pass.*",
        f"**A Ritual Action:** {table.state.rules.card('The Furnace').acts[1].text}",
        "*A fragment of the name comes back: 1 of 3.*",
        "> I limp home.",
        "## 2. A roofless tram depot",
        "*The Ledger (Ben)*",
        "A roofless tram depot, at dusk.",
        "*The story is not over yet.*",
        "",
    ]


def test_erased_undone_changed_and_idle_words_are_absent():
    table = two()
    play(table, "Ana: /place A changedplace yard.")
    play(table, "Ana: /place A keptplace yard.")
    open_scene(table)
    play(table, "Ana: I kick the undoneword.", "/undo", "Ana: I touch the erasedword.", "/x")
    for idle in ("Ben: brb, sidetalkword", "Ben: (sidetalkword)", "Ben: mm-hmm"):
        say(table, idle)
    play(table, "Ana: I climb the keptfence.", "Ben: /call both", "Ben: /stakes Withdrawnword.")
    play(table, "Ben: /withdraw", "Ben: /call perilous", "Ben: /lethal Sparedword.", "Ana: /refuse")
    play(table, "Ben: /stakes Lateword.", "Ana: /accept", "/x")
    told = everything(table).lower()
    assert told.count("keptplace") >= 3 and told.count("keptfence") >= 3
    gone = "changedplace undoneword erasedword sidetalkword hmm withdrawnword sparedword lateword"
    assert [word for word in gone.split() if word in told] == []
    (call,) = (beat for beat in data(table)["scenes"][0]["beats"] if beat["kind"] == "call")
    assert (call["call"], call["stakes"], call["success"]) == ("perilous", "", True)


def test_an_erased_mortal_leaves_the_cast():
    table = two()
    play(table, "Ana: /place A yard.", "Ben: /people A nurse is smoking.")
    assert [mortal["name"] for mortal in data(table)["mortals"]] == ["The nurse"]
    play(table, "/x")
    assert "nurse" not in everything(table)


def test_a_late_line_also_covers_the_rulebooks_words():
    table = Bot(make_circle("Ana"), rituals=1).finish()
    beats = data(table)["rituals"][0]["beats"]
    ruling = next(beat["text"] for beat in beats if beat["kind"] == "move")
    play(table, f"/line {max(re.findall('[a-z]+', ruling), key=len)}")
    assert ruling not in export(table.game, "json")


def test_one_fetish_can_be_followed_to_its_name():
    table = two()
    for seeker, eye in [("Ana", "Ben"), ("Ben", "Ana")] * 2 + [("Ana", "Ben")]:
        win_fragment(table, seeker, eye)
    play(table, "Ana: /transcend Ember-Mother | Every radiator sings.")
    assert [scene["number"] for scene in data(table)["scenes"]] == [1, 2, 3, 4, 5]
    for typed in ("Ana", "ÁNA", "furnace", "the Furnace"):
        followed = data(table, typed)
        assert [scene["number"] for scene in followed["scenes"]] == [1, 3, 5]
    assert (followed["title"], followed["finished"]) == ("The Furnace", True)
    assert not data(table)["finished"]
    assert [(f["divine_name"], f["fragments"]) for f in followed["fetishes"]] == [
        ("Ember-Mother", 3)
    ]
    assert [(m["name"], m["scenes"]) for m in followed["mortals"]] == [
        ("The busker", [1, 3, 5]),
        ("The courier", [1, 3, 5]),
    ]
    with pytest.raises(UserError, match=r"called Zed.*The Ledger \(Ben\)"):
        data(table, "Zed")


def test_an_open_call_and_an_open_rite_are_shown():
    table = open_scene(two(rituals="staged"))
    play(table, "Ana: I jump.", "Ben: /call difficult")
    assert "The Furnace has yet to answer." in export(table.game, "html")
    play(table, "Ben: /stakes A shoe.", "Ana: /ritual 1", "Ana: /accept", "Ana: /component a fuse")
    rite = data(table)["scenes"][0]["beats"][-1]
    assert (rite["kind"], rite["stage"], rite["components"]) == ("ritual", "planning", ["a fuse"])


def test_a_circle_has_its_sheets():
    table = make_circle("Ana,Ben")
    play(table, "Ana: /goal bind", "Ana: /component a song", "Ana: /risk be seen | walls are thin")
    play(table, "Ana: /function scrying", "Ben: /function scrying", "Ana: /npc Old Tom")
    play(table, "Ana: /next", "Ana: /prepare blood, drugs", "Ben: /prepare blood, movement")
    play(table, "Ana: /roll 6 6", "Ben: /roll 1 1", "Ana: /next", "Ana: /roll 4 4")
    play(table, "Ben: /roll 1 1", "Ana: /choose 3")
    (ritual,) = data(table)["rituals"]
    assert (ritual["risks"], ritual["outcome"]) == (["be seen, because walls are thin"], "success")
    assert [each["npc"] for each in ritual["participants"]] == [False, False, True]
    paid = {beat["by"]: beat["prices_paid"] for beat in ritual["beats"] if beat["kind"] == "move"}
    price = table.state.rules.function("scrying").closing.options[2].text
    assert paid == {"Ana": [price], "Ben": [], "Old Tom": []}
    row = "| Ana | scrying | blood and drugs | 13, strong | 10, strong |"
    assert row in export(table.game, "markdown")
    with pytest.raises(UserError, match="no Fetish"):
        data(table, "Ana")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, text):
        self.text += text


def test_markup_stays_text():
    markup = "<script>x</script> *a* _b_ [c](http://d) `e` {{ 7*7 }} &amp; <img src=x>"
    table = make_table("<i>An_a</i>,B*n")
    play(table, f"<i>An_a</i>: /place # A {markup}")
    open_scene(table)
    play(table, f"<i>An_a</i>: /narrate 1. {markup}", "B*n: /call both", f"B*n: /stakes - {markup}")
    page = Page(export(table.game, "html"))
    assert page.text.count(markup) == 3 and "<i>An_a</i>" in page.text
    assert not page.tags & {"script", "img", "i", "link"}
    assert all(link.startswith("#") for link in page.links)
    story = export(table.game, "markdown")
    assert re.sub(r"\\(.)", r"\1", story).count(markup) == 3
    unescaped = re.sub(r"\\.", "", story)
    assert not re.search(r"[<\[`&_]|://|^# A|^> 1\.", unescaped, re.M)


@pytest.mark.parametrize("seed", range(12))
def test_every_standing_text_of_any_game_is_told(seed):
    players = ("Ana", "Ana,Ben", "Ana,Ben,Cy,Dee")[seed % 3]
    table = make_circle(players, seed=seed) if seed % 4 == 3 else make_table(players, seed=seed)
    bot = Bot(table, seed, mischief=0.12)
    while not bot.finished and bot.lines < 250:
        if bot.lines % 50 == 0:
            everything(table)
        bot.step()
    told = export(table.game, "json").lower()
    # Stakes go when their call is withdrawn, and a risk's reason when it is entered afresh.
    kept = [each for each in table.game.texts.standing().values() if each.kind != "stakes"]
    texts = [json.dumps(each.words.rstrip("."), ensure_ascii=False)[1:-1].lower() for each in kept]
    lethal = "the rail gives way"
    assert texts and [text for text in texts if text not in told and lethal not in text] == []
    standing = " ".join(each.words for each in table.game.texts.standing().values())
    stamps = re.compile(r"at \d+ past the hour")
    assert set(stamps.findall(told)) <= set(stamps.findall(standing))


@pytest.mark.parametrize(
    ("place", "title"),
    [
        ("A car wash that closed in spring.", "A car wash"),
        ("A dead mall. It drips.", "A dead mall"),
        ("A cold, wet yard, at night.", "A cold, wet yard"),
        ("nowhere.", "Nowhere"),
        ("", "Somewhere at the edge of the city"),
    ],
)
def test_a_scene_is_titled_by_its_place(place, title):
    assert title_of(place) == title
