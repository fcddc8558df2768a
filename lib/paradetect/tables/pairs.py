"""Which columns of a table hold the pairs and their labels."""

from dataclasses import dataclass
from pathlib import Path

from paradetect.errors import ParadetectError
from paradetect.tables.read import read_table
from paradetect.tables.table import NUMBER, PAIR_COLUMNS, Table, as_text, is_sentence, loosely

LABEL_COLUMNS = ["label", "is_duplicate", "labels", "duplicate", "paraphrase", "quality", "gold"]
LABELS = {
    **dict.fromkeys(["1", "1.0", "1,0", "true", "yes", "y"], 1),
    **dict.fromkeys(["0", "0.0", "0,0", "false", "no", "n"], 0),
}
SAMPLE_ROWS = 1000


@dataclass(frozen=True)
class Layout:
    """What the user has said about a file. Whatever is None is worked out from the file."""

    column_a: str | None = None
    column_b: str | None = None
    label: str | None = None
    encoding: str = "utf-8"


def read_pairs(path: Path, layout: Layout) -> tuple[Table, list[tuple[str, str]]]:
    named = [name for name in (layout.column_a, layout.column_b) if name is not None]
    if len(named) == 1:
        raise ParadetectError("Give both --column-a and --column-b, or neither.")
    table = read_table(path, layout.encoding, named)
    a, b = map(table.require, named) if named else _pair_columns(table)
    if a == b:
        raise ParadetectError("--column-a and --column-b name the same column.")
    return table, list(zip(table.texts(a), table.texts(b), strict=True))


def read_labelled(path: Path, layout: Layout) -> tuple[list[tuple[str, str]], list[int]]:
    table, pairs = read_pairs(path, layout)
    at = table.require(layout.label) if layout.label else _label_column(table)
    cells = table.texts(at)
    for number, cell in zip(table.row_numbers, cells, strict=True):
        if cell.strip().casefold() not in LABELS:
            raise ParadetectError(
                f"{path}, row {number}, column {table.header[at]}: {cell[:40]!r} is not a label. "
                "Use 0/1, true/false or yes/no."
            )
    labels = [LABELS[cell.strip().casefold()] for cell in cells]
    if len(set(labels)) == 1:
        raise ParadetectError(
            f"{path}, column {table.header[at]}: every row is {cells[0]!r}. "
            "Both paraphrases and other pairs are needed."
        )
    return pairs, labels


def textual_columns(table: Table, wanted: int) -> list[int]:
    textual = [at for at in range(len(table.header)) if _holds_text(table, at)]
    if len(textual) > wanted:  # identifiers and categories are text too, but seldom several words
        textual = [at for at in textual if any(" " in cell for cell in _sample(table, at))]
    return textual


def _pair_columns(table: Table) -> tuple[int, int]:
    for names in PAIR_COLUMNS:
        a, b = map(table.find, names)
        if a is not None and b is not None:
            return a, b
    textual = textual_columns(table, 2)
    if len(textual) != 2:
        raise ParadetectError(
            f"Cannot tell which two columns of {table.name} hold the texts; it has "
            f"{table.listing()}. Name them with --column-a and --column-b."
        )
    a, b = textual
    if any(is_sentence(table.header[at]) for at in textual):
        raise ParadetectError(
            f"{table.name} seems to start with a pair, not a header. Add a first row such as "
            "text_a,text_b, or name the columns with --column-a and --column-b."
        )
    return a, b


def _label_column(table: Table) -> int:
    for name in LABEL_COLUMNS:
        if (at := table.find(name)) is not None:
            return at
    binary = [at for at in range(len(table.header)) if _holds_labels(table, at)]
    if len(binary) != 1:
        raise ParadetectError(
            f"Cannot tell which column of {table.name} holds the labels; it has "
            f"{table.listing()}. Call it label, or name it with --label."
        )
    return binary[0]


def _sample(table: Table, at: int) -> list[str]:
    cells = (row[at] for row in table.rows[:SAMPLE_ROWS])
    return [cell.strip() for cell in cells if isinstance(cell, str) and cell.strip()]


def _holds_text(table: Table, at: int) -> bool:
    cells = _sample(table, at)
    wordy = [c for c in cells if any(map(str.isalpha, c)) and not NUMBER.fullmatch(c)]
    return 2 * len(wordy) > len(cells) and not _holds_labels(table, at)


def _holds_labels(table: Table, at: int) -> bool:
    cells = filter(None, (loosely(as_text(row[at])) for row in table.rows))
    return next(cells, "") in LABELS and all(cell in LABELS for cell in cells)
