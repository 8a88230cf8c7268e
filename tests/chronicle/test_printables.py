import re
import shutil
import subprocess
from html import unescape

import pytest

from facilitator.chronicle.printables import printables
from facilitator.cli.packs import load_rulebook
from facilitator.rulebook.book import Rulebook, standard_rulebook
from testkit.packs import EXAMPLE, command, write_pack


def test_every_card_is_printed_with_its_acts():
    rulebook = load_rulebook([EXAMPLE])
    page = unescape(printables(rulebook, "cards"))
    assert page.count('class="card"') == 13 and "Ritual sheet" not in page
    for card in rulebook.rules.cards:
        assert all(text in page for text in (card.about, *card.questions, card.acts[1].text))


def test_the_aid_takes_its_numbers_from_the_rules():
    sources = standard_rulebook().sources
    changed = sources | {"game.toml": sources["game.toml"].replace("strong = 10", "strong = 11")}
    assert "<b>7 to 10</b> a weak hit" in printables(Rulebook(changed), "rules")


def test_a_packs_markup_stays_text(tmp_path):
    pack = write_pack(tmp_path / "pack", {"sheet.toml": {"goals": [{"name": "<img src=x>"}]}})
    assert "&lt;img src=x&gt;" in printables(load_rulebook([pack]), "sheet")


def test_the_sheet_has_a_packs_entries_and_keeps_the_tables_lines(tmp_path):
    (config := tmp_path / "config.toml").write_text('[table]\nlines = ["drugs"]')
    page = command("print", "sheet", "--pack", EXAMPLE, "--config", config).stdout
    assert "wintering" in page and "meditation" in page and "drugs" not in page
    assert "drugs" in printables(standard_rulebook(), "sheet")


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_three_pages_of_cards_and_one_each_for_the_rest(tmp_path, paper):
    page, pdf = tmp_path / "page.html", tmp_path / "page.pdf"
    html = printables(standard_rulebook()).replace("@page {", f"@page {{ size: {paper};")
    page.write_text(html, "utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-background-networking"]
    flags += [f"--user-data-dir={tmp_path / 'profile'}", f"--print-to-pdf={pdf}"]
    subprocess.run(
        ["chromium", *flags, page.as_uri()], check=True, capture_output=True, timeout=120
    )
    assert len(re.findall(rb"/Type /Page\b", pdf.read_bytes())) == 5
