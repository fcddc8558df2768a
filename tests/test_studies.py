"""Notebooks 06 to 09 at their small settings, on tiny models and a made-up mirror."""

import json
import shutil

import pandas as pd
import pytest
import torch
import transformers
from checkout import Checkout
from conftest import ROOT, TINY, python
from mirror import LETTERS, PAIRS, write_languages, write_mirror

from paradetect import Detector, ParadetectError
from paradetect.lab.languages import graded, networks, parallel, silver
from paradetect.lab.recipe import Recipe
from paradetect.lab.static import catalogue

TICKETS = pd.read_csv(ROOT / "data/tickets/train/shops.csv")
RECORDS = pd.DataFrame(
    {
        "Title": TICKETS.group.str.replace("-", " "),
        "Description": TICKETS.text,
        "Keywords": TICKETS.family.str.replace("-", " ") + "; " + TICKETS.desk,
        "Subject": TICKETS.desk,
    }
)


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studies") / "mirror"
    write_mirror(folder)
    write_languages(folder)
    return folder


@pytest.fixture(scope="module")
def studied(mirror, tiny_encoder, tiny_entailment, tiny_multilingual):
    """A checkout whose finished run, a copy of the reference's, has had every study added."""
    checkout = Checkout(mirror.parent)
    main = shutil.ignore_patterns("0[6-9]*", "verifier*", "paws*", "static*", "sts*", "greek*")
    shutil.copytree(ROOT / "outputs/reference", checkout.folder / "outputs/run", ignore=main)
    RECORDS.to_csv(checkout.folder / "records.csv", index=False)
    deberta = shutil.copytree(tiny_encoder, checkout.folder / "tiny-deberta")
    config = transformers.DebertaV2Config(**TINY, vocab_size=30522, type_vocab_size=2)
    transformers.DebertaV2Model(config).save_pretrained(deberta)
    many = str(tiny_multilingual)
    settings = {
        "06_verifier": {
            "start_from": str(tiny_entailment),
            "paws_encoder": str(deberta),
            "scale": 0.01,
            "most_pairs": 60,
        },
        "07_static_embeddings": {"catalogue_name": "records.csv", "language": "en", "epochs": 2}
        | dict.fromkeys(["teacher", "transformer"], many),
        "08_german_english_sts": {"encoder": many, "scale": 0.1, "most_pairs": 40}
        | {"rater": str(tiny_encoder)},
        "09_greek_distillation": {"most_sentences": 64, "most_pairs": 30}
        | dict.fromkeys(["baseline", "plain_student"], many),
    }
    for name, parameters in settings.items():
        code = f"""
from paradetect.lab import execution, runs
execution.execute({name!r}, runs.Run("run"), **{parameters!r})"""
        python(code, cwd=checkout.folder, env=checkout.env)
    return checkout


def headline(checkout, study):
    return json.loads((checkout.folder / f"outputs/run/{study}.json").read_bytes())["headline"]


def test_each_study_adds_a_chapter_and_a_slide(studied):
    assert studied.make("studies", "RUN=run").count("has run already") == 4
    report, slides = studied.pdf_text("run"), studied.slides_text("run")
    for title in ["A verifier for", "Graded similarity in German", "Greek by distillation"]:
        assert title in report and title in slides
    assert "Static embeddings for a catalogue" in report and "A look-up table" in slides
    assert f"reaches {headline(studied, 'paws')['siamese_accuracy']:.1%}" in report
    assert f"{headline(studied, 'sts')['stsb_cross']:.4f}" in report
    assert f"{headline(studied, 'greek')['baseline_sts_en_el']:.3f}" in report
    assert f"{headline(studied, 'static')['tfidf_title_mrr']:.3f}" in report
    assert "the studies are 06" in studied.make("studies", "RUN=run", "ONLY=3", succeeds=False)


def test_the_static_model_learns_and_searches_without_torch(studied):
    run = studied.folder / "outputs/run"
    rows = json.loads((run / "static.json").read_bytes())["catalogues"]["records"]["rows"]
    assert rows["static"]["keyword_ndcg"] > rows["distilled"]["keyword_ndcg"] + 0.05
    code = f"""
import sys
from paradetect import Detector
detector = Detector.load({str(run / "static-records")!r})
index = detector.index(["My flight is late", "Cancel the hotel"])
print(index.search("hotels")[0].index, "torch" in sys.modules)"""
    assert python(code).split() == ["1", "False"]


