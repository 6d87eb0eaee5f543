"""A school's logo and accent colour, in the forms that pages and PDFs need."""

from base64 import b64encode
from colorsys import hls_to_rgb, rgb_to_hls
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

from hanoi_pages.errors import HanoiError
from hanoi_pages.site.names import format_suggestions
from hanoi_pages.sources.discovery import IMAGE_SUFFIX
from hanoi_pages.sources.media import read_sanitized
from hanoi_pages.sources.media_types import HEADER_SIZE, Kind, detect_kind
from hanoi_pages.sources.overlay import Sources

# In pixels. The first is about 280 dots an inch on the booklet's cover.
PRINT_LOGO_SIZE, ICON_SIZE = (600, 200), (48, 48)
LIGHTNESS_STEPS = 200


class Palette(NamedTuple):
    light: str
    dark: str
    paper: str


def compute_palette(color: str) -> Palette:
    """Shades of `color` with a contrast of 4.5 on each background in type.css, and 7 on paper."""
    return Palette(
        light=_clamp_luminance(color, 0, 0.14),
        dark=_clamp_luminance(color, 0.42, 1),
        paper=_clamp_luminance(color, 0, 0.1),
    )


def _clamp_luminance(color: str, minimum: float, maximum: float) -> str:
    """The nearest colour with the same hue and saturation whose luminance is in range."""
    hue, lightness, saturation = rgb_to_hls(*(value / 255 for value in bytes.fromhex(color[1:])))
    levels = [lightness, *(step / LIGHTNESS_STEPS for step in range(LIGHTNESS_STEPS + 1))]
    shades = (
        bytes(round(value * 255) for value in hls_to_rgb(hue, level, saturation))
        for level in sorted(levels, key=lambda level: abs(level - lightness))
    )
    return "#" + next(rgb for rgb in shades if minimum <= _compute_luminance(rgb) <= maximum).hex()


def _compute_luminance(rgb: bytes) -> float:
    """Relative luminance, as WCAG 2 defines it."""
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in (channel / 255 for channel in rgb)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def check_logo_exists(logo: str, sources: Sources) -> None:
    if logo and f"content/{logo}" not in sources:
        images = [name for name in sources.list_names("content/") if IMAGE_SUFFIX.search(name)]
        suggestions = format_suggestions(logo, [name.removeprefix("content/") for name in images])
        raise HanoiError(
            f"logo is {logo!r}, but there is no file content/{logo}. "
            f"{suggestions}Put the picture in content/."
        )


class Logo:
    """Small renditions of the source `name`, so that no PDF embeds the full-size image."""

    def __init__(self, name: str, sources: Sources) -> None:
        self.name, self._sources = name, sources

    @cached_property
    def print_url(self) -> str:
        return self._create_data_url(PRINT_LOGO_SIZE, is_padded=False)

    @cached_property
    def icon_url(self) -> str:
        return self._create_data_url(ICON_SIZE, is_padded=True)

    @cached_property
    def _content(self) -> bytes:
        return read_sanitized(self._sources.get_path(self.name), self.name)

    def _create_data_url(self, size: tuple[int, int], is_padded: bool) -> str:
        from PIL import Image  # slow to import

        if detect_kind(self._content[:HEADER_SIZE], self.name) is Kind.SVG:
            return f"data:image/svg+xml;base64,{b64encode(self._content).decode()}"
        image = Image.open(BytesIO(self._content)).convert("RGBA")
        image.thumbnail(size)
        # A browser stretches a favicon that is not square.
        width, height = (max(image.size),) * 2 if is_padded else image.size
        canvas = Image.new("RGBA", (width, height), "white")
        canvas.alpha_composite(image, ((width - image.width) // 2, (height - image.height) // 2))
        canvas.convert("RGB").save(png := BytesIO(), "PNG")
        return f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
