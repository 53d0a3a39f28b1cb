"""An MkDocs hook: the theme's search worker runs search.js before its own code."""

import re
from pathlib import Path

from mkdocs.exceptions import PluginError
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

WORKER = re.compile(r"assets/javascripts/workers/search\.\w+\.min\.js")


def on_files(files: Files, **_: object) -> Files:
    """Joins the two scripts."""
    worker = next((file for file in files if WORKER.fullmatch(file.src_uri)), None)
    if worker is None:
        raise PluginError(f"the theme has no search worker at {WORKER.pattern}")
    ours = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    worker.content_string = ours + worker.content_string
    return files


def on_post_page(output: str, page: Page, **_: object) -> str:
    """Tells the worker, in its address, that the page is Russian."""
    is_russian = page.file.src_uri.startswith("ru/")
    return WORKER.sub(r"\g<0>?ru", output) if is_russian else output
