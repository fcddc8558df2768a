"""Tokenising, and telling which parts of a text a vocabulary cannot read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from tokenizers import Tokenizer

from paradetect.casing import Casing
from paradetect.foreign import is_foreign

MAX_TOKENS = 256
# No text of MAX_TOKENS words is this long, so the rest need not even be tokenised.
MAX_CHARACTERS = 20_000
# English vocabularies hold the bare letters of many scripts; knowing one takes more entries.
MIN_SCRIPT_TOKENS = 600
GET_MULTILINGUAL = (
    "For other languages, load a multilingual model, such as --model "
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 or one from `make studies`."
)
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Reading:
    ids: list[int]  # with the model's special tokens, cut to the window
    overlong: bool
    unread: tuple[str, ...]  # the stretches that the vocabulary cannot read, in order
    mostly_unread: bool


class Reader:
    def __init__(self, tokenizer: Tokenizer, positions: int) -> None:
        """`positions` is the longest sequence that the model can take."""
        self._tokenizer = tokenizer
        self.unshouted = Casing(tokenizer).unshouted
        self.english_only = False
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._special = tokenizer.num_special_tokens_to_add(False)
        self.window = min(MAX_TOKENS, positions - self._special)
        self._unknown = {tokenizer.token_to_id(token) for token in ("[UNK]", "<unk>")} - {None}
        tokenizer.encode_special_tokens = True  # a typed "[SEP]" is text

    def read(self, texts: list[str]) -> list[Reading]:
        readings = []
        for text, ids, overlong in self._tokenised(texts):
            known = self._unknown.isdisjoint(ids)
            plain = known and text.isascii()
            unread = () if plain else self._unread(text, known)
            mostly = len(ids) == self._special or (not plain and self._mostly(text, unread))
            mostly = mostly or (self.english_only and is_foreign(text))
            if len(ids) > self.window + self._special:
                ids = ids[: self.window + self._special - 1] + ids[-1:]
            readings.append(Reading(ids, overlong, unread, mostly))
        return readings

    def advised(self, note: str) -> str:
        """A note on unread text, and the remedy, unless this model is multilingual already."""
        return note if len(self._vocabulary[1]) > 1 else f"{note} {GET_MULTILINGUAL}"

    def overlong(self, texts: list[str]) -> set[str]:
        """Those of the texts that outrun the window."""
        # No text has more tokens than bytes, so most need not be tokenised to tell.
        window = min(self.window, MAX_CHARACTERS - 1)
        doubtful = [text for text in texts if len(text) * (1 if text.isascii() else 4) > window]
        found = zip(doubtful, self._tokenised(list(map(self.unshouted, doubtful))), strict=True)
        return {text for text, (_, _, overlong) in found if overlong}

    def _tokenised(self, texts: list[str]) -> Iterator[tuple[str, list[int], bool]]:
        cut = [valid_unicode(text[:MAX_CHARACTERS]) for text in texts]
        for text, ids in zip(cut, tokenise(self._tokenizer, cut), strict=True):
            yield text, ids, len(ids) - self._special > self.window or len(text) == MAX_CHARACTERS

    def _unread(self, text: str, known: bool) -> tuple[str, ...]:
        """`known` says that the text has no unknown token, which spares tokenising it again."""
        foreign = set(filter(self._foreign, set(text)))
        if known and not foreign:
            return ()
        encoding = self._tokenizer.encode(text)
        lost = {
            at
            for token, (start, end) in zip(encoding.ids, encoding.offsets, strict=True)
            if token in self._unknown
            for at in range(start, end)
        }
        runs = groupby(enumerate(text), lambda item: item[0] in lost or item[1] in foreign)
        stretches = [list(run) for unread, run in runs if unread]
        # A lone known letter, as in "π" or "5 μm", is a symbol that English text uses too.
        return tuple(
            "".join(character for _, character in stretch)
            for stretch in stretches
            if len(stretch) > 1 or stretch[0][0] in lost or not stretch[0][1].isalpha()
        )

    def _mostly(self, text: str, unread: tuple[str, ...]) -> bool:
        foreign = sum(map(text.count, filter(self._foreign, set(text))))
        lost = max(sum(map(len, unread)), foreign)
        return lost > 0 and 2 * lost >= sum(map(str.isalnum, text))

    def _foreign(self, character: str) -> bool:
        if character.isascii():
            return False
        if unicodedata.category(character) == "So":
            return character not in self._vocabulary[0]
        return character.isalpha() and _script(character) not in self._vocabulary[1]

    @cached_property
    def _vocabulary(self) -> tuple[set[str], set[str]]:
        """The characters that the vocabulary holds, and the scripts that it has words in."""
        ids = [[number] for number in range(self._tokenizer.get_vocab_size())]
        tokens = [token for token in self._tokenizer.decode_batch(ids) if not token.isascii()]
        counts = Counter(_script(token[-1]) for token in tokens)
        scripts = {script for script, count in counts.items() if count >= MIN_SCRIPT_TOKENS}
        return set("".join(tokens)) - {"\ufffd"}, scripts | {"LATIN"}


def tokenise(tokenizer: Tokenizer, inputs: list[str] | list[tuple[str, str]]) -> list[list[int]]:
    if len(inputs) <= 2:  # waking the tokeniser's threads takes longer than the work
        single = (item if isinstance(item, tuple) else (item,) for item in inputs)
        return [tokenizer.encode(*item).ids for item in single]
    return [encoding.ids for encoding in tokenizer.encode_batch_fast(inputs)]


def valid_unicode(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _script(character: str) -> str:
    return unicodedata.name(unicodedata.normalize("NFKD", character)[0], "?").split()[0]
