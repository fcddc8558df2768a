"""Writing a table atomically, in the format that the file's extension names."""

import csv
import datetime
import json
import math
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from paradetect.errors import ParadetectError
from paradetect.files import atomic
from paradetect.result import Match, Result
from paradetect.tables.table import NUMBER, Table, as_text, format_of

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
XLSX_ROWS, XLSX_COLUMNS, XLSX_CHARACTERS, XLSX_DIGITS = 1_048_576, 16_384, 32_767, 15
# The columns that each job adds, with their types in Parquet.
RESULT_COLUMNS = {
    "similarity": "double",
    "word_overlap": "double",
    "verdict": "string",
    "is_paraphrase": "bool",
    "probability": "double",
    "decided_by": "string",
    "note": "string",
}
MATCH_COLUMNS = {
    "status": "string",
    "duplicate_group": "int64",
    "representative_row": "int64",
    "score": "double",
    "note": "string",
}


def check_output(path: Path, table: Table, *sources: Path | None) -> None:
    """Refuse, before any work is done, an output that could not be written or would lose data."""
    kind = format_of(path)
    if path.exists() and any(
        source and source.exists() and path.samefile(source) for source in sources
    ):
        raise ParadetectError(f"{path} is the input file. Give --out another name.")
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if path.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
        raise ParadetectError(f"Cannot write a file at {path}. Give --out another place.")
    if kind != "xlsx":
        return
    if len(table.rows) >= XLSX_ROWS or len(table.header) + len(RESULT_COLUMNS) > XLSX_COLUMNS:
        raise ParadetectError(f"{table.name} is too large for an xlsx sheet. Write .csv instead.")
    for number, row in zip(table.row_numbers, table.rows, strict=True):
        if any(len(_flat(cell)) > XLSX_CHARACTERS for cell in row):
            raise ParadetectError(
                f"{table.name}, row {number}: a cell is too long for xlsx. Write .csv instead."
            )


def with_results(table: Table, results: list[Result]) -> Table:
    cells = ([getattr(result, name) for name in RESULT_COLUMNS] for result in results)
    return _extended(table, RESULT_COLUMNS, cells)


def row_numbers(path: Path, table: Table) -> Sequence[int]:
    """Where the user will find each row, once the table is written there."""
    first = 1 if format_of(path) in ("jsonl", "parquet") else 2
    return range(first, first + len(table.rows))


def with_matches(table: Table, matches: list[Match], numbers: Sequence[int]) -> Table:
    """A representative is named by its row number, out of `numbers`."""
    rows = (None if m.representative is None else numbers[m.representative] for m in matches)
    cells = (
        [m.status, m.duplicate_group, row, m.score, m.note]
        for m, row in zip(matches, rows, strict=True)
    )
    return _extended(table, MATCH_COLUMNS, cells)


def _extended(table: Table, columns: dict[str, str], cells: Iterable[list[Any]]) -> Table:
    """Add columns to the rows, in place. A name in use gets a number."""
    for row, added in zip(table.rows, cells, strict=True):
        row.extend(added)
    names = _distinct([*table.header, *columns])[len(table.header) :]
    types = dict(zip(names, columns.values(), strict=True))
    return replace(table, header=table.header + names, types=table.types | types)


def write_table(path: Path, table: Table) -> None:
    kind = format_of(path)
    with atomic(path) as draft:
        if kind == "xlsx":
            _write_xlsx(draft, table)
        elif kind == "parquet":
            _write_parquet(draft, table)
        elif kind == "jsonl":
            _write_jsonl(draft, table)
        else:
            # Whoever saves semicolons has a spreadsheet that expects them.
            comma = ";" if table.separator == ";" else ","
            _write_csv(draft, table, "\t" if kind == "tsv" else comma)


def _write_csv(path: Path, table: Table, separator: str) -> None:
    encoding = "utf-8-sig" if table.bom else "utf-8"  # without its BOM, Excel garbles accents
    with path.open("w", encoding=encoding, errors="backslashreplace", newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerows(map(_inert, row) for row in [table.header, *table.rows])


def _inert(cell: Any) -> str:
    """A cell's text, with an apostrophe if a spreadsheet would run it as a formula."""
    text = _flat(cell)
    risky = text.startswith(FORMULA_STARTS) and not NUMBER.fullmatch(text)
    return f"'{text}" if risky and isinstance(cell, str) else text


def _write_jsonl(path: Path, table: Table) -> None:
    names = _distinct(table.header)
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for row in table.rows:
            cells = (None if cell != cell else cell for cell in row)  # JSON has no NaN
            file.write(_json(dict(zip(names, cells, strict=True))) + "\n")


def _write_parquet(path: Path, table: Table) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    columns = {}
    for at, name in enumerate(_distinct(table.header)):
        cells = [row[at] for row in table.rows]
        kinds = {type(cell) for cell in cells} - {type(None)}
        # A Parquet column has a single type, so one that mixes or nests them is written as text.
        if (
            name in table.types
            or kinds == {int, float}
            or (len(kinds) == 1 and kinds.isdisjoint({list, dict}))
        ):
            with suppress(pa.ArrowException, OverflowError):
                columns[name] = pa.array(cells, table.types.get(name))
        if name not in columns:
            columns[name] = pa.array([c if c is None else _flat(c) for c in cells], "string")
    pq.write_table(pa.table(columns), path)


def _write_xlsx(path: Path, table: Table) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        dates: dict[type, Any] = {
            datetime.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
            datetime.date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime.time: book.add_format({"num_format": "hh:mm:ss"}),
        }
        for at in range(len(table.header)):
            widest = max(len(_flat(row[at])) for row in [table.header, *table.rows[:100]])
            sheet.set_column(at, at, min(widest + 2, 60))
        for number, row in enumerate([table.header, *table.rows]):
            for at, cell in enumerate(row):
                if isinstance(cell, bool):
                    sheet.write_boolean(number, at, cell)
                elif _fits_xlsx_number(cell):
                    sheet.write_number(number, at, cell)
                elif type(cell) in dates and not getattr(cell, "tzinfo", None):
                    sheet.write_datetime(number, at, cell, dates[type(cell)])
                elif (text := _flat(cell)).startswith("<r>") and text.endswith("</r>"):
                    # XlsxWriter would take this for its own markup and write it unescaped.
                    sheet.write_rich_string(number, at, text[0], text[1], text[2:])
                elif text:
                    sheet.write_string(number, at, text)


def _fits_xlsx_number(cell: Any) -> bool:
    if isinstance(cell, float):
        return math.isfinite(cell)
    return isinstance(cell, int | Decimal) and sum(map(str.isdigit, str(cell))) <= XLSX_DIGITS


def _flat(cell: Any) -> str:
    return _json(cell) if isinstance(cell, list | dict) else as_text(cell)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _distinct(names: list[str]) -> list[str]:
    taken: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in taken or (candidate != name and candidate in names):
            number += 1
            candidate = f"{name}_{number}"
        taken.append(candidate)
    return taken
