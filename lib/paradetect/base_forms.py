"""Words reduced to their base forms, so that "brüchen" finds "Bruch"."""

import re
from functools import lru_cache

import simplemma

from paradetect.errors import ParadetectError

_WORD = re.compile(r"[^\W\d_]+")


@lru_cache(maxsize=500_000)
def base_form(word: str, language: str) -> str:
    try:
        return simplemma.lemmatize(word, language)
    except ValueError:
        raise ParadetectError(
            f"There are no base forms for the language {language!r}. Give a code such as de or en."
        ) from None


def with_base_forms(text: str, language: str) -> str:
    return _WORD.sub(lambda word: base_form(word[0], language), text)
