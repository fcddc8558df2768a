import json

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

from paradetect import ParadetectError, metrics
from paradetect.duplicates import finder, neighbours
from paradetect.duplicates.gist import gist, joined
from paradetect.duplicates.grouping import Grouping
from paradetect.rule import Band
from paradetect.similarity import unit
from paradetect.tables.texts import read_texts

PASSWORD = ["How do I reset my password?", "I forgot my password, how can I set a new one?"]
OTHERS = ["Do you ship to Canada?", "The invoice shows the wrong tax rate."]
FILLER = " ".join(pd.read_csv(ROOT / "data/verifier/triples/reports.csv").text[:16])


def groups_of(matches):
    return [match.duplicate_group for match in matches]


def test_groups_rewordings_and_keeps_every_row(detector):
    matches = detector.duplicates([PASSWORD[0], OTHERS[0], "", PASSWORD[1], None, "你好，世界"])
    assert groups_of(matches) == [1, None, None, 1, None, None]
    assert [m.status for m in matches] == ["duplicate", "unique", "unread", "duplicate"] + [
        "unread"
    ] * 2
    assert matches[3].representative == 0 and 0.5 < matches[3].score < 1
    assert all(match.note for match in matches if match.status == "unread")


@pytest.mark.parametrize("texts", [[], [""], ["one text"], ["你好"]])
def test_nothing_to_compare(detector, texts):
    assert groups_of(detector.duplicates(texts)) == [None] * len(texts)
    assert groups_of(detector.duplicates(texts, against=OTHERS)) == [None] * len(texts)


def test_matching_against_what_cannot_be_read_is_no_all_clear(detector):
    assert "could not be read" in detector.duplicates(OTHERS, against=["你好"])[0].note
    with pytest.raises(ParadetectError, match="no text to match"):
        detector.duplicates(OTHERS, against=[" "])


def test_the_verifier_keeps_opposites_apart(detector, plain):
    texts = ["How do I convert miles to kilometres?", "How do I convert kilometres to miles?"]
    assert groups_of(plain.duplicates(texts)) == [1, 1]
    assert groups_of(detector.duplicates(texts)) == [None, None]


def test_tickets_that_nothing_was_tuned_on(detector):
    tickets = pd.read_csv(ROOT / "data/tickets/held_out.csv")
    tickets = tickets[tickets.desk == "sports"]
    groups = [
        group or -row for row, group in enumerate(groups_of(detector.duplicates(tickets.text)))
    ]
    assert metrics.grouping(tickets.group, groups)["f1"] > 0.5


def test_a_thousand_copies_are_one_group_even_if_unreadable(detector):
    matches = detector.duplicates([OTHERS[0]] * 1000 + ["你好，世界"] * 2)
    assert groups_of(matches) == [1] * 1000 + [2] * 2


def test_greetings_and_order_numbers_do_not_count_but_are_noted(detector):
    texts = [
        "Hi team, where is my order #48213? Thanks, Sam",
        "Dear Support,\nWhere is my order 99102?\n\nKind regards,\nJo Baker\nAcme Ltd",
    ]
    matches = detector.duplicates(texts)
    assert groups_of(matches) == [1, 1] and matches[1].note == finder.OTHER_REFERENCE
    assert detector.duplicates(["Where is my order?", *texts])[2].note == finder.OTHER_REFERENCE


@pytest.mark.parametrize(
    "text",
    [
        "Hello Kitty backpack, pink",
        "Hello Kitty Lunchbox, pink with zip",
        "Ceramic coffee mug, Best Dad Ever",
        "Blue greeting card, Thank You Mum",
        "I get this error:\n> Disk full",
        "Best laptop for students",
        "What is the Best Buy return policy",
        "Thanks to the update, the app crashes",
        "It broke. Thanks for nothing",
        "Order 48213",
        "Hello Kitty - pink school backpack",
        "Hi-Vis safety vest yellow",
        "Steel hex bolt, ref AB-1234",
        "Wall paint matt colour #003366",
        "Protective phone case 13-128GB black",
        "We want to order 1250 units in May",
        "I did not receive the money sent from my savings account",
        "The printer is not working. Thanks\nError E-501\nModel HP 4100",
        "The printer is not working. Thanks, Jo\nPS: Cancel My Account",
        "This message says that my file is confidential, why?",
        "Can I order 1000 units at once?",
        "Error 404 on the account page",
        "Dear Evan Hansen tickets for Friday",
        "Is the policy 2024 edition still valid?",
        "The refund came. Thanks!\nBut the voucher is still missing",
    ],
)
def test_the_gist_keeps_what_a_text_is_about(text):
    assert gist(text) == text


