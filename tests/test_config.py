import re
from pathlib import Path

from facilitator.config import Config, load_config

EXAMPLE = Path(__file__).parents[1] / "config.example.toml"


def test_the_example_shows_the_defaults():
    assert load_config(EXAMPLE) == Config()


def test_the_example_names_every_key_and_its_examples_are_valid(tmp_path):
    uncommented = tmp_path / "config.toml"
    uncommented.write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", EXAMPLE.read_text("utf-8")))
    config = load_config(uncommented)
    for section in (config.table, config.model, config.voice):
        assert section.model_fields_set == set(type(section).model_fields)
