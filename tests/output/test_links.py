"""Link validation: valid links, and the error message for each type of broken link."""

import pytest

from tests.support.running import (
    SMALL,
    build_site,
    get_error_message,
    run_build,
    write_file,
)


def test_valid_links_are_accepted(tmp_path):
    text = '# Club\n\n<a name="here"></a> [1](#top) [2](#) [3](#here) [4](play.html#disks=4) '
    text += "[5](./history.html?x#names) [6](mailto:a@example.org) [7](//example.org/) [8](./)"
    write_file(tmp_path / "content/club.md", text)
    assert (
        build_site(tmp_path, *SMALL, "--only", "club.html", "--only", "history.html") / "club.html"
    ).exists()


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        ("[x](www.example.org)", "needs https://"),
        ("[x](example.co.uk/maths)", "needs https://"),
        ("[x](head@example.org)", "needs mailto:"),
        ("[x](History.md)", "letter case of history.html"),
        ('<iframe src="https://example.org/embed/1"></iframe>', "make it a link"),
        ('<video><source src="https://example.org/a.mp4"></video>', "make it a link"),
        ('<img alt="" srcset="https://example.org/a.png 2x">', "put the file in content/"),
        ("[x](C:/Users/a.docx)", "put the file in content/"),
    ],
)
def test_broken_link_error_gives_cause(tmp_path, markdown, cause):
    write_file(tmp_path / "content/club.md", f"# Club\n\n{markdown}")
    message = get_error_message(run_build(tmp_path, "--no-pdf", "--only", "club.html"), 1)
    assert "content/club.md" in message
    assert cause in message
