"""A tiny Parakeet checkpoint with random weights."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

_LETTERS = "aąbcćdeęfghijklłmnńoóprsśtuwyzźż"
_TOKENS = ["<unk>", *"▁.,я", *_LETTERS, *_LETTERS.upper(), "▁k", "ot"]
_WIDTH, _HEADS, _LAYERS, _MELS, _CHANNELS, _DECODER, _DURATIONS = 16, 2, 2, 16, 4, 8, 3


def _shapes():
    with_bias = {
        **{f"encoder.subsampling.layers.{n}": (_CHANNELS, 1, 3, 3) for n in (0, 2, 5)},
        **{f"encoder.subsampling.layers.{n}": (_CHANNELS, _CHANNELS, 1, 1) for n in (3, 6)},
        "encoder.subsampling.linear": (_WIDTH, _CHANNELS * _MELS // 8),
        "encoder_projector": (_DECODER, _WIDTH),
        "decoder.decoder_projector": (_DECODER, _DECODER),
        "joint.head": (len(_TOKENS) + 1 + _DURATIONS, _DECODER),
    }
    shapes = {"decoder.embedding.weight": (len(_TOKENS) + 1, _DECODER)}
    for name in ("ih_l0", "hh_l0", "ih_l1", "hh_l1"):
        shapes[f"decoder.lstm.weight_{name}"] = 4 * _DECODER, _DECODER
        shapes[f"decoder.lstm.bias_{name}"] = (4 * _DECODER,)
    norms = (
        "norm_feed_forward1",
        "norm_self_att",
        "norm_conv",
        "conv.norm",
        "norm_feed_forward2",
        "norm_out",
    )
    layer = {
        **{f"feed_forward{n}.linear1.weight": (2 * _WIDTH, _WIDTH) for n in (1, 2)},
        **{f"feed_forward{n}.linear2.weight": (_WIDTH, 2 * _WIDTH) for n in (1, 2)},
        **{f"self_attn.{part}_proj.weight": (_WIDTH, _WIDTH) for part in (*"qkvo", "relative_k")},
        **{f"self_attn.bias_{part}": (_HEADS, _WIDTH // _HEADS) for part in "uv"},
        **{f"conv.norm.running_{part}": (_WIDTH,) for part in ("mean", "var")},
        "conv.pointwise_conv1.weight": (2 * _WIDTH, _WIDTH, 1),
        "conv.depthwise_conv.weight": (_WIDTH, 1, 9),
        "conv.pointwise_conv2.weight": (_WIDTH, _WIDTH, 1),
    }
    for n in range(_LAYERS):
        shapes |= {f"encoder.layers.{n}.{name}": shape for name, shape in layer.items()}
        with_bias |= {f"encoder.layers.{n}.{name}": (_WIDTH,) for name in norms}
    for name, shape in with_bias.items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}
    return shapes


def write_checkpoint(folder):
    random, weights = np.random.default_rng(0), {}
    for name, shape in _shapes().items():
        if len(shape) > 1:
            weights[name] = random.normal(0, np.prod(shape[1:]) ** -0.5, shape)
        else:
            weights[name] = random.uniform(-0.3, 0.3, shape) + name.endswith(("weight", "var"))
    save_file({name: one.astype(np.float32) for name, one in weights.items()}, folder / "model.safetensors")

    ids = {token: number for number, token in enumerate(_TOKENS)}
    tokenizer = Tokenizer(models.BPE(ids, [("▁", "k"), ("o", "t")], unk_token="<unk>"))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    tokenizer.save(str(folder / "tokenizer.json"))

    encoder = {
        "hidden_size": _WIDTH, "intermediate_size": 2 * _WIDTH, "num_attention_heads": _HEADS,
        "num_hidden_layers": _LAYERS, "num_mel_bins": _MELS, "subsampling_conv_channels": _CHANNELS,
        "attention_bias": False, "convolution_bias": False, "scale_input": False,
    }  # fmt: skip
    config = {
        "model_type": "parakeet_tdt", "encoder_config": encoder, "decoder_hidden_size": _DECODER,
        "num_decoder_layers": 2, "blank_token_id": len(_TOKENS), "vocab_size": len(_TOKENS) + 1,
        "durations": list(range(_DURATIONS)),
    }  # fmt: skip
    (folder / "config.json").write_text(json.dumps(config))
