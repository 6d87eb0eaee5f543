"""Re-encodes a raster image: upright, no larger than a page needs, and without EXIF or GPS data."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from PIL import ExifTags, IcoImagePlugin, Image, ImageOps, ImageSequence

from hanoi_pages.errors import HanoiError

FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "TIFF", "BMP", "ICO")
# Twice the width of a column, for sharp screens, and about 225 dots an inch across a handout.
MAX_SIZE = (1600, 2000)
MAX_FRAME_PIXELS = 64_000_000  # A JPEG is scaled as it is decoded, so it may have more.
MAX_TOTAL_PIXELS = 400_000_000
QUALITIES = (85, 75, 60, 45, 30, 15)
MAX_GROWTH = 1.1
TRANSPARENT_INDEX = 255
# The keys of `Image.info` that affect rendering. Any other may identify a person or a location.
RENDERING_KEYS = ("icc_profile", "transparency", "duration", "loop", "default_image", "dpi")
LOSSLESS_WEBP_CHUNK = re.compile(rb"VP8L....\x2f", re.S)

Image.MAX_IMAGE_PIXELS = None  # Pillow's limit would refuse a 200-megapixel phone's JPEG.


def sanitize_image(data: bytes, name: str) -> bytes:
    """Return the first encoding that is about as small as `data`, or else the smallest."""
    encodings = []
    try:
        with warnings.catch_warnings(action="ignore"):
            for encoding in _generate_encodings(data, name):
                encodings.append(encoding)
                if len(encoding) <= len(data) * MAX_GROWTH:
                    break
    except HanoiError:
        raise
    except Exception as error:  # Pillow's decoders raise many types for a damaged file.
        raise HanoiError(
            f"{name} cannot be read as a picture, so its location data cannot be removed. "
            "Save it as a JPEG or a PNG."
        ) from error
    return min(encodings, key=len)


def _generate_encodings(data: bytes, name: str) -> Iterator[bytes]:
    image = Image.open(BytesIO(data), formats=FORMATS)
    file_format = "JPEG" if image.format == "MPO" else str(image.format)
    if file_format == "TIFF" and ExifTags.Base.SubIFDs in image.getexif():
        raise ValueError("A RAW photo, of which Pillow decodes only the thumbnail")
    is_lossy = (
        file_format in ("JPEG", "AVIF")
        or (file_format == "WEBP" and not LOSSLESS_WEBP_CHUNK.search(data))
        or image.info.get("compression") == "jpeg"
    )
    frames = [_normalize_frame(frame, file_format) for frame in _decode_frames(image, name)]
    is_animation = len(frames) > 1 and file_format != "TIFF"
    scaled = frames if is_animation else [_scale_frame(frame) for frame in frames]
    for quality in QUALITIES if is_lossy else [None]:
        yield _encode_frames(scaled, file_format, quality)
    if not is_lossy and any(old is not new for old, new in zip(frames, scaled, strict=True)):
        # Resampling adds shades, so line art may be smaller at its full size.
        yield _encode_frames(frames, file_format, None)


def _decode_frames(image: Image.Image, name: str) -> Iterator[Image.Image]:
    scale = min(max(MAX_SIZE) / max(image.size), 1)
    image.draft(None, (round(image.width * scale) or 1, round(image.height * scale) or 1))
    frames: Iterator[Image.Image] = ImageSequence.Iterator(image)
    if isinstance(image, IcoImagePlugin.IcoImageFile):
        frames = map(image.ico.getimage, sorted(image.ico.sizes(), reverse=True))
    elif image.format == "MPO":  # A phone appends previews and depth maps to the photo.
        frames = iter([image])
    total_pixels = 0
    for frame in frames:
        total_pixels += (pixel_count := frame.width * frame.height)
        if pixel_count > MAX_FRAME_PIXELS or total_pixels > MAX_TOTAL_PIXELS:
            limit = MAX_FRAME_PIXELS if pixel_count > MAX_FRAME_PIXELS else MAX_TOTAL_PIXELS
            raise HanoiError(f"{name} has over {limit // 10**6} megapixels. Save a smaller copy.")
        yield frame


def _normalize_frame(frame: Image.Image, file_format: str) -> Image.Image:
    """Return an upright copy without metadata, in a mode that WeasyPrint can print."""
    frame = ImageOps.exif_transpose(frame)
    info: dict[Any, Any] = {key: frame.info[key] for key in RENDERING_KEYS if key in frame.info}
    if frame.mode.startswith(("I", "F")):
        is_16_bit, frame = frame.mode.startswith("I;16"), frame.convert("F")
        white: Any = 65535 if is_16_bit else frame.getextrema()[1] or 1
        frame = frame.point(lambda value: value * (255 / white) + 0.5).convert("L")
    elif frame.mode in ("CMYK", "LAB", "YCbCr") and file_format != "JPEG":
        frame = frame.convert("RGB")
        info.pop("icc_profile", None)
    frame.info = info
    return frame


def _scale_frame(frame: Image.Image) -> Image.Image:
    if frame.width <= MAX_SIZE[0] and frame.height <= MAX_SIZE[1]:
        return frame
    if frame.mode in ("1", "P"):  # Pillow would scale these with jagged edges.
        frame = frame.convert("L" if frame.mode == "1" else "RGBA")
    scaled = frame.copy()
    scaled.thumbnail(MAX_SIZE, Image.Resampling.LANCZOS)
    return scaled


def _encode_frames(frames: list[Image.Image], file_format: str, quality: int | None) -> bytes:
    first, *others = frames
    options: dict[Any, Any] = first.info | ({"quality": quality} if quality else {})
    match file_format:
        case "TIFF":
            for page in frames:
                lossless = "group4" if page.mode == "1" else "tiff_adobe_deflate"
                page.info["compression"] = "jpeg" if quality else lossless
        case "ICO":
            options["sizes"] = [frame.size for frame in frames]
        case "WEBP":
            options |= {"lossless": not quality, "exact": not quality}
        case "GIF" if others:
            frames = [_convert_gif_frame(frame) for frame in frames]
            first, *others = frames
            options.pop("transparency", None)  # Each frame has its own.
            if any("transparency" in frame.info for frame in frames):
                options["disposal"] = 2  # Clear each frame, or it would show through the next.
    if others and file_format not in ("TIFF", "ICO"):
        animated = others if first.info.get("default_image") else frames
        options["duration"] = [frame.info.get("duration", 0) for frame in animated]
    if others:
        options |= {"append_images": others, "save_all": file_format != "ICO"}
    file = BytesIO()
    first.save(file, file_format, optimize=True, **options)
    return file.getvalue()


def _convert_gif_frame(frame: Image.Image) -> Image.Image:
    """Pillow's own conversion from RGBA merges similar colours even if the palette has room."""
    frame = frame.convert("RGBA")
    mask = ImageOps.invert(frame.getchannel("A"))
    if not mask.getbbox():
        return frame.convert("RGB")
    frame.paste(0, mask=mask)
    indexed = frame.convert("RGB").quantize(TRANSPARENT_INDEX)
    indexed.putpalette(bytes(indexed.getpalette() or []).ljust(256 * 3, b"\0"))
    indexed.paste(TRANSPARENT_INDEX, mask=mask)
    indexed.info["transparency"] = TRANSPARENT_INDEX
    return indexed
