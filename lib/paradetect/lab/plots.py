"""The study's figures. Each title states what the run's own numbers show."""

from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from sklearn.metrics import precision_recall_curve

from paradetect.charts import canvas
from paradetect.lab.evaluation import SYSTEMS
from paradetect.lab.exploration import lengths, overlaps
from paradetect.theme import ACCENT, COLOURS, INK, MUTED

LABELS = {1: "paraphrase", 0: "not paraphrase"}
LABEL_COLOURS = {1: COLOURS["paraphrase"], 0: COLOURS["not_paraphrase"]}
PALE = "#B8BFC7"


def balance_and_lengths(train: pd.DataFrame) -> Figure:
    counts = lengths(pd.concat([train.text_a, train.text_b]))
    finding = (
        f"{train.label.mean():.0%} of the training pairs are paraphrases; "
        f"the median text has {counts.median():.0f} words"
    )
    figure, (left, right) = canvas(finding, 2, 3.0, width_ratios=[2, 3])
    sizes = [int((train.label == label).sum()) for label in LABELS]
    bars = left.bar(list(LABELS.values()), sizes, color=list(LABEL_COLOURS.values()))
    left.bar_label(bars, [f"{size:,}" for size in sizes])
    left.set(xlabel="Label", ylabel="Pairs", ymargin=0.12)
    left.grid(False, axis="x")
    shown = counts[counts <= counts.quantile(0.995)].to_numpy()
    sns.histplot(shown, discrete=True, color=MUTED, lw=0, ax=right)
    right.set(xlabel="Words in a text (longest 0.5% not shown)", ylabel="Texts")
    right.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    return figure


def overlap_by_label(train: pd.DataFrame, texts: dict[str, float]) -> Figure:
    figure, axes = canvas(
        f"{texts['negatives_with_high_overlap']:.0%} of the non-paraphrases have a word overlap "
        f"of {texts['high_overlap']} or more",
        height=3.0,
    )
    _by_label(axes, overlaps(train), train.label, np.linspace(0, 1, 21))
    axes.set(xlabel="Word overlap (Jaccard)")
    axes.legend()
    return figure


def contrastive_loss(margin: float) -> Figure:
    figure, axes = canvas(
        f"The loss pulls paraphrases to 1, and pushes other pairs below {1 - margin:g}", height=2.8
    )
    cosine = np.linspace(min(0, 0.8 - margin), 1, 200)
    losses = {1: (1 - cosine) ** 2, 0: np.maximum(0, margin - (1 - cosine)) ** 2}
    for label, loss in losses.items():
        axes.plot(cosine, loss, color=LABEL_COLOURS[label], lw=2, label=LABELS[label])
    axes.set(xlabel="Cosine similarity", ylabel="Loss of one pair")
    axes.legend()
    return figure


def learning_curves(report: dict[str, Any]) -> Figure:
    train, validation = (pd.DataFrame(report[f"{s}_curve"]) for s in ("train", "validation"))
    first, last = validation.average_precision.iloc[[0, -1]]
    finding = f"Validation average precision goes from {first:.3f} to {last:.3f}"
    figure, (left, right) = canvas(finding, 2, 3.1)
    left.plot(train.step, train.loss, color=MUTED, label="training")
    left.plot(validation.step, validation.loss, "o-", color=ACCENT, label="validation")
    left.set(xlabel="Step", ylabel="Loss per pair", ylim=(0, None))
    left.legend()
    right.plot(validation.step, validation.average_precision, "o-", color=ACCENT)
    right.set(xlabel="Step", ylabel="Validation average precision")
    return figure


def before_and_after(validation: pd.DataFrame, separation: dict[str, dict[str, float]]) -> Figure:
    before, after = (separation[s]["positive"] - separation[s]["negative"] for s in separation)
    finding = f"The gap between the labels' mean similarities goes from {before:.2f} to {after:.2f}"
    figure, panels = canvas(finding, 2, 3.1, sharey=True)
    bins = np.linspace(min(0, validation[list(separation)].min().min()), 1, 31)
    for axes, system in zip(panels, separation, strict=True):
        _by_label(axes, validation[system], validation.label, bins)
        axes.set(xlabel="Cosine similarity", title=SYSTEMS[system])
        axes.label_outer()
    panels[0].legend(loc="upper left")
    return figure


