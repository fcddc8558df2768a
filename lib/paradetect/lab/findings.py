"""A run's findings as sentences, worded once for the notebooks, the report, slides and viva.

Each sentence is chosen by the run's own numbers, so that it is true of any run.
"""

from pathlib import Path
from typing import Any

Stage = dict[str, Any]
SMALL_TEST, SMALL_KIND = 100, 30
GLUE_TRAIN_PAIRS = 363_846
RIVALS = {
    "majority": "the majority class",
    "jaccard": "Jaccard overlap",
    "tfidf": "TF-IDF",
    "untuned": "the untuned encoder",
}


def data(stage: Stage) -> dict[str, str]:
    sizes, counts, texts = stage["splits"], stage["cleaning"], stage["texts"]
    train, test = sizes["train"], sizes["test"]
    seen = test["share_with_seen_text"]
    capped = train["pairs"] < stage["train_available"]
    share = (
        f" Training thus sees {train['pairs'] / GLUE_TRAIN_PAIRS:.0%} of the "
        f"{GLUE_TRAIN_PAIRS:,} pairs in GLUE's training split."
    )
    reasons = {
        "empty": "with an empty side",
        "repeated": "repeating an earlier pair",
        "conflicting": "whose pair occurs with both labels",
    }
    removed = [f"{counts[key]:,} {reason}" for key, reason in reasons.items() if counts[key]]
    return {
        "splits": f"There are {train['pairs']:,} training pairs"
        + (f" (of {stage['train_available']:,} available)" if capped else "")
        + f", {sizes['validation']['pairs']:,} validation pairs and {test['pairs']:,} test pairs."
        + (share if stage["source"]["kind"] == "qqp" else ""),
        "balance": f"Paraphrases make up {train['positive_share']:.1%} of the training pairs and "
        f"{test['positive_share']:.1%} of the test pairs.",
        "cleaning": f"Of {counts['rows']:,} rows read, cleaning removed "
        f"{listed(removed) if removed else 'none'}.",
        "lengths": f"The median text has {texts['median_words']:.0f} words, and 95% have at most "
        f"{texts['p95_words']:.0f}.",
        "overlap": f"The median word overlap is {texts['overlap_positive']:.2f} for paraphrases "
        f"and {texts['overlap_negative']:.2f} for other pairs.",
        "keywords": f"Of the non-paraphrases, {texts['negatives_with_high_overlap']:.0%} have a "
        f"word overlap of {texts['high_overlap']} or more, and "
        f"{texts['positives_with_low_overlap']:.0%} of the paraphrases stay below "
        f"{texts['low_overlap']}.",
        "leakage": "No test pair occurs in training"
        + (f", but {seen:.1%} of them hold a text that does." if seen else ", nor any test text."),
    }


def training(stage: Stage) -> dict[str, str]:
    recipe, curve, gaps = stage["recipe"], stage["validation_curve"], stage["separation"]
    name = Path(recipe["encoder"]).name
    caveat = "" if name.startswith("bert-base") else ", not bert-base"
    lowest, last = min(curve, key=lambda point: point["loss"]), curve[-1]
    before, after = (gaps[s]["positive"] - gaps[s]["negative"] for s in ("untuned", "tuned"))
    cut = f"{stage['truncated_texts']:,}" if stage["truncated_texts"] else "none"
    if last["loss"] <= 1.05 * lowest["loss"]:
        fit = "Validation loss ended within 5% of its lowest value: no clear sign of overfitting."
    else:
        fit = (
            f"Validation loss was lowest at step {lowest['step']:,} ({lowest['loss']:.4f}) and "
            f"ended at {last['loss']:.4f}, so "
            + (
                "later steps may have overfitted."
                if lowest["step"]
                else "training did not lower it."
            )
        )
    return {
        "encoder": f"The encoder is {name}{caveat}: "
        f"{counted(stage['layers'], 'layer')}, {stage['dimensions']} dimensions and "
        f"{stage['parameters'] / 1e6:.1f} million parameters.",
        "effort": f"Training ran for {counted(recipe['epochs'], 'epoch')} on "
        f"{stage['train_pairs']:,} pairs and took {duration(stage['seconds'])} "
        f"({stage['hardware']}, {stage['precision']}).",
        "truncation": f"Of {2 * stage['train_pairs']:,} training texts, "
        f"{cut} had to be cut to {recipe['max_tokens']} tokens.",
        "learning": f"Validation average precision went from {curve[0]['average_precision']:.3f} "
        f"to {last['average_precision']:.3f}.",
        "fit": fit,
        "separation": "The gap between the mean similarity of paraphrases and of other pairs went "
        f"from {before:.2f} to {after:.2f}.",
    }


