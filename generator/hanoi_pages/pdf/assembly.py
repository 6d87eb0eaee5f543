"""Joins finished PDFs, with no second layout. The result is for printing, and has no tags."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from pikepdf import Array, Dictionary, Name, ObjectStreamMode, OutlineItem, Pdf
from selectolax.lexbor import LexborHTMLParser

from hanoi_pages.errors import HanoiError
from hanoi_pages.sources.overlay import read_content


class Section(NamedTuple):
    pdf: bytes | Path
    # The bookmark that contains the section's own. With none, those are at the top level.
    title: str = ""


def join_pdfs(sections: Sequence[Section], blank_page: bytes | None = None) -> bytes:
    """`blank_page` is added where needed to start each section on an odd page.

    The title, author and language are those of the first section.
    """
    # From memory, since a pack may have more items than a process may have open files.
    sources = [Pdf.open(BytesIO(read_content(section.pdf))) for section in sections]
    padding = Pdf.open(BytesIO(blank_page)) if blank_page else None
    with Pdf.new() as joined:
        with joined.open_outline() as outline:
            for section, source in zip(sections, sources, strict=True):
                if padding is not None and len(joined.pages) % 2:
                    joined.pages.append(padding.pages[0])
                outline.root.extend(_append_section(joined, source, section.title))
        for page in joined.pages:
            # Links and tags refer to catalog entries of the source, which are not copied.
            for key in {"/Annots", "/StructParents"} & page.obj.keys():
                del page[key]
        return save_pdf(joined, sources[0])


def assemble_pack(
    cover_html: str, cover_pdf: bytes, items: list[bytes | Path]
) -> tuple[bytes, int]:
    """Return the pack, and the page count of its cover. print/pack.html describes the cover."""
    rows = LexborHTMLParser(cover_html).css("[data-bookmark]")
    if len(rows) != len(items):
        raise HanoiError("templates/print/pack.html needs one data-bookmark for each item.")
    titles = (row.attrs["data-bookmark"] or "" for row in rows)
    with Pdf.open(BytesIO(cover_pdf)) as cover, Pdf.new() as blank:
        blank.pages.append(cover.pages[-1])
        blank_page = save_pdf(blank, cover)
        del cover.pages[-1]
        sections = [Section(save_pdf(cover, cover)), *map(Section, items, titles, strict=True)]
        return join_pdfs(sections, blank_page), len(cover.pages)


def save_pdf(pdf: Pdf, metadata_source: Pdf) -> bytes:
    """Serialize `pdf` reproducibly, with the title, author and language of `metadata_source`."""
    for key in sorted({"/Title", "/Author"} & metadata_source.docinfo.keys()):
        pdf.docinfo[key] = str(metadata_source.docinfo[key])
    if language := metadata_source.Root.get("/Lang"):
        pdf.Root.Lang = str(language)
    pdf.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True, PrintScaling=Name("/None"))
    output = BytesIO()
    pdf.save(output, deterministic_id=True, object_stream_mode=ObjectStreamMode.generate)
    return output.getvalue()


def _append_section(joined: Pdf, source: Pdf, title: str) -> list[OutlineItem]:
    """Append the pages of `source`, and return their bookmarks."""
    start_index = len(joined.pages)
    joined.pages.extend(source.pages)
    copies = {
        page.obj.objgen: joined.pages[index].obj
        for index, page in enumerate(source.pages, start_index)
    }

    def copy_bookmarks(items: Iterable[OutlineItem]) -> list[OutlineItem]:
        bookmarks = []
        for item in items:
            assert isinstance(item.destination, Array)
            page, *view = item.destination.as_list()
            bookmark = OutlineItem(item.title, Array([copies[page.objgen], *view]))
            bookmark.children = copy_bookmarks(item.children)
            bookmark.is_closed = True
            bookmarks.append(bookmark)
        return bookmarks

    bookmarks = copy_bookmarks(source.open_outline().root)
    if not title:
        return bookmarks
    parent = OutlineItem(title, start_index)
    # A single bookmark is the document's title, which `title` replaces.
    parent.children = bookmarks[0].children if len(bookmarks) == 1 else bookmarks
    parent.is_closed = True
    return [parent]
