"""From sound to utterances, with the real voice detector."""

import tracemalloc
import wave

import numpy as np
import pytest
import soxr

from facilitator.errors import UserError
from facilitator.voice.audio.cutter import Cutter, Lull, Utterance
from facilitator.voice.audio.ear import Ear
from facilitator.voice.audio.foreground import foreground
from facilitator.voice.audio.own_voice import OwnVoice
from facilitator.voice.audio.recording import Recording
from facilitator.voice.audio.samples import FRAME, RATE
from facilitator.voice.settings import VoiceSettings
from facilitator.voice.speech.speaker import chime
from testkit.voice.moments import Clips, hear
from testkit.voice.noises import NOISES
from testkit.voice.synthetic import in_room, noise, reverberate, silence

OWN = "Perilous, on the leap across the gap between the roofs. Ben, what is the danger here?"


def random():
    return np.random.default_rng(0)


def finals(ear):
    return [s for s in ear.sounds() if not (getattr(s, "tentative", 0) or getattr(s, "brief", 0))]


def kinds(*sounds):
    return [type(sound) for sound in finals(Ear(Clips(sounds), 2.5))]


def write(path, sound, rate=RATE):
    sound = sound.reshape(len(sound), -1)
    with wave.open(str(path), "wb") as file:
        file.setparams((sound.shape[1], 2, rate, 0, "NONE", ""))
        file.writeframes((np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes())
    return path


def test_two_seconds_is_a_pause_and_three_ends_the_turn(speech):
    line = speech("A flooded underpass.")
    assert kinds(line, silence(2), line, silence(1)) == [Utterance, Utterance, Lull]
    assert kinds(line, silence(3), line, silence(1)) == [Utterance, Lull, Utterance, Lull]


@pytest.mark.parametrize("name", ["silence", "hiss", "dice", "hum"])
def test_what_is_not_speech_is_no_utterance(name):
    assert kinds(NOISES[name](10, random())) == [Lull]


def test_the_chime_is_no_utterance():
    assert kinds(silence(1), chime(), silence(1)) == [Lull]


@pytest.mark.parametrize(
    ("rate", "channels", "gain"), [(8000, 1, 1), (44100, 2, 0.01), (48000, 2, 20)]
)
def test_recordings_of_any_rate_width_and_level(tmp_path, speech, rate, channels, gain):
    sound = soxr.resample(in_room(speech("That is difficult."), random()), RATE, rate) * gain
    file = write(tmp_path / "a.wav", np.stack([sound] * channels, axis=1), rate)
    utterance, _ = finals(Ear(Recording(file, VoiceSettings()), 2.5))
    assert utterance.start < 0.6 * RATE
    assert utterance.end > 0.6 * RATE + len(speech("That is difficult."))


def test_each_player_is_heard_on_their_own_channel(tmp_path, speech):
    first, second = speech("I leap the gap."), speech("That is perilous.", "slt")
    left = np.concatenate([silence(1), first, silence(0.35), 0.3 * second, silence(1)])
    right = np.concatenate([silence(1), 0.3 * first, silence(0.35), second, silence(1)])
    settings = VoiceSettings(players={"Ben": {"channel": 2}, "Ana": {"channel": 1}})
    source = Recording(write(tmp_path / "a.wav", np.stack([left, right], axis=1)), settings)
    *utterances, _ = finals(Ear(source, 2.5))
    assert [source.owners[each.channel] for each in utterances] == ["Ana", "Ben"]


@pytest.mark.parametrize("content", [None, b"", b"not sound at all", b"RIFF\0\0\0\0WAVE"])
def test_an_unreadable_recording_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "bad.wav").write_bytes(content)
    with pytest.raises(UserError, match=r"bad\.wav.*Give a WAV"):
        Recording(tmp_path / "bad.wav", VoiceSettings())


def test_a_ten_minute_monologue_loses_nothing_and_holds_little():
    cutter, source, heard, frames = Cutter(2.5), random(), 0, 600 * RATE // FRAME
    tracemalloc.start()
    for _ in range(frames):
        for cut in cutter.feed(source.random((FRAME, 1), np.float32), 1.0):
            assert (cut.start, len(cut.audio) < 27 * RATE) == (heard, True)
            heard = cut.end
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [cut.end for cut in cutter.finish()] == [frames * FRAME]
    assert peak < 15e6  # The whole would be 38 MB.


