"""Which columns of a table hold the texts to search."""

from pathlib import Path

from paradetect.errors import ParadetectError
from paradetect.tables.pairs import textual_columns
from paradetect.tables.read import read_table
from paradetect.tables.table import Table, as_text, is_sentence, loosely

TITLE_ROWS = 5


def read_texts(
    path: Path, columns: list[str], encoding: str, option: str = "--column"
) -> tuple[Table, list[list[str]]]:
    """The table, and each row's cells in these columns, or else in its one column of text."""
    table = read_table(path, encoding, columns)
    names = [name for name in (as_text(row[0]) for row in table.rows[:TITLE_ROWS]) if _usual(name)]
    # In a single column, only its name tells the header from a title above it.
    if names and not columns and len(table.header) == 1 and not _usual(table.header[0]):
        table = read_table(path, encoding, names[:1])
    chosen = list(dict.fromkeys(map(table.require, columns))) or textual_columns(table, 1)
    if not columns and len(chosen) != 1:
        raise ParadetectError(
            f"Cannot tell which column of {table.name} holds the texts; it has "
            f"{table.listing()}. Name it with {option}."
        )
    if not columns and is_sentence(table.header[chosen[0]]):
        raise ParadetectError(
            f"{table.name} seems to start with a text, not a header. Add a first row such as "
            f"text, or name the column with {option}."
        )
    return table, [[as_text(row[at]) for at in chosen] for row in table.rows]


def _usual(name: str) -> bool:
    return loosely(name).removesuffix("s") in ("text", "question", "message", "ticket", "sentence")
