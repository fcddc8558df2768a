"""Reading CSV, TSV, JSON Lines, Parquet and xlsx files as people really save them."""

import codecs
import csv
import datetime
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from paradetect.errors import ParadetectError
from paradetect.tables.table import PAIR_COLUMNS, Table, as_text, format_of, is_sentence, loosely
from paradetect.words import GREEK

SEPARATORS = ",;\t|"
NO_SEPARATOR = "\x1f"
LOOK_AHEAD = 50
MAX_CELL = 10_000_000
_XLSX_ESCAPE = re.compile("_x(00[01][0-9A-F])_")  # control characters
_GREEK_QUESTION_MARK = re.compile(rf"(?<=[{GREEK}]);(?=\s|$)")
Numbered = list[tuple[int, list[Any]]]


def read_table(path: Path, encoding: str = "utf-8", columns: Sequence[str] = ()) -> Table:
    """Read a file's table. The names of `columns` that the user gave help to find its header."""
    if not path.is_file():
        raise ParadetectError(f"There is no file {path}.")
    kind = format_of(path)
    known = [set(map(loosely, names)) for names in ([columns] if columns else PAIR_COLUMNS)]
    if kind == "parquet":
        table = _read_parquet(path)
    elif kind == "xlsx":
        table = _read_xlsx(path, known)
    else:
        try:
            codec = "utf-8-sig" if loosely(encoding) == "utf8" else encoding
            with path.open(encoding=codec, newline="") as file:
                table = _read_jsonl(file) if kind == "jsonl" else _read_csv(file, kind, known)
        except UnicodeError:
            raise ParadetectError(
                f"{path} is not {encoding} text. Save it as UTF-8, or name its encoding, "
                "as in --encoding cp1252 or --encoding utf-16."
            ) from None
        except LookupError:
            raise ParadetectError(f"--encoding {encoding} names no known encoding.") from None
    if not table.rows:
        raise ParadetectError(f"{path} has no data rows under a header.")
    return table


def _read_csv(file: TextIO, kind: str, known: list[set[str]]) -> Table:
    csv.field_size_limit(MAX_CELL)
    start = list(islice(file, 4 * LOOK_AHEAD))
    candidates = "\t" + SEPARATORS if kind == "tsv" else SEPARATORS
    separator = max(candidates, key=lambda candidate: _fit(start, candidate, known))
    if _one_column(start, separator, known):
        separator = NO_SEPARATOR
    if any("\0" in line for line in start):  # UTF-16 without a BOM decodes as UTF-8
        raise UnicodeError
    try:
        rows = _split(file, separator, csv.QUOTE_MINIMAL)
    except ParadetectError:
        if separator != "\t":
            raise
        rows = _split(file, separator, csv.QUOTE_NONE)  # tab-separated files often have no quoting
    file.buffer.seek(0)
    bom = file.buffer.read(3) == codecs.BOM_UTF8
    return replace(_tabulate(file.name, rows, known, ragged=False), separator=separator, bom=bom)


def _fit(lines: list[str], separator: str, known: list[set[str]]) -> tuple[bool, bool, int]:
    """How well a separator explains a file: it reveals known names, or rows of one width."""
    rows = _preview(lines, separator)
    widths = Counter(len(row) for _, row in rows if len(row) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return _named_header(rows, known) is not None, count > len(rows) / 2 and width > 1, count


def _one_column(lines: list[str], separator: str, known: list[set[str]]) -> bool:
    """A list of texts, in which a comma is only a comma."""
    rows = _preview(lines, separator)
    if (at := _named_header(rows, known)) is not None:
        return len(rows[at][1]) == 1
    if rows and len(rows[0][1]) == 1:
        rows = _preview([_GREEK_QUESTION_MARK.sub("?", line) for line in lines], separator)
    # Below its title nearly every line of a table splits, and of a list only some.
    splits = [len(row) > 1 for _, row in dropwhile(lambda item: len(item[1]) == 1, rows)]
    return len(splits) < len(rows) and (len(splits) < 2 or sum(splits) < 0.75 * len(splits))


def _preview(lines: list[str], separator: str) -> Numbered:
    return _filled(enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True)))


def _split(file: TextIO, separator: str, quoting: Any) -> Numbered:
    file.seek(0)
    # A header typed as `a, b` announces rows typed as `"one, two", "three"`.
    start = csv.reader(islice(file, LOOK_AHEAD), delimiter=separator)
    wide = [row for row in start if len(row) > 1 and row[1].strip()]
    spaced = bool(wide) and all(row[1].startswith(" ") for row in wide)
    file.seek(0)
    reader = csv.reader(
        file, delimiter=separator, quoting=quoting, skipinitialspace=spaced, strict=True
    )
    rows: Numbered = []
    try:
        rows.extend(enumerate(reader, 1))
    except csv.Error as error:
        raise ParadetectError(
            f"{file.name}, row {len(rows) + 1}: {error}. A cell that starts with a quotation mark "
            'must end with one, and any inside it must be doubled ("").'
        ) from None
    filled = _filled(rows)
    width = max((len(row) for _, row in filled), default=0)
    header = min((n for n, row in filled if len(row) == width), default=0)
    for number, row in filled:
        # Two stray quotation marks join the rows between them into one cell of a short row.
        joined = len(row) < width and any("\n" in cell and separator in cell for cell in row)
        if joined and number > header:
            raise ParadetectError(
                f"{file.name}, row {number}: a quotation mark opens a cell that runs into the "
                'next row. Quote the whole cell, and double any mark inside it ("").'
            )
    return filled


