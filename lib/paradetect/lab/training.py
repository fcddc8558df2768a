"""The one training loop: seeded, resumable, on one device or several."""

import hashlib
import math
import os
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from sklearn.metrics import average_precision_score
from transformers import get_linear_schedule_with_warmup

from paradetect.errors import ParadetectError
from paradetect.files import atomic
from paradetect.lab import hardware
from paradetect.lab.recipe import Recipe

CHECKPOINT_SECONDS = 120.0
PROGRESS_SECONDS, FIRST_PROGRESS_SECONDS = 60.0, 10.0
VALIDATION_POINTS = 8
VALIDATION_PAIRS = 1000
LOSS_POINTS = 60


@dataclass
class History:
    """How far training has come. Losses are per pair; `seconds` counts training steps alone."""

    step: int = 0
    seconds: float = 0.0
    machines: list[str] = field(default_factory=list)  # each that took a step, across resumptions
    losses: list[float] = field(default_factory=list)
    validation: list[dict[str, float]] = field(default_factory=list)


def fit(
    network: torch.nn.Module,
    train: pd.DataFrame,
    validation: pd.DataFrame,
    recipe: Recipe,
    checkpoints: Path,
) -> dict[str, Any]:
    """Train `network`, which maps a table of pairs to (loss per pair, scores), and report on it.

    A checkpoint is named for the settings, data and first weights, so only the same run resumes
    from it. It outlives this call: delete `checkpoints` once the model is safely stored.
    """
    hardware.refuse_idle_gpu()
    if hardware.device() == "cuda":
        torch.use_deterministic_algorithms(True)
    precision = hardware.precision()
    accelerator = Accelerator(
        cpu=hardware.device() == "cpu",
        mixed_precision="no" if precision == "fp32" else precision,
        kwargs_handlers=[DistributedDataParallelKwargs(broadcast_buffers=False)],
    )
    leader, processes = accelerator.is_main_process, accelerator.num_processes
    if processes != int(os.environ.get("WORLD_SIZE", 1)):
        raise ParadetectError(f"Several processes cannot share {hardware.device()}. Drop torchrun.")
    batches = _batches(len(train), recipe)
    steps = len(batches)

    network.to(accelerator.device)
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, recipe.learning_rate, weight_decay=0.01, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, int(recipe.warmup * steps), steps)
    parts = {"network": network, "optimizer": optimizer, "schedule": schedule}
    if accelerator.scaler:
        parts["scaler"] = accelerator.scaler
    name = _fingerprint((recipe, processes, precision), [train, validation], weights)
    checkpoint = checkpoints / f"{name}.pt"
    history = _resume(checkpoint, parts)
    if history.step:
        accelerator.print(f"Resuming from step {history.step} of {steps}", flush=True)
    model, stepper = accelerator.prepare(network, optimizer)

    watched = validation.sample(min(len(validation), VALIDATION_PAIRS), random_state=recipe.seed)
    watch_at = set(np.linspace(0, steps, VALIDATION_POINTS + 1).round()) if len(watched) else set()
    if leader and history.step in watch_at and not history.validation:
        history.validation.append(_validate(network, watched, recipe, 0))
    if history.step < steps and hardware.describe() not in history.machines:
        history.machines.append(hardware.describe())
    saved = time.monotonic()
    due = saved + FIRST_PROGRESS_SECONDS
    for rows in batches[history.step :]:
        began = time.monotonic()
        # Seeding each step gives a resumed run the dropout that it would have had.
        torch.manual_seed(recipe.seed + history.step * processes + accelerator.process_index)
        model.train(recipe.dropout)
        share = np.resize(rows, max(len(rows), processes))[accelerator.process_index :: processes]
        with hardware.fast_attention():
            loss, _ = model(train.iloc[share])
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(weights, 1.0)
        stepper.step()
        schedule.step()
        stepper.zero_grad()
        history.losses.append(loss.item())
        history.step += 1
        now = time.monotonic()
        history.seconds += now - began
        if not math.isfinite(history.losses[-1]):
            raise ParadetectError(f"Training diverged at step {history.step}. Lower learning_rate.")
        if not leader:
            continue
        if history.step in watch_at:
            history.validation.append(_validate(network, watched, recipe, history.step))
        if now >= due or history.step == steps:
            print(_progress(history, steps), flush=True)
            due = now + PROGRESS_SECONDS
        if now - saved >= CHECKPOINT_SECONDS or history.step == steps:
            _save(checkpoint, parts, history)
            saved = now
    accelerator.wait_for_everyone()
    accelerator.unwrap_model(model, keep_fp32_wrapper=False).eval()
    # With this mark left on, a second round would silently train in fp32 and on one process.
    vars(network).pop("_is_accelerate_prepared", None)
    return {
        "recipe": asdict(recipe),
        "train_pairs": len(train),
        "steps": steps,
        "seconds": history.seconds,
        "pairs_per_second": len(train) * recipe.epochs / history.seconds,
        "hardware": ", then ".join(history.machines),
        "precision": precision,
        "processes": processes,
        "train_curve": _smooth(history.losses),
        "validation_curve": history.validation,
    }


