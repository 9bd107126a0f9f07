"""The network as it is trained. It starts from a public model, is pruned, and learns to do with four bits a weight."""

import torch
from encoding import TAGS
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm, linear

from tripwright.trip.reading.local.network import GROUP, HEAD, MOST_PIECES, Network
from tripwright.trip.reading.local.pieces import MARKS

LAYERS, WIDTH, DROPOUT = 12, 384, 0.1
_PARTS = {
    "in": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "out": ["attention.output.dense"],
    "attended": ["attention.output.LayerNorm"],
    "up": ["intermediate.dense"],
    "down": ["output.dense"],
    "fed": ["output.LayerNorm"],
}
MATRICES = [f"{layer}.{part}.weight" for layer in range(LAYERS) for part in ("in", "out", "up", "down")]


def levels(weights: Tensor) -> tuple[Tensor, Tensor]:
    """Each weight as one of 16 levels, and the scale of each group."""
    groups = weights.view(len(weights), -1, GROUP)
    scales = groups.abs().amax(2, keepdim=True) / 8 + 1e-6
    return (groups / scales).floor_().add_(8), scales


def rounded(weights: Tensor) -> Tensor:
    steps, scales = levels(weights)
    return steps.sub_(7.5).mul_(scales).view(weights.shape)


class Transformer:
    def __init__(self, file: str, rows: list[int], members: Tensor) -> None:
        """`rows` are the pieces to keep, and `members` has the acts of each reading."""
        saved, self.members, self.is_rounded = load_file(file), members, False
        # These stay as they are, so that a word that the corpus lacks keeps its place among those that it has.
        self.words = saved["embeddings.word_embeddings.weight"][rows]
        self._words = rounded(self.words).bfloat16()
        positions = saved["embeddings.position_embeddings.weight"][: MOST_PIECES + 2]
        weights = {"positions": positions + saved["embeddings.token_type_embeddings.weight"][0]}
        for kind in ("weight", "bias"):
            weights[f"first.{kind}"] = saved[f"embeddings.LayerNorm.{kind}"]
            for layer in range(LAYERS):
                for part, names in _PARTS.items():
                    weights[f"{layer}.{part}.{kind}"] = torch.cat(
                        [saved[f"encoder.layer.{layer}.{name}.{kind}"] for name in names]
                    )
        weights |= {f"{LAYERS - 1}.fed.weight": torch.ones(WIDTH), f"{LAYERS - 1}.fed.bias": torch.zeros(WIDTH)}
        new = {"marks": torch.zeros(len(MARKS), WIDTH), "priors": 3 - 3 * members.sum(1)}
        for name, size in (("tags", len(TAGS) + 1), ("acts", members.shape[1])):
            new |= {f"{name}.weight": torch.randn(size, WIDTH) * 0.01, f"{name}.bias": torch.zeros(size)}
        self.new = set(new)
        self.weights = {name: nn.Parameter(each.float().clone()) for name, each in (weights | new).items()}
        self._masks = ((torch.rand(2**22) > DROPOUT) / (1 - DROPOUT)).bfloat16()  # drawing each anew is slow

    def resume(self, trained: Network, readings: list[tuple[str, ...]]) -> None:
        """Takes over what an earlier training learned. Acts and tags that it did not have start afresh."""
        acts, old_acts = ([each for each in known if len(each) == 1] for known in (readings, trained.readings))
        rows = {"tags": ([*TAGS, "start"], [*trained.tags, "start"]), "acts": (acts, old_acts)}
        rows["priors"] = readings, trained.readings
        for name, fresh in self.weights.items():
            learned = torch.from_numpy(trained.weights[name])
            if labels := rows.get(name.partition(".")[0]):
                old = dict(zip(labels[1], learned, strict=True))
                learned = torch.stack([old.get(label, row) for label, row in zip(labels[0], fresh.data, strict=True)])
            self.weights[name] = nn.Parameter(learned)

    def __call__(self, ids: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
        """The scores of each piece's tags, and of its acts. An id of -1 is padding."""
        weights = {name: each.bfloat16() for name, each in self.weights.items()}
        for name in MATRICES if self.is_rounded else ():  # the gradient passes straight through
            weights[name].data = rounded(self.weights[name].data).bfloat16()

        def through(states: Tensor, name: str) -> Tensor:
            return linear(states, weights[f"{name}.weight"], weights[f"{name}.bias"])

        def normed(states: Tensor, name: str) -> Tensor:
            return layer_norm(states, [WIDTH], weights[f"{name}.weight"], weights[f"{name}.bias"], 1e-12)

        (size, length), padding = ids.shape, (ids < 0)[:, None, None] * -1e4
        states = self._words[ids] + weights["positions"][:length] + marks.bfloat16() @ weights["marks"]
        states = self._dropped(normed(states, "first"))
        for layer in range(LAYERS):
            heads = through(states, f"{layer}.in").view(size, length, 3, -1, HEAD).permute(2, 0, 3, 1, 4)
            query, key, value = heads.to(torch.float32, memory_format=torch.contiguous_format)
            mixed = (query @ key.transpose(2, 3) / HEAD**0.5 + padding).softmax(-1) @ value
            mixed = through(mixed.bfloat16().transpose(1, 2).flatten(2), f"{layer}.out")
            states = normed(states + self._dropped(mixed), f"{layer}.attended")
            fed = through(gelu(through(states, f"{layer}.up")), f"{layer}.down")
            states = normed(states + self._dropped(fed), f"{layer}.fed")
        return through(states[:, 1:], "tags").float(), through(states[:, 1:], "acts").float()

    def _dropped(self, states: Tensor) -> Tensor:
        if not torch.is_grad_enabled():
            return states
        start = int(torch.randint(len(self._masks) - states.numel(), []))
        return states * self._masks[start : start + states.numel()].view(states.shape)


class Pruner:
    """Takes out the heads and the neurons on which the loss depends least."""

    def __init__(self, network: Transformer) -> None:
        self.weights, self.worth = network.weights, {}

    @torch.no_grad()
    def watch(self) -> None:
        for layer in range(LAYERS):
            for part, width in (("out", HEAD), ("down", 1)):
                weights = self.weights[f"{layer}.{part}.weight"]
                effect = (weights * weights.grad).sum(0).view(-1, width).sum(1).abs()
                self.worth[layer, part] = self.worth.get((layer, part), 0) + effect

    @torch.no_grad()
    def cut(self, share: float, optimiser: torch.optim.Optimizer) -> None:
        """Down to that share of the first size. Attention, which is a third of it, loses less."""
        heads, neurons = LAYERS * WIDTH // HEAD * share**0.6, LAYERS * 4 * WIDTH * (3 * share - share**0.6) / 2
        for part, source, width, total in (("out", "in", HEAD, heads), ("down", "up", 1, neurons)):
            least = torch.cat([self.worth[layer, part] for layer in range(LAYERS)]).topk(int(total)).values[-1]
            for layer in range(LAYERS):
                worth, step = self.worth[layer, part], GROUP // width
                count = max(2, round(int((worth >= least).sum()) / step)) * step
                kept = (worth.topk(count).indices.sort().values[:, None] * width + torch.arange(width)).flatten()
                rows = torch.cat([kept + n * len(worth) * width for n in range(3 if source == "in" else 1)])
                self._keep(f"{layer}.{part}.weight", 1, kept, optimiser)
                self._keep(f"{layer}.{source}.weight", 0, rows, optimiser)
                self._keep(f"{layer}.{source}.bias", 0, rows, optimiser)
        self.worth.clear()

    def _keep(self, name: str, axis: int, kept: Tensor, optimiser: torch.optim.Optimizer) -> None:
        old = self.weights[name]
        self.weights[name] = new = nn.Parameter(old.index_select(axis, kept))
        state = optimiser.state.pop(old)
        optimiser.state[new] = {
            key: each.index_select(axis, kept) if each.dim() else each for key, each in state.items()
        }
        for group in optimiser.param_groups:
            group["params"] = [new if each is old else each for each in group["params"]]
