"""Public corpora as tables, from their pinned sources or from a mirror."""

import os
from pathlib import Path

import pandas as pd

from paradetect.errors import ParadetectError
from paradetect.lab.paths import DATA

GITHUB = "https://raw.githubusercontent.com"
GLUE = "nyu-mll/glue"
PAWS = "google-research-datasets/paws"
SNLI = "stanfordnlp/snli"
STSB = "PhilipMay/stsb_multi_mt"
TATOEBA = "mteb/tatoeba-bitext-mining"
REVISIONS = {
    STSB: "3acaa3dd8c91649e0b8e627ffad891f059e47c8c",
    TATOEBA: "69e8f12da6e31d59addadda9a9c8a2e601a0e282",
    GLUE: "bcdcba79d07bc864c1c254ccfcedcce55bcc9a8c",
    PAWS: "161ece9501cf0a11f3e48bd356eaa82de46d6a09",
    SNLI: "cdb5c3d5eed6ead6e5a341c8e56e669bb666725b",
}


def qqp(split: str) -> pd.DataFrame:
    """Quora Question Pairs. GLUE hides its test labels, so `split` is train or validation."""
    return as_pairs(hub_table(GLUE, "qqp", split), "question1", "question2")


def msrp_test() -> pd.DataFrame:
    """The only split of MSRP that the project reads: it is never trained or tuned on."""
    return as_pairs(hub_table(GLUE, "mrpc", "test"), "sentence1", "sentence2")


def paws(split: str) -> pd.DataFrame:
    return as_pairs(hub_table(PAWS, "labeled_final", split), "sentence1", "sentence2")


def as_pairs(table: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    renamed = table.rename(columns={first: "text_a", second: "text_b"})
    return renamed[["text_a", "text_b", "label"]].fillna({"text_a": "", "text_b": ""})


def hub_table(name: str, config: str, split: str) -> pd.DataFrame:
    import datasets

    datasets.disable_progress_bars()
    mirror = _mirror(name)
    source, revision = (str(mirror), None) if mirror else (name, REVISIONS[name])
    try:
        return datasets.load_dataset(source, config, split=split, revision=revision).to_pandas()
    except Exception as error:  # the Hub client's network errors share no base class
        raise _unreachable(name, error) from error


def pinned_file(corpus: str, name: str, url: str, sha256: str, mirrored: bool = True) -> Path:
    """One file of a corpus that is not on the Hub. Unless `mirrored`, a mirror may lack it."""
    import pooch

    if mirror := _mirror(f"files/{corpus}/{name}", mirrored):
        return mirror
    cache = DATA / "downloads" / corpus
    try:
        return Path(pooch.retrieve(url, f"sha256:{sha256}", fname=name, path=cache))
    except OSError as error:
        if mirrored:
            raise _unreachable(corpus, error) from error
        raise ParadetectError(
            f"Could not download {url}. Save it as data/downloads/{corpus}/{name}."
        ) from error


def mirrored_file(corpus: str, name: str) -> Path:
    """One file of a corpus whose publisher offers no single file to download."""
    if mirror := _mirror(f"files/{corpus}/{name}"):
        return mirror
    raise ParadetectError(
        f"{corpus} cannot be downloaded as one file. Set PARADETECT_DATA to a folder that holds "
        f"files/{corpus}/{name}; data/README.md describes it."
    )


def _mirror(name: str, required: bool = True) -> Path | None:
    folder = os.environ.get("PARADETECT_DATA")
    if not folder:
        return None
    path = Path(folder, name).resolve()
    if required and not path.exists():
        raise ParadetectError(
            f"PARADETECT_DATA is {folder}, which holds no {name}. Correct it, unset it to "
            "download the corpus, or run `make demo`, which needs none."
        )
    return path if path.exists() else None


def _unreachable(name: str, error: Exception) -> ParadetectError:
    return ParadetectError(
        f"Could not get the corpus {name} ({type(error).__name__}). Check the connection, set "
        "PARADETECT_DATA to a folder that holds a copy, or run `make demo`, which needs none."
    )
