"""`exclude` and `staff_only` leave no file, no link and no mention of what they remove."""

import re
from dataclasses import replace
from zipfile import ZipFile

import pytest
from selectolax.lexbor import LexborHTMLParser

from hanoi_pages.build.builder import ArtifactBuilder
from hanoi_pages.build.context import BuildContext
from hanoi_pages.errors import HanoiError
from hanoi_pages.links.extract import extract_links
from hanoi_pages.site.artifacts import Page
from hanoi_pages.site.plan import plan_site
from hanoi_pages.site.selection import select_contents
from hanoi_pages.sources.overlay import Sources
from hanoi_pages.templating import renderer
from tests.support import pdfs
from tests.support.rendering import SETTINGS
from tests.support.running import (
    ROOT,
    SMALL,
    build_site,
    get_error_message,
    get_text,
    read_page,
    run_build,
    write_file,
)

BASE_SETTINGS = replace(SETTINGS, disks=(3,), paper=("a4",))
SOURCES = Sources(ROOT)
COMPLETE = select_contents(BASE_SETTINGS, SOURCES)
NAMES = sorted(
    n
    for n in COMPLETE.list_names()
    if n in ("four-pegs-worksheet", "64-disks-worksheet") or not n.endswith("-worksheet")
)
# How the text refers to handouts that have no title of their own.
MENTIONS = {
    "cutouts": "cut-outs(?!, 8)",
    "rules-card": "rules card",
    "four-peg-mat": "four-peg mat",
    "booklet": "booklet",
    "64-disks-poster": "poster",
}
STAFF_SHEET = "---\nstaff_only: true\n---\n# Test\n\n![A tile](tile.svg)"


def list_paths(**settings):
    return set(plan_site(replace(BASE_SETTINGS, **settings), SOURCES).artifacts)


def list_mention_patterns(site):
    patterns = [pattern for name, pattern in MENTIONS.items() if name in site.excluded_names]
    for handout in COMPLETE.handouts:
        if handout.kind == "sheet" and handout.main in site.excluded_names:
            title = re.search(r"(?m)^# (.*)", SOURCES.read_text(f"content/{handout.source_file}"))
            patterns.append(f"<em>{re.escape(title[1])}</em>")
    return patterns


def find_link_targets(html):
    return {link.target for link in extract_links("page.html", html.encode()).links}


def build_pages(settings, select_page):
    """Return the plan and the pages' HTML. No PDF is built, so each counts as one page."""
    site = plan_site(settings, SOURCES)
    builder = ArtifactBuilder(BuildContext(site, settings, SOURCES, {}, None), None)
    pages = [a for a in site.artifacts.values() if isinstance(a, Page) and select_page(a, site)]
    for page in pages:
        builder._build_page(replace(page, dependencies=()))
    return site, {page.path: builder.files[page.path].read().decode() for page in pages}


@pytest.fixture(scope="module", autouse=True)
def one_page_pdfs():
    with pytest.MonkeyPatch.context() as monkeypatch:
        render = renderer.Renderer.render

        def render_with_page_count(self, artifact, dependencies):
            context = {"page_count": lambda path: 1, **artifact.context}
            return render(self, replace(artifact, context=context), dependencies)

        monkeypatch.setattr(renderer.Renderer, "render", render_with_page_count)
        yield


@pytest.fixture(scope="module")
def complete_pages():
    """Each page's link targets, and its HTML without the menu, which all pages share."""
    _, pages = build_pages(BASE_SETTINGS, lambda page, site: True)
    pages = {
        path: re.sub(r"(?s)<header class=.masthead.*?</header>", "", html)
        for path, html in pages.items()
    }
    return {path: (find_link_targets(html), html) for path, html in pages.items()}


@pytest.mark.parametrize("name", [*NAMES, "*"])
def test_each_name_can_be_excluded_alone(complete_pages, name):
    def is_affected(page, site):
        targets, html = complete_pages[page.path]
        has_mention = any(re.search(pattern, html) for pattern in list_mention_patterns(site))
        return page.path == "check.html" or has_mention or targets & site.omitted_paths

    site, pages = build_pages(replace(BASE_SETTINGS, exclude=(name,)), is_affected)
    assert name == "*" or name in site.excluded_names or name.startswith("pack-")
    assert site.omitted_paths
    for path, html in pages.items():
        assert find_link_targets(html) & site.omitted_paths == set(), path
        text = LexborHTMLParser(html).body.html
        assert [p for p in list_mention_patterns(site) if re.search(p, text)] == [], path
        assert not re.search(r"<span class=.links.>\s*</span>|<li>\s*</li>", html), path


