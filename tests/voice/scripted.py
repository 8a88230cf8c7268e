"""A listener whose recognizer is told what it will hear."""

import numpy as np

from facilitator.table.hearing import Hypothesis
from facilitator.text.words import as_sentence
from facilitator.voice.audio.cutter import Lull, Utterance
from facilitator.voice.audio.samples import RATE
from facilitator.voice.recognition.recognizer import Transcript
from facilitator.voice.turns.listener import Listener
from testkit.voice.moments import room_at


class Scripted:
    def __init__(self, runner, moment, owners=(None,), room=None):
        self._run = runner.run
        self.room = room or runner.run(room_at(moment))
        self.updates, self.hushed, self.transcribed = [], 0, 0
        self.room.subscribe(self.updates.append)
        self.listener = Listener(self.room, self, owners, self._hush)
        self._texts, self._rivals, self._chance = [], {}, 1.0

    def _hush(self):
        self.hushed += 1

    def recognise(self, audio, hints):
        self.transcribed += 1
        text = self._texts.pop(0) if len(self._texts) > 1 else self._texts[0]
        if isinstance(text, Exception):
            raise text
        weighed = [Hypothesis(as_sentence(each), chance) for each, chance in self._rivals.items()]
        written = Hypothesis(text, self._chance)
        return Transcript(
            written, lambda is_command: [written] * is_command + weighed, lambda: text
        )

    def hears(self, *texts, chance=1.0, rivals=(), seconds=2, **utterance):
        """One utterance, with no pause after it. A second text is for a second transcription."""
        self._texts, self._chance, self._rivals = list(texts), chance, dict(rivals)
        sound = np.zeros(seconds * RATE, np.float32)
        self._run(self.listener.take(Utterance(sound, 0, len(sound), **utterance)))
        return self

    def lull(self, brief=False):
        self._run(self.listener.take(Lull(brief)))
        return self

    def turns(self, *texts):
        for text in texts:
            self.hears(text).lull()
        return self

    def types(self, line):
        return self._run(self.room.submit(line))

    @property
    def state(self):
        return self.room.table.state

    @property
    def lines(self):
        return [(u.speaker, u.line.text) for u in self.updates if u.line and u.line.spoken]

    @property
    def said(self):
        return " ".join(say.text for say in self.updates[-1].say)

    @property
    def story(self):
        return [(say.speaker, say.text) for say in self.room.view.transcript() if say.passage]
