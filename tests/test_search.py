import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import ndcg_score

from paradetect import Detector, ParadetectError, metrics

TEXTS = [
    "How do I get my money back?",
    "",
    "Printer shows error XK-4471 after the update",
    "Printer shows an error after the update",
    "Opening hours of the library",
    "Το κινητό έσπασε",
    "我的密码忘记了怎么办",
]


@pytest.mark.parametrize(
    ("query", "best"),
    [("refund", 0), ("xk-4471", 2), ("when are you open", 4), ("ΚΙΝΗΤΟ", 5), ("密码", 6)],
)
def test_finds_by_meaning_and_by_rare_words(plain, query, best):
    hits = plain.index(TEXTS).search(query)
    assert hits[0].index == best and 1 not in [hit.index for hit in hits]
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_the_end_of_a_long_text_is_searched(plain):
    long = "The committee met again to review the budget. " * 60 + "\nMy puppy keeps barking."
    assert plain.index([*TEXTS, long]).search("noisy dog")[0].index == len(TEXTS)


def test_base_forms_match_inflected_words(plain):
    texts = ["Rechnen mit Brüchen", "Bäume im Herbst"]
    assert plain.index(texts, "de").search("bruch")[0].bm25 > 0
    assert plain.index(texts).search("bruch")[0].bm25 == 0
    with pytest.raises(ParadetectError, match="no base forms"):
        plain.index(texts, "german")


def test_a_second_query_encodes_only_what_changed(cli, tmp_path, monkeypatch):
    encoded, encode = [], Detector.encode
    monkeypatch.setattr(
        Detector, "encode", lambda d, texts: encoded.extend(texts) or encode(d, texts)
    )
    file = tmp_path / "faq.csv"

    def search(texts, query):
        encoded.clear()
        pd.DataFrame({"id": range(len(texts)), "text": texts}).to_csv(file, index=False)
        return json.loads(cli("search", query, "--file", file, "--column", "text", "--json")[1])

    first = search(TEXTS, "refund")
    assert first[0]["row"] == 2 and len(encoded) == 6
    assert search(TEXTS, "refund") == first and not encoded
    for stored in (tmp_path / "cache").rglob("*.np?"):
        stored.write_bytes(stored.read_bytes()[:50])
    assert search(TEXTS, "refund") == first
    assert search(["A broken zip", *TEXTS], "zip")[0]["row"] == 2 and encoded == ["A broken zip"]
    assert (tmp_path / "cache/paradetect").stat().st_mode & 0o077 == 0


def test_a_terminal_gets_no_control_characters(cli, tmp_path):
    (tmp_path / "a.csv").write_text("text\nRefund \x1b[2J please\n")
    status, printed, _ = cli("search", "refund", "--file", tmp_path / "a.csv", "--no-cache")
    assert status == 0 and "Refund [2J please" in printed and not (tmp_path / "cache").exists()
    assert "query is empty" in cli("search", " ", "--file", tmp_path / "a.csv")[2]


def test_ranking_metrics():
    random = np.random.default_rng(0)
    relevant, scores = random.random((20, 50)) < 0.3, random.random((20, 50))
    assert metrics.ranking(relevant, scores)["ndcg"] == pytest.approx(
        ndcg_score(relevant, scores, k=10)
    )
    third = metrics.ranking(np.array([[0, 0, 1, 1]], bool), np.array([[4, 3, 2, 1]]), top=3)
    assert (third["mrr"], third["recall"]) == (1 / 3, 0.5)


def test_a_cache_that_cannot_be_written_does_not_stop_a_search(cli, tmp_path):
    pd.DataFrame({"text": TEXTS}).to_csv(tmp_path / "faq.csv", index=False)
    (tmp_path / "cache").write_text("a file, where the folder should be")
    status, printed, warned = cli("search", "refund", "--file", tmp_path / "faq.csv", "--top", "1")
    assert status == 0 and "money back" in printed and "not kept" in warned
