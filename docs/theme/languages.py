"""An MkDocs hook: the pages in ru/ translate the English ones of the same name.

A plugin for this would build the whole site again for each language.
"""

import os
import posixpath
import re
from copy import copy
from functools import partial
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

RUSSIAN = "ru/"
RUSSIAN_SECTION = "По-русски"
CODE_BLOCK = re.compile(r"^```\w.*?^```$", re.MULTILINE | re.DOTALL)
CODE_MARK = re.compile(r"^<!-- code -->$", re.MULTILINE)
PAGE_LINK = re.compile(r"(?<=\]\()[\w./-]+\.md(?=[#)])")
ALTERNATE_LINK = re.compile(r'<link rel="alternate" [^>]*hreflang[^>]*>')


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Adds the Russian reference, which is not committed."""
    if "RUSSIAN_REFERENCE" not in os.environ:
        raise PluginError("Build the site with `cargo xtask docs`.")
    folder = Path(os.environ["RUSSIAN_REFERENCE"])
    for page in sorted(folder.rglob("*.md")):
        uri = RUSSIAN + page.relative_to(folder).as_posix()
        hidden = InclusionLevel.NOT_IN_NAV
        files.append(
            File.generated(config, uri, abs_src_path=str(page), inclusion=hidden)
        )
    return files


def on_page_markdown(markdown: str, page: Page, files: Files, **_: object) -> str:
    """Gives a translation its code blocks, and keeps its links in Russian."""
    uri = page.file.src_uri
    if not uri.startswith(RUSSIAN):
        return markdown
    markdown = PAGE_LINK.sub(partial(relink, uri, files), markdown)
    if page.file.generated_by:
        return markdown
    english = files.src_uris[uri.removeprefix(RUSSIAN)].content_string
    blocks = [block[0] for block in CODE_BLOCK.finditer(english)]
    if len(CODE_MARK.findall(markdown)) != len(blocks) or "```" in markdown:
        raise PluginError(
            f"{uri} needs {len(blocks)} `<!-- code -->` lines and no code"
        )
    return CODE_MARK.sub(lambda _: blocks.pop(0), markdown)


def relink(uri: str, files: Files, link: re.Match[str]) -> str:
    """Leads a link on the Russian page `uri` to a translation, if there is one."""
    folder = posixpath.dirname(uri)
    target = posixpath.normpath(posixpath.join(folder, link[0]))
    if RUSSIAN + target == uri:
        # This is the page's link to its own original.
        return link[0]
    english = target.removeprefix(RUSSIAN)
    has_translation = RUSSIAN + english in files.src_uris
    return posixpath.relpath(RUSSIAN + english if has_translation else english, folder)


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
    context["nav"].items = section + untranslated(rest, urls) if is_russian else rest
    return context


def untranslated(
    menu: list[StructureItem], urls: dict[str, str]
) -> list[StructureItem]:
    """The English menu without the pages that the Russian one has."""
    kept: list[StructureItem] = []
    for item in menu:
        if isinstance(item, Section):
            section = copy(item)
            section.children = untranslated(item.children, urls)
            if section.children:
                kept.append(section)
        elif not isinstance(item, Page) or RUSSIAN + item.file.src_uri not in urls:
            kept.append(item)
    return kept


def on_post_page(output: str, **_: object) -> str:
    """Drops the links that the theme takes for sites, whose sitemaps it would fetch."""
    return ALTERNATE_LINK.sub("", output)
