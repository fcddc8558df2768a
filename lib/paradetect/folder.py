"""A model folder and its one JSON file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from paradetect.errors import ParadetectError, damaged
from paradetect.files import atomic, read_json, write_json
from paradetect.rule import DEFAULT_THRESHOLD, Band, Calibration, DuplicateRule, VerifierRule

FORMAT = 1
SETTINGS = "paradetect.json"
INT8 = "int8"
VERIFIER = "verifier"
BUNDLED = Path(__file__).with_name("weights")


@dataclass(frozen=True)
class Settings:
    """A model's name, how its scores become verdicts, and how it was trained."""

    name: str
    band: Band = Band.around(DEFAULT_THRESHOLD)
    calibration: Calibration | None = None
    verifier: VerifierRule | None = None
    training: dict[str, Any] = field(default_factory=dict)
    duplicates: DuplicateRule | None = None
    english_only: bool = False  # then text in another language counts as unread

    def duplicate_rule(self) -> DuplicateRule:
        return self.duplicates or DuplicateRule.around(self.band, self.verifier)

    def write(self, folder: Path) -> None:
        write_json(folder / SETTINGS, {"format": FORMAT, **asdict(self)})

    @classmethod
    def read(cls, folder: Path) -> "Settings":
        path = folder / SETTINGS
        try:
            stored = read_json(path)
            if stored["format"] == FORMAT:
                return cls._parse(stored)
        except (ValueError, KeyError, TypeError) as error:
            raise damaged(path, repr(error)) from None
        raise ParadetectError(
            f"{path} has format {stored['format']}, but this paradetect reads format {FORMAT}. "
            "Upgrade paradetect."
        )

    @classmethod
    def _parse(cls, stored: dict[str, Any]) -> "Settings":
        calibration, verifier = stored["calibration"], stored["verifier"]
        if verifier:
            band, weights = Band(**verifier["band"]), Calibration(**verifier["calibration"])
            verifier = VerifierRule(verifier["gate"], band, weights)
        calibration = calibration and Calibration(**calibration)
        duplicates = stored.get("duplicates") and DuplicateRule(**stored["duplicates"])
        parsed = {"band": Band(**stored["band"]), "calibration": calibration, "verifier": verifier}
        optional = {"duplicates": duplicates, "english_only": stored.get("english_only", False)}
        return cls(stored["name"], training=stored["training"], **parsed, **optional)


def refuse_occupied(folder: Path) -> None:
    """Saving a model replaces the whole folder, so it must hold nothing of the user's."""
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise ParadetectError(f"{folder} already exists. Name a new folder, or delete this one.")


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty draft that becomes `folder` once it is complete."""
    with atomic(folder) as draft:
        draft.mkdir()
        yield draft
