"""The further studies' findings as sentences, chosen by their numbers as the main study's are."""

from pathlib import Path

from paradetect.lab.findings import Stage, counted, duration, firmness, listed

TASKS = {
    "keyword_ndcg": "keyword search",
    "title_mrr": "title to description",
    "subject_f1": "the subject",
}


def verifier(stage: Stage) -> dict[str, str]:
    sets, rule, picks, trained = stage["sets"], stage["rule"], stage["picks"], stage["training"]

    def change(name: str) -> str:
        row = sets[name]
        return f"from {row['cosine']:.1%} to {row['verified']:.1%} (majority {row['majority']:.1%})"

    kind, weakest = min(stage["kinds"].items(), key=lambda item: item[1]["verified"])
    return {
        "verifier_effort": f"The verifier {_effort(trained)}",
        "verifier_gate": f"It reads every pair with a cosine of {rule['gate']:.2f} or more, which "
        f"is {sets['QQP']['verified_share']:.0%} of QQP's test pairs.",
        "verifier_traps": f"On held-out trap pairs it takes accuracy {change('Traps')}.",
        "verifier_paws": f"On PAWS's test split it takes accuracy {change('PAWS')}.",
        "verifier_qqp": f"On QQP it takes accuracy {change('QQP')}, and on MSRP {change('MSRP')}.",
        "verifier_picks": "Among a true paraphrase, a negation and an antonym, it ranks the "
        f"paraphrase first in {picks['verified']:.0%} of cases; cosine does in "
        f"{picks['cosine']:.0%}.",
        "verifier_weakest": f"Its weakest kind is {kind}, at {weakest['verified']:.0%}.",
        "verifier_band": firmness("QQP test", sets["QQP"], sets["QQP"]["verified"]),
    }


def paws(study: Stage) -> dict[str, str]:
    ways, trained = study["ways"], study["training"]
    honest = ways["honest_way"]
    return {
        "paws_effort": f"A siamese {Path(trained['recipe']['encoder']).name} {_effort(trained)}",
        "paws_honest": f"On PAWS's test split it reaches {honest['accuracy']:.1%}, against "
        f"{ways['untuned']['accuracy']:.1%} untuned and {honest['majority']:.1%} for the majority.",
        "paws_published": "Scored the published way, with thresholds tuned on the very pairs that "
        f"are scored, it reaches {ways['published_way']['accuracy']:.1%}. Of those pairs, "
        f"{study['seen']['published_way']:.0%} share a sentence with training; of the test pairs, "
        f"{study['seen']['honest_way']:.0%} do.",
        "paws_comparable": "The published 91.2% came from DeBERTa and 44,114 training pairs. This "
        f"model had {trained['train_pairs'] / 44_114:.0%} as many, so the two are not comparable.",
    }


def static(study: Stage) -> dict[str, str]:
    return catalogue(study["largest"], study["catalogues"][study["largest"]])


def catalogue(name: str, found: Stage) -> dict[str, str]:
    rows, sizes, speeds = found["rows"], found["sizes"], found["speeds"]

    def ratios(rival: str) -> str:
        each = {title: rows["static"][t] / max(rows[rival][t], 1e-3) for t, title in TASKS.items()}
        return listed([f"{ratio:.2f} on {title}" for title, ratio in each.items()])

    search = {system: f"{row['keyword_ndcg']:.3f}" for system, row in rows.items()}
    return {
        "static_data": f"The model for {name} learnt from {sizes['train_records']:,} records and "
        f"was tested on {sizes['test_records']:,} others, with {sizes['keywords']:,} keywords as "
        f"queries. Of its {found['tokens']:,} tokens, {found['terms']:,} come from the catalogue.",
        "static_steps": f"Over the three steps, keyword nDCG@10 goes from {search['distilled']} to "
        f"{search['imitated']} and {search['static']}.",
        "static_tfidf": f"As a multiple of TF-IDF's score, it reaches {ratios('tfidf')}.",
        "static_transformer": f"As a multiple of {Path(found['transformer']).name}'s, it reaches "
        f"{ratios('transformer')}.",
        "static_hybrid": f"Hybrid keyword search scores {search['hybrid']}, where BM25 alone has "
        f"{search['bm25']} and the static model {search['static']}.",
        "static_speed": f"It encodes {speeds['static']:,.0f} records a second, "
        f"{speeds['static'] / speeds['teacher']:,.0f} times as many as its teacher.",
    }