@pytest.mark.parametrize("folder", ["german-english", "el-plain", "el-multilingual"])
def test_the_language_studies_end_in_calibrated_models(studied, folder):
    result = Detector.load(studied.folder / "outputs/run" / folder).score(
        "Where is it?", "Wö ist es?"
    )
    assert result.decided_by == "cosine" and result.probability is not None


def test_no_held_out_pair_is_trained_on_in_any_order_or_language(mirror, monkeypatch):
    monkeypatch.setenv("PARADETECT_DATA", str(mirror))
    pairs = graded.training_pairs(seed=13)
    counts = pairs.source.value_counts()
    # Ten of STSb's 130 are held out too, and ten of SICK's 50 are in STSb's test, reversed.
    assert counts.stsb == pairs.german_a.count() == 120 and counts.sick == 40


def test_silver_pairs_are_new_translated_and_free_of_held_out_sentences(mirror, monkeypatch):
    monkeypatch.setenv("PARADETECT_DATA", str(mirror))
    gold, held_out = graded.training_pairs(seed=13), graded.held_out(seed=13)
    pairs, tested = silver.pairs(gold, 13, scale=1), {*held_out.text_a, *held_out.text_b}
    assert set(pairs.source) == {"stsb", "multi30k", "xnli"}
    assert tested & set(parallel.multi30k().text_a)
    assert tested.isdisjoint([*pairs.text_a, *pairs.text_b])
    assert not graded.keys(pairs).isin(graded.keys(gold)).any()
    assert (pairs.text_a != pairs.text_b).all()
    assert (pairs.text_b.str.translate(LETTERS["de"]) == pairs.german_b).all()


def test_a_translated_pair_counts_in_all_four_mixes(tiny_multilingual):
    network = networks.Graded(Recipe(str(tiny_multilingual))).eval()
    a, b, ga, gb, c, d = PAIRS.text_a.drop_duplicates()[:6]
    columns = ["text_a", "text_b", "german_a", "german_b", "score"]
    pairs = pd.DataFrame([[c, d, None, None, 0.9], [a, b, ga, gb, 0.2]], columns=columns)

    def cosine(*texts):
        return torch.cosine_similarity(*network.embed(list(texts)), dim=0).item()

    mixes = sum((cosine(x, y) - 0.2) ** 2 for x in (a, ga) for y in (b, gb))
    apart = 2 - cosine(a, ga) - cosine(b, gb)
    expected = ((cosine(c, d) - 0.9) ** 2 + 0.5 * mixes + 0.1 * apart) / 3
    assert network(pairs)[0].item() == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("language", ["el", "de"])
def test_no_test_sentence_is_in_the_parallel_text(mirror, monkeypatch, language):
    monkeypatch.setenv("PARADETECT_DATA", str(mirror))
    pairs, matching, scored = parallel.load(language, None)
    tested = {text for table in matching.values() for text in table.text_a}
    assert len(pairs) > 100 and tested.isdisjoint(pairs.text_a) and f"sts_en_{language}" in scored


def test_another_language_needs_and_takes_a_file(mirror, monkeypatch, tmp_path):
    monkeypatch.setenv("PARADETECT_DATA", str(mirror))
    with pytest.raises(ParadetectError, match="PARALLEL=file"):
        parallel.load("fi", None)
    english = PAIRS.text_a[400:].drop_duplicates()
    pd.DataFrame({"English": english, "Finnish": english.str[::-1]}).to_csv(
        tmp_path / "fi.csv", index=False
    )
    pairs, matching, _ = parallel.load("fi", str(tmp_path / "fi.csv"))
    assert len(matching["own"]) == len(english) // 10
    assert set(pairs.text_a) < set(english) - set(matching["own"].text_a) | {""}


def test_a_catalogue_keeps_equal_titles_together_and_reads_either_separator(tmp_path):
    RECORDS.to_csv(tmp_path / "a.csv", index=False)
    RECORDS.replace({"Keywords": {";": ","}}, regex=True).to_excel(tmp_path / "b.xlsx", index=False)
    records = catalogue.load(str(tmp_path / "a.csv"))
    assert records.equals(catalogue.load(str(tmp_path / "b.xlsx")))
    data = catalogue.split(records)
    assert len(data.test) > 50 and set(data.test.title).isdisjoint(data.train.title)
