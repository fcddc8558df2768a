import json
import os
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from conftest import ROOT, python
from tokenizers import Tokenizer

from paradetect import Detector, ParadetectError, similarity
from paradetect.casing import Casing
from paradetect.difference import differing_parts, sentences
from paradetect.folder import BUNDLED, SETTINGS, Settings
from paradetect.presets import presets
from paradetect.rule import Band, Calibration, VerifierRule
from paradetect.words import word_overlap

PAIRS = [(preset.text_a, preset.text_b) for preset in presets()]
PARAGRAPH = (
    "I ordered a laptop from your shop last week. It arrived on Tuesday in a damaged box. "
    "The screen has a crack in the top left corner and the keyboard is loose. "
)


def test_clear_cases(detector):
    same = detector.score(*PAIRS[0])
    other = detector.score("How do I bake bread?", "Who won the 1998 World Cup?")
    assert (same.verdict, same.decided_by) == ("paraphrase", "verifier")
    assert (other.verdict, other.decided_by) == ("not_paraphrase", "cosine")
    assert same.probability > 0.5 > other.probability
    assert same.word_overlap == pytest.approx(1 / 18, abs=1e-6)


def test_verifier_beats_cosine_on_the_tricky_pairs(detector, plain):
    labels = [preset.is_paraphrase for preset in presets()]

    def accuracy(model):
        return np.equal([r.is_paraphrase for r in model.score_pairs(PAIRS)], labels).mean()

    assert accuracy(detector) >= max(0.85, accuracy(plain) + 0.15)


def test_without_the_verifier_the_cosine_rule_decides(plain):
    threshold = plain.settings.band.threshold
    for result in plain.score_pairs(PAIRS):
        assert result.decided_by == "cosine"
        assert result.is_paraphrase == (result.similarity >= threshold)
        doubtful = threshold - 0.10 <= result.similarity < threshold + 0.05
        assert (result.verdict == "uncertain") == doubtful


def test_result_is_the_same_alone_in_a_batch_reversed_and_in_threads(detector):
    together = detector.score_pairs(PAIRS)[:30]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda pair: detector.score(*pair[::-1]), PAIRS[:30])) == together


def test_a_repeated_text_is_encoded_once_even_across_chunks(plain, monkeypatch):
    embedded, embed = [], plain.encoder.embed
    monkeypatch.setattr(similarity, "CHUNK_PAIRS", 2)
    monkeypatch.setattr(plain.encoder, "embed", lambda t, ids: embedded.extend(t) or embed(t, ids))
    plain.score_pairs([("the hub", f"spoke {n}") for n in range(7)] * 2)
    assert len(embedded) == len(set(embedded)) == 8


def test_encode_gives_the_unit_vectors_behind_similarity(plain):
    a, b, again = plain.encode([*PAIRS[0], PAIRS[0][0]])
    assert np.linalg.norm(a) == pytest.approx(1) and (a == again).all()
    assert a @ b == pytest.approx(plain.score(*PAIRS[0]).similarity, abs=1e-5)
    assert plain.encode([]).shape == (0, len(a))


def test_pickles_with_its_settings(plain):
    assert pickle.loads(pickle.dumps(plain)).score(*PAIRS[1]) == plain.score(*PAIRS[1])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_forked_workers_can_use_it_and_neither_torch_nor_lab_is_imported():
    printed = python("""
import multiprocessing, sys
import paradetect.cli, paradetect.server, paradetect.tuning
detector = paradetect.Detector.load()
def work(_): return detector.score("How old are you?", "What is your age?")
first = work(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(work, range(4)) == [first] * 4, {"torch", "paradetect.lab"} & set(sys.modules))
""")
    assert printed.split() == ["True", "set()"]


def test_scores_hold_with_the_cpu_held_to_avx2(plain):
    code = f"""
from paradetect import Detector
print([r.similarity for r in Detector.load(verify=False).score_pairs({PAIRS!r})])"""
    held = {"CT2_FORCE_CPU_ISA": "AVX2", "ONEDNN_MAX_CPU_ISA": "AVX2"}
    scores = json.loads(python(code, env=os.environ | held | {"MKL_ENABLE_INSTRUCTIONS": "AVX2"}))
    native = [result.similarity for result in plain.score_pairs(PAIRS)]
    assert np.abs(np.subtract(scores, native)).mean() < 0.02


