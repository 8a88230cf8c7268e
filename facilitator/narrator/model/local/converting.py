"""A SmolLM2 model's published weights as a GGUF file, with no need of PyTorch."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  It teaches NumPy the weights' type, bfloat16.
import numpy as np
from safetensors import safe_open

CONFIG, WEIGHTS = "config.json", "model.safetensors"
SMALL_FILES = (CONFIG, "tokenizer.json", "tokenizer_config.json")
SMOLLM_WORDS = 49152
Types = gguf.GGMLQuantizationType


def read(folder: Path, name: str) -> dict[str, Any]:
    return dict(json.loads((folder / name).read_text("utf-8")))


def is_convertible(folder: Path) -> bool:
    config = read(folder, CONFIG)
    return (config.get("model_type"), config.get("vocab_size")) == ("llama", SMOLLM_WORDS)


def describe(writer: gguf.GGUFWriter, folder: Path) -> None:
    config, vocabulary = read(folder, CONFIG), read(folder, "tokenizer.json")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    ids = vocabulary["model"]["vocab"]
    special = {each["content"] for each in vocabulary["added_tokens"]}
    tokens, kinds = sorted(ids, key=ids.get), gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if each in special else kinds.NORMAL for each in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def interleaved(weights: Any, heads: int) -> Any:
    """llama.cpp rotates neighbouring rows of a head, where transformers rotates its halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def convert(folder: Path, file: Path) -> Iterator[float]:
    """Gives the share that is done, after each tensor."""
    config = read(folder, CONFIG)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(file, "llama")
    describe(writer, folder)
    with safe_open(folder / WEIGHTS, "numpy") as stored:
        for number, key in enumerate(keys := stored.keys(), 1):
            weights, part = stored.get_tensor(key).astype(np.float32), key.split(".")[-2]
            weights = interleaved(weights, heads[part]) if part in heads else weights
            # The embeddings also choose each word, and lose too much at four bits.
            kind = Types.Q4_0 if part.endswith("_proj") else Types.Q8_0
            kind = kind if weights.ndim > 1 else Types.F32
            name = str(names.get_name(key, try_suffixes=[".weight"]))
            writer.add_tensor(name, gguf.quantize(weights, kind), raw_dtype=kind)
            yield number / len(keys)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()
