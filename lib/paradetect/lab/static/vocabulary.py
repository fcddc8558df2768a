"""A static model's vocabulary: the teacher's word pieces, and the catalogue's own terms."""

import json
import re
from collections import Counter
from dataclasses import dataclass

import pandas as pd
from tokenizers import Tokenizer
from tokenizers.models import Unigram
from tokenizers.normalizers import NFKC
from tokenizers.pre_tokenizers import BertPreTokenizer
from transformers import AutoTokenizer

from paradetect.base_forms import base_form
from paradetect.errors import ParadetectError
from paradetect.lab.static import catalogue

WORD_START = "▁"
UNKNOWN = "<unk>"
LATIN_END = "\u0250"
MIN_RECORDS = 3
MOST_TERMS = 60_000
_TERM = re.compile(r"[^\W\d_]{3,40}")


@dataclass(frozen=True)
class Vocabulary:
    tokenizer: Tokenizer
    forms: list[str]  # for each token, the text that the teacher reads in its place
    terms: int  # how many tokens are not the teacher's


def build(teacher: str, records: pd.DataFrame, language: str) -> Vocabulary:
    """Keep the pieces that the records use and all Latin letters, and add whole words."""
    source = Tokenizer.from_str(AutoTokenizer.from_pretrained(teacher).backend_tokenizer.to_str())
    source.no_padding()
    source.no_truncation()
    definition = json.loads(source.to_str())
    if definition["model"]["type"] != "Unigram":
        raise ParadetectError(f"The teacher {teacher} needs a Unigram tokeniser, as XLM-R's is.")
    keywords = records.keywords.map(" ".join).tolist()
    texts = [" ".join(parts) for parts in zip(catalogue.texts(records), keywords, strict=True)]
    encoded = source.encode_batch_fast(texts + [text.lower() for text in texts], False)
    used = {number for encoding in encoded for number in encoding.ids}
    pieces: dict[str, float] = {}
    for number, (marked, score) in enumerate(definition["model"]["vocab"]):
        piece = marked.lstrip(WORD_START)
        if piece and (number in used or (len(piece) == 1 and piece < LATIN_END)):
            pieces.setdefault(piece, score)
    # With a middling score, a term beats the ways to cut it up and seldom cuts into other words.
    middling = sorted(pieces.values())[len(pieces) // 2]
    added = {term: middling for term in _terms(texts, keywords, language) if term not in pieces}
    scores = {UNKNOWN: 0.0} | pieces | added
    # No mark for the start of a word: the parts of a compound are then the words themselves.
    tokenizer = Tokenizer(Unigram(list(scores.items()), unk_id=0))
    tokenizer.normalizer, tokenizer.pre_tokenizer = NFKC(), BertPreTokenizer()
    return Vocabulary(tokenizer, _forms(list(scores), language), len(added))


def _terms(texts: list[str], keywords: list[str], language: str) -> list[str]:
    """Words of several records or of any keyword, with their base forms, in both cases."""
    counts = Counter(word for text in texts for word in sorted(set(_TERM.findall(text))))
    named = set(_TERM.findall(" ".join(keywords)))
    words = [w for w, count in counts.most_common() if count >= MIN_RECORDS or w in named]
    variants = ((word, base_form(word, language)) for word in words[:MOST_TERMS])
    return sorted({cased for pair in variants for word in pair for cased in (word, word.lower())})


def _forms(tokens: list[str], language: str) -> list[str]:
    """A word's inflections and spellings share one form, and so start from one vector."""
    forms = [base_form(token, language) if len(token) > 3 else token.lower() for token in tokens]
    nouns = {form.lower(): form for form in sorted(forms, reverse=True)}  # capitals sort first
    return [nouns[form.lower()] for form in forms]
