"""The `translate` command, and a school's own translations."""

import pytest
from babel.messages.pofile import read_po

from hanoi_pages.cli import run_command
from tests.support.running import (
    SMALL,
    get_error_message,
    get_text,
    read_page,
    run_build,
    write_file,
)
from tests.support.translating import format_po_file, run_translate

CLUB = """\
# Our club

We meet *here*, and need {{ fewest(3) }} moves. See [the history](history.md).

{% call lines(1, _("We win because")) %}we plan.{% endcall %}

```
not words
```
"""
MEET = "We meet *here*, and need {fewest} moves. See {link}the history{end_link}."
ITALIAN = {
    "Our club": "Il nostro club",
    MEET: "Vedi {link}la storia{end_link}: *qui* servono {fewest} mosse.",
}
PO_PATH = "content/translations/it.po"


def read_entries(directory, name=PO_PATH):
    with (directory / name).open("rb") as file:
        return {entry.id: entry for entry in read_po(file) if entry.id and not entry.context}


def build_club_page(directory, *languages):
    flags = [f"--language={code}" for code in languages]
    result = run_build(directory, *SMALL, *flags, "--only=*club.html")
    assert result.returncode == 0, result.stderr
    return read_page(directory / "output/club.html"), result.stderr


def test_it_creates_a_file_with_built_in_and_user_messages(tmp_path, capsys):
    write_file(tmp_path / "content/club.md", CLUB)
    assert run_translate(tmp_path, "IT") == 0
    assert capsys.readouterr().out.startswith(f"{PO_PATH} has ")
    entries = read_entries(tmp_path)
    club_messages = [
        id for id, entry in entries.items() if ("content/club.md", None) in entry.locations
    ]
    assert club_messages == ["Our club", MEET, "We win because", "we plan."]
    assert "{fewest}: {{ fewest(3) }}" in entries[MEET].auto_comments
    assert entries["we plan."].auto_comments == ["It goes on from: We win because"]
    assert {"Name", "Page {page} of {pages}", "Move the tower"} <= entries.keys()


def test_it_updates_an_existing_file(tmp_path):
    text = format_po_file(ITALIAN | {"Date": "Data è"}).replace("utf-8", "ISO-8859-1")
    write_file(tmp_path / PO_PATH, text)
    write_file(tmp_path / "content/club.md", CLUB.replace("here", "there"))
    assert run_translate(tmp_path, "it") == 0
    updated = read_entries(tmp_path)
    reworded = updated[MEET.replace("here", "there")]
    assert (reworded.string, reworded.fuzzy) == (ITALIAN[MEET], True)
    assert updated["Date"].string == "Data è"


def test_untranslated_paragraphs_are_marked_and_counted(tmp_path):
    def parse_untranslated_count(stderr):
        return int(stderr.removeprefix("it: ").split()[0])

    write_file(tmp_path / PO_PATH, "\ufeff" + format_po_file(ITALIAN).replace("\n", "\r\n"))
    write_file(tmp_path / "content/club.md", CLUB)
    page, before = build_club_page(tmp_path, "it")
    assert page.css_first("article p").inner_html == (
        'Vedi <a href="history.html">la storia</a>: <em>qui</em> servono 7 mosse.'
    )
    assert page.css_first("h1 #our-club")
    assert not page.css(".machine-made")

    write_file(tmp_path / "content/club.md", CLUB.replace("here", "there"))
    page, after = build_club_page(tmp_path, "it")
    assert get_text(page.css_first("article p [lang=en]")).startswith("We meet there, and need 7")
    assert parse_untranslated_count(after) == parse_untranslated_count(before) + 1
    assert build_club_page(tmp_path, "it")[1] == after


def test_a_page_that_is_written_in_another_language(tmp_path, capsys):
    write_file(tmp_path / "content/club.md", "---\nlang: it\n---\n# Il club\n\nCiao a tutti.\n")
    assert run_translate(tmp_path, "en") == 0
    assert "2 left to translate" in capsys.readouterr().out
    write_file(tmp_path / "content/translations/en.po", format_po_file({"Il club": "The club"}))
    page, stderr = build_club_page(tmp_path, "en")
    assert get_text(page.css_first("h1")) == "The club"
    assert get_text(page.css_first("p [lang=it]")) == "Ciao a tutti."
    assert stderr.startswith("en: 1 paragraph with no translation")


def test_an_invalid_translation_fails_both_build_and_translate(tmp_path, capsys):
    write_file(tmp_path / "content/club.md", CLUB)
    write_file(tmp_path / PO_PATH, format_po_file({MEET: ITALIAN[MEET].replace("{fewest}", "8")}))
    message = get_error_message(run_build(tmp_path, *SMALL, "--language=it", "--only=club.html"), 1)
    assert f"{PO_PATH}, line 5: the translation lacks {{fewest}}" in message
    assert run_translate(tmp_path, "it") == 1
    assert "lacks {fewest}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        (["--language", "ar"], "Arabic (ar) is written right-to-left"),
        (["translate", "he"], "Hebrew (he) is written right-to-left"),
        (["--language", "pt_br"], "`hanoi-pages translate pt-BR`"),
        (["--language", "qq"], "no known language qq"),
        (["translate", "../es"], "not the code of a language"),
    ],
)
def test_unsupported_languages_are_rejected(
    tmp_path, monkeypatch, capsys, arguments, expected_error
):
    monkeypatch.chdir(tmp_path)
    assert run_command(arguments) == 2
    assert expected_error in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