def sts(study: Stage) -> dict[str, str]:
    ours, titles, theirs = study["headline"], study["titles"], study["published"]["published model"]
    sides: dict[str, list[str]] = {"ahead": [], "level": [], "behind": []}
    for key in (key for key in titles if key.startswith("stsb")):
        gap = round(ours[key], 4) - theirs[key]  # the published figures have four decimals
        sides["ahead" if gap > 0 else "behind" if gap < 0 else "level"].append(titles[key])
    standing = "; ".join(f"{side} on {listed(sets)}" for side, sets in sides.items() if sets)
    return {
        "sts_effort": "Counting each pair as often as it was read, the encoder "
        f"{_effort(study['training'])}",
        "sts_gain": "Spearman's correlation goes "
        + listed([_change(ours[f"baseline_{k}"], ours[k], titles[k]) for k in titles])
        + ".",
        "sts_published": f"Against the published model it is {standing}. On test sets of this "
        "size, a gap of a few thousandths is within chance.",
        "sts_other_splits": f"On SICK it has {ours['sick_en']:.4f} against the published "
        f"{theirs['sick_en']:.4f}, and on STR {ours['str_en']:.4f} against "
        f"{theirs['str_en']:.4f}, but those come from other test pairs, which are not available.",
        "sts_threshold": f"As a detector, its threshold is {study['model']['threshold']:.3f}.",
    }


def greek(study: Stage) -> dict[str, str]:
    found, titles, ours = {}, study["titles"], study["headline"]
    for kind, student in study["students"].items():
        name, before, after = (
            student["training"]["recipe"]["encoder"],
            student["before"],
            student["after"],
        )
        changes = [_change(before[key], after[key], title) for key, title in titles.items()]
        passes = counted(student["training"]["passes"], "pass", "passes")
        found[f"greek_{kind}"] = f"The {kind} student, {name}, goes {listed(changes)}."
        found[f"greek_{kind}_effort"] = (
            f"With {student['teacher']} as its teacher, and in {passes}, it "
            f"{_effort(student['training'])}"
        )
    scores = [f"{ours[k]:.3f} ({ours[f'baseline_{k}']:.3f}) on {t}" for k, t in titles.items()]
    found["greek_baseline"] = (
        f"The multilingual student scores {listed(scores)}. In brackets is untuned "
        f"{study['baseline']['name']}."
    )
    if cosines := study["students"]["multilingual"]["after"].get("example"):
        place = "first" if cosines[0] == max(cosines) else "below a sentence that only shares words"
        found["greek_example"] = (
            f"The second student ranks the example's true paraphrase {place}: its cosine is "
            f"{cosines[0]:.2f}, and the others' are {cosines[1]:.2f} and {cosines[2]:.2f} "
            "(published: 0.67, 0.51, 0.45)."
        )
    return found


def of_studies(results: Stage) -> dict[str, str]:
    studies = [study for study in (verifier, paws, static, sts, greek) if results[study.__name__]]
    return {k: text for study in studies for k, text in study(results[study.__name__]).items()}


def _effort(trained: Stage) -> str:
    return (
        f"was trained on {trained['train_pairs']:,} pairs for {duration(trained['seconds'])} "
        f"({trained['hardware']}, {trained['precision']})."
    )


def _change(before: float, after: float, title: str) -> str:
    return f"from {before:.3f} to {after:.3f} on {title}"
