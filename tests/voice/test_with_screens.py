"""`serve` with a microphone and a language model at once."""

import os
import re
import shutil
from contextlib import closing

import numpy as np
import pytest

pytest.importorskip("playwright")
pytest.importorskip("llama_cpp")

from playwright.sync_api import expect, sync_playwright

from testkit.voice.synthetic import silence
from tests.web.browsing import LAPTOP, Devices, launch, write
from tests.web.serving import Server

MODEL = os.environ.get("FACILITATOR_TEST_MODEL")


@pytest.mark.skipif(not MODEL, reason="needs a .gguf file in FACILITATOR_TEST_MODEL")
@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
def test_a_spoken_line_reaches_the_page_and_the_model(tmp_path, virtual_room, whisper, speech):
    flags = ("--players=Ana", "--seed=1", "--voice", "--whisper", whisper, f"--model=local:{MODEL}")
    server = Server(tmp_path, *flags, config="[voice]\nvoices = []", env=virtual_room.environment)
    with closing(server), sync_playwright() as driver, launch(driver) as browser:
        page, watcher = (devices := Devices(browser)).open(server.address, LAPTOP), server.screen()
        write(page, "A tram depot with no roof. Odile, the porter, is oiling a bicycle.")
        watcher.until(lambda: "model" not in " ".join(watcher.view["indicators"]).lower())
        assert watcher.view["indicators"]  # The level meter.
        line = speech("I ask the porter why she never paints the bicycle.")
        virtual_room.play(np.concatenate([silence(1), line, silence(0.3)]))
        expect(page.locator(".line.by-person").last).to_contain_text("bicycle")
        expect(page.locator(".line.by-person")).to_have_count(2)
        expect(page.locator(".line.is-story").last).not_to_have_class(re.compile("by-person"))
        (usage,) = watcher.say("/tokens")["answer"]
        assert int(re.search(r"of (\d+) replies", usage)[1]) > 0
        expect(page.locator("h1")).to_contain_text("LISTENING")
        devices.close()
