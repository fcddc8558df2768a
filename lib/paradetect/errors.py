"""The one error that users are meant to see."""

from pathlib import Path


class ParadetectError(ValueError):
    """Bad input or a missing resource. The message names the cause and what to do next."""


def missing_extra(what: str) -> ParadetectError:
    return ParadetectError(
        f'{what} needs the lab extra: run `pip install ".[lab]"` in the paradetect checkout.'
    )


def damaged(path: Path, cause: object) -> ParadetectError:
    return ParadetectError(f"{path} is damaged ({cause}). Restore or retrain it.")
