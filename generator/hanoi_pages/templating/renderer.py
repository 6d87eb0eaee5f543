"""Renders the site's templates, and gives them its Markdown as parsed documents."""

import gc
from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from jinja2 import Template, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from hanoi_pages.config import Settings
from hanoi_pages.errors import HanoiError
from hanoi_pages.i18n.codes import ENGLISH
from hanoi_pages.i18n.messages import Message
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.markup.anchors import find_duplicate_ids
from hanoi_pages.markup.document import Document, ParseOptions, parse_document, parse_title
from hanoi_pages.pdf.outline import Outline, read_outline
from hanoi_pages.site.artifacts import TemplatedArtifact
from hanoi_pages.site.branding import Logo
from hanoi_pages.site.locales import Language
from hanoi_pages.site.sheets import is_sheet_file
from hanoi_pages.site.urls import resolve_url
from hanoi_pages.sources.media import sanitize_data_urls
from hanoi_pages.sources.overlay import ORIGINAL, Sources
from hanoi_pages.templating.environment import TemplateLoader
from hanoi_pages.templating.exported_fields import DESCRIPTION_ASSIGNMENT, EXPORTED_FIELDS
from hanoi_pages.templating.globals import create_filters, create_globals
from hanoi_pages.templating.navigation import NavigationEntry
from hanoi_pages.templating.titles import extract_title_source, has_template_syntax

# Every Markdown file can use its macros with no import.
KIT_TEMPLATE = "macros/kit.html"
DEFAULT_CONTEXT: dict[str, object] = {"paper": None, "key": False, "large": False}


class Rendered(NamedTuple):
    text: str
    # The names of the sources that went into it.
    source_names: set[str]
    untranslated: set[Message]


