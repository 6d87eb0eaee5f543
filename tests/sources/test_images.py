"""A published photo is upright and small, and has no metadata."""

from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageSequence, PngImagePlugin

from hanoi_pages.errors import HanoiError
from hanoi_pages.sources.images import sanitize_image
from tests.support.running import build_site, write_file

LOCATION = b"Acacia Avenue"
ROTATED_CLOCKWISE = 6


def make_photo(file_format, size=(400, 300), **options):
    """Stored on its side: the red half belongs at the top."""
    image, exif, file = Image.new("RGB", size, "blue"), Image.Exif(), BytesIO()
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif[ExifTags.Base.Orientation] = ROTATED_CLOCKWISE
    exif[ExifTags.Base.ImageDescription] = LOCATION.decode()
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    text = PngImagePlugin.PngInfo()
    text.add_text("Location", LOCATION.decode())
    image.save(
        file,
        file_format,
        exif=exif.tobytes(),
        xmp=LOCATION,
        comment=LOCATION,
        pnginfo=text,
        **options,
    )
    return file.getvalue()


def sanitize_bytes(data):
    return sanitize_image(data, "content/photo.jpg")


def encode_image(image, file_format, **options):
    image.save(file := BytesIO(), file_format, **options)
    return file.getvalue()


def decode_frames(data):
    frames = ImageSequence.Iterator(Image.open(BytesIO(data)))
    return [frame.convert("RGBA").tobytes() for frame in frames]


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "MPO"])
def test_a_photo_is_upright_and_has_no_metadata(file_format):
    options = (
        {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}
        if file_format == "MPO"
        else {}
    )
    data = sanitize_bytes(make_photo(file_format, **options) + LOCATION)
    photo = Image.open(BytesIO(data))
    assert LOCATION not in data
    assert not photo.getexif().get_ifd(ExifTags.IFD.GPSInfo)
    assert photo.size == (300, 400)
    assert photo.convert("RGB").getpixel((150, 20)) == pytest.approx((255, 0, 0), abs=8)


@pytest.mark.parametrize(
    ("size", "expected"), [((8000, 6000), (1500, 2000)), ((3000, 4000), (1600, 1200))]
)
def test_a_photo_is_scaled_down(size, expected):
    assert Image.open(BytesIO(sanitize_bytes(make_photo("JPEG", size)))).size == expected


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA"])
def test_a_drawing_keeps_its_pixels(mode):
    drawing, file = Image.radial_gradient("L").convert(mode), BytesIO()
    drawing.save(file, "PNG")
    assert Image.open(BytesIO(sanitize_bytes(file.getvalue()))).tobytes() == drawing.tobytes()


def test_a_scan_of_16_bits_keeps_its_greys():
    greys, file = Image.radial_gradient("L"), BytesIO()
    greys.convert("I").point(lambda grey: grey * 257).convert("I;16").save(file, "PNG")
    assert Image.open(BytesIO(sanitize_bytes(file.getvalue()))).tobytes() == greys.tobytes()


@pytest.mark.parametrize("file_format", ["PNG", "WEBP", "GIF"])
def test_an_animation_keeps_its_frames_and_durations(file_format):
    frames = [Image.new("RGB", (400, 300), colour) for colour in ("white", "black")]
    data = make_photo(file_format, save_all=True, append_images=frames, duration=[100, 200, 300])
    data = sanitize_bytes(data)
    animation = Image.open(BytesIO(data))
    animation.seek(2)
    animation.load()
    assert (animation.n_frames, animation.info["duration"], LOCATION in data) == (3, 300, False)


@pytest.mark.parametrize("data", [b"", b"\0\0\0\x18ftypheic", make_photo("JPEG")[:900]])
def test_an_image_that_cannot_be_sanitized_is_not_published(data):
    with pytest.raises(HanoiError, match=r"content/photo\.jpg cannot be read"):
        sanitize_bytes(data)


def test_pages_and_pdfs_get_the_clean_photo(tmp_path):
    write_file(tmp_path / "content/Team.JPG", make_photo("JPEG"))
    write_file(tmp_path / "content/worksheets/team.md", "# Team\n\n![Us](Team.JPG)")
    output = build_site(tmp_path, "--paper", "a4", "--only", "*team-worksheet.*")
    assert Image.open(output / "Team.JPG").size == (300, 400)
    for path in "Team.JPG", "pdf/a4/team-worksheet.pdf":
        assert b"JFIF" in (output / path).read_bytes()
        assert LOCATION not in (output / path).read_bytes()


@pytest.mark.parametrize(
    ("file_format", "options"),
    [("TIFF", {}), ("WEBP", {"lossless": True}), ("PNG", {}), ("GIF", {"disposal": 2})],
)
def test_lossless_frames_keep_their_pixels(file_format, options):
    frames = [Image.new("RGBA", (40, 30)) for _ in range(3)]
    for index, frame in enumerate(frames):
        frame.paste((200, 10, 70 * index, 255), (index * 9, 3, index * 9 + 5, 20))
    data = encode_image(frames[0], file_format, save_all=True, append_images=frames[1:], **options)
    assert decode_frames(sanitize_bytes(data)) == decode_frames(data)
    assert len(decode_frames(data)) == 3


@pytest.mark.parametrize(
    ("mode", "file_format", "options"),
    [
        ("1", "TIFF", {"compression": "group4"}),
        ("1", "PNG", {}),
        ("P", "GIF", {}),
        ("L", "JPEG", {"quality": 20}),
    ],
)
def test_a_small_scan_is_not_inflated(mode, file_format, options):
    scan = Image.new("L", (2480, 3508), "white")
    scan.paste(0, (100, 100, 900, 2000))
    data = encode_image(scan.convert(mode), file_format, **options)
    assert len(sanitize_bytes(data)) <= len(data) * 1.1


@pytest.mark.parametrize("mode", ["CMYK", "LAB", "I", "F"])
def test_a_tiff_in_any_mode_is_printable(mode):
    data = sanitize_bytes(encode_image(Image.new(mode, (8, 8)), "TIFF"))
    assert Image.open(BytesIO(data)).mode in ("RGB", "L")


def test_an_icon_keeps_every_size():
    data = encode_image(Image.radial_gradient("L"), "ICO", sizes=[(16, 16), (48, 48)])
    assert Image.open(BytesIO(sanitize_bytes(data))).info["sizes"] == {(16, 16), (48, 48)}
