"""The make targets, in a copy of the checkout, on tiny models and a made-up mirror."""

import json
import re
import shutil
import zipfile

import pytest
from checkout import Checkout
from conftest import ROOT
from mirror import PAIRS, write_mirror

from paradetect import Detector

AUTHOR = 'Zoë "#set" O\'Neil_$x$ <b> @home \\ {0}'


@pytest.fixture(scope="module")
def checkout(tmp_path_factory, tiny_encoder):
    folder = tmp_path_factory.mktemp("checkout")
    write_mirror(folder / "mirror")
    checkout = Checkout(folder)
    checkout.set("encoder", tiny_encoder)
    checkout.set("epochs", 1)
    checkout.set("author", json.dumps(AUTHOR))
    assert re.search(r"step \d+/\d+  loss", checkout.make("all", "PROFILE=quick"))
    return checkout


def test_results_describe_the_saved_model_and_reach_the_handins(checkout):
    run = checkout.folder / "outputs" / "quick"
    headline = json.loads((run / "results.json").read_text())["headline"]
    test = PAIRS[900:1050]
    results = Detector.load(run).score_pairs(zip(test.text_a, test.text_b, strict=True))
    accuracy = (test.label == [result.is_paraphrase for result in results]).mean()
    assert headline["test_pairs"] == 150 and 0 < headline["msrp_accuracy"] < 1
    assert headline["test_accuracy"] == pytest.approx(accuracy, abs=0.03)
    texts = [checkout.pdf_text("quick"), checkout.pdf_text("quick-viva")]
    for text in [*texts, checkout.slides_text("quick")]:
        assert f"{headline['test_accuracy']:.1%}" in text
        assert AUTHOR in text and "not bert-base" in text


def test_only_what_a_change_affects_runs_again(checkout):
    assert "Nothing to be done" in checkout.make("all", "PROFILE=quick")
    project = checkout.folder / "project.yml"
    original = project.read_bytes()
    checkout.set("course", "Another course")
    assert checkout.would_run("all", "PROFILE=quick") == ["report", "viva", "slides"]
    checkout.set("margin", 0.4)
    assert checkout.would_run("all", "PROFILE=quick")[0] == "02_siamese_finetuning"
    project.write_bytes(original)
    assert checkout.would_run("all", "PROFILE=quick") == []


def test_handin_and_reference(checkout):
    (checkout.folder / "data" / "private.csv").write_text("secret")
    checkout.make("handin", "reference", "RUN=quick")
    with zipfile.ZipFile(checkout.folder / "outputs" / "quick-handin.zip") as archive:
        names = set(archive.namelist())
    assert {"report.pdf", "slides.pptx", "notebooks/04_evaluation.html", "source/Makefile"} < names
    assert not any("private" in name or "safetensors" in name for name in names)
    with zipfile.ZipFile(checkout.folder / "outputs" / "quick-weights.zip") as archive:
        assert "model/model.safetensors" in archive.namelist()

    def quoted(name):
        files = [*(checkout.folder / "outputs" / name).glob("*.*")]
        text = checkout.pdf_text(name) + "".join(f.read_text(encoding="utf-8") for f in files)
        own = "".join(f.read_text(encoding="utf-8") for f in ROOT.glob("notebooks/*.ipynb"))
        return [sentence for sentence in PAIRS.text_a if sentence in text and sentence not in own]

    assert quoted("quick") and not quoted("reference")


def test_own_pairs_get_handins_about_their_own_data(checkout):
    own = PAIRS[:300].assign(label=PAIRS.label.map({0: "No", 1: "Yes"}))
    own.loc[0, "text_a"] = ""
    own.to_csv(checkout.folder / "my pairs.csv", sep=";", index=False)
    checkout.make("all", "PROFILE=quick", "PAIRS=my pairs.csv")
    report = checkout.pdf_text("my-pairs")
    assert "Of 300 rows read" in report and "removed 1 with an empty side" in report
    for text in (report, checkout.pdf_text("my-pairs-viva"), checkout.slides_text("my-pairs")):
        assert "QQP" not in text and "Quora Question Pairs" not in text


def test_a_bad_file_is_refused_before_any_notebook(checkout):
    (checkout.folder / "bad.csv").write_text("text_a,text_b,label\na,b,1\nc,d,2\n")
    assert "row 3, column label" in checkout.make("all", "PAIRS=bad.csv", succeeds=False)
    assert not (checkout.folder / "outputs" / "bad").exists()


def test_a_failed_notebook_leaves_nothing_that_looks_finished(checkout):
    run = shutil.copytree(checkout.folder / "outputs/quick", checkout.folder / "outputs/broken")
    (run / "05_failure_modes.ipynb").unlink()
    (run / "tables" / "test_scored.parquet").unlink()
    printed = checkout.make("all", "PROFILE=quick", "RUN=broken", succeeds=False)
    assert "05_failure_modes failed" in printed and "FileNotFoundError" in printed
    assert not (run / "results.json").exists() and not (run / "05_failure_modes.ipynb").exists()