def precision_and_calibration(
    validation: pd.DataFrame, chosen: dict[str, Any], reliability: dict[str, Any]
) -> Figure:
    figure, (left, right) = canvas(
        f"Average precision is {chosen['ap']:.3f}; probabilities are off by "
        f"{100 * reliability['ece']:.1f} points on average",
        2,
    )
    precision, recall, _ = precision_recall_curve(validation.label, validation.tuned)
    left.plot(recall, precision, color=INK, drawstyle="steps-post")
    left.axhline(validation.label.mean(), color=MUTED, ls="--", label="always yes")
    left.plot(chosen["recall"], chosen["precision"], "o", color=ACCENT, ms=9, label="chosen")
    left.set(xlabel="Recall", ylabel="Precision", ylim=(0, 1.02))
    left.legend(loc="lower left")
    right.plot([0, 1], [0, 1], color=MUTED, ls="--", label="perfect")
    right.plot(reliability["predicted"], reliability["observed"], "o-", color=INK, label="model")
    right.set(xlabel="Predicted probability", ylabel="Observed share of paraphrases")
    right.legend()
    return figure


def band_trade_off(curve: pd.DataFrame) -> Figure:
    forced, usual = curve.loc[0], curve.loc[:1].iloc[-1]
    figure, axes = canvas(
        f"Leaving {1 - usual.coverage:.0%} of pairs uncertain takes accuracy from "
        f"{forced.firm_accuracy:.1%} to {usual.firm_accuracy:.1%}"
        if usual.coverage < 1
        else "No validation pair falls in the uncertain band",
        height=3.1,
    )
    axes.plot(1 - curve.coverage, curve.firm_accuracy, ".-", color=INK, label="as the band widens")
    point = 1 - usual.coverage, usual.firm_accuracy
    axes.plot(*point, "o", color=COLOURS["uncertain"], ms=11, label="the band in use")
    axes.set(xlabel="Pairs left uncertain", ylabel="Accuracy of the firm verdicts")
    _percent(axes.xaxis, axes.yaxis)
    axes.legend(loc="lower right")
    return figure


def accuracies(sets: dict[str, dict[str, Any]]) -> Figure:
    """Every system on each of `sets`, whose first is the test split."""
    test = next(iter(sets.values()))["systems"]
    figure, panels = canvas(
        f"Test accuracy is {test['tuned']['accuracy']:.1%} fine-tuned, against "
        f"{test['untuned']['accuracy']:.1%} untuned",
        len(sets),
        3.0,
        sharey=True,
        squeeze=False,
    )
    for axes, (title, comparison) in zip(panels[0], sets.items(), strict=True):
        systems = comparison["systems"]
        values = [figures["accuracy"] for figures in systems.values()]
        spans = [figures["intervals"]["accuracy"] for figures in systems.values()]
        colours = [ACCENT if system == "tuned" else PALE for system in systems]
        bars = _bars(axes, [SYSTEMS[system] for system in systems], values, spans, colours)
        axes.bar_label(bars, [f"{100 * value:.1f}" for value in values], padding=3)
        axes.set(title=title, xlabel="Accuracy", xlim=(0, 1.2), xticks=[0, 0.5, 1])
    return figure