def pretraining(encoder: str, source: Stage) -> dict[str, str]:
    name = Path(encoder).name
    if source["kind"] == "qqp" and name.startswith("bert-base"):
        sentence = "BERT was pretrained on books and Wikipedia, not on Quora."
    elif source["kind"] == "qqp" and name.startswith(("all-MiniLM", "all-mpnet", "paraphrase-")):
        sentence = (
            "This encoder saw Quora questions in pretraining, so its QQP figures, tuned or not, "
            "are likely to be optimistic."
        )
    else:
        sentence = "Whether the encoder saw the test texts in pretraining was not checked."
    return {"pretraining": sentence}


def threshold(stage: Stage) -> dict[str, str]:
    band, chosen, (low, high) = stage["band"], stage["validation"], stage["plateau"]
    return {
        "threshold": f"The best validation F1, {100 * chosen['f1']:.1f}, is at a threshold of "
        f"{band['threshold']:.3f}, with precision {chosen['precision']:.1%} and recall "
        f"{chosen['recall']:.1%}.",
        "plateau": f"Thresholds within one point of that F1 lie between {low:.2f} and {high:.2f}."
        if high - low >= 0.01
        else "The peak is narrow: F1 stays within one point of it for less than 0.01 of threshold.",
        "band": f"Similarities from {band['low']:.2f} to {band['high']:.2f} are called uncertain.",
        "band_validation": firmness("validation", stage["firmness"], chosen["accuracy"]),
        "conversion": stage["conversion"]["note"],
    }


def evaluation(stage: Stage) -> dict[str, str]:
    test = stage["test"]
    ours = test["systems"]["tuned"]
    low, high = ours["intervals"]["accuracy"]
    (_, false_yes), (false_no, _) = ours["confusion"]
    best_words = max(("jaccard", "tfidf"), key=lambda system: test["systems"][system]["accuracy"])
    found = {
        "headline": f"On {test['pairs']:,} test pairs the model reaches {ours['accuracy']:.1%} "
        f"accuracy (95% interval {100 * low:.1f} to {100 * high:.1f}) and an F1 of "
        f"{100 * ours['f1']:.1f}; the majority class scores {_accuracy(test, 'majority')}.",
        "against_untuned": _against(test, "untuned"),
        "against_words": _against(test, best_words, "The model"),
        "errors": f"Its errors are {counted(false_yes, 'false yes', 'false yeses')} and "
        f"{counted(false_no, 'false no', 'false noes')}: precision is {ours['precision']:.1%} and "
        f"recall {ours['recall']:.1%}.",
        "band_test": firmness("test", stage["firmness"], ours["accuracy"]),
        "calibration": "On the test split the calibrated probabilities are off by "
        f"{100 * stage['reliability']['ece']:.1f} points on average (Brier score "
        f"{stage['reliability']['brier']:.3f}).",
        "unseen": "Too few test pairs consist of two unseen texts for a figure of their own.",
        "msrp": "This run has no cross-domain check, so it says nothing about other kinds of text.",
    }
    if test["pairs"] < SMALL_TEST:
        found["headline"] += " On so few pairs these figures, and their intervals, are rough."
    if ours["accuracy"] <= test["systems"]["majority"]["accuracy"]:
        found["headline"] += (
            " The model does no better than a constant answer, so it is not fit for use: it needs "
            "more pairs, or other settings."
        )
    if (unseen := stage["unseen"]) and unseen["pairs"] == test["pairs"]:
        found["unseen"] = "No test text occurs in training, so the figures hold for unseen texts."
    elif unseen:
        found["unseen"] = (
            f"On the {unseen['pairs']:,} test pairs whose texts are both unseen in training, "
            f"accuracy is {_accuracy(unseen, 'tuned')} (majority {_accuracy(unseen, 'majority')}) "
            f"and F1 is {100 * unseen['systems']['tuned']['f1']:.1f}."
        )
    if msrp := stage["msrp"]:
        f1 = {system: 100 * figures["f1"] for system, figures in msrp["systems"].items()}
        found["msrp"] = (
            f"On MSRP's {msrp['pairs']:,} news pairs, at the same threshold, accuracy is "
            f"{_accuracy(msrp, 'tuned')} and F1 {f1['tuned']:.1f}; the majority class scores "
            f"{_accuracy(msrp, 'majority')} and {f1['majority']:.1f}."
        )
        found["msrp_untuned"] = _against(msrp, "untuned", "On MSRP the fine-tuned model")
    return found


