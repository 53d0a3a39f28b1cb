"""An MkDocs hook: the pages in ru/ translate the English ones of the same name.

A plugin for this would build the whole reference again for each language.
"""

import re
from copy import copy

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

RUSSIAN = "ru/"
RUSSIAN_SECTION = "По-русски"
CODE_BLOCK = re.compile(r"^```\w.*?^```$", re.MULTILINE | re.DOTALL)
CODE_MARK = re.compile(r"^<!-- code -->$", re.MULTILINE)
ALTERNATE_LINK = re.compile(r'<link rel="alternate" [^>]*hreflang[^>]*>')


def on_page_markdown(markdown: str, page: Page, files: Files, **_: object) -> str:
    """Puts the English page's code blocks in place of a translation's marks."""
    uri = page.file.src_uri
    if not uri.startswith(RUSSIAN):
        return markdown
    english = files.src_uris[uri.removeprefix(RUSSIAN)].content_string
    blocks = [block[0] for block in CODE_BLOCK.finditer(english)]
    if len(CODE_MARK.findall(markdown)) != len(blocks) or "```" in markdown:
        raise PluginError(
            f"{uri} needs {len(blocks)} `<!-- code -->` lines and no code"
        )
    return CODE_MARK.sub(lambda _: blocks.pop(0), markdown)


def on_page_context(
    context: TemplateContext, page: Page, config: MkDocsConfig, nav: Navigation
) -> TemplateContext:
    """Sets the page's language, its menu, and where its language switch leads."""
    english = page.file.src_uri.removeprefix(RUSSIAN)
    is_russian = english != page.file.src_uri
    urls = {file.src_uri: file.url for file in context["pages"]}
    russian_url = urls.get(RUSSIAN + english, urls[RUSSIAN + "index.md"])
    config.theme["language"] = "ru" if is_russian else "en"
    config.extra["alternate"] = [
        {"name": "English", "lang": "en", "link": urls[english]},
        {"name": "Русский", "lang": "ru", "link": russian_url},
    ]

    section = [item for item in nav if item.title == RUSSIAN_SECTION]
    rest = [item for item in nav if item.title != RUSSIAN_SECTION]
    context["nav"] = copy(nav)
    context["nav"].items = section + rest if is_russian else rest
    return context


def on_post_page(output: str, **_: object) -> str:
    """Drops the links that the theme takes for sites, whose sitemaps it would fetch."""
    return ALTERNATE_LINK.sub("", output)
