"""Creates the service worker, and the bundle of text files that it caches on installation."""

import json
import zlib
from collections.abc import Collection, Mapping
from io import SEEK_END

from hanoi_pages.output.manifest import BuiltFile

# With the page that the visitor opened and its fonts, a first visit stays under 1.5 MB.
MAX_PRECACHED_BYTES, MAX_BUNDLE_BYTES = 1_100_000, 600_000
# The worker holds a file in memory to compute its digest.
MAX_CACHED_FILE_BYTES = 25_000_000
DIGEST_LENGTH = 16
GZIP_WINDOW_BITS = 31


def create_bundle(files: Mapping[str, BuiltFile]) -> bytes:
    """Gzipped lines of JSON, since a host may not compress. A file that does not fit is omitted."""
    compressor, bundle = zlib.compressobj(wbits=GZIP_WINDOW_BITS), b""
    for path, file in files.items():
        line = json.dumps([path, file.read().decode(errors="replace")], ensure_ascii=False) + "\n"
        candidate = compressor.copy()
        chunk = candidate.compress(line.encode()) + candidate.flush(zlib.Z_SYNC_FLUSH)
        if len(bundle) + len(chunk) <= MAX_BUNDLE_BYTES:
            compressor, bundle = candidate, bundle + chunk
        if len(bundle) > 0.98 * MAX_BUNDLE_BYTES:
            break  # Little else would fit, and a large site would take long to try.
    return bundle + compressor.flush()


def create_worker(
    script: str, files: Mapping[str, BuiltFile], precached_paths: Collection[str]
) -> bytes:
    """Prefix `script` with the lists of files. The first of `files` is the bundle."""
    sizes = {path: _get_size(file) for path, file in files.items()}
    bundle_path = next(iter(files))
    precached, total_size = [], sizes[bundle_path]
    # The site's fonts first, and then as many pictures as fit.
    for path in sorted(precached_paths, key=lambda p: (not p.startswith("static/"), sizes[p], p)):
        if total_size + sizes[path] <= MAX_PRECACHED_BYTES:
            precached.append(path)
            total_size += sizes[path]
    build = {
        "root": "../" * bundle_path.count("/") or "./",
        "bundle": bundle_path,
        "precached": precached,
        "digests": {
            path: file.entry.sha256[:DIGEST_LENGTH]
            for path, file in files.items()
            if sizes[path] <= MAX_CACHED_FILE_BYTES
        },
    }
    return f"globalThis.BUILD = {json.dumps(build)};\n{script}".encode()


def _get_size(file: BuiltFile) -> int:
    with file.open() as stream:
        return stream.seek(0, SEEK_END)
