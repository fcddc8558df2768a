"""`make studies`: the notebooks after the fifth, each of which adds to a run."""

import hashlib
from pathlib import Path

from paradetect.errors import ParadetectError
from paradetect.files import read_json, write_json
from paradetect.lab import execution
from paradetect.lab.runs import STUDIES, Run


def run_studies(run: Run, only: str, parameters: dict[str, dict[str, str]]) -> None:
    """Run the notebooks numbered in `only`, or all, unless they have run with these parameters."""
    if only == "paws":  # the last part of notebook 06, without training the verifier first
        from paradetect.lab import word_order

        if run.study("paws").exists():
            print("The PAWS study has run already.")
        else:
            write_json(run.study("paws"), word_order.study(run, word_order.published_recipe()))
        return
    notebooks = {name[:2]: name for name in STUDIES.values()}
    chosen = [number.zfill(2) for number in only.replace(",", " ").split()] or list(notebooks)
    if unknown := set(chosen) - notebooks.keys():
        raise ParadetectError(f"ONLY names {min(unknown)}; the studies are {', '.join(notebooks)}.")
    for number in chosen:
        name = notebooks[number]
        given = {key: value for key, value in parameters.get(number, {}).items() if value}
        files = (Path(value) for value in given.values() if Path(value).is_file())
        plan = given | {"files": [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]}
        stamp = run.folder / "plan" / f"{name}.json"
        ran = read_json(stamp) if stamp.exists() else {"files": []}  # `make weights` leaves none
        if run.notebook(name).exists() and ran == plan:
            print(f"{name} has run already.")
            continue
        execution.execute(name, run, **given)
        write_json(stamp, plan)
