"""The figures' common look, and the F1 curve that the CLI and the notebooks both draw."""

from pathlib import Path
from typing import Any

import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from paradetect.files import atomic
from paradetect.rule import Band
from paradetect.theme import ACCENT, COLOURS, INK, MUTED
from paradetect.threshold import Sweep

WIDTH = 7.5


def canvas(
    finding: str, columns: int = 1, height: float = 3.6, **options: Any
) -> tuple[Figure, Any]:
    """A figure whose title states what it shows. It is not pyplot's, so nothing need close it."""
    look = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
    sns.set_theme("paper", "whitegrid", "colorblind", font_scale=1.2, rc=look)
    figure = Figure((WIDTH, height), layout="constrained")
    figure.suptitle(finding, fontweight="bold", color=INK, fontsize=11.5, wrap=True)
    return figure, figure.subplots(1, columns, **options)


def save(figure: Figure, path: Path) -> None:
    with atomic(path) as draft:
        figure.savefig(draft, dpi=170)


def mark_band(axes: Axes, band: Band) -> None:
    axes.axvspan(
        band.low, band.high, color=COLOURS["uncertain"], alpha=0.2, lw=0, label="uncertain"
    )
    axes.axvline(band.threshold, color=INK, lw=1, ls=":")


def f1_curve(sweep: Sweep, band: Band) -> Figure:
    best = sweep.f1[sweep.best]
    figure, axes = canvas(f"F1 peaks at {best:.1%}, with the threshold at {band.threshold:.3f}")
    axes.plot(sweep.thresholds, sweep.f1, color=INK, lw=2.2, label="F1")
    axes.plot(sweep.thresholds, sweep.precision, color=ACCENT, label="precision")
    axes.plot(sweep.thresholds, sweep.recall, color=MUTED, ls="--", label="recall")
    mark_band(axes, band)
    axes.plot(band.threshold, best, "o", color=INK, ms=8, label="chosen")
    axes.set(xlabel="Threshold on cosine similarity", ylabel="Score", ylim=(0, 1.02))
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.legend(loc="best", ncols=2)
    return figure
