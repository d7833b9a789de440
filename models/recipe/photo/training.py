# SPDX-License-Identifier: GPL-3.0-or-later
"""Trains the generator, and goes on from the last checkpoint if there is one."""

import copy
import time
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from examples import Batch, Examples
from generator import Generator, Print, developed, in_cells
from judges import Critics, Observers

STEPS = 19000
FACES, OTHERS = 3, 1  # crops in a step
FIRST_OBSERVED, FIRST_CRITICISED = 500, 2000  # steps
RATE = ([0, 60, 2000, STEPS], [0, 1, 0.7, 0.03])  # by step
MUON_RATE, ADAM_RATE, CRITICS_RATE = 0.008, 1e-3, 1.5e-3
WEIGHTS = {"grey": 6, "matte": 4, "parts": 1.6, "chroma": 8, "features": 3,
           "hse": 0.8, "dlib": 0.35, "critics": 1.3}
AVERAGED_STEPS = 200
STEPS_A_CHECKPOINT = 200


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal for each filter (Jordan et al., 2024). PyTorch's takes only
    matrices."""

    def __init__(self, filters: list[Tensor]) -> None:
        super().__init__(filters, {"lr": MUON_RATE})

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.12)
            ahead = weight.grad.lerp_(momentum, 0.88).permute(0, 2, 3, 1)
            x = (ahead.flatten(1) / (ahead.norm() + 1e-12)).bfloat16()
            for _ in range(4):
                gram = x @ x.T
                x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x,
                                beta=3.4445)
            weight.mul_(1 - 0.03 * rate).sub_(x.view(ahead.shape).permute(0, 3, 1, 2), alpha=rate)


def pixel_losses(result: Print, grey: Tensor, batch: Batch) -> dict[str, Tensor]:
    figure = batch.parts.sum(1, keepdim=True)
    emphasis = F.avg_pool2d(batch.emphasis, 2)
    return {
        "grey": ((grey - batch.grey).abs() * batch.emphasis).mean(),
        "matte": F.binary_cross_entropy_with_logits(result.matte_logits, batch.matte, batch.shown),
        "parts": -(result.part_logits.log_softmax(1) * (batch.parts * emphasis)).sum(1).mean(),
        "chroma": ((result.chroma - batch.chroma).abs() * (figure * emphasis)).mean(),
    }


class Trainer:
    def __init__(self, networks: Path, work: Path) -> None:
        torch.manual_seed(0)
        self.checkpoint = work / "checkpoint.pt"
        self.generator = Generator().to(memory_format=torch.channels_last)
        self.average = copy.deepcopy(self.generator)
        self.critics = Critics().to(memory_format=torch.channels_last)
        self.observers = Observers(networks, Examples(work, 0).batch(16, 0).grey)
        inner = {name: weight for name, weight in self.generator.named_parameters()
                 if weight.dim() == 4 and not name.startswith("out.")}
        rest = [weight for name, weight in self.generator.named_parameters() if name not in inner]
        self.optimisers = {
            MUON_RATE: Muon(list(inner.values())),
            ADAM_RATE: torch.optim.Adam(rest, betas=(0.8, 0.99), fused=True),
            CRITICS_RATE: torch.optim.Adam(self.critics.parameters(), betas=(0.0, 0.99),
                                           fused=True)}
        self.stateful: list[Any] = [self.average, self.generator, self.critics,
                                    *self.optimisers.values()]
        self.step = 0
        if self.checkpoint.exists():
            self.step, *states = torch.load(self.checkpoint)
            for part, state in zip(self.stateful, states):
                part.load_state_dict(state)
        self.examples = Examples(work, self.step + 1)

    def save(self) -> None:
        unfinished = self.checkpoint.with_suffix(".part")
        torch.save([self.step, *(part.state_dict() for part in self.stateful)], unfinished)
        unfinished.replace(self.checkpoint)

    def judged(self, grey: Tensor, true_grey: Tensor) -> dict[str, Tensor]:
        """The generator's losses. The critics get their gradients here."""
        maps, embeddings = self.observers(grey, FACES)
        with torch.no_grad():
            true_maps, true_embeddings = self.observers(true_grey, FACES)
        losses = {name: (made - true).norm(dim=1).mean()
                  for name, made, true in zip(("hse", "dlib"), embeddings, true_embeddings)}
        losses["features"] = sum(F.l1_loss(made, true).float()
                                 for made, true in zip(maps, true_maps)) / len(maps)
        if self.step >= FIRST_CRITICISED:
            with torch.autocast("cpu", torch.bfloat16), torch.nn.utils.parametrize.cached():
                of_made, of_true = self.critics(grey, maps), self.critics(true_grey, true_maps)
            # Each place is judged against the same place of the true photo (Jolicoeur-Martineau,
            # 2019), so the critics need not learn to overlook what the picture shows.
            leads = [true - made for made, true in zip(of_made, of_true)]
            missed = sum(F.softplus(-lead).mean() for lead in leads)
            missed.backward(inputs=list(self.critics.parameters()), retain_graph=True)
            losses["critics"] = sum(weight * F.softplus(lead).mean()
                                    for weight, lead in zip(self.critics.weights, leads))
        return losses

    def advance(self) -> dict[str, float]:
        batch = self.examples.batch(FACES, OTHERS)
        with torch.autocast("cpu", torch.bfloat16):
            output = self.generator(*(given.contiguous(memory_format=torch.channels_last)
                                      for given in (in_cells(batch.drawing), batch.guide)))
        result = developed(output, batch.palette)
        grey = torch.lerp(batch.grey, result.grey(), batch.shown)
        losses = pixel_losses(result, grey, batch)
        if self.step >= FIRST_OBSERVED:
            losses |= self.judged(grey, batch.grey)
        weights = list(self.generator.parameters())
        sum(WEIGHTS[name] * loss for name, loss in losses.items()).backward(inputs=weights)
        torch.nn.utils.clip_grad_norm_(weights, 5, foreach=True)
        self.step += 1
        for rate, optimiser in self.optimisers.items():
            optimiser.param_groups[0]["lr"] = rate * float(np.interp(self.step, *RATE))
            optimiser.step()
            optimiser.zero_grad()
        if self.step % 4 == 0:
            for mean, weight in zip(self.average.parameters(), weights):
                mean.data.lerp_(weight.data, 4 / min(AVERAGED_STEPS, 4 + self.step / 10))
        return {name: float(loss.detach()) for name, loss in losses.items()}


def train(networks: Path, work: Path) -> None:
    trainer = Trainer(networks, work)
    while trainer.step < STEPS:
        start = time.monotonic()
        sums: Counter[str] = Counter()
        for _ in range(STEPS_A_CHECKPOINT):
            sums.update(trainer.advance())
        trainer.save()
        print(f"step {trainer.step}, {time.monotonic() - start:.0f} s:",
              *(f"{name} {total / STEPS_A_CHECKPOINT:.3f}" for name, total in sums.items()),
              flush=True)
