import csv
import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import whichsense as ws
from tests.conftest import refusal, run
from whichsense.formats.documents import read_pieces
from whichsense.formats.pieces import ReadOptions
from whichsense.formats.word_pairs import read_pairs, read_words
from whichsense.integrations.arrow import tag_batch

TABLE = [
    ["id", "text", "stars"],
    ["a", "The café, “sadly”; closed.", "1"],
    ["b", 'Dogs "bark"\nloudly', "5"],
]
CONLLU = """# newdoc id = d1
# text = Dogs can't give up
1\tDogs\tdog\tNOUN\tNNS\tNumber=Plur\t4\tnsubj\t_\tGloss=x
2-3\tcan't\t_\t_\t_\t_\t_\t_\t_\t_
2\tca\tcan\tAUX\tMD\t_\t4\taux\t_\t_
3\tn't\tnot\tPART\tRB\t_\t4\tadvmod\t_\t_
4\tgive\tgive\tVERB\tVB\t_\t0\troot\t_\t_
5\tup\tup\tADP\tRP\t_\t4\tcompound:prt\t_\tSpaceAfter=No

1\tBark\t_\t_\tNN\t_\t0\troot\t_\t_

"""


def as_csv(rows=TABLE, **dialect):
    csv.writer(text := io.StringIO(), **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def records(path, **options):
    return [
        [piece.id, piece.text, *piece.columns.values()]
        for piece in read_pieces([path], ReadOptions(**options))
    ]


def tagged(*arguments, **options):
    done = run("tag", "--method", "first", "--format", "jsonl", *arguments, **options)
    return [*map(json.loads, done.stdout.split("\n")[:-1])]


@pytest.mark.parametrize(
    "content",
    [
        as_csv().encode(),
        as_csv().encode("utf-8-sig"),
        as_csv(delimiter="\t").encode("utf-16"),
        as_csv(lineterminator="\r\n", quoting=csv.QUOTE_ALL).encode(),
        ("sep=;\n" + as_csv(delimiter=";")).encode(),
        as_csv([["My reviews", "", ""], [], TABLE[0], ["", "", ""], *TABLE[1:], []]).encode(),
        as_csv([["Text"], *TABLE]).encode(),
        as_csv([[" ID", "Text ", "stars"], *TABLE[1:]]).encode(),
        gzip.compress(as_csv().encode()),
    ],
    ids=range(9),
)
def test_tables_as_people_save_them(tmp_path, content):
    (path := tmp_path / "table.CSV").write_bytes(content)
    assert records(path) == TABLE[1:]


def test_another_encoding_is_named_and_never_guessed(tmp_path):
    (path := tmp_path / "table.csv").write_bytes(as_csv().encode("cp1252"))
    assert "--encoding windows-1252" in refusal("tag", "-i", path)
    assert records(path, encoding="windows-1252") == TABLE[1:]


def test_a_missing_column_is_named(tmp_path):
    (path := tmp_path / "table.csv").write_text("no;review\n1;Good food\n")
    assert "one of: no, review" in refusal("tag", "-i", path)
    assert records(path, text_column="review", id_column="no") == [["1", "Good food"]]


def test_quotes_in_plain_tabs_and_commas_in_one_column_are_text(tmp_path):
    (tabs := tmp_path / "a.tsv").write_text('id\ttext\n1\t"Run," she said\n2\t"open\n3\tend\n')
    assert [text for _, text in records(tabs)] == ['"Run," she said', '"open', "end"]
    (single := tmp_path / "b.csv").write_text("text\nOne, two; three\n")
    assert records(single)[0][1] == "One, two; three"


def test_offsets_count_the_files_own_characters(tmp_path):
    text = "“Dogs” 😀 bark.\r\n\r\n" * 1200
    (path := tmp_path / "long.txt").write_text(text, encoding="utf-8-sig", newline="")
    passages = tagged("-i", path)
    words = [word for passage in passages for word in passage["words"]]
    assert (len(words), len(passages) > 1) == (2400, True)
    assert all(text[word["start"] : word["end"]] == word["text"] for word in words)


def test_folders_lines_and_gzip(tmp_path):
    (tmp_path / "in" / "deep").mkdir(parents=True)
    (tmp_path / "in" / "a.txt").write_text("dogs\n\ncats")
    (tmp_path / "in" / ".DS_Store").write_bytes(b"\0")
    (tmp_path / "in" / "deep" / "b.txt.gz").write_bytes(gzip.compress(b"geese\r\n"))
    found = tagged("-i", "in", "--input-format", "lines", cwd=tmp_path)
    assert [(p["id"], p["words"][0]["lemma"]) for p in found] == [
        ("in/a.txt:1", "dog"),
        ("in/a.txt:3", "cat"),
        ("in/deep/b.txt.gz:1", "goose"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        (
            "x.jsonl",
            '{"text": "dog"}\n{"text": \n[1]\n{"body": "x"}\n{"text": 5}\n{"text": "cat"}\n',
            [2, 3, 4, 5],
        ),
        ("x.csv", 'id,text\n1,dog\n2,a,b\n3\n4,"open\n5,cat\n', [3, 4, 5]),
        ("x.conllu", "1\tdog" + "\t_" * 8 + "\n\n1 bad\n\n1\tcat" + "\t_" * 8 + "\n", [3]),
    ],
)
def test_a_bad_record_is_reported_and_spoils_nothing(tmp_path, name, content, lines):
    (tmp_path / name).write_text(content)
    done = run("tag", "-i", name, "-o", "out.jsonl", status=1, cwd=tmp_path)
    assert [int(line.split()[1].split(":")[1]) for line in done.stderr.splitlines()[:-1]] == lines
    passages = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [word["lemma"] for passage in passages for word in passage["words"]] == ["dog", "cat"]


def test_other_fields_are_kept_even_where_names_clash():
    lines = '{"id": 7, "text": "dog \\ud800", "words": 2, "key": NaN}\n{"id": "\\ud800", "text": "cat", "late": [1]}\n'
    first, second = tagged("--input-format", "jsonl", stdin=lines)
    assert (first["id"], first["input_words"], first["key"], second["id"]) == (7, 2, None, "\ud800")
    table = run("tag", "--input-format", "jsonl", "--format", "tsv", stdin=lines).stdout
    dog, cat = csv.DictReader(io.StringIO(table), delimiter="\t")
    assert (dog["key"], dog["input_key"], cat["other_columns"]) == (
        "dog%1:05:00::",
        "null",
        '{"late": [1]}',
    )


def test_cells_stay_text_in_a_spreadsheet():
    table = as_csv(
        [["id", "text", "=note"], ["=cmd()", "hot\rdogs", "@x\ty"]], quoting=csv.QUOTE_ALL
    )
    output = run("tag", "--input-format", "csv", "--format", "tsv", stdin=table).stdout
    (row,) = csv.DictReader(io.StringIO(output, newline=""), delimiter="\t")
    assert (row["id"], row["'=note"]) == ("'=cmd()", "'@x\ty")
    assert row["text"].startswith("hot")


def test_parquet_keeps_ids_columns_and_types(tmp_path):
    table = pa.table(
        {
            "id": [1, 2, 3],
            "text": ["Dogs bark.", None, "cat"],
            "stars": pa.array([None, 1, 5], pa.int8()),
        }
    )
    pq.write_table(table, tmp_path / "in.parquet")
    run("tag", "-i", "in.parquet", "-o", "out.parquet", cwd=tmp_path)
    written = pq.read_table(tmp_path / "out.parquet")
    assert written.select(["id", "lemma", "stars"]).to_pydict() == {
        "id": ["1", "1", "3"],
        "lemma": ["dog", "bark", "cat"],
        "stars": [None, None, 5],
    }
    assert written.schema.field("stars").type == pa.int8()
    (tmp_path / "cut.parquet").write_bytes((tmp_path / "in.parquet").read_bytes()[:-9])
    assert "as Parquet" in refusal("tag", "-i", tmp_path / "cut.parquet")


def test_arrow_and_pandas():
    assert ws.disambiguate("Dogs bark.").to_arrow().to_pandas()["lemma"].tolist() == ["dog", "bark"]
    assert ws.disambiguate("").to_arrow().schema == ws.disambiguate("dog").to_arrow().schema
    batch = tag_batch(pa.record_batch({"text": ["dog", None]}), ws.disambiguator())
    assert [[word["key"] for word in words] for words in batch["words"].to_pylist()] == [
        ["dog%1:05:00::"],
        [],
    ]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_conllu_gets_senses_and_nothing_else(end):
    arguments = ("tag", "--method", "first", "--input-format", "conllu", "--format", "conllu")
    expected = (
        CONLLU.replace("Gloss=x", "Gloss=x|Sense=dog%1:05:00::")
        .replace("VB\t_\t0\troot\t_\t_", "VB\t_\t0\troot\t_\tSense=give_up%2:40:02::")
        .replace("SpaceAfter=No", "SpaceAfter=No|SenseOf=4")
        .replace("NN\t_\t0\troot\t_\t_", "NN\t_\t0\troot\t_\tSense=bark%1:20:00::")
        .replace("\n", end)
    )
    assert run(*arguments, stdin=CONLLU.replace("\n", end)).stdout == expected
    assert run(*arguments, stdin=expected).stdout == expected


def test_conllu_from_text_reads_back():
    written = run(
        "tag", "Her sisters-in-law slept.\nDogs bark.", "--method", "first", "--format", "conllu"
    ).stdout
    (passage,) = tagged("--input-format", "conllu", stdin=written)
    assert [word["lemma"] for word in passage["words"]] == ["sister-in-law", "sleep", "dog", "bark"]


@pytest.mark.parametrize(
    "content",
    [
        "dog\tcat\t7.5\nhot dog\tfood\t1\n",
        "dog cat 7.5\nhot_dog food 1\n",
        '\ufeffWord 1,Word 2,Human (mean)\r\ndog,cat,7.5\r\n,,\r\n"hot dog", food ,1\r\n',
        "Ratings, 2020\n\nid;a;b;n;rating\n1;dog;cat;9;7,5\n2;hot dog;food;9;1\n",
        "Pair,Pair,People\nword1,word2,rating\ndog,cat,7.5\nhot dog,food,1\n",
        "# by hand\nnote,word1,word2,score\nx,dog,cat,7.5\ny,hot dog,food,1\n",
    ],
)
def test_pairs_as_people_save_them(tmp_path, content):
    (path := tmp_path / "pairs").write_text(content, encoding="utf-8", newline="")
    table = read_pairs(path)
    a, b = map(table.column, table.word_columns)
    assert ([word.replace("_", " ") for word in a], b, table.ratings()) == (
        ["dog", "hot dog"],
        ["cat", "food"],
        [7.5, 1],
    )


def test_a_first_pair_is_no_header(tmp_path):
    (path := tmp_path / "pairs").write_text("left,right\ndog,cat\n")
    assert (len(read_pairs(path).rows), len(read_pairs(path, header=True).rows)) == (2, 1)
    path.write_text("word1,word2\ndog,cat\n")
    assert read_pairs(path).rows == [["dog", "cat"]]
    path.write_text("Word\nhot dog\n\ncat\n")
    assert read_words(path) == ["hot dog", "cat"]
