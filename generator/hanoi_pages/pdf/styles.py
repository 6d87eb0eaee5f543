"""Style sheets and fonts, each parsed once and cached for all documents."""

from typing import NamedTuple
from urllib.parse import urljoin
from xml.etree.ElementTree import Element

from hanoi_pages.errors import HanoiError
from hanoi_pages.pdf.adapter.document import FontFace, FontSet, Stylesheet
from hanoi_pages.pdf.adapter.log_capture import raise_on_warnings
from hanoi_pages.pdf.fetcher import BASE_URL, SourceFetcher, list_candidate_sources
from hanoi_pages.pdf.fonts import load_fonts
from hanoi_pages.sources.overlay import Sources


class CssSource(NamedTuple):
    """The URL of a <link>, or the text of a <style>."""

    url: str | None = None
    text: str | None = None


DEFAULT_CSS = CssSource(url=BASE_URL + "print/css/defaults.css")


class DocumentStyles(NamedTuple):
    stylesheets: list[Stylesheet]
    fonts: FontSet
    dependencies: set[str]


class StyleCache:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._stylesheets: dict[CssSource, tuple[Stylesheet, set[str]]] = {}
        self._fonts: dict[tuple[str, ...], tuple[FontSet, set[str]]] = {}

    def extract_styles(self, root: Element, document_name: str) -> DocumentStyles:
        """Remove every style sheet from `root`, so that WeasyPrint does not parse it again.

        Style sheets passed as arguments rank below those in the document. Passing all of them,
        in document order, gives the same cascade as a browser.
        """
        loaded = [self._load_stylesheet(DEFAULT_CSS, document_name)]
        for element in root.iter():
            if css_source := _get_css_source(element):
                loaded.append(self._load_stylesheet(css_source, document_name))
                element.attrib.clear()
                element.text = None
        sheets = [sheet for sheet, _ in loaded]
        fonts, font_names = self._load_fonts([face for s in sheets for face in s.font_faces])
        return DocumentStyles(sheets, fonts, font_names.union(*(names for _, names in loaded)))

    def _load_stylesheet(self, css: CssSource, document_name: str) -> tuple[Stylesheet, set[str]]:
        if css not in self._stylesheets:
            fetcher = SourceFetcher(self._sources)
            with raise_on_warnings(self._find_source_name(css.url) if css.url else document_name):
                stylesheet = Stylesheet(fetcher, css.url, css.text)
            self._stylesheets[css] = stylesheet, fetcher.dependencies
        return self._stylesheets[css]

    def _find_source_name(self, url: str) -> str:
        names = list_candidate_sources(url) or [url]
        for name in names:
            if name in self._sources:
                return name
        raise HanoiError(f"A print template links to {names[0]}, which is missing.")

    def _load_fonts(self, faces: list[FontFace]) -> tuple[FontSet, set[str]]:
        key = tuple(face.key for face in faces)
        if key not in self._fonts:
            self._fonts[key] = load_fonts(faces, self._sources)
        return self._fonts[key]


def _get_css_source(element: Element) -> CssSource | None:
    if element.tag not in ("link", "style") or not _is_print_css(element):
        return None
    if element.tag == "style":
        return CssSource(text=element.text or "")
    link_types, href = element.get("rel", "").lower().split(), element.get("href", "").strip()
    if href and "stylesheet" in link_types and "alternate" not in link_types:
        return CssSource(url=urljoin(BASE_URL, href))
    return None


def _is_print_css(element: Element) -> bool:
    content_type = element.get("type", "").partition(";")[0].strip().lower()
    media = {
        query.strip().removeprefix("only ") for query in element.get("media", "").lower().split(",")
    }
    return content_type in ("", "text/css") and bool(media & {"", "all", "print"})
