import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
import transformers
from conftest import SAMPLE, TINY
from hypothesis import given, settings
from hypothesis import strategies as st

from paradetect import Detector, ParadetectError
from paradetect.int8 import RUNTIME, Verifier
from paradetect.lab import conversion, hardware, splits, training
from paradetect.lab.packing import lay_out, mean_pool
from paradetect.lab.recipe import Recipe
from paradetect.lab.siamese import Siamese
from paradetect.lab.verifier.network import CrossEncoder

PAIRS = pd.read_csv(SAMPLE)


@pytest.mark.parametrize(
    ("model_type", "attention", "packed"),
    [
        ("bert", "sdpa", True),
        ("roberta", "sdpa", True),
        ("bert", "eager", False),
        ("mpnet", "eager", False),
    ],
)
@settings(max_examples=5, derandomize=True, deadline=None)
@given(st.integers(0, 2**16))
def test_batched_vectors_match_each_text_alone(model_type, attention, packed, seed):
    config = transformers.AutoConfig.for_model(model_type, **TINY, vocab_size=99)
    model = transformers.AutoModel.from_config(config, attn_implementation=attention).eval()
    random = np.random.default_rng(seed)
    texts = [random.integers(3, 99, size).tolist() for size in [90, *random.integers(2, 30, 30)]]
    batch = lay_out(texts, model.config, model.device)
    with torch.no_grad():
        vectors = mean_pool(model(**batch.inputs).last_hidden_state, batch)
        alone = [model(torch.tensor([text])).last_hidden_state[0].mean(0) for text in texts]
    assert torch.allclose(vectors, torch.stack(alone), atol=1e-5)
    assert (batch.segments.numel() < 1.3 * sum(map(len, texts))) == packed


@pytest.fixture
def recipe(tiny_encoder):
    return Recipe(str(tiny_encoder), epochs=2, batch_size=16, learning_rate=1e-2, dropout=True)


def train(recipe, folder, die_at=None, pairs=PAIRS[:96]):
    network, steps = Siamese(recipe), []

    def count(*_):
        steps.append(1)
        if len(steps) == die_at:
            raise KeyboardInterrupt

    network.register_forward_hook(count)
    report = training.fit(network, pairs, PAIRS[:0], recipe, folder)
    return torch.nn.utils.parameters_to_vector(network.parameters()), len(steps), report


def test_a_second_round_trains_in_the_precision_that_it_reports(recipe, tmp_path):
    network, seen, device = Siamese(recipe), set(), hardware.device()
    training.fit(network, PAIRS[:16], PAIRS[:0], recipe, tmp_path)
    network.transformer.register_forward_hook(
        lambda *_: seen.add(torch.is_autocast_enabled(device))
    )
    report = training.fit(network, PAIRS[:16], PAIRS[:0], recipe, tmp_path)
    assert seen == {report["precision"] != "fp32"}


def test_an_interrupted_run_resumes_to_the_same_weights(recipe, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    whole, steps, report = train(recipe, tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        train(recipe, tmp_path / "broken", die_at=8)
    resumed, remaining, _ = train(recipe, tmp_path / "broken")
    assert (steps, remaining) == (12, 5) and torch.equal(whole, resumed)
    losses = [point["loss"] for point in report["train_curve"]]
    assert sum(losses[6:]) < sum(losses[:6])


def test_other_settings_or_data_never_resume(recipe, tmp_path):
    train(recipe, tmp_path)
    assert train(replace(recipe, margin=0.4), tmp_path)[1] == 12
    assert train(recipe, tmp_path, pairs=PAIRS[1:97])[1] == 12
    assert train(recipe, tmp_path)[1] == 0


def test_truncation_is_counted(recipe):
    pairs = splits.as_table([("word " * 100, "short")], [0])
    assert Siamese(recipe).describe(pairs)["truncated_texts"] == 1


def torchrun(*arguments):
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    local = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    env = os.environ | {"CUDA_VISIBLE_DEVICES": "-1", "GLOO_SOCKET_IFNAME": "lo"}
    done = subprocess.run([*launch, *local, *arguments], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="names the loopback interface")
def test_two_processes_train_one_model(tiny_encoder, tmp_path):
    script = tmp_path / "train.py"
    script.write_text(f"""
import os, pathlib
from paradetect import cli
from paradetect.lab import training
fit = training.fit
def spy(network, *arguments):
    report = fit(network, *arguments)
    total = sum(weight.double().abs().sum().item() for weight in network.parameters())
    pathlib.Path({str(tmp_path)!r}, os.environ["RANK"]).write_text(repr(total))
    return report
training.fit = spy
cli.main()
""")
    out = tmp_path / "model"
    printed = torchrun(
        script, "train", SAMPLE, "--out", out, "--encoder", tiny_encoder, "--epochs=1"
    )
    assert printed.count("Saved the model") == 1
    assert (tmp_path / "0").read_text() == (tmp_path / "1").read_text()
    assert json.loads((out / "paradetect.json").read_text())["training"]["processes"] == 2
    assert Detector.load(out).score("a cat", "a dog").probability is not None
    assert not (out / "README.md").exists() and not list(tmp_path.glob(".*checkpoints"))


def test_the_int8_verifier_gives_the_trained_networks_scores(tiny_entailment, tmp_path):
    pairs = PAIRS[PAIRS.text_a.str.len() < PAIRS.text_b.str.len()][:40]
    network = CrossEncoder(Recipe(str(tiny_entailment))).eval()
    expected = network(pairs)[1].numpy()
    network.save_int8(tmp_path / "v")
    # So small a model is swamped by int8 arithmetic; this tests its int8 weights and its head.
    (tmp_path / "v" / RUNTIME).write_text('{"positions": 512, "arithmetic": "float32"}')
    scores = Verifier(tmp_path / "v").log_odds(list(zip(pairs.text_a, pairs.text_b, strict=True)))
    assert np.abs(scores - expected).mean() < 0.2 * expected.std()


def test_a_conversion_that_changes_over_one_percent_is_refused(tmp_path):
    before = np.zeros(200, bool)
    assert conversion.accept(tmp_path, before, np.arange(200) < 2) == 0.01
    with pytest.raises(conversion.ConversionRefused, match="1.5%"):
        conversion.accept(tmp_path, before, np.arange(200) < 3)
    assert not tmp_path.exists()


def test_an_unusable_nvidia_card_stops_training(monkeypatch):
    monkeypatch.setattr(hardware, "card_present", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(ParadetectError, match="NVIDIA card"):
        hardware.refuse_idle_gpu()