def confusion(sets: dict[str, dict[str, Any]]) -> Figure:
    matrices = {title: np.array(s["systems"]["tuned"]["confusion"]) for title, s in sets.items()}
    (_, false_yes), (false_no, _) = next(iter(matrices.values()))
    finding = f"The test errors divide {false_yes:,} to {false_no:,} into false yes and false no"
    figure, panels = canvas(finding, len(sets), 2.9, squeeze=False)
    for axes, (title, matrix) in zip(panels[0], matrices.items(), strict=True):
        shares = matrix / matrix.sum(axis=1, keepdims=True)
        cells = [f"{n:,}\n{share:.0%}" for n, share in zip(matrix.flat, shares.flat, strict=True)]
        names = {"xticklabels": ["no", "yes"], "yticklabels": ["no", "yes"]}
        look = {"cmap": "Greens", "vmin": 0, "vmax": 1, "cbar": False, "square": True, "fmt": ""}
        sns.heatmap(shares, annot=np.reshape(cells, (2, 2)), ax=axes, **names, **look)
        axes.set(title=title, xlabel="Model's answer", ylabel="Label")
    return figure


def errors_by_kind(kinds: dict[str, dict[str, Any]], overall: float, where: str) -> Figure:
    # By the low end of its interval, so that one error in one pair does not lead.
    worst, row = max(kinds.items(), key=lambda item: item[1]["interval"][0])
    finding = f"Among {where}s, “{worst}” stands out: {row['errors']:,} of {row['pairs']:,} wrong"
    if not row["errors"]:
        finding = f"There is no error on any kind of {where}"
    figure, axes = canvas(finding, height=3.4)
    names = [f"{kind} ({row['errors']:,} of {row['pairs']:,})" for kind, row in kinds.items()]
    rates, spans = ([figures[key] for figures in kinds.values()] for key in ("rate", "interval"))
    _bars(axes, names, rates, spans, [PALE] * len(names))
    axes.axvline(overall, color=COLOURS["not_paraphrase"], ls="--", label=f"all: {overall:.1%}")
    axes.set(xlabel="Error rate (95% interval)", ylabel="Kind (errors of pairs)")
    axes.set_xlim(left=0)
    axes.legend(loc="lower right")
    return figure


def mended(kinds: dict[str, dict[str, Any]]) -> Figure:
    """Accuracy on each kind of held-out pair, by the cosine rule and with the verifier."""
    table = pd.DataFrame(kinds).T
    better = int((table.verified > table.cosine).sum())
    figure, axes = canvas(f"The verifier raises accuracy on {better} of {len(table)} kinds")
    names = [f"{kind} ({pairs:.0f})" for kind, pairs in table.pairs.items()]
    dumbbells(axes, names, {"cosine rule": table.cosine, "with the verifier": table.verified})
    axes.set(xlabel="Accuracy on held-out pairs", ylabel="Kind (pairs)")
    _percent(axes.xaxis)
    return figure


def dumbbells(axes: Any, names: list[str], sides: dict[str, Any]) -> None:
    """For each name, a line from its value on the first side to that on the second."""
    (first, before), (second, after) = sides.items()
    axes.hlines(names, before, after, color=PALE, lw=3)
    axes.plot(before, names, "s", color=MUTED, ms=7, label=first)
    axes.plot(after, names, "o", color=ACCENT, ms=8, label=second)
    axes.invert_yaxis()
    axes.figure.legend(loc="outside lower center", ncols=2, frameon=False)


def _by_label(axes: Axes, values: pd.Series, labels: pd.Series, bins: np.ndarray) -> None:
    for label, name in LABELS.items():
        chosen = values[labels == label]
        weights = np.full(len(chosen), 1 / max(1, len(chosen)))
        axes.hist(
            chosen, list(bins), weights=weights, color=LABEL_COLOURS[label], alpha=0.6, label=name
        )
    axes.set(ylabel="Share of the label's pairs")
    _percent(axes.yaxis)


def _bars(
    axes: Axes, names: list[str], values: list[float], spans: list[list[float]], colours: list[str]
) -> Any:
    errors = np.abs(np.transpose(spans) - values)
    bars = axes.barh(names, values, xerr=errors, color=colours, ecolor=INK)
    axes.yaxis.set_inverted(True)
    axes.grid(False, axis="y")
    _percent(axes.xaxis)
    return bars


def _percent(*scales: Any) -> None:
    for scale in scales:
        scale.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        scale.set_major_formatter(lambda share, _: f"{round(100 * share, 6):g}%")