def in_echo(speech, delay, person=None, distortion=1e-3):
    """Our voice comes back late and reverberant, and louder than the person who talks over it."""
    own = speech(OWN, "slt")
    played = np.tanh(own * distortion) / distortion
    room = reverberate(np.concatenate([silence(1 + delay), played, silence(2)]), random())
    if person is not None:
        room[3 * RATE :][: len(person)] += 0.5 * person
    ear = Ear(Clips([room + 0.001 * noise(len(room), random())]), 2.5)
    ear.own_voice.playing(own, OWN, now=RATE)
    return [sound for sound in finals(ear) if isinstance(sound, Utterance)]


@pytest.mark.parametrize("delay", [0.02, 0.3])
def test_our_own_voice_is_subtracted(speech, delay):
    """It was played at a peak of 0.4."""
    assert max((abs(each.audio).max() for each in in_echo(speech, delay)), default=0) < 0.02


@pytest.mark.parametrize(("delay", "distortion"), [(0.1, 20), (1.0, 1e-3), (1.0, 20)])
def test_whatever_is_left_of_it_is_marked_as_ours(speech, delay, distortion):
    from facilitator.voice.turns.listener import OUTLASTS

    person = speech("Pause the game.")
    left = in_echo(speech, delay, person, distortion)
    assert left
    assert all(each.spoken_over == OWN and each.end < each.clear_from + OUTLASTS for each in left)


@pytest.mark.parametrize("words", ["X card.", "Pause the game."])
def test_a_person_is_understood_through_it(speech, recognizer, at, words):
    game = at("play")
    game.listener._recognizer = recognizer
    for utterance in in_echo(speech, 0.1, speech(words)):
        game._run(game.listener.take(utterance))
    assert len(game.updates) == 1
    assert game.updates[0].erased if words == "X card." else game.state.paused


def test_our_voice_is_remembered_however_far_behind_the_listener_is():
    own = OwnVoice()
    for second in range(120):
        own.playing(silence(1), f"Sentence {second}.", now=second * RATE)
    own.remove(silence(0.1)[:, None])
    assert own.mark(Utterance(silence(1), 0, RATE)).spoken_over == "Sentence 0."


def test_our_voice_is_marked_where_it_really_fell_when_the_loudspeaker_stalls():
    own = OwnVoice()
    own.playing(silence(1), "First.", now=0)
    own.playing(silence(1), "After a stall.", now=5 * RATE)
    own.stopped(now=10 * RATE)
    marked = [own.mark(Utterance(silence(1), at * RATE, (at + 1) * RATE)) for at in (5, 9, 11)]
    assert [each.spoken_over for each in marked] == ["After a stall.", "After a stall.", ""]


def test_a_full_stop_comes_before_the_lull(speech):
    heard = Ear(Clips([speech("A flooded underpass."), silence(3)]), 2.5).sounds()
    assert [each.brief for each in heard if isinstance(each, Lull)][:2] == [True, False]


def test_words_stand_out_from_quieter_talk_and_not_from_their_own_sentence(speech):
    chatter = in_room(speech(OWN, "slt"), random())
    assert foreground(chatter) is None
    call = speech("That is perilous.")
    chatter *= 0.3
    chatter[2 * RATE :][: len(call)] += call
    start, end = foreground(chatter)
    assert start == pytest.approx(2 * RATE, abs=RATE / 2)
    assert end == pytest.approx(2 * RATE + len(call), abs=RATE / 2)


def test_a_call_over_endless_chatter_does_not_wait_for_it(speech, recognizer):
    chatter = 0.25 * np.tile(speech("We could get pizza, or the noodles from last week.", "slt"), 4)
    call = speech("That is perilous.")
    chatter[RATE:][: len(call)] += call
    assert finals(Ear(Clips([chatter]), 2.5))[0].end < 5 * RATE
    room, updates = hear(recognizer, "play", chatter)
    assert (room.table.state.phase, len(updates)) == ("stakes", 1)
