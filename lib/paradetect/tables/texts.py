"""Which columns of a table hold the texts to search."""

from pathlib import Path

from paradetect.errors import ParadetectError
from paradetect.tables.pairs import textual_columns
from paradetect.tables.read import read_table
from paradetect.tables.table import Table, as_text


def read_texts(
    path: Path, columns: list[str], encoding: str, option: str = "--column"
) -> tuple[Table, list[list[str]]]:
    """The table, and each row's cells in these columns, or else in its one column of text."""
    table = read_table(path, encoding, columns)
    chosen = list(dict.fromkeys(map(table.require, columns))) or textual_columns(table, 1)
    if not columns and len(chosen) != 1:
        raise ParadetectError(
            f"Cannot tell which column of {table.name} holds the texts; it has "
            f"{table.listing()}. Name it with {option}."
        )
    return table, [[as_text(row[at]) for at in chosen] for row in table.rows]
