"""What the two trainings share: the optimiser, its schedule, and the checkpoint from which a run goes on."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean
from typing import TypeVar

import torch
from safetensors.numpy import load_file, save
from torch import Tensor, nn

from rules_qa.training.workers import workers

Lesson = TypeVar("Lesson")

WARM_UP = 15  # Steps.
SAVE_EVERY = 20


def adopt(model: nn.Module, adapter: Path) -> None:
    """Gives the model the weights of an exported adapter, whose rank may be lower than its own."""
    saved = load_file(adapter)
    for name, value in model.state_dict().items():
        weights = torch.from_numpy(saved[name.removeprefix("network.")])
        value[tuple(map(slice, weights.shape))] = weights


class Learner:
    def __init__(self, model: nn.Module, checkpoint: Path, cores: int) -> None:
        self.model, self.checkpoint, self.cores = model.share_memory(), checkpoint, cores
        self.optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98))
        self.done = 0
        if checkpoint.exists():
            saved = torch.load(checkpoint)
            model.load_state_dict(saved["model"])
            self.optimiser.load_state_dict(saved["optimiser"])
            self.done = saved["done"]

    def learn(self, lessons: Sequence[Lesson], backward: Callable[[Lesson], float], a_step: int, rate: float) -> None:
        """`backward` works out a lesson's gradients and gives its loss. Any number of cores gives the same result."""
        parameters = list(self.model.parameters())

        def gradient_of(number: int) -> tuple[float, Tensor]:
            for each in parameters:
                each.grad = torch.zeros_like(each)
            loss = backward(lessons[number])
            return loss, torch.cat([each.grad.flatten() for each in parameters if each.grad is not None])

        steps, started = len(lessons) // a_step, time.monotonic()
        losses: list[float] = []
        with workers(gradient_of, self.cores) as gradients_of:
            while self.done < steps:
                found, gradients = zip(*gradients_of(range(self.done * a_step, (self.done + 1) * a_step)), strict=True)
                losses += found
                parts = torch.stack(gradients).mean(0).split([each.numel() for each in parameters])
                for each, part in zip(parameters, parts, strict=True):
                    each.grad = part.view_as(each)
                nn.utils.clip_grad_norm_(parameters, 1)
                share = min((self.done + 1) / WARM_UP, 1, 1.25 * (1 - self.done / steps))
                self.optimiser.param_groups[0]["lr"] = rate * share
                self.optimiser.step()
                self.done += 1
                if self.done % SAVE_EVERY == 0 or self.done == steps:
                    self._save()
                    minutes = (time.monotonic() - started) / 60
                    print(
                        f"{self.checkpoint.stem}: step {self.done}/{steps}, loss {mean(losses):.3f}, {minutes:.1f} min"
                    )
                    losses.clear()

    def _save(self) -> None:
        partial = self.checkpoint.with_suffix(".partial")
        torch.save(
            {"model": self.model.state_dict(), "optimiser": self.optimiser.state_dict(), "done": self.done}, partial
        )
        partial.replace(self.checkpoint)

    def export(self, file: Path) -> None:
        weights = {name.removeprefix("network."): value for name, value in self.model.state_dict().items()}
        file.write_bytes(save({name: value.half().numpy() for name, value in weights.items()}))
