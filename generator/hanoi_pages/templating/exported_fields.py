"""Turns a Markdown source into a Jinja template that exports its title and description."""

import re

from hanoi_pages.sources.overlay import Sources

# The front matter fields that Jinja renders, with the variable that exports each.
EXPORTED_FIELDS = {"title": "front_matter_title", "description": "front_matter_description"}
DESCRIPTION_ASSIGNMENT = re.compile(
    rf"\{{% set {EXPORTED_FIELDS['description']} %\}}(.*?)\{{% endset %\}}"
)


def build_template_source(sources: Sources, name: str) -> str:
    """Every line keeps its number, so that Jinja's errors point to the right one."""
    source = sources.read_markdown(name)
    includes_original = f'include "{name.removeprefix("content/")}"' in source.body
    metadata = sources.get_metadata(name) if includes_original else source.metadata
    assignments = [
        f"{{% set {variable} %}}{' '.join(str(metadata[key]).split())}{{% endset %}}"
        for key, variable in EXPORTED_FIELDS.items()
        if metadata.get(key)
    ]
    return source.preamble + "".join(assignments) + source.body