def failures(stage: Stage) -> dict[str, str]:
    overall, tricky = stage["overall"], stage["tricky"]
    harder = [
        f"“{kind}” ({figures['rate']:.0%} of {figures['pairs']:,} pairs)"
        for kind, figures in stage["kinds"].items()
        if figures["interval"][0] > overall["rate"] and figures["pairs"] >= SMALL_KIND
    ]
    worst = [
        f"“{kind}” ({figures['errors']} of {figures['pairs']})"
        for kind, figures in tricky["kinds"].items()
        if figures["errors"]
    ]
    wrong = tricky["overall"]
    return {
        "kinds": f"The test error rate is {overall['rate']:.1%}. "
        + (
            f"It is clearly higher for {listed(harder)}."
            if harder
            else f"No kind with {SMALL_KIND} pairs or more is clearly above that."
            if any(figures["pairs"] >= SMALL_KIND for figures in stage["kinds"].values())
            else f"No kind has the {SMALL_KIND} pairs that a comparison with it would need."
        ),
        "tricky": f"The model gets {wrong['errors']} of the {wrong['pairs']} tricky pairs wrong"
        + (f", {wrong['false_yes']} of them by saying yes." if wrong["errors"] else "."),
        "tricky_kinds": f"Its highest error rates there are on {listed(worst[:3])}."
        if worst
        else "It makes no error on any kind of tricky pair.",
    }


def of_results(results: dict[str, Any]) -> dict[str, str]:
    stages = [data, training, threshold, evaluation, failures]
    found = [stage(results[stage.__name__]) for stage in stages]
    found.append(pretraining(results["headline"]["encoder"], results["data"]["source"]))
    return {key: sentence for sentences in found for key, sentence in sentences.items()}


def show(sentences: dict[str, str]) -> Any:
    """A notebook's closing list."""
    from IPython.display import Markdown

    return Markdown("\n".join(f"- {sentence}" for sentence in sentences.values()))


def duration(seconds: float) -> str:
    if seconds < 90:
        return counted(round(seconds), "second")
    return f"{seconds / 60:.0f} minutes" if seconds < 7200 else f"{seconds / 3600:.1f} hours"


def _against(comparison: Stage, rival: str, subject: str = "The fine-tuned model") -> str:
    gain, (low, high) = comparison["gains"][rival]["gain"], comparison["gains"][rival]["interval"]
    chance = comparison["gains"][rival]["p_value"]
    other = f"{RIVALS[rival]} ({_accuracy(comparison, rival)})"
    interval = f"95% interval of the difference is {100 * low:+.1f} to {100 * high:+.1f}"
    if low <= 0 <= high or chance >= 0.05:
        return (
            f"{subject} cannot be told apart from {other}: the difference is {100 * gain:+.1f} "
            f"points, and McNemar's test gives p = {chance:.2f}."
        )
    side = "above" if gain > 0 else "below"
    return f"{subject} is {100 * abs(gain):.1f} points {side} {other}; the {interval}."


def firmness(split: str, firm: Stage, forced: float) -> str:
    if firm["firm_accuracy"] is None:
        return f"Every {split} pair falls in the uncertain band."
    return (
        f"With the band, {firm['coverage']:.1%} of {split} pairs get a firm verdict, and "
        f"{firm['firm_accuracy']:.1%} of those are right, against {forced:.1%} when every "
        "answer is forced."
    )


def _accuracy(comparison: Stage, system: str) -> str:
    return f"{comparison['systems'][system]['accuracy']:.1%}"


def counted(number: int, one: str, several: str = "") -> str:
    return f"{number:,} {one if number == 1 else several or one + 's'}"


def listed(items: list[str]) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"
