"""A table as the user's file holds it."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paradetect.errors import ParadetectError

FORMATS = {
    ".csv": "csv",
    ".txt": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".xlsx": "xlsx",
}
PAIR_COLUMNS = [
    ("text_a", "text_b"),
    ("question1", "question2"),
    ("sentence1", "sentence2"),
    ("text1", "text2"),
    ("sentence_a", "sentence_b"),
]
NUMBER = re.compile(r"[-+]?[$€£]?(\d[\d.,' ]*|[.,]\d+)([eE][-+]?\d+)? ?[%$€£]?")


@dataclass(frozen=True)
class Table:
    """Cells keep the value and type that the file gave them, so `007` stays `007`."""

    name: str
    header: list[str]
    rows: list[list[Any]]
    row_numbers: list[int]  # where the user finds each row in the file
    separator: str = ","
    bom: bool = False
    types: dict[str, Any] = field(default_factory=dict)  # Arrow's, of the columns that have one

    def find(self, column: str) -> int | None:
        """The column of this name, whatever its letter case, spaces and underscores."""
        exact = [at for at, name in enumerate(self.header) if name == column]
        loose = [at for at, name in enumerate(self.header) if loosely(name) == loosely(column)]
        if len(exact or loose) > 1:
            raise ParadetectError(f"{self.name} has several columns called {column}. Rename one.")
        return next(iter(exact or loose), None)

    def require(self, column: str) -> int:
        if (at := self.find(column)) is None:
            raise ParadetectError(f"{self.name} has no column {column}; it has {self.listing()}.")
        return at

    def texts(self, at: int) -> list[str]:
        return [as_text(row[at]) for row in self.rows]

    def listing(self) -> str:
        return ", ".join(repr(name[:40]) for name in self.header[:20])


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise ParadetectError(
            f"Cannot tell the format of {path}. Use .csv, .tsv, .jsonl, .parquet or .xlsx."
        )
    return FORMATS[path.suffix.lower()]


def loosely(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def is_sentence(name: str) -> bool:
    count = len(name.split())
    return count >= 5 or (count >= 2 and name.rstrip().endswith((".", "?", "!")))


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):  # older Parquet writers store text this way
        return cell.decode(errors="backslashreplace")
    return "" if cell is None or cell != cell else str(cell)
