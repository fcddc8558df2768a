"""`paradetect score --file --no-verify` at 40,000 and 400,000 rows: time per row and memory."""

import csv
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import peak_and_seconds, some_pairs

SIZES = [40_000, 400_000]
WORDS = 2


def measure() -> dict[str, float]:
    figures: dict[str, float] = {}
    with TemporaryDirectory() as folder:
        source, out = (Path(folder, name) for name in ("in.csv", "out.csv"))
        score = ["-m", "paradetect", "score", "--no-verify", "--file", source, "--out", out]
        for rows in SIZES:
            _write(source, rows)
            peak, elapsed = peak_and_seconds(list(map(str, score)))
            figures |= {
                f"{rows:,} rows, ms a row": 1000 * elapsed / rows,
                f"{rows:,} rows, peak MB": peak,
            }
    return figures


def _write(path: Path, rows: int) -> None:
    """Rows as large as QQP's, with two-word texts to score that next to never repeat."""
    questions, draw = some_pairs(10_000), random.Random(0)
    common = sorted({w for a, _ in questions for w in a.split() if w.islower() and len(w) < 6})
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text_a", "text_b", "remark"])
        for number in range(rows):
            a, b = (" ".join(draw.sample(common, WORDS)) for _ in range(2))
            writer.writerow([number, a, b, " ".join(draw.choice(questions))])
