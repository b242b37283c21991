import io
import json
import subprocess
import sys
import zipfile

import pytest

from delvekeep.cli import main

ROWS = [(1, 2, "Rats, in the café"), (3, 3, "Bats"), (4, 6, "Wind")]
CSV = 'd6,Met\n1-2,"Rats, in the café"\n3,Bats\n4-6,Wind\n'
MARKDOWN = "| d6 | Met |\n|---|---|\n| 1-2 | Rats, in the café |\n| 3 | Bats |\n| 4-6 | Wind |\n"
CAVE = "# Cave\n\n## Mouth\n> Dark.\n\n- [[Hall]]\n\n## Hall\n{end out}\n"
WITH_TABLE = f"{CAVE}\n## Table: Cellar\n\n{MARKDOWN}"


def zipped(parts):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as file:
        for name, text in parts.items():
            file.writestr(name, text)
    return packed.getvalue()


def ods(**sheets):
    """A cell such as 2026-01-02 is a date, which is what a spreadsheet makes of 1-2."""

    def cell(text):
        kind = f'date" office:date-value="{text}' if text.startswith("2026") else "string"
        return f'<table:table-cell office:value-type="{kind}"><text:p>{text}</text:p></table:table-cell>'

    def sheet(name, rows):
        cells = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{cells}</table:table>'

    body = "".join(sheet(*each) for each in sheets.items())
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )


SHEET = [["", "Cellar", ""], ["", "d6", "Met"], ["", "2026-01-02", ROWS[0][2]], ["", "3", "Bats"]]
SHEET += [["", "2026-06-04", "Wind"]]


@pytest.fixture
def run(capsys, tmp_path):
    def run(content, *options):
        (path := tmp_path / "table").write_bytes(content.encode() if isinstance(content, str) else content)
        return main(["random-table", str(path), *options]), *capsys.readouterr()

    return run


def rows(out):
    return [(row["low"], row["high"], row["text"]) for row in json.loads(out)["rows"]]


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        "d6\tMet\r\n1-2\tRats, in the café\r\n3\tBats\r\n4-6\tWind".encode("utf-16"),
        "d6;Met\n1–2;Rats, in the café\n3;Bats\n4–6;Wind".encode("cp1252"),
        MARKDOWN,
        f"## Table: Cellar\n{MARKDOWN}",
        WITH_TABLE,
        zipped({"cave/cave.md": WITH_TABLE}),
        ods(Sheet1=SHEET),
    ],
    ids=["csv", "excel", "utf-16", "cp1252", "markdown", "tables", "adventure", "zip", "ods"],
)
def test_every_kind_of_file_gives_the_same_table(run, content):
    status, out, err = run(content, "--json")
    assert (status, err, json.loads(out)["die"], rows(out)) == (0, "", "d6", ROWS)


@pytest.mark.parametrize(
    "content",
    [
        f"{WITH_TABLE}\n## Table: Attic\nDust",
        f"# Notes\n## Cellar\n{MARKDOWN}\n## Attic\n1-6 Dust",
        ods(Cellar=SHEET, Attic=[["Dust"]]),
    ],
    ids=["adventure", "notes", "ods"],
)
def test_of_several_tables_one_must_be_named(run, content):
    status, out, err = run(content, "--json")
    assert (status, out) == (2, "") and '"Cellar", "Attic"' in err and "--table" in err
    assert rows(run(content, "--json", "--table", "cellar")[1]) == ROWS
    assert 'Did you mean "Cellar"' in run(content, "--table", "celar")[2]


def test_the_rows_are_printed_with_their_chances(run):
    assert run(CSV)[1].splitlines()[:3] == ["Roll d6", "1-2   33.3%  Rats, in the café", "  3   16.7%  Bats"]


def test_a_seed_rolls_the_same_row_every_time(run):
    rolls = [
        json.loads(run(CSV, "--roll", "--seed", str(seed % 9), "--json")[1])["roll"] for seed in range(18)
    ]
    assert rolls[:9] == rolls[9:] and len({each["text"] for each in rolls}) > 1
    assert all(each["low"] <= each["total"] <= each["high"] for each in rolls)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1-2 Rats\n4-6 Bats", "no row has 3"),
        (f"{CAVE}\n## Table: Cellar\nRats\n{{table Cellar}}", "loop"),
        (CAVE, "has no random tables"),
        ('{"rects": []}', "JSON"),
        ("%PDF-1.7", "this kind of file"),
        (ods(Sheet1=SHEET)[:200], "cut short"),
        ("", "empty"),
    ],
    ids=["gap", "loop", "none", "json", "pdf", "cut", "empty"],
)
def test_a_bad_file_is_refused_with_its_cause(run, content, cause):
    status, out, err = run(content, "--json")
    assert (status, out) == (2, "") and cause in err


def test_django_is_not_loaded(tmp_path):
    (path := tmp_path / "cellar.csv").write_text(CSV, encoding="utf-8")
    program = "import sys; from delvekeep.cli import main; sys.exit(main() or 'django' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", program, "random-table", path], capture_output=True).returncode
        == 0
    )
