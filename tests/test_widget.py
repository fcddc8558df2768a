from paradetect.lab import runs
from paradetect.lab.widget import PairTester


def test_the_tester_follows_its_controls(monkeypatch):
    monkeypatch.setattr(runs, "with_models", list)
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
