"""The `serve` command."""

import signal
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import click

from hanoi_pages.cli.build_options import BuildOptions, add_build_options
from hanoi_pages.cli.preview.server import PreviewServer
from hanoi_pages.cli.preview.session import PreviewSession
from hanoi_pages.cli.preview.watcher import SourceWatcher
from hanoi_pages.config import CONFIG_FILE, parse_flags
from hanoi_pages.errors import HanoiError


@click.command()
@add_build_options
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", default=8000, show_default=True)
def serve(port: int, output: Path | None, **values: Any) -> None:
    """Preview the site, and rebuild it whenever a source changes."""
    options = BuildOptions(**values)
    options.configure_process()
    parse_flags(options.flags)  # Flags cannot change while serving, so fail now on an invalid one.
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # runs the cleanup below
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        server = stack.enter_context(_create_server(port))
        directory = TemporaryDirectory(prefix="hanoi-preview-", ignore_cleanup_errors=True)
        session = PreviewSession(options, output, Path(stack.enter_context(directory)), server.url)
        server.session = stack.enter_context(closing(session))
        click.echo(f"Serving {server.url} (Ctrl-C stops)")
        watcher = SourceWatcher(options.config or CONFIG_FILE)
        session.restart_build()
        Thread(target=server.serve_forever, daemon=True).start()
        while True:
            session.run_background_steps(watcher.poll_interval)
            if watcher.detect_change():
                session.restart_build()


def _create_server(port: int) -> PreviewServer:
    try:
        return PreviewServer(port)
    except OSError as error:
        raise HanoiError(f"Cannot use port {port}: {error.strerror}. Try another --port.") from None
