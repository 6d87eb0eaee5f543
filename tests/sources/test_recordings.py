"""A published video or sound plays as before, and has no metadata."""

from fractions import Fraction

import av
import pytest
from PIL import Image

from hanoi_pages.errors import HanoiError
from hanoi_pages.sources.media import read_sanitized, sanitize_file
from tests.support.running import build_site, write_file

LOCATION = "+51.5007-000.1246/"
SAMPLE_RATE = 48000


def write_recording(path, video_codec, audio_codec):
    with av.open(path, "w") as container:
        container.metadata.update(location=LOCATION, comment=LOCATION, title=LOCATION)
        audio = container.add_stream(audio_codec, rate=SAMPLE_RATE)
        if video_codec:
            video = container.add_stream(video_codec, rate=10, width=64, height=48)
            video.pix_fmt = "yuvj420p" if video_codec == "mjpeg" else "yuv420p"
            for shade in range(0, 250, 50):
                frame = av.VideoFrame.from_image(Image.new("RGB", (64, 48), (shade, 0, 0)))
                container.mux(video.encode(frame))
            container.mux(video.encode())
        silence = av.AudioFrame("s16", "stereo", SAMPLE_RATE // 2)
        silence.planes[0].update(bytes(silence.planes[0].buffer_size))
        silence.sample_rate, silence.pts = SAMPLE_RATE, 0
        silence.time_base = Fraction(1, SAMPLE_RATE)
        container.mux(audio.encode(silence) + audio.encode())
    return path


def decode_recording(path):
    """Return the pixels of each frame, and the number of audio samples."""
    with av.open(path) as container:
        frames = list(container.decode(*container.streams))
    pixels = [frame.to_image().tobytes() for frame in frames if isinstance(frame, av.VideoFrame)]
    return pixels, sum(frame.samples for frame in frames if isinstance(frame, av.AudioFrame))


@pytest.mark.parametrize(
    ("suffix", "video_codec", "audio_codec"),
    [
        ("mp4", "h264", "aac"),
        ("mov", "hevc", "aac"),
        ("mkv", "h264", "flac"),
        ("webm", "libvpx", "libopus"),
        ("avi", "mpeg4", "pcm_s16le"),
        ("m4a", None, "aac"),
        ("mp3", None, "mp3"),
        ("opus", None, "libopus"),
        ("wav", None, "pcm_s16le"),
        ("flac", None, "flac"),
    ],
)
def test_only_the_streams_are_published(tmp_path, suffix, video_codec, audio_codec):
    source = write_recording(tmp_path / f"clip.{suffix}", video_codec, audio_codec)
    target = sanitize_file(source, "content/download", tmp_path)
    assert LOCATION.encode() in source.read_bytes()
    assert LOCATION.encode() not in target.read_bytes()
    assert decode_recording(target) == decode_recording(source)
    assert read_sanitized(source, source.name) == target.read_bytes()


def test_user_data_in_the_video_stream_is_removed(tmp_path):
    source = write_recording(tmp_path / "clip.mp4", "h264", "aac")
    encoder_note = b"x264 - core"  # in an SEI unit, where a camera would put its position
    assert encoder_note in source.read_bytes()
    assert encoder_note not in read_sanitized(source, "clip.mp4")


def test_rotation_is_kept(tmp_path):
    source = write_recording(tmp_path / "clip.mp4", "h264", "aac")
    identity, rotated = (
        b"".join(value.to_bytes(4, signed=True) for value in matrix)
        for matrix in ((65536, 0, 0, 0, 65536), (0, -65536, 0, 65536, 0))
    )
    head, marker, tail = source.read_bytes().partition(b"tkhd")
    source.write_bytes(head + marker + tail.replace(identity, rotated))
    with av.open(sanitize_file(source, "content/clip.mp4", tmp_path)) as container:
        assert next(container.decode(video=0)).rotation == 90


@pytest.mark.parametrize(("name", "video_codec"), [("clip.avi", "mjpeg"), ("clip.mts", "h264")])
def test_an_unsupported_format_is_refused(tmp_path, name, video_codec):
    source = write_recording(tmp_path / name, video_codec, "mp2")
    with pytest.raises(HanoiError, match=rf"{name} .* Export it as an MP4"):
        read_sanitized(source, name)


def test_a_build_publishes_the_sanitized_video(tmp_path):
    write_file(tmp_path / "hanoi.toml", 'publish = "*.MOV"')
    source = write_recording(tmp_path / "club.mov", "h264", "aac")
    write_file(tmp_path / "content/club.MOV", source.read_bytes())
    published = build_site(tmp_path, "--only", "club.MOV") / "club.MOV"
    assert decode_recording(published) == decode_recording(source)
    assert LOCATION.encode() not in published.read_bytes()
