"""A small sentence encoder, with one head for care and four that mark up a line."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import AutoModel

from training.examples import CARE, Example

BASE = "sentence-transformers/all-MiniLM-L6-v2"
OUTPUTS = ("care", "meaning", "opens", "labels", "bounds", "slots")
ANY_TIME = """story aside pause undo uneasy line veil stuck now turn options terms recap repeat card
    sheet odds""".split()  # noqa: SIM905


def vocabulary(examples: list[Example]) -> dict[str, Any]:
    """The labels and slot types; which labels each moment can have, and which slots each label."""
    pieces = [(each.moment, piece) for each in examples if each.moment for piece in each.pieces]
    labels = sorted({piece.label for _, piece in pieces})
    always = {label for label in labels if label in ANY_TIME or label.startswith("rule.")}
    seen = Counter((moment, piece.label) for moment, piece in pieces)
    typed = {(piece.label, piece.slot) for _, piece in pieces if piece.slot}
    return {
        "labels": labels,
        "slots": sorted({slot for _, slot in typed}),
        "moments": {
            moment: [label for label in labels if label in always or seen[moment, label]]
            for moment in sorted({moment for moment, _ in seen})
        },
        "takes": {label: sorted(s for each, s in typed if each == label) for label in labels},
    }


def pretrained(base: str) -> Any:
    """An encoder to fine-tune, all but its word embeddings."""
    encoder = AutoModel.from_pretrained(
        base, attn_implementation="eager", attention_probs_dropout_prob=0.0
    )
    encoder.embeddings.word_embeddings.requires_grad_(False)
    return encoder


class Network(nn.Module):
    def __init__(self, labels: int, slots: int) -> None:
        super().__init__()
        self.encoder = pretrained(BASE)
        width, self._sizes = self.encoder.config.hidden_size, [1, labels, 3, slots]
        self.heads = nn.ModuleList(
            [nn.Linear(width, len(CARE)), nn.Linear(2 * width, sum(self._sizes))]
        )

    def forward(self, ids: Tensor) -> tuple[Tensor, ...]:
        """As in OUTPUTS: two for the whole line, and four for each token."""
        real = (ids != 0).long()
        tokens = self.encoder(input_ids=ids, attention_mask=real).last_hidden_state.float()
        meaning = (tokens * real[..., None]).sum(1) / real.sum(1, keepdim=True)
        in_context = torch.cat([tokens, meaning[:, None].expand_as(tokens)], -1)
        return self.heads[0](meaning), meaning, *self.heads[1](in_context).split(self._sizes, -1)


def export(
    network: nn.Module, file: Path, inputs: Sequence[str], whole: Sequence[str], each: Sequence[str]
) -> None:
    """`whole` names the outputs for a line, and `each` those for each of its tokens."""
    with TemporaryDirectory() as folder:
        torch.onnx.export(
            network.eval(),
            tuple(torch.ones(1, 8, dtype=torch.long) for _ in inputs),
            full := Path(folder, "full.onnx"),
            input_names=list(inputs),
            output_names=[*whole, *each],
            dynamic_axes={name: {1: "tokens"} for name in (*inputs, *each)},
            opset_version=17,
            dynamo=False,
        )
        # Seven bits, since eight overflow on processors without VNNI.
        quantize_dynamic(
            full,
            file,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
