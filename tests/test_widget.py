from paradetect import Detector, tuning
from paradetect.folder import Settings
from paradetect.lab import runs
from paradetect.lab.widget import PairTester


def test_the_tester_follows_its_controls(monkeypatch, tmp_path):
    monkeypatch.setattr(runs, "OUTPUTS", tmp_path)
    tester = PairTester()
    assert ">Paraphrase<" in tester.output.value and "Probability" in tester.output.value
    tester.verify.value = False
    assert "Probability" not in tester.output.value
    tester.text_a.value, tester.text_b.value = "How do I bake bread?", "<b>Who won</b> the cup?"
    assert ">Not a paraphrase<" in tester.output.value and tester.preset.index is None
    tester.text_b.value = "How long do I bake a cake?"
    tester.threshold.value = 0.05
    assert ">Paraphrase<" in tester.output.value
    tester.text_a.value = ""
    assert "empty" in tester.output.value


def test_the_tester_offers_a_studys_model_and_takes_any_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(runs, "OUTPUTS", tmp_path / "outputs")
    for folder in ["outputs/studies/el-plain", "elsewhere"]:
        tuning.save(Detector.load(), Settings(f"from {folder}"), tmp_path / folder)
    tester = PairTester()
    assert tester.model.label == "bundled"
    tester.model.label = "el-plain, of run studies"
    assert "Model: from outputs/studies/el-plain." in tester.output.value
    assert "Model: from elsewhere." in PairTester(tmp_path / "elsewhere").output.value
