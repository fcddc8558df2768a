"""The `paradetect` command. Each command imports what it needs, so that `score` starts fast."""

import json
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from paradetect import terminal
from paradetect.detector import Detector
from paradetect.duplicates.gist import joined
from paradetect.errors import ParadetectError, missing_extra
from paradetect.folder import refuse_occupied
from paradetect.tables import write
from paradetect.tables.pairs import Layout, read_labelled, read_pairs
from paradetect.tables.texts import read_texts

app = typer.Typer(
    help="Tell whether two sentences mean the same.", add_completion=False, no_args_is_help=False
)

Model = Annotated[
    str | None,
    typer.Option(help="A model folder, a run's folder or a Hub id.", show_default="bundled"),
]
Verify = Annotated[bool, typer.Option(help="With --no-verify, the cosine rule decides alone.")]
Pairs = Annotated[Path, typer.Argument(help="Labelled pairs: CSV, TSV, JSONL, Parquet or xlsx.")]
ColumnA = Annotated[str | None, typer.Option(help="The column of first texts.")]
ColumnB = Annotated[str | None, typer.Option(help="The column of second texts.")]
Label = Annotated[str | None, typer.Option(help="The column of labels.")]
Encoding = Annotated[str, typer.Option(help="The encoding of a CSV, TSV or JSONL file.")]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", help="The column of texts. Repeat it to join subject and body."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command()
def score(
    text_a: Annotated[str | None, typer.Argument(help="The first text.")] = None,
    text_b: Annotated[str | None, typer.Argument(help="The second text.")] = None,
    file: Annotated[Path | None, typer.Option(help="Score every row of this table.")] = None,
    out: Annotated[Path | None, typer.Option(help="Where the rows go, with their results.")] = None,
    as_json: AsJson = False,
    model: Model = None,
    verify: Verify = True,
    column_a: ColumnA = None,
    column_b: ColumnB = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Judge two texts, or every pair in a file."""
    if text_a is not None and text_b is not None and file is None and out is None:
        detector = Detector.load(model, verify=verify)
        result = detector.score(text_a, text_b)
        print(json.dumps(asdict(result)) if as_json else terminal.result(result, detector.settings))
    elif file is not None and out is not None and text_a is None:
        table, pairs = read_pairs(file, Layout(column_a, column_b, encoding=encoding))
        write.check_output(out, table, file)
        detector = Detector.load(model, verify=verify)
        with terminal.progress(f"Scoring {len(pairs):,} pairs") as advance:
            results = detector.score_pairs(pairs, advance)
        write.write_table(out, write.with_results(table, results))
        counts = Counter[str](result.verdict or "empty" for result in results)
        print(json.dumps(counts) if as_json else terminal.counts(counts, out))
    else:
        raise ParadetectError("Give two texts, or --file IN and --out OUT.")


@app.command()
def duplicates(
    file: Annotated[Path, typer.Argument(help="A table: CSV, TSV, JSONL, Parquet or xlsx.")],
    out: Annotated[Path, typer.Option(help="Where the rows go, with their groups.")],
    columns: Columns = None,
    against: Annotated[Path | None, typer.Option(help="Match the rows to this table's.")] = None,
    against_column: Annotated[
        list[str] | None, typer.Option(help="Its column of texts.", show_default="as --column")
    ] = None,
    threshold: Annotated[
        float | None,
        typer.Option(help="The score from which rows are merged.", show_default="the model's"),
    ] = None,
    as_json: AsJson = False,
    model: Model = None,
    verify: Verify = True,
    encoding: Encoding = "utf-8",
) -> None:
    """Group the rows of a file that mean the same, or match them to another file's rows."""
    if against_column and not against:
        raise ParadetectError("--against-column needs --against FILE.")
    table, cells = read_texts(file, columns or [], encoding)
    write.check_output(out, table, file, against)
    numbers, others = write.row_numbers(out, table), None
    if against:
        named = against_column or columns or []
        targets, theirs = read_texts(against, named, encoding, "--against-column")
        numbers, others = targets.row_numbers, list(map(joined, theirs))
    detector = Detector.load(model, verify=verify)
    with terminal.progress(f"Comparing {len(cells):,} rows") as advance:
        texts = map(joined, cells)
        matches = detector.duplicates(texts, others, threshold=threshold, progress=advance)
    marked = write.with_matches(table, matches, numbers)
    write.write_table(out, marked)
    counts = Counter[str](match.status for match in matches)
    groups = len({match.duplicate_group for match in matches} - {None})
    if as_json:
        print(json.dumps({**counts, "groups": groups}))
    else:
        added = marked.header[len(table.header) :]
        print(
            terminal.counts(counts, out), terminal.groups(matches, groups, added, against), sep="\n"
        )


@app.command()
def search(
    query: Annotated[str, typer.Argument(help="What to look for.")],
    file: Annotated[Path, typer.Option(help="A table: CSV, TSV, JSONL, Parquet or xlsx.")],
    columns: Columns = None,
    top: Annotated[int, typer.Option(min=1, help="How many rows to show.")] = 10,
    base_forms: Annotated[
        str | None, typer.Option(help="Reduce words to their base forms in this language, as: de.")
    ] = None,
    cache: Annotated[bool, typer.Option(help="Keep the file's index for the next query.")] = True,
    as_json: AsJson = False,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Show the rows of a file that best match a query, by words and by meaning."""
    from paradetect.cache import index_folder
    from paradetect.search import Index, check_query

    check_query(query)
    table, cells = read_texts(file, columns or [], encoding)
    texts = ["\n".join(row).strip() for row in cells]
    detector = Detector.load(model, verify=False)
    with terminal.progress(f"Indexing {len(texts):,} rows") as advance:
        try:
            folder = index_folder(detector.source, file, (columns, base_forms)) if cache else None
            index = Index(detector, texts, base_forms, folder, advance)
        except OSError as error:
            print(f"The index is not kept for the next query: {error}", file=sys.stderr)
            index = Index(detector, texts, base_forms, None, advance)
    hits = index.search(query, top)
    rows = [
        {"row": table.row_numbers[hit.index], **asdict(hit), "text": texts[hit.index]}
        for hit in hits
    ]
    print(json.dumps(rows) if as_json else terminal.hits(rows, detector.encoder.reader))


@app.command()
def threshold(
    pairs: Pairs,
    plot: Annotated[Path | None, typer.Option(help="Draw the F1 curve: .png, .svg, .pdf.")] = None,
    out: Annotated[Path | None, typer.Option(help="Save the tuned model in a new folder.")] = None,
    model: Model = None,
    verify: Verify = True,
    column_a: ColumnA = None,
    column_b: ColumnB = None,
    label: Label = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Find the threshold with the best F1 on labelled pairs. Nothing is trained."""
    from paradetect import tuning

    if plot and plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise ParadetectError(f"--plot {plot} must end in .png, .svg or .pdf.")
    if out:
        refuse_occupied(out)
    texts, labels = read_labelled(pairs, Layout(column_a, column_b, label, encoding))
    detector = Detector.load(model, verify=verify)
    with terminal.progress(f"Scoring {len(texts):,} pairs") as advance:
        results = detector.score_pairs(texts, advance)
    tuned = tuning.tune(detector, texts, results, labels, pairs.name)
    print(terminal.tuning(tuned))
    if out:
        tuning.save(detector, tuned.settings, out)
        print(f"Saved the model; use it with --model {out}")
    if plot:
        from paradetect import charts

        charts.save(charts.f1_curve(tuned.sweep, tuned.settings.band), plot)
        print(f"Drew {plot}")


@app.command()
def train(
    pairs: Pairs,
    out: Annotated[Path, typer.Option(help="A new folder for the model.")],
    encoder: Annotated[str | None, typer.Option(show_default="all-MiniLM-L6-v2")] = None,
    epochs: Annotated[int | None, typer.Option(show_default="1 to 4, by the file's size")] = None,
    batch_size: Annotated[int | None, typer.Option(show_default="16 to 64, likewise")] = None,
    learning_rate: Annotated[float | None, typer.Option(show_default="1e-4")] = None,
    seed: Annotated[int | None, typer.Option(show_default="13")] = None,
    column_a: ColumnA = None,
    column_b: ColumnB = None,
    label: Label = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Fine-tune an encoder on labelled pairs and tune its threshold. Resumes if interrupted."""
    refuse_occupied(out)
    texts, labels = read_labelled(pairs, Layout(column_a, column_b, label, encoding))
    try:
        from paradetect.lab.models import train_own
    except ImportError as error:
        raise missing_extra("Training") from error
    options = {
        "encoder": encoder,
        "epochs": epochs,
        "batch_size": batch_size,
        "learning_rate": learning_rate,
        "seed": seed,
    }
    chosen = {name: value for name, value in options.items() if value is not None}
    train_own(texts, labels, pairs.name, chosen, out)


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 opens it to other machines.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    model: Model = None,
    verify: Verify = True,
) -> None:
    """Run the REST API and the web demo."""
    from paradetect import server

    server.serve(Detector.load(model, verify=verify), host, port)


def main() -> None:
    terminal.run(app, "paradetect")
