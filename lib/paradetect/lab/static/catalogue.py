"""Catalogues as tables of title, description, keywords and subjects, and their splits."""

import re
from pathlib import Path
from textwrap import shorten
from typing import Any

import pandas as pd

from paradetect.errors import ParadetectError
from paradetect.lab import corpora
from paradetect.lab.splits import Splits, hashed, text_keys
from paradetect.tables.read import read_table
from paradetect.tables.table import as_text

COLUMNS = ["title", "description", "keywords", "subject"]
WLO = f"{corpora.GITHUB}/openeduhub/oeh-metadata-vocabs/3485f20edb7b51bb01370614db80ee6a610f0668"
WLO_SHA256 = "84502a4ae849f94483414569fc58809a7491b7de8e07fd5cd58be3a8693a08e7"
HELD_OUT_SHARE, MOST_HELD_OUT = 0.2, 3000
MIN_RECORDS = 200


def load(name: str) -> pd.DataFrame:
    """`wlo_topics`, `tib_sid_de` or a file's records that have a title and a description."""
    if name == "wlo_topics":
        records = _wlo_topics()
    elif name == "tib_sid_de":
        records = from_file(corpora.mirrored_file("tib_sid_de", "tib_sid_de.parquet"))
    else:
        records = from_file(Path(name).expanduser())
    complete = records[(records.title != "") & (records.description != "")]
    complete = complete[~text_keys(complete.description).duplicated()]
    if len(complete) < MIN_RECORDS:
        raise ParadetectError(
            f"{name} has {len(complete)} records with a title and a description of their own; "
            f"the study needs {MIN_RECORDS}."
        )
    return complete.reset_index(drop=True)


def from_file(path: Path) -> pd.DataFrame:
    table = read_table(path, columns=COLUMNS)
    cells = {
        name: [row[at] for row in table.rows] for name in COLUMNS for at in [table.require(name)]
    }
    return pd.DataFrame(
        {
            "title": [as_text(cell).strip() for cell in cells["title"]],
            "description": [as_text(cell).strip() for cell in cells["description"]],
            "keywords": _lists(cells["keywords"]),
            "subject": _lists(cells["subject"]),
        }
    )


def split(records: pd.DataFrame) -> Splits:
    """By a hash of the title, so that records with equal titles stay on one side."""
    where = text_keys(records.title).map(hashed)
    share = min(HELD_OUT_SHARE, MOST_HELD_OUT / len(records))
    test, train = where < share, where >= 1.5 * share
    return Splits(records[train], records[~train & ~test], records[test])


def texts(records: pd.DataFrame) -> list[str]:
    """A record as it is searched: without its keywords, which are the queries."""
    return (records.title + ". " + records.description).tolist()


def passages(records: pd.DataFrame, most: int, seed: int) -> list[str]:
    """Titles and the openings of descriptions: domain text that a teacher can read on a CPU."""
    chosen = records.sample(min(most, len(records)), random_state=seed)
    return [*chosen.title, *(shorten(text, 200, placeholder="") for text in chosen.description)]


def _lists(cells: list[Any]) -> list[list[str]]:
    """Commas separate the entries only in a column that uses no surer separator."""
    typed = [as_text(cell) for cell in cells if not isinstance(cell, list)]
    separator = r"[;|\n]" if any(re.search(r"[;|\n]", text) for text in typed) else ","
    entries = (c if isinstance(c, list) else re.split(separator, as_text(c)) for c in cells)
    return [[text for text in (as_text(e).strip() for e in cell) if text] for cell in entries]


def _wlo_topics() -> pd.DataFrame:
    from rdflib import SKOS, Graph

    path = corpora.pinned_file("wlo_topics", "oehTopics.ttl", f"{WLO}/oehTopics.ttl", WLO_SHA256)
    graph = Graph().parse(path, format="turtle")
    [keywords] = {p for p in graph.predicates(unique=True) if str(p).endswith("/keywords")}

    def values(topic: Any, predicate: Any) -> list[str]:
        return sorted({str(value).strip() for value in graph.objects(topic, predicate)} - {""})

    rows = [
        (
            " ".join(values(topic, SKOS.prefLabel)[:1]),
            " ".join(values(topic, SKOS.definition)[:1]),
            values(topic, keywords),
            values(topic, SKOS.relatedMatch),
        )
        for topic in sorted(graph.subjects(SKOS.prefLabel, unique=True), key=str)
    ]
    return pd.DataFrame(rows, columns=COLUMNS)
