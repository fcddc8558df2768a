"""The README and the committed hand-ins, held to the committed results."""

import re
import shutil

import pypdf
from conftest import ROOT, python

from paradetect.files import read_json
from paradetect.lab import findings

README = (ROOT / "README.md").read_text(encoding="utf-8")
REFERENCE = ROOT / "outputs" / "reference"


def test_the_readme_example_prints_what_it_says():
    [code] = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
    assert python(code).split() == re.findall(r"# (\w+)", code)


def test_the_readme_quotes_the_committed_results(detector):
    headline = read_json(REFERENCE / "results.json")["headline"]
    assert f"{headline['test_accuracy']:.1%} accuracy on QQP" in README
    for name, key in {"sts": "stsb_de", "greek": "sts_en_el"}.items():
        headline = read_json(REFERENCE / f"{name}.json")["headline"]
        assert re.search(
            rf"{headline[key]:.3f} on [^,]+, from\s{headline[f'baseline_{key}']:.3f}", README
        )
    study = read_json(REFERENCE / "verifier.json")
    assert study["rule"]["calibration"]["weights"] == detector.settings.verifier.calibration.weights
    for name in ("QQP", "PAWS", "MSRP", "Traps", "Other domains"):
        cells = (100 * study["sets"][name][key] for key in ("majority", "cosine", "verified"))
        assert "| {:.1f} | {:.1f} | **{:.1f}** |".format(*cells) in README


def test_a_model_below_the_majority_is_called_unfit():
    stage = read_json(REFERENCE / "results.json")["evaluation"]
    assert "not fit for use" not in findings.evaluation(stage)["headline"]
    stage["test"]["systems"]["tuned"]["accuracy"] = 0.4
    assert "not fit for use" in findings.evaluation(stage)["headline"]


def test_the_handins_render_from_the_committed_files_alone(tmp_path):
    for name in ("outputs/reference", "report", "slides"):
        skipped = shutil.ignore_patterns("*.pdf", "*.pptx", "*.ipynb")
        shutil.copytree(ROOT / name, tmp_path / name, ignore=skipped)
    (tmp_path / "lib" / "paradetect").mkdir(parents=True)  # marks the folder as a checkout
    code = "from paradetect.lab import handins, runs; handins.render(runs.Run('reference'))"
    python(code, cwd=tmp_path)

    def text(folder):
        pages = pypdf.PdfReader(folder / "report" / "reference.pdf").pages
        return [page.extract_text() for page in pages]

    assert text(tmp_path) == text(ROOT)