@pytest.mark.parametrize(
    "footer",
    [
        " This email and any attachments are confidential. If it is not for you, delete it.",
        "\n\nOn 3 May 2026, Support wrote:\n> Is it solved?",
        "\n-- \nJo Baker, head of sales",
        "\nBest regards,\nJo\n\nSent from my iPhone",
    ],
)
def test_the_gist_drops_closing_matter(footer):
    assert gist(f"Hi Sam,\nMy printer is jammed.{footer}") == "My printer is jammed."


def test_the_gist_keeps_a_reply_below_its_quotation():
    reply = "On 3 May 2026, Support wrote:\n> Is it solved?\n\nNo, the printer is still jammed."
    assert gist(reply) == "No, the printer is still jammed."


def test_a_shared_footer_makes_no_match(detector):
    matches = detector.duplicates([f"{text} {FILLER}" for text in [*OTHERS, PASSWORD[0]]])
    assert [match.status for match in matches] == ["unique"] * 3


def test_without_the_verifier_another_number_is_uncertain(plain):
    matches = plain.duplicates(["iPhone 15 128 GB black", "iPhone 15 256 GB black"])
    assert matches[1].status == "uncertain" and "number" in matches[1].note


def test_a_bodys_greeting_goes_too():
    assert joined(["Login", " ", "Hello, I cannot log in"]) == "Login\nI cannot log in"


def test_a_subject_goes_only_if_it_says_nothing():
    for subject in ["Help!", "RE: Support request", "(no subject)", "Quick question"]:
        assert joined([subject, "I cannot log in"]) == "I cannot log in"
        assert joined([subject, ""]) == subject
    assert joined(["Login problem", "See attached"]) == "Login problem\nSee attached"


def test_long_texts_are_read_to_their_end(detector):
    endings = ["The refund was approved.", "The refund was denied.", "They approved the refund."]
    matches = detector.duplicates([f"{FILLER} {ending}" for ending in endings])
    assert groups_of(matches) == [1, None, 1]
    assert matches[1].status == "uncertain" or "parts" in matches[1].note


def test_a_passage_inside_a_long_text_is_found(detector):
    passage = " ".join(pd.read_csv(ROOT / "data/verifier/triples/reports.csv").text[40:43])
    long, short, other = detector.duplicates([f"{FILLER} {passage}", passage, OTHERS[0]])
    assert (long.status, long.representative) == ("uncertain", 1)
    assert (short.status, other.status) == ("uncertain", "unique")


def test_the_threshold_moves_the_operating_point(detector):
    assert groups_of(detector.duplicates(PASSWORD, threshold=0.9999)) == [None, None]
    with pytest.raises(ParadetectError, match="threshold"):
        detector.duplicates(PASSWORD, threshold=75)


def grouped(vectors, threshold, progress=lambda share: None):
    grouping = Grouping(unit(vectors).astype(np.float16), lambda a, b, cosines: cosines, progress)
    grouping.grow(np.ones(len(vectors), bool), lambda _: (threshold - 0.05, Band.around(threshold)))
    return grouping.groups.label


def test_a_file_of_near_repeats_takes_few_rounds():
    random, rounds = np.random.default_rng(0), []
    noise = random.normal(size=(4000, 64)) * random.uniform(0.05, 0.3, (4000, 1))
    assert len(set(grouped(random.normal(size=64) + noise, 0.8, rounds.append))) == 1
    assert len(rounds) < 100


