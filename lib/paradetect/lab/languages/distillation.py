"""One student from start to finish: measured, distilled, saved and measured again."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from paradetect.cache import model_name
from paradetect.lab import models, training
from paradetect.lab.languages import graded, parallel
from paradetect.lab.languages.networks import Student
from paradetect.lab.recipe import Recipe
from paradetect.lab.splits import at_most
from paradetect.similarity import similarities

# "The phone fell and broke", and: a paraphrase, then two that only share its words.
EXAMPLE = "Το κινητό έπεσε και έσπασε."
CANDIDATES = [
    "Η πτώση κατέστρεψε τη συσκευή.",
    "Το αυτοκίνητο έσπασε στα δυο.",
    "Ο υπουργός έπεσε και έσπασε το πόδι του.",
]
TITLES = {
    "sts_en_el": "STS en-el",
    "sts_en_de": "STSb en-de",
    "tatoeba_accuracy": "Tatoeba",
    "flores_accuracy": "FLORES",
    "own_accuracy": "held-out translations",
    "stsb_en": "English STSb",
}


@dataclass(frozen=True)
class Course:
    """What every student learns from, and is examined on. `most` caps each test set."""

    pairs: pd.DataFrame
    matching: dict[str, pd.DataFrame]
    scored: dict[str, pd.DataFrame]
    most: int | None

    def examine(self, model: str | Path) -> dict[str, Any]:
        encoder = models.unquantised(model)
        figures: dict[str, Any] = graded.spearmans(encoder, self.scored, self.most)
        for name, pairs in self.matching.items():
            matched = parallel.matching_accuracy(encoder, at_most(pairs, self.most))
            figures |= {f"{name}_{key}": value for key, value in matched.items()}
        if "sts_en_el" in figures:
            figures["example"] = similarities(encoder, [(EXAMPLE, c) for c in CANDIDATES]).tolist()
        return figures

    def teach(
        self, rounds: list[Recipe], teacher: str, folder: Path, checkpoints: Path
    ) -> dict[str, Any]:
        """Each round has a learning-rate schedule of its own; the first names the student."""
        recipe = rounds[0]
        before = self.examine(recipe.encoder)
        student = Student(recipe, teacher, self.pairs.text_a)
        # The column makes a checkpoint that of this teacher alone.
        pairs = self.pairs.assign(teacher=model_name(teacher))
        reports = [training.fit(student, pairs, pairs[:0], each, checkpoints) for each in rounds]
        passes = sum(each.epochs for each in rounds)
        report = training.combined(reports)
        report.update(train_pairs=len(pairs), passes=passes)
        report["recipe"]["encoder"] = Path(recipe.encoder).name  # it may be a local path
        name = f"{folder.name}, a student of {Path(teacher).name}"
        model = student.finish(folder, name, at_most(graded.stsb("dev"), self.most), report)
        record = {"teacher": Path(teacher).name, "training": report, "model": model}
        return {"before": before, "after": self.examine(folder), **record}


def table(baseline: dict[str, Any], students: dict[str, dict[str, Any]]) -> pd.DataFrame:
    columns = {
        (name, when): s[when] for name, s in students.items() for when in ("before", "after")
    }
    figures = pd.DataFrame({("baseline", "untuned"): baseline, **columns})
    return figures.drop("example", errors="ignore").astype(float)


def titles(figures: dict[str, Any]) -> dict[str, str]:
    """The keys of the figures that sum a student up, and their names."""
    return {key: title for key, title in TITLES.items() if key in figures}


def headline(baseline: dict[str, Any], students: dict[str, dict[str, Any]]) -> dict[str, float]:
    best, plain = students["multilingual"], students["plain"]
    sides = {"": best["after"], "baseline_": baseline, "plain_": plain["after"]}
    return {p + key: figures[key] for p, figures in sides.items() for key in titles(figures)}
