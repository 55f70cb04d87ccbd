import pytest

from runtime.templatetags.markdown import markdown


def test_markdown_is_formatted():
    assert markdown("A **bold** move") == "<p>A <strong>bold</strong> move</p>\n"


@pytest.mark.parametrize(
    ("text", "forbidden"),
    [
        ("<script>alert(1)</script>", "<script"),
        ('<a href="x" onclick="y">z</a>', "<a "),
        ("[tap](javascript:alert(1))", "href"),
        ("![](https://example.org/track.png)", "<img"),
    ],
)
def test_no_script_raw_html_or_picture_gets_through(text, forbidden):
    assert forbidden not in markdown(text)