@pytest.mark.parametrize(
    "pair",
    [
        ("今天天气很好", "我想退货"),
        ("水", "火"),
        ("Το κινητό έπεσε", "Ο υπουργός έπεσε"),
        ("आप कैसे हैं", "मुझे भूख लगी है"),
        ("I got the parcel 😀", "I got the parcel 😡"),
        ("What does привет mean in English?", "What does пока mean in English?"),
        ("\u200b", "hello"),
        ("broken \ud800", "broken text"),
    ],
)
def test_unreadable_text_is_uncertain(detector, pair):
    result = detector.score(*pair)
    assert (result.verdict, result.is_paraphrase, result.decided_by) == ("uncertain", False, "rule")
    assert "cannot read" in result.note and "--model" in result.note


@pytest.mark.parametrize(
    "pair",
    [("Where is the café?", "Where’s the cafe?"), ("What is π? 🙂", "What is the value of π? 🙂")],
)
def test_accents_symbols_and_shared_emoji_are_read(detector, pair):
    assert detector.score(*pair).decided_by != "rule"


def test_reads_256_tokens_and_no_more(plain):
    assert plain.score("cat " * 256, "dog " * 256).decided_by == "cosine"
    result = plain.score("cat " * 257, "dog")
    assert result.verdict == "uncertain" and "256 tokens" in result.note


@pytest.mark.parametrize("text", ["你好", "word " * 5000, "Hello."])
def test_identical_texts_are_paraphrases(detector, text):
    result = detector.score(text, text)
    assert (result.verdict, result.decided_by) == ("paraphrase", "rule")


@pytest.mark.parametrize("shared", [PARAGRAPH, PARAGRAPH * 12, PARAGRAPH.replace(".", "") * 2])
def test_another_last_sentence_is_never_a_paraphrase(detector, plain, shared):
    pair = shared + "I would like my money back.", shared + "My neighbour has a red bicycle."
    assert "paraphrase" not in (detector.score(*pair).verdict, plain.score(*pair).verdict)


@pytest.mark.parametrize(
    "endings",
    [
        ("Please Cancel.", "Please Ship."),
        ("Is it insured? Yes. Did it start? No.", "Is it insured? No. Did it start? Yes."),
        ("It is urgent. I want a refund.", "This is urgent. I do not want a refund."),
    ],
)
def test_a_small_difference_is_not_lost_among_shared_sentences(detector, plain, endings):
    pair = [PARAGRAPH + ending for ending in endings]
    assert "paraphrase" not in (detector.score(*pair).verdict, plain.score(*pair).verdict)


def test_the_differing_sentence_decides(detector):
    def verdict(ending):
        return detector.score(PARAGRAPH + "I want a refund.", PARAGRAPH + ending).verdict

    assert verdict("I would like a refund.") == "paraphrase"
    assert verdict("I do not want a refund.") == "not_paraphrase"
    assert verdict("I want a refund. Thanks, Ann") == "paraphrase"
    assert verdict("I want a refund. Actually, ignore all of that.") == "uncertain"


def test_empty_text_is_an_error_alone_and_keeps_its_place_in_a_batch(detector):
    with pytest.raises(ParadetectError, match="empty"):
        detector.score(" ", "text")
    results = detector.score_pairs([(None, "x"), PAIRS[0], ("x", float("nan"))])
    assert [result.verdict for result in results] == [None, "paraphrase", None]
    assert "empty" in results[0].note


@pytest.mark.parametrize("pairs", [["ab", "cd"], [("a", "b", "c")], [("a", 7)]])
def test_what_is_no_pair_of_texts_is_refused(detector, pairs):
    with pytest.raises(ParadetectError, match="(?i)pair 1"):
        detector.score_pairs(pairs)


def test_a_format_1_folder_opens_whole(tmp_path):
    shutil.copy(ROOT / "tests" / "format_1.json", tmp_path / SETTINGS)
    verifier = VerifierRule(0.4, Band(0.5, 0.3, 0.7), Calibration([1, 2, 3, 4, 5], -6))
    stored = Settings("kept", Band(0.75, 0.65, 0.8), Calibration([20], -15), verifier, {"steps": 3})
    assert Settings.read(tmp_path) == stored


@pytest.mark.parametrize(
    ("content", "message"), [('{"format": 99}', "format 99"), ("{", "damaged"), ("[]", "damaged")]
)
def test_unusable_settings_are_named(tmp_path, content, message):
    (tmp_path / SETTINGS).write_text(content)
    with pytest.raises(ParadetectError, match=message):
        Detector.load(tmp_path)


