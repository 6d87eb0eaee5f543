"""Serves the preview on the loopback interface, and reports the build state."""

import json
import os
import re
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from io import BytesIO
from mimetypes import guess_file_type
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any, BinaryIO
from urllib.parse import quote, unquote

from hanoi_pages.cli.preview.session import PreviewSession

HOST = "127.0.0.1"
STATE_PATH, SCRIPT_PATH = "/.preview/state", "/.preview/reload.js"
SCRIPT = Path(__file__).with_name("reload.js")
MESSAGE_PAGE = '<!doctype html><html lang="en"><title>{0}</title><h1>{0}</h1>'
BYTE_RANGE = re.compile(r"bytes=(?!-$)([0-9]{0,18})-([0-9]{0,18})")
LONG_POLL_SECONDS = 20
CHUNK_SIZE = 2**16


class PreviewServer(ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 64
    session: PreviewSession

    def __init__(self, port: int) -> None:
        # On Windows, SO_REUSEADDR would bind a port that another program is listening on.
        self.allow_reuse_address = sys.platform != "win32"
        super().__init__((HOST, port), PreviewHandler)
        self.url = f"http://{HOST}:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Print no traceback when a client disconnects during a download."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class PreviewHandler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        path, separator, query = self.path.partition("?")
        # Read first, so that a page that is sent as a source changes is reloaded, not left stale.
        self._build_id = self.server.session.state.build_id
        # Checking the Host header prevents DNS rebinding.
        if self.headers.get("Host", "").partition(":")[0] not in (HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif "Service-Worker" in self.headers:  # It would answer with pages from before an edit.
            self.send_error(HTTPStatus.NOT_FOUND)
        elif path == STATE_PATH:
            self._send_state(known_version=query)
        elif path == SCRIPT_PATH:
            self._send_content(SCRIPT.open("rb"), "text/javascript")
        else:
            self._send_site_file(unquote(path), separator + query)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: object) -> None:
        """Do not log requests, which would bury the build messages."""

    def _send_state(self, known_version: str) -> None:
        """Long polling: the response waits until the state differs from `known_version`."""
        session = self.server.session
        with session.state_changed:
            session.state_changed.wait_for(
                lambda: str(hash(session.state)) != known_version, LONG_POLL_SECONDS
            )
            state = session.state
        body = json.dumps(state._asdict() | {"version": str(hash(state))})
        self._send_content(BytesIO(body.encode()), "application/json")

    def _send_site_file(self, url_path: str, query: str) -> None:
        session = self.server.session
        for candidate in url_path, url_path.removeprefix(unquote(session.base_path).rstrip("/")):
            path = candidate.lstrip("/") + "index.html" * candidate.endswith("/")
            if found := session.request_file(path):
                file, is_draft = found
                self._build_id += ",draft" * is_draft
                return self._send_content(file.open(), guess_file_type(path)[0] or "text/plain")
            if session.has_file(f"{path}/index.html".lstrip("/")):
                location = f"/{quote(url_path.lstrip('/'))}/{query}"
                return self._send_headers(HTTPStatus.FOUND, {"Location": location})
            if session.has_file(path):
                break
        else:
            if page := session.render_not_found_page():
                return self._send_content(page.open(), "text/html", HTTPStatus.NOT_FOUND)
        message = BytesIO(MESSAGE_PAGE.format("The build failed").encode())
        return self._send_content(message, "text/html", HTTPStatus.SERVICE_UNAVAILABLE)

    def _send_content(
        self, content: BinaryIO, content_type: str, status: HTTPStatus = HTTPStatus.OK
    ) -> None:
        if content_type == "text/html":
            script = f'<script src="{SCRIPT_PATH}#{self._build_id}"></script>'
            with content:
                content = BytesIO(content.read() + script.encode())
        charset = "; charset=utf-8" * content_type.startswith("text/")
        headers = {"Content-Type": content_type + charset, "Accept-Ranges": "bytes"}
        with content:
            size = content.seek(0, os.SEEK_END)
            offsets = parse_byte_range(self.headers.get("Range", ""), size)
            if offsets is None or status != HTTPStatus.OK:
                offsets = range(size)
            elif offsets:
                status = HTTPStatus.PARTIAL_CONTENT
                headers["Content-Range"] = f"bytes {offsets[0]}-{offsets[-1]}/{size}"
            else:
                status = HTTPStatus.RANGE_NOT_SATISFIABLE
                headers["Content-Range"] = f"bytes */{size}"
            self._send_headers(status, headers | {"Content-Length": str(len(offsets))})
            for offset in offsets[::CHUNK_SIZE] if self.command == "GET" else ():
                content.seek(offset)
                self.wfile.write(content.read(min(CHUNK_SIZE, offsets.stop - offset)))

    def _send_headers(self, status: HTTPStatus, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in (headers | {"Cache-Control": "no-store"}).items():
            self.send_header(name, value)
        self.end_headers()


def parse_byte_range(header: str, size: int) -> range | None:
    """The offsets that a Range header selects, or None if it is not one valid range."""
    if not (match := BYTE_RANGE.fullmatch(header)):
        return None
    first, last = match.groups()
    if not first:
        return range(max(0, size - int(last)), size)
    if last and int(last) < int(first):
        return None
    return range(int(first), min(int(last) + 1, size) if last else size)
