"""Copies the picture and sound streams of a recording into a new container, without re-encoding.

Tags, chapters, cover art, and data and subtitle tracks are omitted: any may hold a GPS position.
"""

from pathlib import Path

import av
from av.bitstream import BitStreamFilterContext
from av.container import InputContainer, OutputContainer
from av.stream import Disposition, Stream

from hanoi_pages.errors import HanoiError

# An allowlist, since FFmpeg also opens playlists, which refer to other files and URLs.
DEMUXERS = "mov,matroska,ogg,avi,mp3,wav,flac,aac,aiff"
# The permitted video codecs, each with the bitstream filter that drops the units (SEI, user data)
# in which cameras record their position. Motion JPEG is absent: each frame may have Exif data.
VIDEO_FILTERS = {
    "h264": "filter_units=remove_types=6",
    "hevc": "filter_units=remove_types=39|40",
    **dict.fromkeys(("vp8", "vp9", "av1", "theora", "mpeg4", "h263"), "null"),
}
# Without bitexact, a muxer writes random identifiers. faststart lets an MP4 play as it downloads.
MUXER_OPTIONS = {"fflags": "+bitexact", "movflags": "+faststart"}


def remux_recording(source: Path, target: Path, name: str) -> Path:
    """Write a sanitized copy of `source` to `target`, one packet at a time, and return `target`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with (
            av.open(
                str(source.absolute()),
                container_options={"format_whitelist": DEMUXERS},
                metadata_errors="ignore",
            ) as reader,
            av.open(
                str(target.absolute()),
                "w",
                format=_choose_muxer(reader, source),
                container_options=dict(MUXER_OPTIONS),
            ) as writer,
        ):
            _copy_streams(reader, writer)
    except (av.FFmpegError, ValueError) as error:
        raise HanoiError(
            f"{name} is damaged, or is in a video or sound format whose location data cannot be "
            "removed. Export it as an MP4 (H.264 and AAC), or as an MP3."
        ) from error
    return target


def _choose_muxer(reader: InputContainer, source: Path) -> str:
    """Return the input's own format. One demuxer may serve a family of formats."""
    demuxer = reader.format.name.partition(",")[0]
    if demuxer == "mov":
        brand = reader.metadata.get("major_brand", "qt")
        return {"qt": "mov", "3g": "3gp"}.get(brand[:2], "mp4")
    if demuxer == "matroska":
        with source.open("rb") as file:
            return "webm" if b"webm" in file.read(64) else demuxer
    return "adts" if demuxer == "aac" else demuxer


def _copy_streams(reader: InputContainer, writer: OutputContainer) -> None:
    streams = [
        stream
        for stream in reader.streams
        if stream.type in ("video", "audio") and Disposition.attached_pic not in stream.disposition
    ]
    if not streams:
        raise ValueError("No video or audio stream")
    outputs = {stream.index: _add_stream(writer, stream) for stream in streams}
    packet_count = 0
    for packet in reader.demux(streams):
        if packet.size:  # The demuxer ends each stream with an empty packet.
            output, bitstream_filter = outputs[packet.stream.index]
            for filtered in bitstream_filter.filter(packet):
                filtered.stream = output
                writer.mux(filtered)
                packet_count += 1
    if not packet_count:
        raise ValueError("No packets")


def _add_stream(writer: OutputContainer, stream: Stream) -> tuple[Stream, BitStreamFilterContext]:
    codec = stream.codec_context.codec.canonical_name if stream.codec_context else None
    if not codec or (stream.type == "video" and codec not in VIDEO_FILTERS):
        raise ValueError(f"Unsupported codec: {codec}")
    output = writer.add_stream_from_template(stream, opaque=True)
    # A filter changes the packets' framing, so it also updates the parameters of `output`.
    bitstream_filter = BitStreamFilterContext(VIDEO_FILTERS.get(codec, "null"), stream, output)
    if codec == "hevc" and stream.codec_context.codec_tag == "hvc1":
        output.codec_context.codec_tag = "hvc1"  # Safari does not play the default, hev1.
    return output, bitstream_filter
