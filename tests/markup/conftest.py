from tests.support.rendering import render_body, render_page  # noqa: F401
