import gc
import os
from unittest.mock import patch

import pytest
from PIL import ImageFile

from hanoi_pages.sources.overlay import Sources
from tests.support.rendering import render_body, render_page  # noqa: F401

# Importing WeasyPrint configures the process as a worker. Other tests must not inherit that.
with patch.dict(os.environ):
    from hanoi_pages.pdf.renderer import PdfRenderer

    WORKER_ENVIRONMENT = {key: os.environ[key] for key in ("FONTCONFIG_FILE", "SOURCE_DATE_EPOCH")}
gc.enable()
ImageFile.LOAD_TRUNCATED_IMAGES = False

PAGE_CSS = '<link rel="stylesheet" href="print/css/page.css">'


@pytest.fixture(scope="session")
def default_renderer(tmp_path_factory):
    return PdfRenderer(Sources(tmp_path_factory.mktemp("no-overrides")))


@pytest.fixture
def render_pdfs(tmp_path, default_renderer):
    """Return a function that renders HTML in-process, with any overrides in `tmp_path`."""

    def render_pdfs(body, papers=("a4", "letter")):
        html = f'<html lang="en"><title>Test</title>{PAGE_CSS}<body>{body}'
        has_overrides = (tmp_path / "templates").exists()
        renderer = PdfRenderer(Sources(tmp_path)) if has_overrides else default_renderer
        with patch.dict(os.environ, WORKER_ENVIRONMENT):
            files, _ = renderer.render("mine.md", html, papers)
        for paper, data in files.items():
            (tmp_path / f"{paper}.pdf").write_bytes(data)
        return [tmp_path / f"{paper}.pdf" for paper in papers]

    return render_pdfs
