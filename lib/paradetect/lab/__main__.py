"""The steps behind the Makefile's targets. Each imports what it needs, so that make starts fast."""

import typer

from paradetect import terminal
from paradetect.errors import ParadetectError
from paradetect.lab import runs
from paradetect.lab.plan import make_plan
from paradetect.lab.runs import Run

app = typer.Typer(add_completion=False)


def named_or_newest(name: str) -> Run:
    if run := Run.open(name) if name else runs.newest():
        return run
    raise ParadetectError("There is no finished run yet. Run `make demo` or `make all` first.")


@app.command()
def plan(profile: str = "", pairs: str = "", run: str = "") -> None:
    """Print the run's name and the digests of its plan. Nothing is written."""
    planned = make_plan(profile, pairs, run)
    print(planned.name, *map(planned.digest, planned.parts))


@app.command()
def adopt(stamp: str, profile: str = "", pairs: str = "", run: str = "") -> None:
    """Store one part of the plan. What cannot work is refused before a result is touched."""
    planned, part = make_plan(profile, pairs, run), stamp.partition("-")[0]
    if part == "data":
        from paradetect.lab import exploration, splits

        rows = exploration.load(planned.parts[part])
        exploration.split(splits.clean(rows)[0], planned.parts[part])
    if part == "recipe":
        from paradetect.lab import recipe, siamese

        siamese.mean_pooled(planned.parts[part]["chosen"].get("encoder", recipe.MINILM))
    Run(planned.name).adopt(planned, part)


@app.command()
def notebook(name: str, run: str = "") -> None:
    from paradetect.lab import execution, nvidia

    if nvidia.card_present():
        from paradetect.lab import hardware

        hardware.refuse_idle_gpu()
    execution.execute(name, named_or_newest(run))


@app.command()
def results(run: str = "") -> None:
    from paradetect.lab import findings, results

    results.assemble(Run.open(run))
    found = findings.of_results(results.load(Run.open(run)))
    print(*(found[key] for key in ("encoder", "headline", "against_untuned")), sep="\n")


@app.command()
def render(what: str, run: str = "") -> None:
    """Render `report`, `viva`, `slides` or `all` from a run's results and figures."""
    from paradetect.lab.handins import render

    render(named_or_newest(run), None if what == "all" else what)


@app.command()
def handin(run: str = "") -> None:
    from paradetect.lab.handins import archive

    archive.hand_in(named_or_newest(run))


@app.command()
def reference(run: str = "") -> None:
    from paradetect.lab.handins import reference

    reference.publish(named_or_newest(run))


@app.command()
def studies(
    run: str = "", only: str = "", catalogue: str = "", language: str = "", parallel: str = ""
) -> None:
    """Add to the named or the newest run; without one, to a run that holds studies alone."""
    from paradetect.lab.handins import render
    from paradetect.lab.studies import run_studies

    if parallel and not language:
        raise ParadetectError("PARALLEL=file needs its language's code too, as in INTO=fr.")
    chosen = Run.open(run) if run else runs.newest() or Run("studies")
    parameters = {
        "07": {"catalogue_name": catalogue},
        "09": {"language": language, "parallel_file": parallel},
    }
    run_studies(chosen, only, parameters)
    if chosen.results.exists():
        render(chosen)


@app.command()
def weights() -> None:
    from paradetect.lab import bundling

    bundling.build()


@app.command()
def serve(run: str = "", port: int = 8000) -> None:
    from paradetect import Detector, server

    chosen = Run.open(run) if run else runs.newest()
    server.serve(Detector.load(chosen.model if chosen else None), "127.0.0.1", port)


terminal.run(app, "python -m paradetect.lab")
