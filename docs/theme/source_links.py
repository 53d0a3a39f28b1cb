"""An MkDocs hook: a project file that a page links to becomes a page of the site."""

import posixpath
import re
from functools import partial
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

DOCS = "docs/"
SOURCE = "source/"
RELATIVE_LINK = re.compile(r"(?<=\]\()[\w.][\w./-]*(?=[#)])")
UNSEARCHED = "---\nsearch: {exclude: true}\n---\n"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Points such links at the new pages. One to no file stays broken, and fails the build."""
    project = Path(config.docs_dir).parent
    # Each page whose links are still to be followed, with its path in the project.
    pending = [(page, DOCS + page.src_uri) for page in files.documentation_pages()]

    def add_page(path: str) -> str:
        is_markdown = path.endswith(".md")
        uri = SOURCE + path + ("" if is_markdown else ".md")
        if uri not in files.src_uris:
            text = (project / path).read_text(encoding="utf-8")
            content = text if is_markdown else listing(path, text)
            hidden = InclusionLevel.NOT_IN_NAV
            page = File.generated(config, uri, content=content, inclusion=hidden)
            files.append(page)
            if is_markdown:
                pending.append((page, path))
        return uri

    def relink(page: File, path: str, link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), link[0]))
        if target.startswith("../") or not (project / target).is_file():
            return link[0]
        uri = target.removeprefix(DOCS) if target.startswith(DOCS) else add_page(target)
        return posixpath.relpath(uri, posixpath.dirname(page.src_uri) or ".")

    while pending:
        page, path = pending.pop()
        relinked = RELATIVE_LINK.sub(partial(relink, page, path), page.content_string)
        page.content_string = relinked
    return files


def listing(path: str, text: str) -> str:
    """The page for a file that is not Markdown."""
    return f"{UNSEARCHED}# {path}\n\n````{Path(path).suffix[1:]}\n{text}````\n"
