"""Writes the HTML of our PDFs to files, for Chromium to print."""

from datetime import date

from hanoi_pages.config import Settings
from hanoi_pages.site.artifacts import PackPdf, Pdf
from hanoi_pages.site.plan import plan_site
from hanoi_pages.sources.overlay import BUILT_IN_ROOT, SOURCE_DIRECTORIES, Sources
from hanoi_pages.templating.navigation import list_navigation_entries
from hanoi_pages.templating.renderer import Renderer

# The PDF renderer adds this style sheet, which has the page margins, to every document.
DEFAULT_STYLES = '<link rel="stylesheet" href="print/css/defaults.css">'


def write_documents(directory):
    """A pack is not among them, because it only joins other PDFs."""
    settings, sources = Settings(date.today()), Sources(directory)
    artifacts = plan_site(settings, sources).artifacts.values()
    pdfs = {a.document: a for a in artifacts if isinstance(a, Pdf) and not isinstance(a, PackPdf)}
    language = next(iter(pdfs.values())).language
    renderer = Renderer(settings, sources, list_navigation_entries(sources), language)
    for name, pdf in pdfs.items():
        html = renderer.render(pdf, {}).text.replace("<link", f"{DEFAULT_STYLES}<link", 1)
        (directory / f"{name}.html").write_text(html, encoding="utf-8")
    for name in SOURCE_DIRECTORIES:
        for child in (BUILT_IN_ROOT / name).iterdir():
            child.copy_into(directory)
