"""A run's folder under outputs/: what each stage reads from those before it, and leaves behind."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paradetect.errors import ParadetectError
from paradetect.files import atomic, read_json, write_json
from paradetect.folder import SETTINGS
from paradetect.lab.paths import OUTPUTS, REPORT, SAMPLE, SLIDES
from paradetect.lab.plan import Plan, make_plan

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

# Each stage's result file, and the notebook that writes it.
STAGES = {
    "data": "01_data_exploration",
    "training": "02_siamese_finetuning",
    "threshold": "03_threshold_sweep",
    "evaluation": "04_evaluation",
    "failures": "05_failure_modes",
}
# Likewise for the further studies, whose result files lie beside results.json.
STUDIES = {
    "verifier": "06_verifier",
    "paws": "06_verifier",
    "static": "07_static_embeddings",
    "sts": "08_german_english_sts",
    "greek": "09_greek_distillation",
}
BY_HAND = "by-hand"


@dataclass(frozen=True)
class Run:
    name: str

    @classmethod
    def open(cls, name: str) -> "Run":
        """The run that a notebook works in.

        Work by hand has a run of its own, which starts as a copy of the newest finished one, so
        that trying things never alters what a report describes.
        """
        run = cls(name)
        if name == BY_HAND and not run.folder.exists():
            if source := newest():
                with atomic(run.folder) as draft:
                    skipped = shutil.ignore_patterns("*.ipynb", "results.json", "checkpoints")
                    shutil.copytree(source.folder, draft, ignore=skipped)
            else:
                plan = make_plan("quick", str(SAMPLE))
                for part in plan.parts:
                    run.adopt(plan, part)
        if not run.folder.is_dir():
            raise ParadetectError(f"There is no run called {name} in outputs/.")
        return run

    @property
    def folder(self) -> Path:
        return OUTPUTS / self.name

    @property
    def model(self) -> Path:
        return self.folder / "model"

    @property
    def checkpoints(self) -> Path:
        return self.folder / "checkpoints"

    @property
    def results(self) -> Path:
        return self.folder / "results.json"

    @property
    def cover(self) -> Path:
        return self.folder / "plan" / "cover.json"

    @property
    def handins(self) -> dict[str, Path]:
        return {
            "report": REPORT / f"{self.name}.pdf",
            "viva": REPORT / f"{self.name}-viva.pdf",
            "slides": SLIDES / f"{self.name}.pptx",
        }

    def study(self, name: str) -> Path:
        return self.folder / f"{name}.json"

    def studies(self) -> dict[str, Any]:
        """The results of the further studies that have run."""
        return {name: read_json(self.study(name)) for name in STUDIES if self.study(name).exists()}

    def planned(self, part: str) -> dict[str, Any]:
        return read_json(self.folder / "plan" / f"{part}.json")

    def adopt(self, plan: Plan, part: str) -> None:
        """Store a part of the plan, and the file named for its digest that make looks for."""
        folder = self.folder / "plan"
        for stamp in folder.glob(f"{part}-*"):
            stamp.unlink()
        write_json(folder / f"{part}.json", plan.parts[part])
        (folder / f"{part}-{plan.digest(part)}").touch()

    def read(self, stage: str) -> dict[str, Any]:
        path = self.folder / "stages" / f"{stage}.json"
        if not path.exists():
            raise ParadetectError(f"Run the notebook {STAGES[stage]} first, or `make demo`.")
        return read_json(path)

    def write(self, stage: str, content: dict[str, Any]) -> None:
        path = self.folder / "stages" / f"{stage}.json"
        if not path.exists() or read_json(path) != content:
            self.forget(stage)
        write_json(path, content)

    def forget(self, stage: str) -> None:
        """Delete the results of this stage and all later ones, so that none outlives its inputs."""
        stale = [self.results, *self.handins.values()]
        for later in list(STAGES)[list(STAGES).index(stage) :]:
            stale += [self.folder / "stages" / f"{later}.json", self.notebook(STAGES[later])]
        for path in stale:
            path.unlink(missing_ok=True)

    def notebook(self, name: str) -> Path:
        return self.folder / f"{name}.ipynb"

    def executed(self) -> list[Path]:
        """The notebooks that ran to their end."""
        return [path for path in sorted(self.folder.glob("*.ipynb")) if len(path.suffixes) == 1]

    def table(self, name: str, stage: str) -> "pd.DataFrame":
        """A table that `stage` stored."""
        import pandas as pd

        self.read(stage)
        return pd.read_parquet(self.folder / "tables" / f"{name}.parquet")

    def store(self, name: str, table: "pd.DataFrame") -> None:
        with atomic(self.folder / "tables" / f"{name}.parquet") as draft:
            table.to_parquet(draft, index=False)

    def figure(self, name: str, figure: "Figure") -> Any:
        """Save a figure for the hand-ins, and return it for the notebook to show."""
        from IPython.display import Image

        from paradetect import charts

        path = self.folder / "figures" / f"{name}.png"
        charts.save(figure, path)
        return Image(path.read_bytes(), width=750, alt=figure.get_suptitle())


def model_folders(name: str = "*") -> list[Path]:
    """The runs' models of this name, or all that they and their studies made; newest first."""
    files = [path for path in OUTPUTS.glob(f"*/{name}/{SETTINGS}") if path.parent.name[0] != "."]
    return [path.parent for path in sorted(files, key=lambda path: -path.stat().st_mtime)]


def newest() -> Run | None:
    with_models = (Run(folder.parent.name) for folder in model_folders("model"))
    return next((run for run in with_models if run.results.exists()), None)