class Renderer:
    def __init__(
        self,
        settings: Settings,
        sources: Sources,
        navigation: list[NavigationEntry],
        language: Language,
        excluded_names: Collection[str] = (),
    ) -> None:
        self._seed, self._sources = settings.seed, sources
        self._navigation, self._language = navigation, language
        self._template_names = {entry.path: entry.template_name for entry in navigation}
        po_files = {name: sources.read_text(name) for name in language.po_files}
        self._translator = Translator(language.code, po_files)
        # The ids that headings must leave to the layout of the current page.
        self._reserved_ids: set[str] = set()
        self._logo = Logo(f"content/{settings.logo}", sources)
        self._read_outline = cache(read_outline)
        # Cached for one rendering only, since each must record the sources that it reads.
        self._get_navigation_titles = cache(self._render_navigation_titles)
        globals = create_globals(settings, language, self._translator) | {
            "text": self._load_document,
            "content_file": self._read_content_file,
            "description_of": self._get_description,
            "excluded": excluded_names,
            "get_logo": self._get_logo,
            "reading_pages": self._get_navigation_titles,
            "title_of": self._get_title,
        }
        filters = create_filters(self._translator)
        self._loader = TemplateLoader(sources, globals, filters, self._translator)

    def render(
        self, artifact: TemplatedArtifact, dependencies: Mapping[str, bytes | Path]
    ) -> Rendered:
        """Templates see only their own language's site, as if it were at the root."""
        self._get_navigation_titles.cache_clear()
        # Frees the previous rendering. Collecting during one would promote its objects instead.
        gc.collect(0)
        directory = self._language.directory
        context = DEFAULT_CONTEXT | {"path": artifact.path.removeprefix(directory)}

        def get_outline(path: str) -> Outline:
            return self._read_outline(dependencies[directory + path])

        context["page_count"] = lambda path: get_outline(path).page_count
        context["read_outline"] = get_outline
        context |= artifact.context
        with self._loader.track_rendering(artifact.path) as source_names:
            template = self._loader.get_template(artifact.template)
            text = self._render_layout(template, context, reserved_ids=set())
            if artifact.path.endswith(".html") and (duplicate_ids := find_duplicate_ids(text)):
                text = self._render_layout(template, context, duplicate_ids)
            text = sanitize_data_urls(text, artifact.source or artifact.path)
            return Rendered(text, source_names, self._translator.missing_messages)

    def _render_layout(
        self, template: Template, context: dict[str, object], reserved_ids: set[str]
    ) -> str:
        self._reserved_ids = reserved_ids
        with self._loader.random_source.enter_document(self._seed):
            return template.render(context)

    @pass_context
    def _load_document(self, context: Context, name: str, needs: Sequence[str] = ()) -> Document:
        """Where an override lacks a section that the layout `needs`, the built-in one is used."""
        options = ParseOptions(
            on_paper=bool(context["paper"]),
            on_sheet=is_sheet_file(name.removeprefix(ORIGINAL)),
            is_key=bool(context["key"]),
            reserved_ids=self._reserved_ids,
            resolve_url=partial(resolve_url, name=name, has_source=self._loader.has_source),
        )
        template = self._loader.get_template(name, options.on_sheet)
        source = self._loader.read_template(name) or ""
        markdown, metadata = self._render_markdown(template, context.get_all(), source)
        document = parse_document(markdown, name, metadata, options)
        missing_ids = [section_id for section_id in needs if section_id not in document.sections]
        built_in = self._load_document(context, ORIGINAL + name).sections if missing_ids else {}
        for section_id in missing_ids:
            if section_id not in built_in:
                raise HanoiError(
                    f"content/{name} needs a ## heading that ends {{: #{section_id} }}."
                )
            document.sections[section_id] = built_in[section_id]
        return document

    def _render_markdown(
        self, template: Template, context: dict[str, object], source: str
    ) -> tuple[str, dict[str, str]]:
        """The Markdown, and the front matter fields that the template exports."""
        macros = {}
        if has_template_syntax(source):  # Loading the kit takes longer than plain text does.
            macros = vars(self._loader.get_template(KIT_TEMPLATE).make_module(context))
        scope = self._seed, template.name, context.get("disks")
        with self._loader.random_source.enter_document(*scope, version=context.get("version", "A")):
            module = template.make_module(macros | context)
        metadata = {key: getattr(module, variable, "") for key, variable in EXPORTED_FIELDS.items()}
        return str(module), metadata

    def _read_content_file(self, name: str) -> str:
        if not self._loader.has_source(f"content/{name}"):
            raise FileNotFoundError(f"there is no file content/{name}")
        return self._sources.read_text(f"content/{name}")

    def _get_logo(self) -> Logo:
        self._loader.has_source(self._logo.name)  # records the dependency
        return self._logo

    def _render_navigation_titles(self) -> dict[str, Markup]:
        return {
            path: self._render_title(
                name, source, DEFAULT_CONTEXT | {"path": path, "wording": name}
            )
            for path, name, source, _ in self._navigation
        }

    @pass_context
    def _get_title(self, context: Context, name: str, **variables: object) -> Markup:
        """The title of a Markdown file in content/, without rendering the rest of it."""
        source = extract_title_source(self._loader.read_template, name)
        return self._render_title(name, source, context.get_all() | variables)

    def _get_description(self, path: str) -> Markup:
        """The description in the front matter of the reading page at `path`, if it has one."""
        name = self._template_names[path]
        if not (match := DESCRIPTION_ASSIGNMENT.search(self._loader.read_template(name) or "")):
            return Markup()
        text = match[1]
        if has_template_syntax(text) or not self._translator.is_language(ENGLISH):
            template = self._loader.compile_template(match[0], name)
            context = DEFAULT_CONTEXT | {"path": path, "wording": name}
            text = self._render_markdown(template, context, text)[1]["description"]
        return parse_title("", name, text) if text else Markup()

    def _render_title(self, name: str, source: str, context: dict[str, object]) -> Markup:
        if not has_template_syntax(source) and self._translator.is_language(ENGLISH):
            return parse_title(source, name, "")
        template = self._loader.compile_template(source, name)
        markdown, metadata = self._render_markdown(template, context, source)
        return parse_title(markdown, name, metadata["title"])
