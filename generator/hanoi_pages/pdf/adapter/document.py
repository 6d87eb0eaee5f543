"""Typed wrappers for WeasyPrint's style sheets, fonts and documents."""

from collections.abc import Callable
from typing import Any

from hanoi_pages.pdf.adapter import library
from hanoi_pages.pdf.adapter.boxes import Box, Page
from hanoi_pages.pdf.adapter.drawings import Drawing, ShapeCache, extract_drawings
from hanoi_pages.pdf.adapter.html_tree import parse_html_tree
from hanoi_pages.pdf.adapter.shared_images import BoxImage, SharedImage, share_repeated_images
from hanoi_pages.pdf.adapter.writer import PdfWriter
from hanoi_pages.pdf.fetcher import BASE_URL, Fetcher, Resource


def _wrap_fetcher(fetch: Fetcher) -> Callable[[str], Any]:
    def fetch_response(url: str) -> Any:
        body, content_type = fetch(url)
        return library.URLFetcherResponse(url, body, {"Content-Type": content_type})

    return fetch_response


class FontFace:
    """An @font-face rule. Equal rules have equal `key`s."""

    def __init__(self, descriptors: dict[str, Any]) -> None:
        self._descriptors = descriptors
        self.key = repr(descriptors)
        self.urls: list[str] = [url or "" for _, url in descriptors["src"]]


class FontSet:
    def __init__(self) -> None:
        self._config = library.FontConfiguration()
        self._shape_cache = ShapeCache(self._config)

    def add_face(self, face: FontFace, fetch: Fetcher) -> None:
        self._config.add_font_face(face._descriptors, _wrap_fetcher(fetch))

    def add_file(self, family: str, name: str, data: bytes) -> None:
        face = FontFace({"font_family": family, "src": [("external", name)]})
        self.add_face(face, lambda _url: Resource(data))


class Stylesheet:
    """A style sheet parsed from `url` or `text`. Its fonts are listed, but not loaded."""

    def __init__(self, fetch: Fetcher, url: str | None = None, text: str | None = None) -> None:
        self.font_faces: list[FontFace] = []
        self._counter_styles = library.CounterStyle()
        self._css = library.CSS(
            url=url,
            string=text,
            base_url=url or BASE_URL,
            url_fetcher=_wrap_fetcher(fetch),
            font_config=self,
            counter_style=self._counter_styles,
        )

    def add_font_face(self, descriptors: dict[str, Any], _fetcher: object) -> None:
        """WeasyPrint calls this method of its `font_config` for each @font-face rule."""
        self.font_faces.append(FontFace(descriptors))


class PagedDocument:
    def __init__(self, document: Any) -> None:
        self._document = document
        self.pages = [Page(page) for page in document.pages]

    def append_pages(self, others: list[PagedDocument]) -> PagedDocument:
        """The result keeps every page's tags and page number, and this document's metadata."""
        pages = [page for document in [self, *others] for page in document._document.pages]
        return PagedDocument(self._document.copy(pages))

    def interleave_pages(self, separator: PagedDocument) -> PagedDocument:
        """Put the first page of `separator` between each two pages."""
        blank = separator._document.pages[0]
        pages = [item for page in self._document.pages for item in (page, blank)]
        return PagedDocument(self._document.copy(pages[:-1]))

    def create_writer(self) -> PdfWriter:
        share_repeated_images(self._document)
        return PdfWriter(self._document, [page.size for page in self.pages])


class HtmlDocument:
    """Parsed HTML. `root` may be modified between calls to `paginate`."""

    def __init__(self, html: str, fetch: Fetcher) -> None:
        html, self._svgs_by_url = extract_drawings(html)
        self._html = library.HTML(string="", base_url=BASE_URL, url_fetcher=_wrap_fetcher(fetch))
        self.root = self._html.etree_element = parse_html_tree(html)
        self._box_images: dict[str, SharedImage] = {}

    def add_box_image(self, box: Box) -> str:
        """Return the URL of an image of `box`."""
        url = f"data:image/svg,box-{len(self._box_images)}"
        self._box_images[url] = SharedImage(BoxImage(box._box))
        return url

    def paginate(self, stylesheets: list[Stylesheet], fonts: FontSet) -> PagedDocument:
        # The wrapper caches each element's children, so it is stale once `root` is modified.
        self._html.wrapper_element = self._html.wrapper_element.from_html_root(self.root)
        counter_styles = library.CounterStyle(
            item for sheet in stylesheets for item in sheet._counter_styles.items()
        )
        css = [sheet._css for sheet in stylesheets]
        used_urls = {image.get("src") for image in self.root.iter("img")}
        images = self._box_images | {
            url: Drawing(svg, fonts._shape_cache)
            for url, svg in self._svgs_by_url.items()
            if url in used_urls
        }
        document = self._html.render(fonts._config, counter_styles, stylesheets=css, cache=images)
        return PagedDocument(document)
