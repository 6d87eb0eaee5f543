"""Renders thumbnails of the first pages of finished PDFs."""

from io import BytesIO
from pathlib import Path

from pypdfium2 import PdfDocument

THUMBNAIL_WIDTH = 360
# Sixteen gray levels are enough for text, and make the file a third of the size.
GRAY_LEVELS = range(0, 256, 17)


def render_thumbnail(pdf: bytes | Path) -> bytes:
    with PdfDocument(pdf) as document:
        page = document[0]
        image = page.render(scale=THUMBNAIL_WIDTH / page.get_width(), grayscale=True).to_pil()
        # A fixed palette, because quantizing would take longer than rendering the page.
        image = image.point(lambda level: round(level / GRAY_LEVELS.step))
    image.putpalette(bytes(level for level in GRAY_LEVELS for _ in "RGB"))
    png = BytesIO()
    image.save(png, "PNG", compress_level=4)
    return png.getvalue()
