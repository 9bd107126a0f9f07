"""Trains the local reader on the corpus, and writes its weights into the package. See corpus/README.md."""

import argparse
import time
from pathlib import Path
from random import Random

import numpy as np
import torch
from encoding import TAGS, Encoded, Encoder, padded
from huggingface_hub import hf_hub_download
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from transformer import MATRICES, Pruner, Transformer, levels
from variation import Variation

from corpus import Example, digest, examples, is_held_out
from tripwright.trip.reading.local.network import shipped

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WEIGHTS = Path(__file__).parents[2] / "trip/reading/local/weights.npz"
SEED, PASSES, RATE, NEW_RATE, WARM_UP = 0, 7, 3e-4, 2e-3, 0.03
BATCH = 800  # pieces
KEPT = 0.51  # of the weights
CUTS, ROUNDED_FROM = (0.06, 0.085, 0.11, 0.135, 0.16, 0.185), 0.85  # shares of the training


def batches(messages: list[Encoded], random: Random) -> list[list[Encoded]]:
    """Messages of one length go together, so that little is padding."""
    found: list[list[Encoded]] = [[]]
    for message in sorted(messages, key=lambda each: len(each.ids) + 2 * random.random()):
        if len(found[-1]) * len(message.ids) >= BATCH:
            found.append([])
        found[-1].append(message)
    return random.sample(found, len(found))


def readings(network: Transformer, acts: Tensor, batch: list[Encoded]) -> tuple[Tensor, Tensor]:
    """The scores of each segment's readings, and the right ones."""
    rows, first, last, right = torch.tensor([(n, *part) for n, each in enumerate(batch) for part in each.segments]).T
    inside = (first[:, None] <= torch.arange(acts.shape[1])) & (torch.arange(acts.shape[1]) < last[:, None])
    means = torch.einsum("sp,spa->sa", inside / inside.sum(1, keepdim=True), acts[rows])
    return means @ network.members.T + network.weights["priors"], right


def loss(network: Transformer, batch: list[Encoded]) -> Tensor:
    ids, marks, right = padded(batch)
    tags, acts = network(ids, marks)
    starts, doing, real = torch.zeros(right.shape), torch.zeros(acts.shape), right >= 0
    for row, message in enumerate(batch):
        for first, last, reading in message.segments:
            starts[row, first], doing[row, first:last] = 1, network.members[reading] / network.members[reading].sum()
    return (
        cross_entropy(tags[real][:, :-1], right[real], reduction="sum") / 2
        + binary_cross_entropy_with_logits(tags[real][:, -1], starts[real], reduction="sum")
        + cross_entropy(acts[real], doing[real], reduction="sum") / 16  # so that a missed start shows in the acts
        + cross_entropy(*readings(network, acts, batch), reduction="sum", label_smoothing=0.02)
    )


@torch.no_grad()
def calibrated(network: Transformer, held_out: list[Encoded]) -> tuple[float, float]:
    """The temperature at which its confidence is truest, and the share of segments that it names rightly."""
    scored = [readings(network, network(*padded(batch)[:2])[1], batch) for batch in batches(held_out, Random(0))]
    scores, right = map(torch.cat, zip(*scored, strict=True))
    temperature = min(np.arange(0.5, 3, 0.02), key=lambda each: cross_entropy(scores / each, right))
    return float(temperature), float((scores.argmax(1) == right).float().mean())


def train(
    network: Transformer,
    encode: Encoder,
    corpus: list[Example],
    held_out: list[Encoded],
    passes: int,
    cuts: list[float],
) -> None:
    random, pruner, started = Random(SEED), Pruner(network), time.monotonic()
    variation = Variation(corpus, random)
    groups = [
        {"params": [w for name, w in network.weights.items() if (name in network.new) == is_new]}
        for is_new in (False, True)
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    for done in range(passes):
        steps = batches([encode(each) for each in variation.one_pass(0.4 if done == passes - 1 else 1)], random)
        for step, batch in enumerate(steps):
            share = (done + step / len(steps)) / passes
            for group, rate in zip(optimiser.param_groups, (RATE, NEW_RATE), strict=True):
                group["lr"] = rate * min(share / WARM_UP + 0.01, (1 - share) / (1 - WARM_UP))
            network.is_rounded = share >= ROUNDED_FROM
            loss(network, batch).backward()
            torch.nn.utils.clip_grad_norm_(network.weights.values(), 1, foreach=True)
            if cuts and share > cuts[0] - 0.025 and step % 2:
                pruner.watch()
            optimiser.step()
            optimiser.zero_grad()
            if cuts and share > cuts[0]:
                del cuts[0]
                pruner.cut(KEPT ** (1 - len(cuts) / len(CUTS)), optimiser)
        print(
            f"pass {done + 1}, {time.monotonic() - started:.0f} s: {calibrated(network, held_out)[1]:.1%}",
            flush=True,
        )


def save(network: Transformer, encoder: Encoder, temperature: float, corpus: str, file: Path) -> None:
    saved = {name: each.detach().half().numpy() for name, each in network.weights.items()}
    for name, weights in ({name: network.weights[name].data for name in MATRICES} | {"words": network.words}).items():
        steps, scales = levels(weights)
        steps = steps.to(torch.uint8).view(len(weights), -1)
        saved |= {name: (steps[:, ::2] * 16 + steps[:, 1::2]).numpy(), f"{name}.scales": scales[..., 0].half().numpy()}
    names = {"pieces": encoder.scores, "tags": TAGS, "readings": map("+".join, encoder.readings), "corpus": [corpus]}
    saved |= {name: np.frombuffer("\n".join(each).encode(), np.uint8) for name, each in names.items()}
    np.savez(file, **saved, likelihoods=np.float16([*encoder.scores.values()]), temperature=np.float16(temperature))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=PASSES)
    parser.add_argument("--resume", action="store_true", help="go on from the shipped weights")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    torch.manual_seed(SEED)
    every = examples()
    encoder = Encoder(hf_hub_download(BASE, "tokenizer.json"), every)
    network = Transformer(hf_hub_download(BASE, "model.safetensors"), encoder.rows, encoder.members)
    if args.resume:
        network.resume(shipped(), list(encoder.readings))
    held_out = [encoder(each) for each in every if is_held_out(each)]
    learned = [each for each in every if not is_held_out(each)]
    train(network, encoder, learned, held_out, args.passes, [] if args.resume else list(CUTS))
    save(network, encoder, calibrated(network, held_out)[0], digest(every), args.out)
