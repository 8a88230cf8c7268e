"""Checks the config, the model and the microphone, and says how to mend what is wrong."""

from collections.abc import Iterator
from importlib.util import find_spec

from typer import Exit

from facilitator.cli import options as o
from facilitator.cli.packs import load_rulebook
from facilitator.cli.session import overridden
from facilitator.config import Config, config_path, load_config
from facilitator.errors import UserError


def findings(config: Config, *, voice: bool) -> Iterator[tuple[bool, str]]:
    from facilitator.narrator.model.doctor import examine as examine_model
    from facilitator.voice.doctor import examine as examine_voice

    try:
        rules = load_rulebook(config.table.packs).rules
        yield True, f"Rules: {len(rules.cards)} cards, with {len(config.table.packs)} packs."
    except UserError as error:
        yield False, str(error)
    yield True, f"Games are saved in {config.table.games_folder}."
    yield from examine_model(config.model)
    if voice:
        yield from examine_voice(config.voice)
    else:
        yield True, "Add --voice to check the microphone and time the speech model."


def doctor(
    model: o.Model = None,
    base_url: o.BaseUrl = None,
    voice: o.Voice = False,
    whisper: o.Whisper = None,
    config: o.ConfigFile = None,
) -> None:
    """Check the config, the model and the microphone."""
    settings, path = overridden(load_config(config), model, base_url, whisper), config_path(config)
    print(f"ok    Config: {path}" + ("" if path.exists() else " (none there; using the defaults)"))
    healthy = True
    # With the extra installed the microphone is checked too, unless the question is the model.
    hears = voice or whisper is not None or (not model and bool(find_spec("faster_whisper")))
    for passed, finding in findings(settings, voice=hears):
        print(f"{'ok' if passed else 'MEND':6}{finding}", flush=True)
        healthy = healthy and passed
    raise Exit(0 if healthy else 1)
