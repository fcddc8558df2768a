"""English sentences (`text_a`) beside their translations (`text_b`), to train on and to match."""

import csv
import gzip
import zipfile
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from paradetect import similarity
from paradetect.errors import ParadetectError
from paradetect.lab import corpora, splits
from paradetect.lab.corpora import GITHUB
from paradetect.lab.languages import graded
from paradetect.tables.pairs import Layout, read_pairs

NAMES = {"el": "Greek", "de": "German"}
TATOEBA = {
    "el": (
        f"{GITHUB}/fl0wxr/machine_translator/6ae87173fe4aaed1e70c2a3b87bb3482891b6ba2/datasets/ell.txt",
        "1496da4850b91afbebd7d32bd82ef4ba60db8001d4e1c709c876410d4f1e0849",
    ),
    "de": (
        f"{GITHUB}/jhamburg/dats6450_nlp/fc38d83c4353d753fb9b34d98e945cbc5fab2811/deu-eng.zip",
        "71750f704aeb6b0a01fe57341c3051b9efd98f63b61ee266b2c2283d1b80cb71",
    ),
}
XNLI = f"{GITHUB}/GautamGupta17/MESH/68f82e29e71a4e425069ff398a61387c24c0f30d/data/xnli"
XNLI_SHA256 = {
    "dev-en": "d3899b7562dbba9418124a9a5fcd01bb78816bf724e8f301af15c6845a338c88",
    "dev-el": "c1892ec69752a9b335bd2b4287708ee7745521f7c8e88672e458ee30f3b4b57e",
    "dev-de": "5a5ad525225418a96a82c595a83a93e2e3a852af01e92de92f925a61f82d8cbd",
    "test-en": "6a208763f76af892ae0ed138ee117506dfe4847829a07d9464ac519c4a05a809",
    "test-el": "c059c1237114d64f12b63001d00ae1b4ce3590d6537f78c1c40d2db8a6dc40c5",
    "test-de": "8169a0ef73b0c7d3a44a8b24114d16611a21af834c9296d93ed70ec6ce640b07",
}
FLORES = (
    f"{GITHUB}/Helsinki-NLP/OPUS-MT-testsets/ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180"
    "/datasets/facebook/flores/flores200_dataset/devtest"
)
FLORES_FILES = {
    "en": ("eng_Latn", "612e9fbe87997617c0fa8fa8929654a4f49b728d96738112c2b86ef6a1d78d88"),
    "el": ("ell_Grek", "6c36930cb4c2dff02ab1853852cd71e33e43beed8058e6f0c3395069b816be00"),
    "de": ("deu_Latn", "9a1bfa90d153fedb7ff80047f4a63d493998888eddb056e8a28e24592f26e5f2"),
}
MULTI30K = f"{GITHUB}/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw"
MULTI30K_SHA256 = {
    "train.en.gz": "d79cfa999dd4c51d2cb42499b6796d5a882c3a8a961923c25a898c90f8bbd56f",
    "train.de.gz": "726e39b2fa9eb9ffb6dc763fb35a179f80fae06ffc5d28b6ace5faa883de28a6",
}
MIN_OWN_PAIRS, OWN_TEST_PAIRS, VALIDATION_PAIRS = 100, 1000, 500


