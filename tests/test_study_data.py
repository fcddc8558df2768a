import os
from random import Random

import pandas as pd
import pytest
from conftest import ROOT, SAMPLE

from paradetect import ParadetectError
from paradetect.lab import (
    broadening,
    corpora,
    exploration,
    failures,
    findings,
    plan,
    splits,
    written,
)
from paradetect.lab.verifier import generators, mix
from paradetect.presets import TRICKY_PAIRS

PAIRS = pd.read_csv(SAMPLE)


def test_cleaning_counts_what_it_drops():
    pairs = [("a", "b"), ("B", "a "), (" ", "x"), ("c", "d"), ("d", "c"), ("n/a", "null")]
    kept, counts = splits.clean(splits.as_table(pairs, [1, 1, 0, 0, 1, 0]))
    assert kept.text_a.tolist() == ["a", "n/a"]
    assert counts == {"rows": 6, "empty": 1, "conflicting": 2, "repeated": 1}


def test_a_pair_keeps_its_split_when_the_file_is_shuffled_or_cut():
    whole, part = splits.split_own(PAIRS, "f"), splits.split_own(PAIRS[::-2], "f")
    assert set(part.test.index) == set(whole.test.index) & set(PAIRS[::-2].index)
    assert len(whole.train) + len(whole.validation) + len(whole.test) == len(PAIRS)


def test_test_pairs_and_tricky_pairs_are_not_trained_on():
    data = splits.split_with_test(PAIRS, PAIRS[:100].assign(text_a=PAIRS.text_a.str.upper()))
    assert min(data.train.index) >= 100 and min(data.validation.index) >= 100
    train = splits.split_own(PAIRS, "f").train
    assert not splits.sides_seen(pd.read_csv(TRICKY_PAIRS), train).any()


def test_too_few_rows_are_refused():
    with pytest.raises(ParadetectError, match="mine.csv has too few rows"):
        splits.split_own(PAIRS[:12], "mine.csv")


def test_a_missing_corpus_names_the_ways_out(monkeypatch, tmp_path):
    monkeypatch.setenv("PARADETECT_DATA", str(tmp_path))
    with pytest.raises(ParadetectError, match="PARADETECT_DATA.*make demo"):
        corpora.qqp("train")


@pytest.mark.skipif("PARADETECT_DATA" not in os.environ, reason="needs the corpus mirror")
def test_the_real_training_mix_holds_no_evaluation_pair():
    qqp = exploration.qqp_splits()
    assert (len(qqp.test), len(corpora.msrp_test())) == (40_430, 1_725)
    held_out = [qqp.test, qqp.validation, corpora.paws("test"), corpora.msrp_test()]
    held_out += [written.table("verifier/[dh]*"), written.triple_pairs(validation=True)]
    held_out += [pd.read_csv(TRICKY_PAIRS)]
    mixes = [mix.training_pairs(qqp, 1, 13), broadening.pairs(qqp, 13)]
    trained = splits.pair_keys(pd.concat(mixes))
    assert not trained.isin(splits.pair_keys(pd.concat(held_out))).any()


def test_generated_sets_give_every_kind_both_labels():
    sets = generators.contrasts(pd.Series(["I have 12 cats at home."]), Random(0))
    assert "I have twelve cats at home." in set(sets.a2)
    for _, rows in sets.groupby("kind"):
        assert 0.4 < written.contrast_pairs(rows).label.mean() < 0.6


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("margin: 0.5", "margin: wide", "'wide' is no value for margin"),
        ("margin: 0.5", "margn: 0.5", "`margn` is not one of"),
        ("epochs: auto", "epochs: 0", "epochs is 0"),
        ("author:", "author: a: b", "not valid YAML"),
        ("author:", "writer:", "needs `author:`"),
    ],
)
def test_bad_settings_are_named(monkeypatch, tmp_path, old, new, message):
    monkeypatch.setattr(plan, "PROJECT", tmp_path / "project.yml")
    plan.PROJECT.write_text((ROOT / "project.yml").read_text().replace(old, new))
    with pytest.raises(ParadetectError, match=message):
        plan.make_plan("quick")


@pytest.mark.parametrize("name", ["reference", "../up", "two words"])
def test_unsafe_run_names_are_refused(name):
    with pytest.raises(ParadetectError, match="RUN="):
        plan.make_plan("quick", name=name)


@pytest.mark.parametrize(
    ("interval", "wording"),
    [([0.1, 0.3], "points above"), ([-0.3, -0.1], "points below"), ([-0.1, 0.3], "told apart")],
)
def test_a_comparison_claims_only_what_its_interval_shows(interval, wording):
    gain = {"gain": sum(interval) / 2, "interval": interval, "p_value": 0.01}
    comparison = {"gains": {"untuned": gain}, "systems": {"untuned": {"accuracy": 0.5}}}
    assert wording in findings._against(comparison, "untuned")


def test_failure_kinds():
    def kinds(a, b, overlap=0.3):
        return {kind for kind, holds in failures.kinds_of(a, b, overlap).items() if holds}

    assert kinds("Ann paid Bob", "Bob paid Ann", 1) == {"word order", "high overlap"}
    assert kinds("the bank isn't open", "the bank opens at 9") == {
        "negation",
        "numbers",
        "word sense",
    }
    assert kinds("it is not far", "it is never far") == set()
