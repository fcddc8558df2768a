import datetime

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from paradetect import ParadetectError, Result
from paradetect.tables.pairs import Layout, read_labelled, read_pairs
from paradetect.tables.read import read_table
from paradetect.tables.table import Table
from paradetect.tables.write import with_results, write_table

PAIRS = [("Is it far, then?", "n/a"), ("null", "How far is it?")]
CLEAN = 'text_a,text_b,label\n"Is it far, then?",n/a,1\nnull,How far is it?,0\n'
SAVED_AS = {
    "clean": CLEAN,
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "title": "My pairs, March\n\n" + CLEAN,
    "padded title": "My pairs,,\n" + CLEAN,
    "other names": CLEAN.replace("text_a,text_b,label", "Question 1, QUESTION2 ,Is_Duplicate"),
    "own names": "Exported by,Ann,\n" + CLEAN.replace("text_a,text_b,label", "old,new,same"),
    "semicolons": "sep=;\ntext_a;text_b;label\nIs it far, then?;n/a;Yes\nnull;How far is it?;NO\n",
    "tabs": "text_a\ttext_b\tlabel\nIs it far, then?\tn/a\ttrue\nnull\tHow far is it?\tFalse\n",
    "spaces": 'label, text_a, text_b\n1.0, "Is it far, then?", n/a\n0.0, null, How far is it?\n',
}


def saved(tmp_path, content, name="pairs.csv"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_files_as_people_save_them(tmp_path, content):
    assert read_labelled(saved(tmp_path, content), Layout()) == (PAIRS, [1, 0])


def test_stray_quotes_in_a_tsv_join_no_rows(tmp_path):
    path = saved(tmp_path, 'text_a\ttext_b\n"Hi\tone\nthe 12" nail\ttwo\n', "pairs.tsv")
    assert read_pairs(path, Layout())[1] == [('"Hi', "one"), ('the 12" nail', "two")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace(",0", ",maybe"), "row 3, column label: 'maybe'"),
        (CLEAN.replace(",0", ",1"), "column label: every row"),
        (CLEAN.replace('"', ""), "row 2: 4 cells"),
        (CLEAN.replace('?",', "?,"), "row 2: unexpected end"),
        ('text_a,text_b,label\n"Hot?,Warm?,1\nCold?,Is it 5",0\n', "row 2: a quotation mark"),
        ("text_a,text_b,\nHello, you,Hi\nYes,No,\n", "row 2: 3 cells"),
        (CLEAN.encode("utf-16-le"), "--encoding"),
        ("text_a,text_b\none,two\n", "--label"),
        ("a,b,c\none two,three four,five six\n", "--column-a"),
        ("How are you?,How do you do?,1\nIs it far?,Is it near?,0\n", "not a header"),
        ("text_a,text_b,label\ncafé,x,1\n".encode("cp1252"), "--encoding"),
        (CLEAN.encode("utf-16"), "--encoding"),
        ("text_a,text_b,label\n", "no data rows"),
        ("", "is empty"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(ParadetectError, match=message):
        read_labelled(saved(tmp_path, content), Layout())


def test_a_named_encoding_is_used(tmp_path):
    path = saved(tmp_path, CLEAN.encode("utf-16"))
    assert read_pairs(path, Layout(encoding="utf-16"))[1] == PAIRS


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet", "xlsx"])
def test_cells_survive_a_round_trip(tmp_path, suffix):
    rows = [["007", 'say "hi",\r\n\tthen go', " padded "], ["-1.50", "<r>tag</r>", "naïve 😀"]]
    write_table(tmp_path / f"t.{suffix}", Table("t", ["id", "text_a", "text_b"], rows, [2, 3]))
    assert read_table(tmp_path / f"t.{suffix}").rows == rows


def test_formulas_stay_text(tmp_path):
    table = Table("t", ["=a", "b", "c", "d"], [["=1+1", "@cmd", "-5", "+1 (2)"]], [2])
    write_table(tmp_path / "t.csv", table)
    assert (tmp_path / "t.csv").read_text() == "'=a,b,c,d\n'=1+1,'@cmd,-5,'+1 (2)\n"
    write_table(tmp_path / "t.xlsx", table)
    cell = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_parquet_keeps_its_types(tmp_path):
    columns = {"n": pa.array([1, None], pa.int8()), "day": [datetime.date(2020, 1, 2), None]}
    pq.write_table(pa.table(columns), tmp_path / "in.parquet")
    write_table(tmp_path / "out.parquet", read_table(tmp_path / "in.parquet"))
    assert pq.read_table(tmp_path / "out.parquet") == pa.table(columns)


def test_the_sheet_with_the_pairs_is_found(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in [["Pairs"], [], ["Sentence1", "Sentence2"], *PAIRS]:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    assert read_pairs(tmp_path / "t.xlsx", Layout())[1] == PAIRS


def test_workbook_cells_are_read_as_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["id", "day", "sum"])
    book.active.append([7, datetime.date(2024, 1, 2), "=A2+1"])
    book.active["A2"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    assert read_table(tmp_path / "t.xlsx").rows == [["007", datetime.date(2024, 1, 2), "=A2+1"]]


def test_a_csv_keeps_its_bom_semicolons_and_permissions(tmp_path):
    path = saved(tmp_path, "\ufefftext_a;text_b\r\nschön;gut\r\n")
    out = saved(tmp_path, "old", "out.csv")
    out.chmod(0o600)
    write_table(out, read_table(path))
    assert out.read_bytes() == path.read_bytes() and out.stat().st_mode & 0o777 == 0o600


def test_results_never_replace_a_column_of_the_same_name():
    table = with_results(Table("t", ["note"], [["mine"]], [2]), [Result(note="ours")])
    cells = dict(zip(table.header, table.rows[0], strict=True))
    assert (cells["note"], cells["note_2"]) == ("mine", "ours")


CELLS = st.text(st.sampled_from('ab ,;|"\n\tü€007'), max_size=8).map("x{}y".format)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".parquet", ".xlsx"])
@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=5))
def test_a_written_table_reads_back_the_same(tmp_path_factory, suffix, rows):
    path, header = tmp_path_factory.mktemp("table") / f"t{suffix}", ["text_a", "text_b", "remark"]
    write_table(path, Table("t", header, rows, []))
    table = read_table(path)
    assert (table.header, table.rows) == (header, rows)


def test_a_formula_gives_its_stored_value(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["text_a", "text_b"])
        sheet.write(1, 0, "Is it far?")
        sheet.write_formula(1, 1, "=UPPER(A2)", None, "IS IT FAR?")
    assert read_table(tmp_path / "t.xlsx").rows == [["Is it far?", "IS IT FAR?"]]
