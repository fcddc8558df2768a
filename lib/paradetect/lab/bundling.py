"""`make weights`: train both stages, and put them in the package with a model card."""

import shutil
from dataclasses import replace
from pathlib import Path

import jinja2
import pandas as pd

from paradetect import Detector, threshold
from paradetect.files import read_json, write_json
from paradetect.folder import BUNDLED, INT8, Settings, new_folder
from paradetect.int8 import Int8Encoder
from paradetect.lab import broadening, duplicate_tuning, execution, exploration, models, training
from paradetect.lab.paths import ROOT
from paradetect.lab.recipe import MINILM, Recipe
from paradetect.lab.runs import STUDIES, Run
from paradetect.lab.siamese import Siamese

RUN = Run("weights")
FIRST_ROUND, ENCODER, VERIFIED = (RUN.folder / n for n in ("encoder", "broadened", "verified"))
REPORT = "training.json"


def build() -> None:
    """Each part is kept once it is made. Delete outputs/weights to start afresh."""
    if not FIRST_ROUND.exists():
        shutil.rmtree(ENCODER, ignore_errors=True)
        train_encoder()
    if not ENCODER.exists():
        RUN.notebook(STUDIES["verifier"]).unlink(missing_ok=True)
        broaden_encoder()
    if not RUN.notebook(STUDIES["verifier"]).exists():
        execution.execute(STUDIES["verifier"], RUN, base_model=_short(ENCODER), paws_encoder=None)
    if not Settings.read(VERIFIED).duplicates:
        tune_duplicates()
    with new_folder(BUNDLED) as draft:
        shutil.copytree(VERIFIED, draft, dirs_exist_ok=True)
        (draft / "README.md").write_text(_model_card(Settings.read(draft)), encoding="utf-8")
    print("Bundled the weights. `make reference RUN=weights` publishes their results.")


def train_encoder() -> None:
    network = Siamese(Recipe())
    report = models.fine_tune(network, exploration.qqp_splits(), Recipe(), RUN.checkpoints)
    with new_folder(FIRST_ROUND) as draft:
        network.save(draft)
        write_json(draft / REPORT, report)


def broaden_encoder() -> None:
    data, recipe = exploration.qqp_splits(), Recipe(_short(FIRST_ROUND), learning_rate=5e-5)
    network, validation = broadening.Broadening(recipe), data.validation
    pairs = broadening.pairs(data, recipe.seed)
    second = training.fit(network, pairs, validation, recipe, RUN.checkpoints)
    report = training.combined([read_json(FIRST_ROUND / REPORT), second])
    # Halfway back keeps most of the gain on tickets, and Quora's accuracy.
    network.blend_with(Siamese(recipe), 0.5)
    with new_folder(ENCODER) as draft:
        network.save(draft)
        scores = models.cosines(models.unquantised(draft), validation)
        cut = threshold.sweep(scores, validation.label).threshold
        report["int8_changed"] = models.add_int8(draft, validation, scores, cut)
        converted = models.cosines(Int8Encoder(draft / INT8), validation)
        name = f"bundled {Path(MINILM).name}"
        settings = models.tuned_settings(name, converted, validation.label, report)
        replace(settings, english_only=True).write(draft)


def tune_duplicates() -> None:
    data, detector = exploration.qqp_splits(), Detector.load(VERIFIED)
    questions = duplicate_tuning.pool(data.validation, pd.concat([data.train, data.validation]))
    rule = duplicate_tuning.choose(
        detector, duplicate_tuning.desks("development", "plain"), questions
    )
    replace(detector.settings, duplicates=rule).write(VERIFIED)


def _short(folder: Path) -> str:
    """Results record it, and must not hold a path of this machine."""
    return folder.relative_to(ROOT).as_posix()


def _model_card(settings: Settings) -> str:
    text = Path(__file__).with_name("model_card.md.jinja").read_text(encoding="utf-8")
    template = jinja2.Template(text, trim_blocks=True, keep_trailing_newline=True)
    study = read_json(RUN.folder / "verifier.json")
    return template.render(settings=settings, study=study)
