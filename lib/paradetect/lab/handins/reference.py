"""`make reference`: a run's results, made fit for the repository."""

import shutil

import nbformat

from paradetect.errors import ParadetectError
from paradetect.files import read_json, write_json
from paradetect.lab.handins import render
from paradetect.lab.runs import Run

REFERENCE = Run("reference")
CORPUS_TEXT = "corpus-text"


def publish(run: Run) -> None:
    """Copy the studies that `run` has finished over the reference's, and render its hand-ins."""
    if run == REFERENCE or not (run.results.exists() or run.studies()):
        raise ParadetectError(f"The run {run.name} has no finished study to publish.")
    shutil.copytree(run.folder / "figures", REFERENCE.folder / "figures", dirs_exist_ok=True)
    for name in run.studies():
        shutil.copy(run.study(name), REFERENCE.folder)
    if run.results.exists():
        results = read_json(run.results)
        results["failures"]["mistakes"] = None
        write_json(REFERENCE.results, results)
        write_json(REFERENCE.cover, read_json(run.cover))
    for path in run.executed():
        notebook = nbformat.read(path, as_version=4)
        notebook.metadata.pop("widgets", None)
        for cell in notebook.cells:
            if CORPUS_TEXT in cell.metadata.get("tags", []):
                cell.outputs = []
        nbformat.write(notebook, REFERENCE.folder / path.name)
    render(REFERENCE)
