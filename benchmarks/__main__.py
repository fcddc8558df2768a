import sys
from importlib import import_module

from paradetect.files import write_json
from paradetect.lab import hardware, results
from paradetect.lab.paths import OUTPUTS

NAMES = [
    "training",
    "scoring",
    "startup",
    "api",
    "files",
    "interfaces",
    "pages",
    "study",
    "duplicates",
    "scale",
    "million",
]

chosen = sys.argv[1].split(",") if sys.argv[1:] else NAMES
if not set(chosen) <= set(NAMES):
    sys.exit(f"ONLY takes some of: {','.join(NAMES)}")
print(hardware.describe())
for name in chosen:
    figures = import_module(f"benchmarks.{name}").measure()
    print(
        f"\n{name}", *(f"  {k:<64} {v:>10,.3f}" for k, v in figures.items()), sep="\n", flush=True
    )
    record = {"hardware": hardware.describe(), **results.provenance(), "figures": figures}
    write_json(OUTPUTS / "benchmark" / f"{name}.json", record)