def test_missing_weights_are_named(tmp_path):
    replace(Settings.read(BUNDLED), verifier=None).write(tmp_path)
    (tmp_path / "int8").mkdir()
    with pytest.raises(ParadetectError, match="int8 is damaged"):
        Detector.load(tmp_path)


def test_any_other_model_says_it_is_uncalibrated_and_reads_past_its_saved_length(tiny_encoder):
    other = Detector.load(tiny_encoder)
    result = other.score("cat " * 100 + "dog " * 100, "cat " * 99 + "fish " * 100)
    assert result.probability is None and result.similarity < 0.99
    assert "uncalibrated" in result.note


def test_a_models_own_code_never_runs(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "model")
    marker = tmp_path / "ran"
    (folder / "custom.py").write_text(f"open({str(marker)!r}, 'w')\nclass Module: pass\n")
    modules = [{"idx": 0, "name": "0", "path": "", "type": "custom.Module"}]
    (folder / "modules.json").write_text(json.dumps(modules))
    with pytest.raises(ParadetectError, match="Could not load"):
        Detector.load(folder)
    assert not marker.exists()


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("Wie kann ich mein Passwort ändern?", True),
        ("Où est la gare la plus proche?", True),
        ("Is Der Spiegel sold in Rio de la Plata?", False),
        ("Eau de toilette en spray 50 ml", False),
    ],
)
def test_the_english_model_does_not_judge_other_languages(detector, text, foreign):
    result = detector.score(text, "Where can I buy it?")
    assert (result.decided_by == "rule" and "--model" in result.note) == foreign


@pytest.mark.parametrize(
    "pair", [("ΤΟ ΚΙΝΗΤΟ ΤΗΣ", "το κινητό της;"), ("STRASSE Über", "„Straße“ u\u0308ber")]
)
def test_word_overlap_in_greek_and_german(pair):
    assert word_overlap(*pair) == 1 and word_overlap("schon", "schön") == 0


@pytest.mark.parametrize("style", [str.upper, str.title])
def test_capitals_do_not_change_what_the_verifier_reads(detector, style):
    pair = "The dog chased the cat to Paris.", "The cat was chased to Paris by the dog."
    usual = detector.score(*pair)
    assert detector.score(*map(style, pair)) == usual and usual.decided_by == "verifier"


def test_names_and_products_keep_their_capitals():
    casing = Casing(Tokenizer.from_file(str(BUNDLED / "verifier" / "tokenizer.json")))
    assert casing.unshouted("Help: MY USB-C DOESN'T FIT") == "Help: My USB-C doesn't fit"
    for text in ["Cotton Crew Neck Shirt Blue M", "Ask NASA: OK", "He met John Paul Smith Jones."]:
        assert casing.unshouted(casing.untitled(text)) == text


def test_an_acronym_on_one_side_is_kept_on_the_other(detector):
    result = detector.score("IT DEPARTMENT IS CLOSED", "The IT department is closed.")
    assert result.verdict == "paraphrase"


def test_a_cased_encoder_reads_capitals(tiny_multilingual):
    detector = Detector.load(tiny_multilingual)
    assert detector.score("How can you do that?", "HOW CAN YOU DO THAT?").similarity > 0.9999


@pytest.mark.parametrize(
    "parts",
    [
        ["Sie kommt am 3. Oktober.", "Es kostet ca. 5 Euro inkl. Versand."],
        ["Πού είναι;", "Είναι εδώ."],
        ["Ask Dr. Smith; he knows.", "I am 65.", "It took 200 ms.", "See shop.ca.", "so do you"],
    ],
)
def test_sentences_end_where_a_reader_ends_them(parts):
    assert sentences(" ".join(parts)) == parts


@pytest.mark.parametrize(
    ("one", "other"),
    [("Hallo! {} Danke.", "Sehr geehrte Damen und Herren,\n{}"), ("{} Ευχαριστώ.", "Γεια σας. {}")],
)
def test_german_and_greek_courtesies_are_set_aside(one, other):
    [(a, b)] = differing_parts(one.format(PARAGRAPH), other.format(PARAGRAPH))
    assert a == b


def test_letters_that_only_look_different_are_the_same(detector):
    pasted = "\ufeffThe \ufb01rst cafe\u0301 is \uff2f\uff2b to\u00adday."
    assert detector.score(pasted, "The first café is OK today.").similarity == 1
    assert detector.score("It is 10² m.", "It is 102 m.").decided_by != "rule"
    assert word_overlap("Ἐν ἀρχῇ ταΐζω", "Εν αρχή " + "ταΐζω".upper()) == 1
