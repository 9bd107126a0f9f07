"""A reply's Markdown as HTML, with nothing in it that runs or loads."""

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image").enable("table")


def reply_html(markdown: str) -> str:
    return str(_MARKDOWN.render(markdown))