def test_a_chain_is_not_one_group():
    angles = np.radians(np.arange(0, 180, 30))  # each has a cosine of 0.87 with the next
    labels = grouped(np.column_stack([np.cos(angles), np.sin(angles)]), 0.8)
    assert np.bincount(labels).max() == 2


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 120), min_size=1, max_size=8), st.integers(0, 99))
def test_grouping_finds_planted_groups_however_crowded(sizes, seed):
    random, truth = np.random.default_rng(seed), np.repeat(np.arange(len(sizes)), sizes)
    # Tight cliques inside each group fill every member's list of neighbours.
    cliques = random.normal(0, 0.02, (len(truth) // 20 + 1, 64))[np.arange(len(truth)) // 20]
    labels = grouped(np.eye(64)[truth] + cliques + random.normal(0, 0.002, (len(truth), 64)), 0.8)
    assert np.array_equal(labels[:, None] == labels, truth[:, None] == truth)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(1, 150), st.floats(-1, 0.9), st.integers(1, 9), st.booleans())
def test_blocked_search_is_exact(count, floor, most, mirrored):
    queries = np.random.default_rng(count).integers(-8, 9, (count, 6)).astype(np.float16) / 16
    targets = queries if mirrored else queries[::2] * -1
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(neighbours, "BLOCK", 32)
        a, b, products = neighbours.exact(queries, targets, floor, most)
    table = queries.astype(np.float32) @ targets.astype(np.float32).T
    assert np.array_equal(products, table[a, b]) and len(set(zip(a, b, strict=True))) == len(a)
    for row, values in enumerate(table):
        assert products[a == row].tolist() == sorted(values[values >= floor], reverse=True)[:most]


def test_the_index_finds_what_exact_search_does():
    random = np.random.default_rng(0)
    centres = np.repeat(random.normal(size=(1000, 32)), 4, axis=0)
    vectors = unit(centres + random.normal(0, 0.3, centres.shape)).astype(np.float16)
    exact, found = (
        set(zip(*search(vectors, vectors, 0.8, 16)[:2], strict=True))
        for search in (neighbours.exact, neighbours.indexed)
    )
    assert found <= exact and len(found) > 0.98 * len(exact) > 10_000


def test_the_command_keeps_rows_and_columns(cli, tmp_path):
    source, out = tmp_path / "in.csv", tmp_path / "out.csv"
    rows = [
        f"007;open;Password;{PASSWORD[0]}",
        "",
        f"=2;open;;{OTHERS[0]}",
        f"3;;Locked out;{PASSWORD[1]}",
    ]
    source.write_text("\n".join(["Export of May", "ID;status;Subject;Body", *rows, "4;new;;"]))
    status, printed, _ = cli(
        "duplicates", source, "--column", "subject", "--column=body", "--out", out
    )
    assert status == 0 and "2 duplicate" in printed and "status_2" in printed
    table = pd.read_csv(out, sep=";", dtype=str, keep_default_na=False)
    assert table.ID.tolist() == ["007", "'=2", "3", "4"]
    assert table.status_2.tolist() == ["duplicate", "unique", "duplicate", "unread"]
    assert table.duplicate_group.tolist() == ["1", "", "1", ""]
    assert table.representative_row.tolist() == ["2", "", "2", ""]
    assert "Name it with --column" in cli("duplicates", source, "--out", out)[2]


def test_matching_one_file_to_another(cli, tmp_path):
    new, faq, out = (tmp_path / name for name in ("new.csv", "faq.xlsx", "out.jsonl"))
    texts = [PASSWORD[1], "My parcel is damaged", "My parcel is damaged", OTHERS[0].upper()]
    pd.DataFrame({"text": texts}).to_csv(new, index=False)
    pd.DataFrame({"question": [*OTHERS, PASSWORD[0]]}).to_excel(faq, index=False)
    assert cli("duplicates", new, "--against", faq, "--out", out)[0] == 0
    rows = [json.loads(line) for line in out.read_text().splitlines()]
    assert [row["representative_row"] for row in rows] == [4, None, None, 2]
    assert "is the input file" in cli("duplicates", new, "--against", faq, "--out", faq)[2]


@pytest.mark.parametrize("columns", [[], ["text"]])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("title", [[], ["Export of May", ""]])
def test_in_a_list_of_texts_a_separator_is_text(tmp_path, columns, order, title):
    texts = ["How do I pay?", "It crashed; please help", "Hi, it is late", "A | B"][::order]
    (tmp_path / "list.csv").write_text("\n".join([*title, "text", *texts]))
    assert read_texts(tmp_path / "list.csv", columns, "utf-8")[1] == [[text] for text in texts]


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        ("How do I pay?\nWhere is it?", [], "not a header"),
        ("type,body\nbug,It crashed.\nquestion,How do I pay?\nbug,Slow", ["question"], "no column"),
    ],
)
def test_no_text_is_taken_for_a_header(tmp_path, content, columns, message):
    (tmp_path / "list.csv").write_text(content)
    with pytest.raises(ParadetectError, match=message):
        read_texts(tmp_path / "list.csv", columns, "utf-8")


def test_a_greek_question_mark_is_no_separator(tmp_path):
    texts = ["Τι ώρα είναι;", "Πού είναι; Πότε έρχεται;", "Πώς σε λένε;"]
    file = tmp_path / "list.csv"
    file.write_text("\n".join(["ερώτηση", *texts]), encoding="utf-8")
    assert read_texts(file, [], "utf-8")[1] == [[text] for text in texts]
    file.write_text("Τίτλος\nερώτηση;id\nΤι ώρα είναι;1\nΠώς σε λένε;2", encoding="utf-8")
    assert read_texts(file, [], "utf-8")[0].header == ["ερώτηση", "id"]
