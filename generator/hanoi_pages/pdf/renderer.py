"""Lays a document out once, and writes a PDF for each paper size."""

import gc
from collections.abc import Collection, Iterable, Sequence
from itertools import batched

from hanoi_pages.errors import HanoiError
from hanoi_pages.pdf.adapter.document import HtmlDocument, PagedDocument, Stylesheet
from hanoi_pages.pdf.adapter.log_capture import raise_on_warnings
from hanoi_pages.pdf.duplex import Part, count_versions, paginate_parts
from hanoi_pages.pdf.fetcher import SourceFetcher
from hanoi_pages.pdf.layout.direction import RTL_CHARACTER, set_directions
from hanoi_pages.pdf.layout.engine import paginate_to_fit
from hanoi_pages.pdf.layout.repeats import replace_repeated_blocks
from hanoi_pages.pdf.papers import MM, PAPERS, Size
from hanoi_pages.pdf.styles import StyleCache
from hanoi_pages.sources.overlay import Sources

# More versions are joined without tags: all their layouts at once would take too much memory.
MAX_TAGGED_VERSIONS = 4
FOLDED_BOOKLET_TAG = '<meta name="imposition" content="booklet">'

# By paper, as "a4", or by paper and version, as "a4/B".
type PdfsByVariant = dict[str, bytes]


class PdfRenderer:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._style_cache = StyleCache(sources)

    def render(
        self, name: str, html: str, papers: Collection[str], versions: Collection[str] = ()
    ) -> tuple[PdfsByVariant, set[str]]:
        """Return the PDFs, and the source names of their CSS, fonts and images.

        Each of `versions` also gets a PDF of its own, from the same layout.
        """
        fetcher = SourceFetcher(self._sources)
        pdfs, page_sizes = self._write_pdfs(name, html, fetcher, papers, versions)
        for paper in papers:
            if not all(map(PAPERS[paper].can_contain, page_sizes.values())):  # a custom @page size
                override = Stylesheet(fetcher, text=_format_size_rules(page_sizes, PAPERS[paper]))
                pdfs |= self._write_pdfs(name, html, fetcher, [paper], versions, override)[0]
        gc.collect(0)  # frees the layout, without traversing cached fonts and styles
        if FOLDED_BOOKLET_TAG in html:
            from hanoi_pages.pdf.imposition import impose_booklet  # pikepdf is slow to import

            pdfs = {paper: impose_booklet(pdf, PAPERS[paper]) for paper, pdf in pdfs.items()}
        return pdfs, fetcher.dependencies

    def _write_pdfs(
        self,
        name: str,
        html: str,
        fetcher: SourceFetcher,
        papers: Collection[str],
        versions: Collection[str],
        *overrides: Stylesheet,
    ) -> tuple[PdfsByVariant, dict[str, Size]]:
        """Also return the size of each named page."""
        source = HtmlDocument(html, fetcher)
        stylesheets, fonts, dependencies = self._style_cache.extract_styles(source.root, name)
        fetcher.dependencies |= dependencies
        if RTL_CHARACTER.search(html):
            set_directions(source.root)
        page_sizes: dict[str, Size] = {}

        def paginate() -> PagedDocument:
            document = paginate_to_fit(name, source, [*stylesheets, *overrides], fonts)
            _check_page_sizes(name, document)
            page_sizes.update((page.name, page.size) for page in document.pages)
            return document

        with raise_on_warnings(name):
            replace_repeated_blocks(source, paginate)
            parts = paginate_parts(source.root, paginate)
            if count_versions(source.root) > MAX_TAGGED_VERSIONS:
                return _write_joined_pdfs(parts, papers), page_sizes
            return _write_tagged_pdfs(list(parts), papers, versions), page_sizes


def _check_page_sizes(name: str, document: PagedDocument) -> None:
    for size in {page.size for page in document.pages}:
        if not any(paper.can_contain(size) for paper in PAPERS.values()):
            raise HanoiError(
                f"{name}: an @page rule sets the size {size.width / MM:.0f} × "
                f"{size.height / MM:.0f} mm, which neither A4 nor Letter can hold. "
                "Remove its `size`, and enlarge the page when you print it."
            )


def _write_tagged_pdfs(
    parts: Sequence[Part], papers: Collection[str], versions: Collection[str] = ()
) -> PdfsByVariant:
    first, *others = (document for part in parts for document in (part.document, *part.padding))
    whole = first.append_pages(others) if others else first
    documents_by_version = {part.version: part.document for part in parts}
    # A custom template may not mark its versions.
    documents = {f"/{version}": documents_by_version.get(version, whole) for version in versions}
    pdfs: PdfsByVariant = {}
    for suffix, document in ({"": whole} | documents).items():
        writer = document.create_writer()
        pdfs |= {paper + suffix: writer.write_pdf(PAPERS[paper]) for paper in papers}
    return pdfs


def _write_joined_pdfs(parts: Iterable[Part], papers: Collection[str]) -> PdfsByVariant:
    from hanoi_pages.pdf.assembly import Section, join_pdfs  # pikepdf is slow to import

    batches = []
    for batch in batched(parts, MAX_TAGGED_VERSIONS, strict=False):
        batches.append(_write_tagged_pdfs(batch, papers))
        del batch
        gc.collect()  # frees the layouts, which may have outlived a collection of generation 0
    return {paper: join_pdfs([Section(pdfs[paper]) for pdfs in batches]) for paper in papers}


def _format_size_rules(page_sizes: dict[str, Size], paper: Size) -> str:
    """Return CSS that sets each named page to the size `paper`, and keeps its orientation."""
    rule = "@page {} {{ size: {} !important }}"
    return "".join(
        rule.format(name, paper.match_orientation(size)) for name, size in page_sizes.items()
    )
