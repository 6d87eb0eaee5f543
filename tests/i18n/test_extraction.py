"""Extraction finds all the text of the site."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from datetime import date
from io import BytesIO

import pytest
from pypdfium2 import PdfDocument

from hanoi_pages.config import Settings
from hanoi_pages.site.artifacts import TemplatedArtifact
from hanoi_pages.site.locales import load_languages
from hanoi_pages.site.plan import plan_site
from hanoi_pages.sources.overlay import Sources
from hanoi_pages.templating.navigation import list_navigation_entries
from hanoi_pages.templating.renderer import Renderer
from tests.support.translating import UNTRANSLATABLE, extract_texts, translate_all


def create_blank_pdf():
    with PdfDocument.new() as pdf:
        pdf.new_page(1, 1)
        pdf.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.slow
def test_a_pseudo_translation_leaves_no_english(tmp_path):
    translate_all(tmp_path, "ru")
    settings = Settings(
        date(2026, 9, 10), paper=("a4",), languages=("ru",), base_url="https://example.org/"
    )
    sources = Sources(tmp_path)
    (language,) = load_languages(settings, sources)
    renderer = Renderer(settings, sources, list_navigation_entries(sources), language)
    english = {}
    for artifact in plan_site(settings, sources).artifacts.values():
        if isinstance(artifact, TemplatedArtifact):
            # The builder adds this to the context of a pack's cover.
            page = replace(artifact, context={**artifact.context, "cover_page_count": 2})
            html, _, untranslated = renderer.render(page, defaultdict(create_blank_pdf))
            if artifact.path.endswith(".webmanifest"):
                html = json.loads(html)["name"]  # Its only text
            texts = (UNTRANSLATABLE.sub("", text).strip() for text in extract_texts(html))
            latin_texts = {text for text in texts if re.search("[a-zA-Z]{2}", text)}
            english |= dict.fromkeys(latin_texts | untranslated, artifact.path)
    assert not english, "\n".join(f"{path}: {text}" for text, path in english.items())
