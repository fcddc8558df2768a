"""Each notebook and hand-in of the quick profile, on 1,200 and on 12,000 of Quora's pairs."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import peak_and_seconds
from paradetect.lab import corpora
from paradetect.lab.paths import OUTPUTS
from paradetect.lab.plan import make_plan
from paradetect.lab.runs import STAGES, Run

SIZES = [1_200, 12_000]
RUN = Run(f"benchmark-{os.getpid()}")
STEPS = [
    *(f"notebook {name}" for name in STAGES.values()),
    "results",
    *(f"render {name}" for name in RUN.handins),
    "handin",
]


def measure() -> dict[str, float]:
    figures: dict[str, float] = {}
    for size in SIZES:
        with TemporaryDirectory() as folder:
            file = Path(folder, "pairs.csv")
            corpora.qqp("train").head(size).to_csv(file, index=False)
            plan = make_plan("quick", str(file), RUN.name)
            try:
                for part in plan.parts:
                    RUN.adopt(plan, part)
                for step in STEPS:
                    command = ["-m", "paradetect.lab", *step.split(), "--run", RUN.name]
                    peak, elapsed = peak_and_seconds(command)
                    figures |= {f"{size:,}, {step}, s": elapsed, f"{size:,}, {step}, MB": peak}
            finally:
                shutil.rmtree(RUN.folder)
                for path in [*RUN.handins.values(), *OUTPUTS.glob(f"{RUN.name}-*.zip")]:
                    path.unlink(missing_ok=True)
    return figures
