"""From labelled pairs to a finished model folder: train, tune, convert."""

import os
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from paradetect import metrics, threshold
from paradetect.detector import Detector
from paradetect.folder import INT8, Settings, new_folder
from paradetect.int8 import Int8Encoder
from paradetect.lab import conversion, hardware, splits, training
from paradetect.lab.recipe import Recipe
from paradetect.lab.siamese import Siamese, mean_pooled
from paradetect.similarity import Encoder, Pair, similarities
from paradetect.torch_encoder import TorchEncoder


class _Measured(TorchEncoder):
    def embed(self, texts: list[str], ids: list[list[int]]) -> np.ndarray:
        with hardware.measuring():
            return super().embed(texts, ids)


def unquantised(encoder: str | Path) -> TorchEncoder:
    """A pretrained or fine-tuned encoder as the study measures it: mean-pooled, through torch."""
    return _Measured(hardware.for_measuring(mean_pooled(str(encoder)).to(hardware.device())))


def cosines(encoder: Encoder, pairs: pd.DataFrame) -> np.ndarray:
    return similarities(encoder, zip(pairs.text_a, pairs.text_b, strict=True))


def with_cosines(pairs: pd.DataFrame, encoders: dict[str, str | Path]) -> pd.DataFrame:
    """The pairs with one more column for each of these encoders."""
    columns = {name: cosines(unquantised(source), pairs) for name, source in encoders.items()}
    return pairs.assign(**columns)


def fine_tune(
    network: Siamese, data: splits.Splits, recipe: Recipe, checkpoints: Path
) -> dict[str, Any]:
    report = training.fit(network, data.train, data.validation, recipe, checkpoints)
    return report | network.describe(data.train)


def tuned_settings(
    name: str, scores: np.ndarray, labels: pd.Series, report: dict[str, Any]
) -> Settings:
    """The operating point that these validation scores give, and a record of the training."""
    record = {key: value for key, value in report.items() if not isinstance(value, list)}
    return Settings(name, *threshold.tune(scores, labels), training=record)


def add_int8(
    folder: Path, pairs: pd.DataFrame, scores: np.ndarray, cut: float, arithmetic: str = "int8"
) -> float:
    """Convert the folder's model; return the share of decisions that this changed, or refuse."""
    conversion.to_int8(folder, folder / INT8, arithmetic)
    converted = cosines(Int8Encoder(folder / INT8), pairs)
    return conversion.accept(folder / INT8, scores >= cut, converted >= cut)


def finish(
    folder: Path, settings: Settings, validation: pd.DataFrame, scores: np.ndarray
) -> dict[str, Any]:
    """Turn an encoder's folder into a model folder, with an int8 copy unless that is refused."""
    for arithmetic in ("int8", "float32"):
        try:
            changed = add_int8(folder, validation, scores, settings.band.threshold, arithmetic)
        except conversion.ConversionRefused as refusal:
            note = f"{refusal} The model stays in full precision and runs through torch."
        else:
            note = (
                f"Conversion to int8 weights, with {arithmetic} arithmetic, changed {changed:.1%} "
                "of the validation decisions."
            )
            break
    settings.write(folder)
    return {"converted": (folder / INT8).exists(), "note": note}


def train_own(
    pairs: list[Pair], labels: list[int], name: str, chosen: dict[str, Any], out: Path
) -> None:
    """`paradetect train`. Under torchrun every process trains, and the first does the rest."""
    leader = os.environ.get("RANK", "0") == "0"
    table, counts = splits.clean(splits.as_table(pairs, labels))
    data = splits.split_own(table, name)
    recipe = Recipe.sized(len(data.train), **chosen)
    if leader:
        print(
            f"{counts['rows']:,} rows. Left out: {counts['empty']:,} with an empty side, "
            f"{counts['repeated']:,} repeated, {counts['conflicting']:,} with both labels.\n"
            f"Training {recipe.encoder} on {len(data.train):,} pairs; {len(data.validation):,} "
            f"more choose the threshold and {len(data.test):,} test it.",
            flush=True,
        )
    checkpoints = out.resolve().with_name(f".{out.resolve().name}.checkpoints")
    network = Siamese(recipe)
    report = fine_tune(network, data, recipe, checkpoints)
    if not leader:
        return
    with new_folder(out) as draft:
        network.save(draft)
        scores = cosines(unquantised(draft), data.validation)
        title = f"{Path(recipe.encoder).name} trained on {name}"
        settings = tuned_settings(title, scores, data.validation.label, report)
        print(finish(draft, settings, data.validation, scores)["note"])
    shutil.rmtree(checkpoints)

    tested = cosines(Detector.load(out).encoder, data.test)
    figures = metrics.evaluate(data.test.label, tested >= settings.band.threshold, tested)
    majority = metrics.majority(data.test.label)
    print(
        f"{report['truncated_texts']:,} training texts were cut to {network.max_tokens} tokens.\n"
        f"Threshold {settings.band.threshold:.3f}. On the test pairs: accuracy "
        f"{figures['accuracy']:.1%} (majority {majority:.1%}), F1 {figures['f1']:.3f}.\n"
        f"Saved the model; use it with --model {out}"
    )
