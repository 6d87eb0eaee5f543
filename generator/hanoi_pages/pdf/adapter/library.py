"""Imports WeasyPrint. This changes process-wide settings, so only workers import it."""

import gc
import os
import warnings
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

os.environ["FONTCONFIG_FILE"] = str(Path(__file__).with_name("fonts.conf"))
# Where HarfBuzz cannot subset fonts, fontTools does, and would write a timestamp into them.
os.environ["SOURCE_DATE_EPOCH"] = "0"
# Automatic collection would traverse the growing box tree repeatedly. We collect between layouts.
gc.disable()
# WeasyPrint prints a banner if Pango is missing, and warns that there are no system fonts.
with redirect_stdout(StringIO()), warnings.catch_warnings(action="ignore"):
    try:
        from weasyprint import CSS, DEFAULT_OPTIONS, HTML
    except OSError as error:
        raise ImportError(error, name="pango") from error
    from weasyprint.css.counters import CounterStyle
    from weasyprint.draw import draw_stacking_context
    from weasyprint.formatting_structure import boxes
    from weasyprint.images import SVGImage
    from weasyprint.pdf import generate_pdf
    from weasyprint.stacking import StackingContext
    from weasyprint.svg import SVG
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcherResponse
gc.freeze()

__all__ = [
    "CSS",
    "DEFAULT_OPTIONS",
    "HTML",
    "SVG",
    "CounterStyle",
    "FontConfiguration",
    "SVGImage",
    "StackingContext",
    "URLFetcherResponse",
    "boxes",
    "draw_stacking_context",
    "generate_pdf",
]