def _read_xlsx(path: Path, known: list[set[str]]) -> Table:
    try:
        with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
            sheets = {title: rows for title, rows in _sheets(file) if rows}
    except Exception as error:  # from zipfile, the XML parser or openpyxl
        raise ParadetectError(f"{path} is not a readable xlsx workbook ({error}).") from None
    named = {title: r for title, r in sheets.items() if _named_header(r, known) is not None}
    if len(sheets := named or sheets) > 1:
        raise ParadetectError(
            f"{path} has several sheets that could hold the texts ({', '.join(sheets)}). "
            "Save the one that you mean as a file of its own."
        )
    return _tabulate(str(path), next(iter(sheets.values()), []), known, ragged=True)


def _sheets(file: BinaryIO) -> Iterator[tuple[str, Numbered]]:
    """A workbook gives either its formulas or their stored values, so any formula costs a pass."""
    import openpyxl

    def rows(sheet: Any) -> Iterator[Any]:
        sheet.reset_dimensions()  # some programs store wrong ones
        return sheet.rows

    for sheet in openpyxl.load_workbook(file, True).worksheets:
        typed, formulas = [], False
        for row in rows(sheet):
            typed.append([_shown(cell) for cell in row])
            formulas = formulas or any(cell.data_type == "f" for cell in row)
        if formulas:
            stored = rows(openpyxl.load_workbook(file, True, data_only=True)[sheet.title])
            typed = [list(map(_shown, *line)) for line in zip(stored, typed, strict=True)]
        yield sheet.title, _filled(enumerate(typed, 1))


def _shown(cell: Any, typed: Any = None) -> Any:
    """A workbook's cell as its user sees it; a formula that was never computed, as typed."""
    value = cell.value
    if isinstance(value, str):
        return _XLSX_ESCAPE.sub(lambda code: chr(int(code[1], 16)), value)
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, datetime.datetime) and "h" not in cell.number_format.lower():
        return value.date() if value.time() == datetime.time() else value
    uncomputed = value is None and cell.data_type == "n" and isinstance(typed, str)
    return typed if uncomputed else value


def _read_parquet(path: Path) -> Table:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            schema = file.schema_arrow
            batches = ([column.to_pylist() for column in b.columns] for b in file.iter_batches())
            rows = [list(row) for batch in batches for row in zip(*batch, strict=True)]
    except pa.ArrowException as error:
        raise ParadetectError(f"{path} is not a readable Parquet file ({error}).") from None
    types = dict(zip(schema.names, schema.types, strict=True))
    return Table(str(path), schema.names, rows, list(range(1, len(rows) + 1)), types=types)


def _read_jsonl(file: TextIO) -> Table:
    columns: dict[str, None] = {}
    rows, numbers = [], []
    for number, line in enumerate(file, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise ParadetectError(f"{file.name}, line {number}: expected one JSON object a line.")
        columns.update(dict.fromkeys(record))
        rows.append([record.get(column) for column in columns])
        numbers.append(number)
    for row in rows:
        row.extend([None] * (len(columns) - len(row)))
    return Table(file.name, list(columns), rows, numbers)


def _tabulate(name: str, rows: Numbered, known: list[set[str]], ragged: bool) -> Table:
    """Find the header below any title, and make every row as wide as it.

    A cell right of the header is only an unnamed column where rows are `ragged`; in a CSV it
    betrays an unquoted separator, which would cut a text short.
    """
    if not rows:
        raise ParadetectError(f"{name} is empty.")
    at = _named_header(rows, known)
    if at is None:
        counts = [sum(map(_has_content, row)) for _, row in rows[:LOOK_AHEAD]]
        usual = Counter(reversed(counts)).most_common(1)[0][0]
        at = next(n for n, count in enumerate(counts) if _could_be_header(rows[n][1], count, usual))
    header, body = [as_text(cell) for cell in rows[at][1]], rows[at + 1 :]
    width = len(header)
    if not ragged and not header[-1].strip() and not all(_has_content(r[-1]) for _, r in body):
        width = len(list(dropwhile(lambda name: not name.strip(), reversed(header))))
    if ragged:
        header += [""] * (max(len(row) for _, row in rows[at:]) - len(header))
    for number, row in body:
        if not ragged and any(map(_has_content, row[width:])):
            raise ParadetectError(
                f"{name}, row {number}: {len(row)} cells under a header of {width}. "
                "Put quotation marks around a text that holds the separator."
            )
        row[len(header) :] = [None] * (len(header) - len(row))
    return Table(name, header, [row for _, row in body], [number for number, _ in body])


def _could_be_header(row: list[Any], filled: int, usual: int) -> bool:
    """As full as the rows below it, but for the unnamed first column that pandas writes."""
    return filled >= usual or (filled == usual - 1 >= 2 and not _has_content(row[0]))


def _named_header(rows: Numbered, known: list[set[str]]) -> int | None:
    fullest = 0
    for at, (_, row) in enumerate(rows[:LOOK_AHEAD]):
        cells = [as_text(cell) for cell in row if _has_content(cell)]
        # Below a row that is as full, "question" beside a sentence is a category and no name.
        is_data = len(cells) <= fullest and any(map(is_sentence, cells))
        if not is_data and any(wanted <= set(map(loosely, cells)) for wanted in known):
            return at
        fullest = max(fullest, len(cells))
    return None


def _filled(rows: Iterable[tuple[int, list[Any]]]) -> Numbered:
    return [item for item in rows if any(map(_has_content, item[1]))]


def _has_content(cell: Any) -> bool:
    return bool(as_text(cell).strip())
