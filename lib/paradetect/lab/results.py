"""results.json: everything that a run found, and all that its hand-ins may know."""

import datetime
import platform
import subprocess
from importlib.metadata import version
from typing import Any

from paradetect.errors import ParadetectError
from paradetect.files import read_json, write_json
from paradetect.lab.paths import ROOT
from paradetect.lab.runs import STAGES, STUDIES, Run

FORMAT = 1
PACKAGES = ["torch", "transformers", "sentence-transformers", "scikit-learn", "ctranslate2"]


def assemble(run: Run) -> None:
    stages = {stage: run.read(stage) for stage in STAGES}
    test, msrp = stages["evaluation"]["test"], stages["evaluation"]["msrp"]
    headline = {
        "encoder": stages["training"]["recipe"]["encoder"],
        "train_pairs": stages["training"]["train_pairs"],
        "test_pairs": test["pairs"],
        "threshold": stages["threshold"]["band"]["threshold"],
        "test_accuracy": test["systems"]["tuned"]["accuracy"],
        "test_f1": test["systems"]["tuned"]["f1"],
        "untuned_accuracy": test["systems"]["untuned"]["accuracy"],
        "majority_accuracy": test["systems"]["majority"]["accuracy"],
        "msrp_accuracy": msrp and msrp["systems"]["tuned"]["accuracy"],
        "msrp_f1": msrp and msrp["systems"]["tuned"]["f1"],
    }
    about = {"name": run.name, "profile": run.planned("recipe")["profile"]}
    write_json(run.results, {"format": FORMAT, "headline": headline, "run": about, **stages})


def load(run: Run) -> dict[str, Any]:
    """A run's results, with its cover and those of any further study."""
    if not run.results.exists():
        raise ParadetectError(f"The run {run.name} is not finished. Run `make all` or `make demo`.")
    results = read_json(run.results)
    if results["format"] != FORMAT:
        raise ParadetectError(
            f"{run.results} has format {results['format']}, but this paradetect reads format "
            f"{FORMAT}. Upgrade paradetect."
        )
    return {**results, "cover": read_json(run.cover), **dict.fromkeys(STUDIES), **run.studies()}


def of_study(headline: dict[str, Any], made: dict[str, Any], **details: Any) -> dict[str, Any]:
    return {"format": FORMAT, "headline": headline, **details, "provenance": made}


def provenance() -> dict[str, Any]:
    """The date, commit and versions with which something is being computed."""
    try:
        git = ["git", "describe", "--always", "--dirty= with local changes"]
        commit = subprocess.run(git, cwd=ROOT, capture_output=True, text=True).stdout.strip()
    except FileNotFoundError:
        commit = ""
    return {
        "date": datetime.date.today().isoformat(),
        "commit": commit or "unknown (not a git checkout)",
        "versions": {"Python": platform.python_version(), **{p: version(p) for p in PACKAGES}},
    }
