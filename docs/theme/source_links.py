"""An MkDocs hook: a project file that a page links to becomes a page of the site."""

import re
from functools import partial
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

OUTWARD_LINK = r"\]\({}\.\./([\w./-]+)\)"
UNSEARCHED = "---\nsearch: {exclude: true}\n---\n"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Points such links at listings. One to no file stays broken, and fails the build."""
    project = Path(config.docs_dir).parent

    def relink(up: str, link: re.Match[str]) -> str:
        source = project / link[1]
        if not source.is_file():
            return link[0]
        uri = f"source/{link[1]}.md"
        if files.get_file_from_path(uri) is None:
            text = source.read_text(encoding="utf-8")
            listing = (
                f"{UNSEARCHED}# {link[1]}\n\n````{source.suffix[1:]}\n{text}````\n"
            )
            hidden = InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, uri, content=listing, inclusion=hidden))
        return f"]({up}{uri})"

    for page in files.documentation_pages():
        up = "../" * page.src_uri.count("/")
        outward = re.compile(OUTWARD_LINK.format(re.escape(up)))
        if not page.src_uri.startswith("source/"):
            page.content_string = outward.sub(partial(relink, up), page.content_string)
    return files
