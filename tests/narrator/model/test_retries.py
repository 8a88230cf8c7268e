import pytest

from testkit.stand_in import sitting, text_of


@pytest.mark.anyio
@pytest.mark.parametrize(
    "bad", ["You grab the porter.", "The porter is afraid.", "One tram is full of wet hats."]
)
async def test_a_faulty_line_is_tried_once_more_and_then_the_oracle_answers(model, bad):
    model.queue("frame", {"bizarre": "One of the trams is full of wet hats."})
    model.otherwise = {"line": bad}
    async with sitting() as room:
        await room.play("A tram depot with no roof.")
        _echo, *answer = await room.play("I wave to the porter.")
        assert answer and bad not in room.shown and "leans on a" not in text_of(answer)
    first, second = model.of("respond")
    assert "first try" in second.system and "first try" not in first.system
    assert bad not in str(second.body)
