"""The cache rule.

A step is skipped only if its recipe, and every source that it read last time, are unchanged.
"""

from collections.abc import Iterable, Mapping

from hanoi_pages.output.manifest import CacheKey
from hanoi_pages.sources.fingerprints import compute_fingerprint
from hanoi_pages.sources.overlay import Sources

SHORT_DIGEST_LENGTH = 8

# The inputs that are known before a step runs: a description of each, and its fingerprint.
type Recipe = Mapping[str, str]


def compute_cache_key(recipe: Recipe, source_names: Iterable[str], sources: Sources) -> CacheKey:
    source_digests = sources.compute_digests(source_names)
    inputs = {**recipe, **source_digests}
    short_digests = [digest[:SHORT_DIGEST_LENGTH] for digest in inputs.values()]
    return CacheKey(compute_fingerprint(inputs), list(source_digests), short_digests)


def is_cache_valid(cached: CacheKey, recipe: Recipe, sources: Sources) -> bool:
    return cached == compute_cache_key(recipe, cached.sources, sources)


def list_changed_inputs(cached: CacheKey, recipe: Recipe, sources: Sources) -> list[str]:
    """The descriptions and source names of the inputs that invalidate `cached`."""
    current = compute_cache_key(recipe, cached.sources, sources)
    if len(cached.input_digests) != len(current.input_digests):
        return ["the program"]
    names = [*recipe, *current.sources]
    inputs = zip(names, cached.input_digests, current.input_digests, strict=True)
    return [name for name, old_digest, new_digest in inputs if old_digest != new_digest]