def load(
    language: str, file: str | None
) -> tuple[pd.DataFrame, dict[str, pd.DataFrame], dict[str, pd.DataFrame]]:
    """The pairs to train on, the sets to match, and the graded sets; no sentence is shared."""
    if file is None and language not in NAMES:
        raise ParadetectError(
            f"There is no parallel text for {language!r}, only for el and de. "
            "Bring a two-column file of English sentences and translations: PARALLEL=file."
        )
    matching, scored = {}, {"stsb_en": graded.stsb("test")}
    if language in NAMES:
        matching = {"tatoeba": _tatoeba_test(language), "flores": _flores(language)}
        across = graded.english_greek() if language == "el" else graded.stsb("test", "en", "de")
        scored[f"sts_en_{language}"] = across
    pairs = _own(file) if file else pd.concat([_tatoeba(language), xnli(language)])
    pairs = pairs[~splits.has_empty_side(pairs)].drop_duplicates().reset_index(drop=True)
    if file:
        single = pairs.drop_duplicates("text_a").drop_duplicates("text_b")
        matching["own"] = splits.at_most(single, min(OWN_TEST_PAIRS, len(single) // 10))
    else:  # settings are chosen on these, since STSb's dev split holds half of the en-el test
        matching["validation"] = splits.at_most(pairs, min(VALIDATION_PAIRS, len(pairs) // 20))
    held_out = pd.concat([*matching.values(), *scored.values(), graded.stsb("dev")])
    reserved = set(map(graded.bare, [*held_out.text_a, *held_out.text_b]))
    return pairs[~pairs.map(graded.bare).isin(reserved).any(axis=1)], matching, scored


def matching_accuracy(encoder: similarity.Encoder, pairs: pd.DataFrame) -> dict[str, float]:
    """How often a sentence's nearest neighbour in the other language is its translation."""
    english, other = (similarity.encode(encoder, list(pairs[side]))[0] for side in pairs)
    products, wanted = english @ other.T, np.arange(len(pairs))
    there, back = (float((products.argmax(axis) == wanted).mean()) for axis in (1, 0))
    return {"from_english": there, "to_english": back, "accuracy": (there + back) / 2}


def _own(file: str) -> pd.DataFrame:
    pairs = read_pairs(Path(file).expanduser(), Layout())[1]
    if len(set(pairs)) < MIN_OWN_PAIRS:
        raise ParadetectError(f"{file} has too few rows: distillation needs {MIN_OWN_PAIRS}.")
    return pd.DataFrame(pairs, columns=["text_a", "text_b"])


def _tatoeba(language: str) -> pd.DataFrame:
    url, sha256 = TATOEBA[language]
    path = corpora.pinned_file(f"tatoeba_en_{language}", url.rpartition("/")[2], url, sha256)
    if path.suffix != ".zip":
        return _two_columns(path)
    with zipfile.ZipFile(path) as archive, archive.open("deu.txt") as text:
        return _two_columns(text)


def xnli(language: str) -> pd.DataFrame:
    def sentences(code: str) -> list[str]:
        names = [f"{split}-{code}" for split in ("dev", "test")]
        paths = [
            corpora.pinned_file("xnli_parallel", f"{n}.tsv", f"{XNLI}/{n}.tsv", XNLI_SHA256[n])
            for n in names
        ]
        return pd.concat(map(_two_columns, paths)).to_numpy().ravel().tolist()

    return pd.DataFrame({"text_a": sentences("en"), "text_b": sentences(language)})


def multi30k() -> pd.DataFrame:
    """Image captions and their German translations."""

    def lines(name: str) -> list[str]:
        path = corpora.pinned_file(
            "multi30k_en_de", name, f"{MULTI30K}/{name}", MULTI30K_SHA256[name]
        )
        return gzip.decompress(path.read_bytes()).decode().rstrip("\n").split("\n")

    pairs = pd.DataFrame({"text_a": lines("train.en.gz"), "text_b": lines("train.de.gz")})
    return pairs[pairs.text_b != "@@"]  # the mark of a missing translation


def _tatoeba_test(language: str) -> pd.DataFrame:
    table = corpora.hub_table(corpora.TATOEBA, {"el": "ell-eng", "de": "deu-eng"}[language], "test")
    return pd.DataFrame(
        {"text_a": table.sentence2.str.strip(), "text_b": table.sentence1.str.strip()}
    )


def _flores(language: str) -> pd.DataFrame:
    def lines(code: str) -> list[str]:
        stem, sha256 = FLORES_FILES[code]
        path = corpora.pinned_file(
            "flores200", f"{stem}.devtest", f"{FLORES}/{stem}.devtest", sha256
        )
        return path.read_text(encoding="utf-8").rstrip("\n").split("\n")

    return pd.DataFrame({"text_a": lines("en"), "text_b": lines(language)})


def _two_columns(source: Path | IO[bytes]) -> pd.DataFrame:
    plain = {"header": None, "quoting": csv.QUOTE_NONE, "keep_default_na": False, "dtype": str}
    table = pd.read_csv(source, sep="\t", usecols=[0, 1], **plain)
    return table.set_axis(["text_a", "text_b"], axis=1)
