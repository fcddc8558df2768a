"""Where things lie in the checkout: the one around the working directory, else this package's."""

from pathlib import Path

_AROUND = (f for f in (Path.cwd(), *Path.cwd().parents) if (f / "lib" / "paradetect").is_dir())
ROOT = next(_AROUND, Path(__file__).resolve().parents[3])
PROJECT = ROOT / "project.yml"
DATA = ROOT / "data"
SAMPLE = DATA / "sample_pairs.csv"
NOTEBOOKS = ROOT / "notebooks"
OUTPUTS = ROOT / "outputs"
REPORT = ROOT / "report"
SLIDES = ROOT / "slides"
CACHE = DATA / "cache"
