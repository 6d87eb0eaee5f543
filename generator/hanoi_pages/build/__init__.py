"""The build pipeline, the artifact builder, the cache and the warnings."""
