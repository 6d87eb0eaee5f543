"""Renders the HTML of PDFs and packs, and has the workers lay it out."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hanoi_pages.build.cache import (
    Recipe,
    compute_cache_key,
    is_cache_valid,
)
from hanoi_pages.build.context import BuildContext
from hanoi_pages.build.timing import time_call
from hanoi_pages.i18n.messages import Message
from hanoi_pages.pdf import worker
from hanoi_pages.pdf.pool import WorkerPool, preload_worker_modules
from hanoi_pages.site.artifacts import (
    PackPdf,
    Pdf,
)
from hanoi_pages.sources.fingerprints import compute_fingerprint, compute_program_fingerprint
from hanoi_pages.sources.overlay import compute_digest


class PrintHtml(NamedTuple):
    """A PDF's rendered template. It waits for a worker on disk, since the queue may be long."""

    path: Path
    digest: str
    source_names: set[str]
    untranslated: set[Message]


class PdfBuilder:
    def __init__(self, context: BuildContext, pool: WorkerPool) -> None:
        self._context, self._pool = context, pool

    def start_pdfs(self, pdfs: list[Pdf]) -> Iterator[None]:
        if pdfs:
            preload_worker_modules()
        queue = sorted(pdfs, key=_get_queue_order)
        for _, group in groupby(queue, key=lambda pdf: (pdf.document, pdf.language)):
            if isinstance((variants := list(group))[0], PackPdf):
                self._build_pack(variants)
            else:
                self._build_pdf_document(variants)
            yield

    def _build_pack(self, pdfs: list[Pdf], cover_page_count: int = 2) -> None:
        """`pdfs` differ only in paper. The cover's page numbers assume `cover_page_count`."""
        # A custom page size can give the papers different page counts, and so different covers.
        covers: dict[str, tuple[PrintHtml, list[Pdf]]] = {}
        for pdf in pdfs:
            cover, duration = time_call(
                self._render_print_html,
                replace(pdf, context={**pdf.context, "cover_page_count": cover_page_count}),
            )
            if not self._reuse_layout(pdf, cover, duration):
                covers.setdefault(cover.digest, (cover, []))[1].append(pdf)
        for cover, group in covers.values():
            self._submit_pack_job(group, cover, cover_page_count)

    def _submit_pack_job(self, pdfs: list[Pdf], cover: PrintHtml, cover_page_count: int) -> None:
        def add_job_result(result: tuple[tuple[dict[str, bytes], set[str], int], float]) -> None:
            (content_by_paper, resources, page_count), duration = result
            if page_count > cover_page_count:
                self._build_pack(pdfs, page_count + page_count % 2)
                return
            for pdf in pdfs:
                self._add_pdf(pdf, cover, content_by_paper[pdf.paper], resources, duration)

        items = {
            pdf.paper: [self._context.files[p].content for p in pdf.dependencies] for pdf in pdfs
        }
        job = partial(time_call, worker.render_pack, pdfs[0].path, cover.path, items)
        self._pool.submit_job(job, add_job_result)

    def _build_pdf_document(self, pdfs: list[Pdf]) -> None:
        """`pdfs` share their HTML."""
        html, render_duration = time_call(self._render_print_html, pdfs[0])

        def add_job_result(result: tuple[tuple[dict[str, bytes], set[str]], float]) -> None:
            (content_by_variant, resources), duration = result
            for pdf in stale:
                content = content_by_variant[pdf.variant]
                self._add_pdf(pdf, html, content, resources, render_duration + duration)

        if stale := [pdf for pdf in pdfs if not self._reuse_layout(pdf, html, render_duration)]:
            label = f"{stale[0].source} ({stale[0].path})" if stale[0].source else stale[0].path
            papers = sorted({pdf.paper for pdf in stale})
            versions = sorted({pdf.version for pdf in stale if pdf.version})
            job = partial(time_call, worker.render_pdf, label, html.path, papers, versions)
            self._pool.submit_job(job, add_job_result)

    def _reuse_layout(self, pdf: Pdf, html: PrintHtml, duration: float) -> bool:
        """Layout is cached separately, since a changed source often renders the same HTML."""
        cached = self._context.cached_files.get(pdf.path)
        key = cached.entry.layout_cache_key if cached else None
        recipe = self._get_layout_recipe(pdf, html)
        if cached and key and is_cache_valid(key, recipe, self._context.sources):
            self._add_pdf(pdf, html, cached.content, key.sources, duration)
        return pdf.path in self._context.files

    def _add_pdf(
        self,
        pdf: Pdf,
        html: PrintHtml,
        content: bytes | Path,
        resources: Collection[str],
        duration: float,
    ) -> None:
        if isinstance(content, bytes):  # Together, the PDFs would take too much memory.
            content = self._context.write_temporary_file(content)
        layout_key = compute_cache_key(
            self._get_layout_recipe(pdf, html), resources, self._context.sources
        )
        names = {*html.source_names, *resources}
        self._context.add_file(pdf, content, duration, names, html.untranslated, layout_key)

    def _get_layout_recipe(self, pdf: Pdf, html: PrintHtml) -> Recipe:
        item_digests = [self._context.files[path].entry.sha256 for path in pdf.dependencies]
        inputs = compute_program_fingerprint(), html.digest, self._context.font_digest, item_digests
        return {"layout": compute_fingerprint(*inputs)}

    def _render_print_html(self, pdf: Pdf) -> PrintHtml:
        text, source_names, untranslated = self._context.render_template(pdf)
        path = self._context.write_temporary_file(content := text.encode())
        return PrintHtml(path, compute_digest(content), source_names, untranslated)


def _get_queue_order(pdf: Pdf) -> tuple[str, int]:
    """By language, then the longest jobs first, so that the workers finish together."""
    return pdf.language.code if pdf.language else "", -pdf.estimated_cost
