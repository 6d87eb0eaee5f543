"""Loads and compiles templates and Markdown files, and records every source that they read."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from functools import cache, partial
from types import CodeType
from typing import Any, NoReturn

from jinja2 import (
    BaseLoader,
    Environment,
    StrictUndefined,
    Template,
    TemplateNotFound,
    nodes,
    pass_context,
)
from jinja2.runtime import Context
from markupsafe import Markup

from hanoi_pages.errors import InputError
from hanoi_pages.i18n.translator import Translator
from hanoi_pages.markup.document import render_fragment
from hanoi_pages.markup.math.linear import MathMarkup
from hanoi_pages.markup.placeholders import delimit_html, delimit_value
from hanoi_pages.sources.overlay import (
    BUILT_IN_ROOT,
    ORIGINAL,
    Sources,
    get_source_name,
    is_markdown,
)
from hanoi_pages.templating import limits
from hanoi_pages.templating.base_blocks import wrap_page_blocks
from hanoi_pages.templating.code_cache import TemplateSource, load_code
from hanoi_pages.templating.code_escaping import CodeEscaper
from hanoi_pages.templating.draws import (
    ORIGINAL_HEADING_FILTER,
    RandomSource,
    assign_draw_locations,
)
from hanoi_pages.templating.errors import format_template_error
from hanoi_pages.templating.exported_fields import build_template_source
from hanoi_pages.templating.formula_source import FORMULA_FILTER
from hanoi_pages.templating.formulas import (
    OPERAND_FILTER,
    STRING_FILTER,
    FormulaFilters,
    FormulaTransformer,
)
from hanoi_pages.templating.markdown_ast import MarkdownTransformer
from hanoi_pages.templating.number_literals import reject_grouped_numbers
from hanoi_pages.templating.preprocessor import preprocess_markdown
from hanoi_pages.templating.printable_values import check_printable, finalize_value
from hanoi_pages.templating.translation import get_source_language, translate_markdown

ORIGINAL_HEADING = Markup('<span class="original-heading">{}</span>')


class OverlayEnvironment(Environment):
    def join_path(self, template: str, parent: str) -> str:
        """A file that names itself means the built-in one that it overrides."""
        return ORIGINAL + template if template == parent else template


@pass_context  # which stops Jinja from converting a constant to a string first
def _finalize_markdown_value(_: Context, value: object) -> Markup:
    return delimit_value(finalize_value(value))


def _raise_error(message: str) -> NoReturn:
    raise InputError(message)


def _parse_source(environment: Environment, source: TemplateSource) -> nodes.Template:
    name, text, source_name = source.name, source.text, get_source_name(source.name)
    if is_markdown(name):
        text = preprocess_markdown(text, source_name, CodeEscaper(environment, source.on_sheet))
        reject_grouped_numbers(text, source_name, environment)
    tree = environment.parse(text, name, source_name)
    assign_draw_locations(tree, name, text)
    wrap_page_blocks(tree, name)
    if is_markdown(name):
        FormulaTransformer(source_name, source.original_language).visit(tree)
        MarkdownTransformer(source_name).visit(tree)
    tree.set_environment(environment)
    return tree


def _compile_source(environment: Environment, source: TemplateSource) -> CodeType:
    tree = _parse_source(environment, source)
    return environment.compile(tree, source.name, get_source_name(source.name))


class TemplateLoader(BaseLoader):
    """Jinja's own cache lasts for one rendering, so each file that it uses passes `load`."""

    def __init__(
        self,
        sources: Sources,
        globals: Mapping[str, object],
        filters: Mapping[str, Callable[..., Any]],
        translator: Translator,
    ) -> None:
        self._sources, self._translator = sources, translator
        self._translate_markdown = cache(partial(translate_markdown, translator=translator))
        self._get_disk_key = cache(self._compute_disk_key)
        self._dependencies: set[str] = set()
        self._step_counter = limits.StepCounter()
        self.random_source = RandomSource()
        self._layout_environment = self._create_environment(
            finalize=finalize_value, trim_blocks=True, lstrip_blocks=True
        )
        # A file that a sheet includes is loaded by the sheet's environment, and so by its rules.
        self._page_environment = self._create_markdown_environment()
        self._sheet_environment = self._create_markdown_environment()
        for environment in self._environments:
            environment.globals.update(globals)
            environment.filters.update(filters)

    @contextmanager
    def track_rendering(self, path: str) -> Iterator[set[str]]:
        """Collects the names of the sources that are read, and locates any error in its source."""
        self._dependencies, self._translator.missing_messages = set(self._translator.files), set()
        self._step_counter.step_count = 0
        for environment in self._environments:
            environment.cache = {}
        try:
            yield self._dependencies
        except Exception as error:  # A template can raise anything that Python can.
            raise format_template_error(error, path, self._sources) from error

    def get_template(self, name: str, on_sheet: bool = False) -> Template:
        return self._select_environment(name, on_sheet).get_template(name)

    def compile_template(
        self, text: str, name: str, on_sheet: bool = False, disk_key: str | None = None
    ) -> Template:
        environment = self._select_environment(name, on_sheet)
        source = self._translate_source(text, name, on_sheet)
        code = load_code(environment, source, _compile_source, disk_key)
        return Template.from_code(environment, code, environment.globals)

    def parse_template(self, text: str, name: str, on_sheet: bool = False) -> nodes.Template:
        source = self._translate_source(text, name, on_sheet)
        return _parse_source(self._select_environment(name, on_sheet), source)

    def read_template(self, name: str) -> str | None:
        if not self.has_source(source_name := get_source_name(name)):
            return None
        if is_markdown(name):
            return build_template_source(self._sources, source_name)
        return self._sources.read_text(source_name)

    def has_source(self, source_name: str) -> bool:
        """A missing file is a dependency too, since adding it would change the result."""
        self._dependencies.add(source_name)
        return source_name in self._sources

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        if (source := self.read_template(name)) is None:
            raise TemplateNotFound(name)
        on_sheet = environment is self._sheet_environment
        return self.compile_template(source, name, on_sheet, self._get_disk_key(name, on_sheet))

    def _compute_disk_key(self, name: str, on_sheet: bool) -> str | None:
        """None if the template's code would contain any text from outside the program."""
        po_files = self._translator.files if is_markdown(name) else []
        paths = map(self._sources.get_path, [get_source_name(name), *po_files])
        is_built_in = all(path.is_relative_to(BUILT_IN_ROOT) for path in paths)
        return repr((name, on_sheet, po_files)) if is_built_in else None

    def _translate_source(self, text: str, name: str, on_sheet: bool) -> TemplateSource:
        if not is_markdown(name):
            return TemplateSource(name, text)
        language = get_source_language(self._sources, get_source_name(name))
        translated, missing_messages = self._translate_markdown(text, language)
        self._translator.missing_messages |= missing_messages
        return TemplateSource(name, translated, language, on_sheet)

    @property
    def _environments(self) -> list[Environment]:
        return [self._layout_environment, self._page_environment, self._sheet_environment]

    def _select_environment(self, name: str, on_sheet: bool) -> Environment:
        if not is_markdown(name):
            return self._layout_environment
        return self._sheet_environment if on_sheet else self._page_environment

    def _create_markdown_environment(self) -> Environment:
        # preprocessor.py has removed the authors' comments. A `{#` that is left is an id, or TeX.
        environment = self._create_environment(
            finalize=_finalize_markdown_value, comment_start_string="{##"
        )
        formulas = FormulaFilters(self._translator)
        environment.filters |= {
            "_check_printable": check_printable,
            "_check_size": limits.check_size,
            "_count_step": self._step_counter.count_step,
            "_delimit_html": delimit_html,
            "_power": limits.compute_power,
            "_product": limits.compute_product,
            "_raise_error": _raise_error,
            "_render_fragment": render_fragment,
            "_sum": limits.compute_sum,
            FORMULA_FILTER: formulas.typeset_formula,
            OPERAND_FILTER: formulas.format_operand,
            STRING_FILTER: formulas.typeset_string,
            ORIGINAL_HEADING_FILTER: ORIGINAL_HEADING.format,
        }
        return environment

    def _create_environment(self, **options: Any) -> Environment:
        environment = OverlayEnvironment(
            loader=self,
            optimized=False,  # It costs more than it saves on templates that run so seldom.
            autoescape=True,
            undefined=StrictUndefined,
            extensions=["jinja2.ext.do"],
            **options,
        )
        del environment.globals["lipsum"]  # which would differ between a sheet and its key
        environment.globals["range"] = limits.create_range
        environment.filters["striptags"] = lambda value: MathMarkup(value).striptags()
        environment.filters["random"] = self.random_source.draw_item
        environment.filters["_draw_seed"] = self.random_source.draw_seed
        environment.filters["_bind_macro"] = self.random_source.bind_macro
        environment.filters["_push_location"] = self.random_source.push_location
        environment.filters["_pop_location"] = self.random_source.pop_location
        return environment
