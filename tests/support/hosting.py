"""A static host like GitHub Pages: the site under a sub-path, and 404.html for what is missing."""

from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@contextmanager
def serve_directory(directory, sub_path):
    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            file = directory / path.removeprefix(sub_path)
            exists = path.startswith(sub_path) and file.is_file()
            return str(file if exists else directory / "404.html")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{sub_path}"
        server.shutdown()
