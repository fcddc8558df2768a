"""Text in capitals or Title Case as it is usually written, since a cased model misreads those."""

import re
from collections.abc import Container
from functools import lru_cache

from tokenizers import Tokenizer

MIN_SHOUTED_LETTERS = 7  # fewer capitals are likely an acronym
MIN_TITLE_WORDS = 4  # fewer are likely a name
_CLAUSE = re.compile(r"[^.!?;:\n\s][^.!?;:\n]*")
_WORD = re.compile(r"(?<!\w)[^\W\d_]{2,40}(?!\w)|(?<=\w['’])[A-Z]\b")
_MINOR = re.compile("an?|the|and|or|but|as|at|by|for|in|of|on|to|with")
_PROSE = re.compile(r"[.?!]$|\b(I|My|You|We|Is|Are|Was|Were|Do|Does|Can|Not|How|What|Why)\b")


class Casing:
    """A vocabulary is ordered by frequency, so it knows that "Paris" and "USB" keep capitals."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        def rarity(word: str) -> tuple[int, int]:
            ids = tokenizer.encode(f" {word}", add_special_tokens=False).ids
            return len(ids), sum(ids)

        self._usual = lru_cache(100_000)(
            lambda word: min(word, word.lower(), word.capitalize(), key=rarity)
        )

    def unshouted(self, text: str, kept: Container[str] = ()) -> str:
        whole = _shouted(text)
        return _CLAUSE.sub(
            lambda m: self._recased(m[0], kept) if whole or _shouted(m[0]) else m[0], text
        )

    def untitled(self, text: str) -> str:
        """For English sentences. A product's name is left alone, as its capitals set it apart."""
        return "\n".join(
            _CLAUSE.sub(lambda m: self._recased(m[0], _acronyms(m[0])), line)
            if _titled(line)
            else line
            for line in text.split("\n")
        )

    def of_pair(self, *pair: str) -> list[str]:
        """English texts in ordinary case. Where one writes "IT" by choice, the other keeps it."""
        texts = list(map(self.untitled, pair))
        plain = list(map(self.unshouted, texts))
        if plain == texts:
            return plain
        return [self.unshouted(text, _acronyms(" ".join(plain))) for text in texts]

    def _recased(self, clause: str, kept: Container[str]) -> str:
        def usual(word: re.Match[str]) -> str:
            if len(word[0]) == 1:  # as in DON'T
                return word[0].lower()
            return word[0] if word[0] in kept else self._usual(word[0])

        return clause[0] + _WORD.sub(usual, clause)[1:]


def _acronyms(text: str) -> set[str]:
    return {word for word in _WORD.findall(text) if not word[1:].islower()}


def _shouted(text: str) -> bool:
    return text.replace("ß", "").isupper() and sum(map(str.isalpha, text)) >= MIN_SHOUTED_LETTERS


def _titled(line: str) -> bool:
    starts = [word[0] for word in line.split() if word[0].isalpha() and not _MINOR.fullmatch(word)]
    titled = len(starts) >= MIN_TITLE_WORDS and "".join(starts).isupper()
    return titled and bool(_PROSE.search(line.rstrip()))
