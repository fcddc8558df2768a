"""Running a notebook through papermill, so that only a complete one takes its proper name."""

import logging
import shutil
import sys
from typing import Any

import nbformat
import papermill

from paradetect.errors import ParadetectError
from paradetect.files import atomic
from paradetect.lab.paths import NOTEBOOKS, ROOT
from paradetect.lab.runs import STAGES, STUDIES, Run


def execute(name: str, run: Run, **parameters: Any) -> None:
    for stage in [stage for stage, notebook in STAGES.items() if notebook == name]:
        run.forget(stage)
    unfinished = run.notebook(f"{name}.unfinished")
    run.notebook(name).unlink(missing_ok=True)
    run.folder.mkdir(parents=True, exist_ok=True)
    logging.getLogger("papermill").setLevel(logging.ERROR)
    try:
        executed = papermill.execute_notebook(
            NOTEBOOKS / f"{name}.ipynb",
            unfinished,
            {"run_name": run.name, **parameters},
            cwd=ROOT,
            progress_bar=False,
            log_output=True,
            stdout_file=sys.stdout,
            extra_arguments=["--IPKernelApp.log_level=CRITICAL"],
        )
    except papermill.PapermillExecutionError as error:
        raise ParadetectError(
            f"{name} failed in cell {error.exec_count}: {error.ename}: {error.evalue} "
            f"(see {unfinished.relative_to(ROOT)})"
        ) from None
    del executed.metadata["papermill"]  # it holds paths of this machine
    with atomic(run.notebook(name)) as draft:
        nbformat.write(executed, draft)
    unfinished.unlink()
    # A checkpoint may be that of another notebook, which was interrupted.
    if name in (STAGES["training"], *STUDIES.values()) and not any(
        run.folder.glob("*.unfinished.*")
    ):
        shutil.rmtree(run.checkpoints, ignore_errors=True)
