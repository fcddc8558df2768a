"""Which device and number format to train with, and what to record about the machine."""

import os
import platform
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TypeVar

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from paradetect.errors import ParadetectError
from paradetect.lab.nvidia import card_present

Model = TypeVar("Model", bound=torch.nn.Module)

# Without it, and set before its first use, cuBLAS does not repeat its results.
os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")


def device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def precision() -> str:
    """A 16-bit format where the hardware computes in it; emulated, it is slower than fp32."""
    if device() == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    features = torch.cpu.get_capabilities()
    native = features.get("avx512_bf16") or features.get("amx_bf16")
    return "bf16" if device() == "cpu" and native else "fp32"


def _bf16_cpu() -> bool:
    return device() == "cpu" and precision() == "bf16"


def fast_attention() -> AbstractContextManager[object]:
    """On a CPU in bf16, torch's fused attention takes three times as long as plain products."""
    if not _bf16_cpu():
        return nullcontext()
    torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(True)  # despite its name, CPUs obey
    return sdpa_kernel(SDPBackend.MATH)


@contextmanager
def measuring() -> Iterator[None]:
    """A CPU that trains in bf16 encodes in it too, which takes a quarter of the time."""
    with torch.autocast("cpu", enabled=_bf16_cpu()), fast_attention():
        yield


def for_measuring(model: Model) -> Model:
    """Round the weights once, as `measuring` otherwise does for every batch."""
    for layer in model.modules() if _bf16_cpu() else ():
        if isinstance(layer, torch.nn.Linear):
            layer.bfloat16()
    return model


def describe() -> str:
    if device() == "cuda":
        return str(torch.cuda.get_device_name())
    if device() == "mps":
        return "Apple silicon (MPS)"
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    name = model[1] if model else platform.processor() or platform.machine()
    threads = torch.get_num_threads()
    vectors = torch.backends.cpu.get_cpu_capability()
    return f"{name} CPU ({vectors}), {threads} thread{'s' * (threads > 1)}"


def refuse_idle_gpu() -> None:
    """Stop before a run that would crawl along on the CPU beside an unused NVIDIA card."""
    if card_present() and not _cuda_computes():
        raise ParadetectError(
            f"This machine has an NVIDIA card that torch {torch.__version__} cannot use. Install "
            "the build for your driver (https://pytorch.org/get-started/locally/), or set "
            "CUDA_VISIBLE_DEVICES=-1 to train on the CPU."
        )


def _cuda_computes() -> bool:
    try:  # a card too old for this build is "available", and fails on its first sum
        return bool(torch.cuda.is_available() and torch.ones(1, device="cuda").sum())
    except RuntimeError:
        return False
