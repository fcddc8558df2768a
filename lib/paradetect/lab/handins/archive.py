"""`make handin`: one zip to hand in, and a second with the trained weights."""

from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbconvert import HTMLExporter
from nbconvert.preprocessors import ClearOutputPreprocessor

from paradetect.files import atomic
from paradetect.folder import BUNDLED
from paradetect.lab import plan, results
from paradetect.lab.handins import content_of, render
from paradetect.lab.paths import OUTPUTS, ROOT
from paradetect.lab.runs import Run

# Named one by one, so that nothing else lying in the checkout is ever handed in.
SOURCE = [
    "Makefile", "README.md", "CHANGELOG.md", "constraints.txt", "environment.yml", "project.yml",
    "pyproject.toml", "benchmarks/*.py", "data/README.md", "data/sample_pairs.csv",
    "data/tricky_pairs.csv", "data/tickets/**/*.csv", "data/verifier/**/*.csv", "docs/*",
    "lib/paradetect/**/*",
    "notebooks/*.ipynb", "report/*.typ", "report/*.bib", "scripts/*.py", "slides/*.yml",
    "tests/*.py", "tests/*.json",
]  # fmt: skip
HOW_TO_RUN = """# How to run this project

| Here | What it is |
|---|---|
| `report.pdf`, `viva.pdf`, `slides.pptx` | the report, the viva questions and the talk |
| `notebooks/` | the executed notebooks; the `.html` copies open in any browser |
| `results.json`, and one such file for each further study | every figure that the report quotes |
| `source/` | the code |

With Python 3.11 or newer and make, in `source/`:

    make demo    # the whole pipeline on a small sample, in minutes
    {command}    # this run again{pairs}

To try the trained model, unpack `{name}-weights.zip` beside `source/`, then:

    pip install "./source{extra}"
    paradetect score --model model "Where is the station?" "How do I get to the station?"

The repository's bundled weights are left out for their size, so always pass `--model`.
"""


def hand_in(run: Run) -> None:
    results.load(run)  # an unfinished run is refused before anything is written
    run.adopt(plan.Plan(run.name, {"cover": plan.cover()}), "cover")
    render(run)
    handin, weights = (OUTPUTS / f"{run.name}-{kind}.zip" for kind in ("handin", "weights"))
    with atomic(handin) as draft, _zip(draft) as archive:
        for kind, path in run.handins.items():
            archive.write(path, f"{kind}{path.suffix}")
        for path in (run.results, *map(run.study, run.studies())):
            archive.write(path, path.name)
        for notebook in run.executed():
            archive.write(notebook, f"notebooks/{notebook.name}")
            page, _ = HTMLExporter().from_filename(str(notebook))
            archive.writestr(f"notebooks/{notebook.stem}.html", page)
        for path in _source_files():
            name = f"source/{path.relative_to(ROOT).as_posix()}"
            if path.suffix == ".ipynb":  # without what running it by hand left in it
                blank, _ = ClearOutputPreprocessor().preprocess(nbformat.read(path, 4), {})
                archive.writestr(name, nbformat.writes(blank))
            else:
                archive.write(path, name)
        archive.writestr("HOW_TO_RUN.md", _how_to_run(run))
    print(f"Wrote {handin.relative_to(ROOT)}")
    if run.model.is_dir():
        with atomic(weights) as draft, _zip(draft) as archive:
            for path in sorted(run.model.rglob("*")):
                archive.write(path, path.relative_to(run.folder), compresslevel=1)
        print(f"Wrote {weights.relative_to(ROOT)}")


def _zip(path: Path) -> ZipFile:
    return ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False)


def _source_files() -> Iterator[Path]:
    for path in (path for pattern in SOURCE for path in sorted(ROOT.glob(pattern))):
        parts = path.relative_to(ROOT).parts
        skipped = {"__pycache__", BUNDLED.name} & set(parts) or any(p[0] == "." for p in parts)
        if path.is_file() and not skipped:
            yield path


def _how_to_run(run: Run) -> str:
    content = content_of(run)
    own = content["data"]["source"]["kind"] == "own"
    return HOW_TO_RUN.format(
        command=content["command"],
        name=run.name,
        pairs="; the file of pairs is not in this zip" if own else "",
        extra="" if content["threshold"]["conversion"]["converted"] else "[lab]",
    )
