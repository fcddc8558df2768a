"""The report, the viva sheet and the slides, from a run's results and figures alone."""

import json
import shlex
from typing import Any

import typst

from paradetect.files import atomic
from paradetect.lab import findings, results, study_findings
from paradetect.lab.evaluation import FIGURES, SYSTEMS
from paradetect.lab.handins import deck
from paradetect.lab.paths import REPORT, ROOT
from paradetect.lab.runs import Run
from paradetect.theme import COLOURS


def render(run: Run, only: str | None = None) -> None:
    content = content_of(run)
    for kind, target in run.handins.items():
        if only not in (None, kind):
            continue
        with atomic(target) as draft:
            if kind == "slides":
                deck.build(content, run.folder / "figures").save(str(draft))
            else:
                inputs = {"run": json.dumps(content)}
                typst.compile(REPORT / f"{kind}.typ", draft, root=ROOT, sys_inputs=inputs)
        print(f"Wrote {target.relative_to(ROOT)}")


def content_of(run: Run) -> dict[str, Any]:
    content = results.load(run)
    source = content["data"]["source"]
    command = f"make all PROFILE={content['run']['profile']}"
    if source["file"]:
        command += f" PAIRS={shlex.quote(source['file'])}"
    return content | {
        "findings": findings.of_results(content) | study_findings.of_studies(content),
        "command": command,
        "figures": f"/{run.folder.relative_to(ROOT).as_posix()}/figures",
        "system_names": SYSTEMS,
        "figure_names": FIGURES,
        "colours": {"accent": COLOURS["paraphrase"]},
    }
