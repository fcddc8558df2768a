"""What the commands print."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import typer

from paradetect.duplicates.finder import UNFINISHED
from paradetect.errors import ParadetectError
from paradetect.folder import Settings
from paradetect.reading import Reader
from paradetect.result import Match, Result
from paradetect.rule import Band

if TYPE_CHECKING:
    from paradetect.tuning import Tuning

INTERRUPTED = 130


def result(result: Result, settings: Settings) -> str:
    rows = {"similarity": f"{result.similarity:.3f}", "word overlap": f"{result.word_overlap:.3f}"}
    if result.probability is not None:
        rows["probability"] = f"{result.probability:.3f}"
    if result.decided_by == "cosine":
        rows["similarity"] += f"  ({_band(settings.band)})"
    elif result.decided_by == "verifier" and settings.verifier:
        rows["probability"] += f"  ({_band(settings.verifier.band)})"
    rows["decided by"] = str(result.decided_by)
    if result.note:
        rows["note"] = result.note
    verdict = str(result.verdict).replace("_", " ")
    if result.verdict == "uncertain" and result.decided_by != "rule":
        verdict += f" (leaning {'yes' if result.is_paraphrase else 'no'})"
    return "\n".join([verdict, *(f"  {name:<13} {value}" for name, value in rows.items())])


def counts(verdicts: Counter[str], out: Path) -> str:
    tally = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
    return f"Wrote {verdicts.total():,} rows to {out}: {tally}"


def groups(matches: list[Match], count: int, added: list[str], against: Path | None) -> str:
    copies = sum(match.status == "duplicate" for match in matches) - count
    lines = [
        f"The duplicates match {count:,} different rows of {against}."
        if against
        else f"Groups: {count:,}. Keeping one row of each would remove {copies:,}."
    ]
    if unfinished := sum(match.note == UNFINISHED for match in matches):
        lines.append(f"Unique rows with more near neighbours than were checked: {unfinished:,}.")
    return "\n".join([*lines, f"Added the columns {', '.join(added)}."])


def hits(rows: list[dict[str, Any]], reader: Reader) -> str:
    """Control characters are left out, since a terminal would obey them."""
    lines = [f"{'row':>7}  score  text"]
    for row in rows:
        text = "".join(filter(str.isprintable, " ".join(row["text"].split())))
        lines.append(f"{row['row']:>7}  {row['score']:.3f}  {text[:160]}{'…' * (len(text) > 160)}")
    if not rows:
        return reader.advised("No row holds these words, and the model cannot read them.")
    return "\n".join(lines)


def tuning(tuned: "Tuning") -> str:
    verifier = tuned.settings.verifier
    lines = []
    for stage, change in tuned.stages.items():
        before, after = change["before"], change["after"]
        if stage == "verifier" and verifier:
            lines.append(f"With the verifier, on its probability: {_band(verifier.band)}")
        else:
            lines.append(f"Cosine rule: {_band(tuned.settings.band)}")
        lines += [
            f"  {name:<9} {after[name]:.3f}  (was {before[name]:.3f})"
            for name in ("f1", "accuracy", "precision", "recall")
        ]
    pairs = tuned.stages["cosine"]["after"]["pairs"]
    lines.append(f"Measured on the {pairs:,} pairs that chose it, so new pairs will score lower.")
    if tuned.skipped:
        lines.append(f"Left out {tuned.skipped:,} that are empty, too long or unreadable.")
    return "\n".join(lines)


@contextmanager
def progress(description: str) -> Iterator[Callable[[float], None] | None]:
    """A progress bar to report shares of the work to, if someone is watching."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(description, total=1)
        yield lambda share: bar.update(task, completed=share)


def run(app: typer.Typer, name: str) -> NoReturn:
    """Run a command line on which every failure is one line on stderr, never a traceback."""
    try:
        status = app(sys.argv[1:] or ["--help"], name, standalone_mode=False)
        if status == INTERRUPTED:  # Typer turns Ctrl-C into this, without a word
            raise KeyboardInterrupt
        sys.exit(status)
    except (KeyboardInterrupt, typer.Abort):
        _fail("Interrupted. It is safe to run the same command again.", INTERRUPTED)
    except (ParadetectError, OSError) as error:
        _fail(str(error), 1)
    except Exception as error:
        if usage := getattr(error, "format_message", None):  # Typer's own complaints
            dash = "Put -- before a text that starts with -. " * ("No such option" in usage())
            _fail(f"{usage().rstrip('.')}. {dash}See --help.", 2)
        _fail(f"Unexpected {type(error).__name__}: {error}", 1)


def _fail(message: str, status: int) -> NoReturn:
    print("paradetect:", *message.split(), file=sys.stderr)
    sys.exit(status)


def _band(band: Band) -> str:
    return f"threshold {band.threshold:.3f}, uncertain from {band.low:.3f} to {band.high:.3f}"
