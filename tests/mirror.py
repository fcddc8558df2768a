"""A made-up corpus mirror, in the layouts of the real ones, from the project's sample."""

import gzip
import json
import zipfile
from functools import partial

import pandas as pd
from conftest import SAMPLE

PAIRS = pd.read_csv(SAMPLE)
# Stand-ins for two languages: the same sentences in other letters.
LETTERS = {
    "en": {},
    "de": str.maketrans("aou", "äöü"),
    "el": str.maketrans("abdeiklmnoprst", "αβδεικλμνοπρστ"),
}


def write_dataset(folder, name, configs):
    cards = []
    for config, tables in configs.items():
        (folder / name / config).mkdir(parents=True)
        for split, table in tables.items():
            table.to_parquet(folder / name / config / f"{split}.parquet", index=False)
        files = [{"split": split, "path": f"{config}/{split}.parquet"} for split in tables]
        cards.append({"config_name": config, "data_files": files})
    (folder / name / "README.md").write_text(f"---\nconfigs: {json.dumps(cards)}\n---\n")


def write_mirror(folder):
    dataset = partial(write_dataset, folder)

    def named(rows, a, b):
        return PAIRS[rows].set_axis([a, b, "label"], axis=1)

    questions, sentences = ("question1", "question2"), ("sentence1", "sentence2")
    nli = named(slice(0, 400), "premise", "hypothesis").assign(label=lambda t: 2 - 2 * t.label)
    qqp = {
        "train": named(slice(0, 900), *questions),
        "validation": named(slice(900, 1050), *questions),
    }
    other = named(slice(1050, None), *sentences)
    mnli = {"train": nli, "validation_matched": nli}
    dataset("nyu-mll/glue", {"qqp": qqp, "mrpc": {"test": other}, "mnli": mnli})
    paws = {"train": named(slice(0, 50), *sentences), "validation": other, "test": other}
    dataset("google-research-datasets/paws", {"labeled_final": paws})
    dataset("stanfordnlp/snli", {"plain_text": {"train": nli}})
    negations = folder / "files/cannot/wikifactcheck-english/processed/wikifactcheck_english_0.tsv"
    negations.parent.mkdir(parents=True)
    negations.write_text("sentence\tnegated\nIt rains.\tIt does not rain.\n")
    (folder / "files/breaking_nli").mkdir()
    labels = other.label.map({0: "contradiction", 1: "entailment"})
    swaps = other.assign(category="synonyms", gold_label=labels)
    with zipfile.ZipFile(folder / "files/breaking_nli/breaking_nli_dataset.zip", "w") as archive:
        archive.writestr("data/dataset.jsonl", swaps.to_json(orient="records", lines=True))


def write_languages(folder):
    """Every training file overlaps a test set, as the real ones do."""
    rated = PAIRS.assign(score=4.0 * PAIRS.label + PAIRS.index % 5 / 4)

    def file(name, *columns, header=None):
        path = folder / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        rows = ["\t".join(map(str, row)) for row in zip(*columns, strict=True)]
        path.write_text("\n".join([header] * bool(header) + rows) + "\n", encoding="utf-8")
        return path

    def into(language, texts):
        return texts.str.translate(LETTERS[language])

    def stsb(language, rows):
        a, b = (into(language, rows[side]) for side in ("text_a", "text_b"))
        return pd.DataFrame({"sentence1": a, "sentence2": b, "similarity_score": rows.score})

    splits = {"train": rated[:130], "dev": rated[125:180], "test": rated[120:125]}
    splits["test"] = pd.concat([splits["test"], rated[180:220]])
    configs = {code: {s: stsb(code, rows) for s, rows in splits.items()} for code in ("en", "de")}
    write_dataset(folder, "PhilipMay/stsb_multi_mt", configs)
    sick = {"train": rated[210:260], "trial": rated[260:275], "test_annotated": rated[275:300]}
    for name, rows in sick.items():
        columns = rows.text_b.str.upper(), rows.text_a, 1 + 0.8 * rows.score
        file(f"sick/SICK_{name}.txt", *columns, header="sentence_A\tsentence_B\trelatedness_score")
    rows = rated[300:400]
    related = pd.DataFrame({"Text": rows.text_a + "\n" + rows.text_b, "Score": rows.score / 5})
    related.to_csv(file("str2022/sem_text_rel_ranked.csv"), index=False)
    file("sts_en_el/STS.en-el.txt", rows.text_a, into("el", rows.text_b), rows.score)

    english = PAIRS.text_a[400:].drop_duplicates()
    matched = {}
    for code, long, flores in [
        ("en", "", "eng_Latn"),
        ("el", "ell", "ell_Grek"),
        ("de", "deu", "deu_Latn"),
    ]:
        texts = into(code, english)
        file(f"flores200/{flores}.devtest", texts[:30])
        file(f"xnli_parallel/dev-{code}.tsv", texts[20:50], texts[50:80])
        file(f"xnli_parallel/test-{code}.tsv", texts[80:100], texts[100:120])
        captions = file(f"multi30k_en_de/train.{code}.gz", into(code, PAIRS.text_b[150:450]))
        captions.write_bytes(gzip.compress(captions.read_bytes()))
        if long:
            sides = {"sentence1": texts[120:150] + "\n", "sentence2": english[120:150] + "\n"}
            matched[f"{long}-eng"] = {"test": pd.DataFrame(sides)}
            path = file(f"tatoeba_en_{code}/{long}.txt", english[140:220], texts[140:220])
    with zipfile.ZipFile(path.with_name("deu-eng.zip"), "w") as archive:
        archive.write(path, "deu.txt")
    write_dataset(folder, "mteb/tatoeba-bitext-mining", matched)
