import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from paradetect import Detector
from paradetect.folder import BUNDLED

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "data" / "sample_pairs.csv"
TINY = {
    "hidden_size": 32,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 64,
}


def pytest_configure():
    # Two workers share the cores, and tiny models gain nothing from threads that wait for one.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def detector():
    return Detector.load()


@pytest.fixture(scope="session")
def plain():
    return Detector.load(verify=False)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A random one-layer BERT with the bundled vocabulary, so that no test needs the network."""
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("models") / "tiny-bert"
    torch.manual_seed(0)
    transformers.BertModel(transformers.BertConfig(**TINY)).save_pretrained(folder)
    file = str(BUNDLED / "int8" / "tokenizer.json")
    tokenizer = transformers.BertTokenizerFast(tokenizer_file=file, model_max_length=64)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_entailment(tmp_path_factory):
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("models") / "tiny-nli"
    config = transformers.RobertaConfig(
        **TINY | {"num_hidden_layers": 3},
        max_position_embeddings=514,
        initializer_range=0.2,
        id2label={0: "contradiction", 1: "entailment", 2: "neutral"},
        label2id={"contradiction": 0, "entailment": 1, "neutral": 2},
    )
    torch.manual_seed(0)
    transformers.RobertaForSequenceClassification(config).save_pretrained(folder)
    file = str(BUNDLED / "verifier" / "tokenizer.json")
    transformers.RobertaTokenizerFast(tokenizer_file=file).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_multilingual(tmp_path_factory):
    """A random XLM-R whose vocabulary is the sample's words and some letters."""
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("models") / "tiny-xlmr"
    text = SAMPLE.read_text(encoding="utf-8")
    special = [(token, 0.0) for token in ("<s>", "<pad>", "</s>", "<unk>", "<mask>")]
    letters = sorted(set(text + "▁äöüαβδεικλμνοπρστ") - {" ", "\n"})
    common = ["▁" + word for word, _ in Counter(text.split()).most_common(300)]
    vocabulary = special + [(piece, -5.0) for piece in letters + common]
    transformers.XLMRobertaTokenizer(vocab=vocabulary, model_max_length=128).save_pretrained(folder)
    config = transformers.XLMRobertaConfig(
        **TINY, vocab_size=len(vocabulary), initializer_range=0.2
    )
    torch.manual_seed(0)
    transformers.XLMRobertaModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache" / name)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command in this process; return its status, stdout and stderr."""
    from paradetect.cli import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["paradetect", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code or 0, *capsys.readouterr())

    return run


def python(code, **options):
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=120, **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
