"""Which cues a model takes."""

from facilitator.language.prompts import has_human_eye
from facilitator.language.text import mentions, unquoted
from facilitator.narrator.cues import Cue, Job
from facilitator.narrator.model import eyes
from facilitator.narrator.model.flourishes import flourish
from facilitator.narrator.model.task import Task
from facilitator.narrator.model.troubles import model_data
from facilitator.narrator.stage import Stage


def task_for(stage: Stage, cue: Cue) -> Task | None:
    """None leaves it to the oracle, which settles at once whatever needs no new words."""
    match cue.job:
        case Job.FRAME:
            return eyes.frame(stage)
        case Job.RESPOND if not has_human_eye(cue.state) or eyes.is_addressed(stage):
            return eyes.respond(stage, cue.seat)
        case Job.JUDGE:
            return eyes.judge(stage, cue.seat)
        case Job.STAKES:
            return eyes.stakes(stage, cue.seat)
        case _:
            return flourish(stage, cue)


def weighs_odds(remark: str) -> bool:
    return mentions(unquoted(remark), model_data()["weighs_odds"])
