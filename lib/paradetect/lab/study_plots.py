"""The figures of the studies on static embeddings and other languages."""

from typing import Any

from matplotlib.figure import Figure

from paradetect.charts import canvas
from paradetect.lab.plots import PALE, dumbbells
from paradetect.theme import ACCENT

TASKS = {
    "keyword_ndcg": "Keyword, nDCG@10",
    "title_mrr": "Title, MRR@10",
    "subject_f1": "Subject, macro-F1",
}


def static(study: dict[str, Any]) -> Figure:
    rows = study["catalogues"][study["largest"]]["rows"]
    won = sum(rows["static"][task] > rows["tfidf"][task] for task in TASKS)
    finding = f"On {study['largest']}, the static model beats TF-IDF in {won} of {len(TASKS)} tasks"
    figure, panels = canvas(finding, len(TASKS), 3.4, sharey=True)
    for axes, (task, title) in zip(panels, TASKS.items(), strict=True):
        values = [row.get(task, 0) for row in rows.values()]
        colours = [ACCENT if system == "static" else PALE for system in rows]
        bars = axes.barh([study["systems"][system] for system in rows], values, color=colours)
        labels = [f"{row[task]:.3f}" if task in row else "no vectors" for row in rows.values()]
        axes.bar_label(bars, labels, padding=3, fontsize=9)
        axes.set(xlabel=title, xlim=(0, 1.35 * max(values)))
        axes.grid(False)
    panels[0].invert_yaxis()
    return figure


def before_and_after(
    before: dict[str, float], after: dict[str, float], titles: dict[str, str], measure: str
) -> Figure:
    better = sum(round(after[key], 3) > round(before[key], 3) for key in titles)
    figure, axes = canvas(
        f"Training raises the score on {better} of {len(titles)} test sets", height=3
    )
    sides = {"before": before, "after": after}
    dumbbells(
        axes, list(titles.values()), {k: [s[key] for key in titles] for k, s in sides.items()}
    )
    axes.set(xlabel=measure, ylabel="Test set")
    return figure