@pytest.mark.parametrize(
    ("name", "removed", "kept"),
    [
        ("primary", "pdf/a4/pack-primary-key.pdf", "lesson-middle-plan.html"),
        ("lesson-primary", "lesson-primary-plan.html", "lesson-primary-quiz-key.html"),
        ("Lesson-Middle-Plan", "pdf/a4/lesson-middle-plan.pdf", "lesson-middle-key.html"),
        ("*-quiz", "pdf/a4/lesson-senior-quiz-worksheet-b.pdf", "lesson-senior-key.html"),
        ("history.html", "history.html", "recursion.html"),
        ("four-pegs-worksheet", "four-pegs-plan.html", "four-pegs.html"),
        ("four-pegs", "pdf/a4/four-pegs-solution.pdf", "one-way.html"),
        ("booklet", "pdf/a4/booklet-folded.pdf", "pdf/a4/cutouts.pdf"),
    ],
)
def test_dependent_files_follow(name, removed, kept):
    paths = list_paths(exclude=(name,))
    assert removed in list_paths() - paths
    assert kept in paths


def test_unknown_name_is_refused_with_suggestions():
    with pytest.raises(HanoiError, match=r"'primry' matches no .* Did you mean primary"):
        list_paths(exclude=("primry",))


def test_name_that_other_settings_remove_is_accepted():
    assert list_paths(exclude=("12-disks", "*-plan"), keys=False) == list_paths(keys=False)


def test_rebuild_follows_exclude(tmp_path, small_output):
    write_file(tmp_path / "content/club.md", "# Club\n\nRead [the history](history.md).")
    settings = 'exclude = ["primary", "history"]\nbase_url = "https://example.org/"'
    write_file(tmp_path / "hanoi.toml", settings)
    build_site(tmp_path, *SMALL)
    with ZipFile(small_output / "hanoi-offline.zip") as archive:
        texts = [*archive.namelist(), *(p.read_text() for p in small_output.glob("[!.]*.*[ls]"))]
    assert [text for text in texts if re.search(r"lesson-primary|history\.html", text)] == []
    assert "Read the history." in get_text(read_page(small_output / "club.html").body)


def test_booklet_follows_exclude(tmp_path):
    write_file(tmp_path / "hanoi.toml", 'exclude = ["[hpqwfno]*", "64-disks", "[34]-disks-*"]')
    text = pdfs.read_text(build_site(tmp_path, "--only", "*a4/booklet.pdf") / "pdf/a4/booklet.pdf")
    assert "5 disks: the solution" in text
    assert not re.search("4 disks: the solution|History and legend|Benares", text)


def test_draft_of_built_in_file_points_to_exclude(tmp_path, small_output):
    write_file(tmp_path / "content/history.md", "---\ndraft: true\n---\n")
    assert "`exclude`" in run_build(tmp_path, *SMALL).stderr


@pytest.mark.parametrize("file", ["lessons/lesson-middle-homework", "worksheets/5-disks-worksheet"])
def test_copy_saved_under_its_site_name_is_refused(tmp_path, file):
    write_file(tmp_path / f"content/{file}.md", "# Ours")
    assert "hanoi-pages copy" in get_error_message(run_build(tmp_path, *SMALL), 1)


def test_pupil_site_leads_with_play_and_has_nothing_for_staff(tmp_path):
    write_file(tmp_path / "content/worksheets/test.md", STAFF_SHEET)
    write_file(tmp_path / "content/test-answers.md", STAFF_SHEET)
    write_file(tmp_path / "content/tile.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    write_file(tmp_path / "content/lessons/middle-quiz.md", "# A copy with no front matter")
    assert run_build(tmp_path, *SMALL, "--no-keys").returncode == 0
    output = tmp_path / "output"
    paths = [path.relative_to(output).as_posix() for path in output.rglob("*")]
    assert [path for path in paths if re.match(r"test-|tile|programs|.*quiz", path)] == []
    assert [p.name for p in output.glob("*.html") if "for teachers" in p.read_text().lower()] == []
    buttons = read_page(output / "index.html").css(".hero .button")
    assert [get_text(button) for button in buttons[:2]] == ["Play", "Worksheets"]
    site = plan_site(replace(BASE_SETTINGS, keys=False, exclude=("middle",)), Sources(tmp_path))
    assert site.withheld_paths >= {
        *("test-answers.html", "pdf/a4/test-worksheet.pdf", "tile.svg", "programs/recursive.c"),
        *("pdf/a4/lesson-middle-quiz-worksheet-a.pdf", "pdf/a4/pack-middle-key.pdf"),
    }
    assert "lesson-middle-worksheet.html" not in site.withheld_paths


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("test.md", "---\nstaff-only: true\n---\n"),
        ("test.md", "---\nteachers_only: yes\n---\n"),
        ("test.md", "---\nstaff_only: ture\n---\n"),
        ("test.md", "# Test\n\nstaff_only: true\n"),
        ("parts/notes.md", "---\nstaff_only: true\n---\n"),
    ],
)
def test_ineffective_staff_only_is_refused(tmp_path, file, text):
    write_file(tmp_path / "content" / file, text)
    assert f"content/{file}" in get_error_message(run_build(tmp_path, *SMALL, "--no-keys"), 1)