def combined(reports: list[dict[str, Any]]) -> dict[str, Any]:
    """Rounds of training one network as a single report, which keeps the first round's recipe."""
    starts = np.cumsum([0, *(report["steps"] for report in reports)]).tolist()
    totals = {key: sum(r[key] for r in reports) for key in ("train_pairs", "steps", "seconds")}
    curves = {
        key: [
            point | {"step": point["step"] + start}
            for report, start in zip(reports, starts, strict=False)
            for point in report[key]
        ]
        for key in ("train_curve", "validation_curve")
    }
    machines = dict.fromkeys(m for report in reports for m in report["hardware"].split(", then "))
    seen = sum(report["pairs_per_second"] * report["seconds"] for report in reports)
    return (
        reports[0]
        | totals
        | curves
        | {
            "hardware": ", then ".join(machines),
            "pairs_per_second": seen / totals["seconds"],
            "learning_rates": ", then ".join(str(r["recipe"]["learning_rate"]) for r in reports),
        }
    )


def _batches(pairs: int, recipe: Recipe) -> list[np.ndarray]:
    shuffle = np.random.default_rng(recipe.seed)
    per_epoch = math.ceil(pairs / recipe.batch_size)
    epochs = (np.array_split(shuffle.permutation(pairs), per_epoch) for _ in range(recipe.epochs))
    return [batch for epoch in epochs for batch in epoch]


def _fingerprint(settings: object, tables: list[pd.DataFrame], weights: list[torch.Tensor]) -> str:
    digest = hashlib.sha256(repr(settings).encode())
    for table in tables:
        digest.update(table.to_csv(index=False, lineterminator="\n").encode())
    for weight in weights:
        digest.update(weight.detach().cpu().numpy().tobytes())
    return digest.hexdigest()[:16]


def _save(checkpoint: Path, parts: dict[str, Any], history: History) -> None:
    state = {name: part.state_dict() for name, part in parts.items()}
    with atomic(checkpoint) as draft, draft.open("wb") as file:
        torch.save({**state, "history": asdict(history)}, file)


def _resume(checkpoint: Path, parts: dict[str, Any]) -> History:
    if not checkpoint.exists():
        return History()
    state = torch.load(checkpoint, map_location="cpu")
    for name in parts.keys() & state.keys():
        parts[name].load_state_dict(state[name])
    return History(**state["history"])


def _validate(
    network: torch.nn.Module, pairs: pd.DataFrame, recipe: Recipe, step: int
) -> dict[str, float]:
    network.eval()
    starts = range(0, len(pairs), recipe.batch_size)
    with torch.no_grad(), hardware.fast_attention():
        outputs = [network(pairs.iloc[start : start + recipe.batch_size]) for start in starts]
    total = sum(loss.item() * len(scores) for loss, scores in outputs)
    scores = torch.cat([scores for _, scores in outputs]).float().cpu().numpy()
    precision = float(average_precision_score(pairs.label, scores))
    return {"step": step, "loss": total / len(pairs), "average_precision": precision}


def _progress(history: History, steps: int) -> str:
    minutes = history.seconds / history.step * (steps - history.step) / 60
    loss = np.mean(history.losses[-50:])
    return f"step {history.step}/{steps}  loss {loss:.4f}  {minutes:.0f} min left"


def _smooth(losses: list[float]) -> list[dict[str, float]]:
    windows = np.array_split(np.arange(len(losses)), min(len(losses), LOSS_POINTS))
    return [
        {"step": int(window[-1]) + 1, "loss": float(np.take(losses, window).mean())}
        for window in windows
    ]
