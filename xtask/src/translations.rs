//! Keeping the Russian docs in step with the English ones.
//!
//! Each page in `docs/ru/` records the checksum of the English page that it translates.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};

use crate::files::files_under;
use crate::generate;

/// Begins the line of the front matter that holds the checksum.
const KEY: &str = "english_sha256:";

/// Fails, saying what to do, if a page or a text of the reference needs translating.
pub fn check(root: &Path) -> Result<()> {
    match (check_pages(root), generate::check_russian(root)) {
        (Err(pages), Err(reference)) => bail!("{pages:#}\n\n{reference:#}"),
        (pages, reference) => pages.and(reference),
    }
}

/// Fails if an English page has changed since its translation was confirmed.
fn check_pages(root: &Path) -> Result<()> {
    let mut stale = Vec::new();
    for page in files_under(&root.join("docs/ru"))? {
        let (text, confirmed) = with_checksum(&page)?;
        if text != confirmed {
            stale.push(page.strip_prefix(root)?.display().to_string());
        }
    }
    ensure!(
        stale.is_empty(),
        "an English page has changed. Bring its translation up to date, then run\n  \
         cargo xtask translated {}",
        stale.join(" ")
    );
    Ok(())
}

/// Records that `pages` match their English pages as those are now.
pub fn confirm(pages: &[PathBuf]) -> Result<()> {
    let write = |page: &PathBuf| Ok(fs::write(page, with_checksum(page)?.1)?);
    pages.iter().try_for_each(write)
}

/// A translation's text as it is, and as it would be with today's checksum.
fn with_checksum(page: &Path) -> Result<(String, String)> {
    let read = |file: &Path| {
        let text = fs::read_to_string(file).with_context(|| file.display().to_string());
        // Git on Windows changes the line endings.
        text.map(|text| text.replace("\r\n", "\n"))
    };
    let text = read(page)?;
    let line = text.lines().find(|line| line.starts_with(KEY));
    let line = line.with_context(|| {
        let page = page.display();
        format!("{page} is no translation: its front matter has no `{KEY}`")
    })?;
    let digest = Sha256::digest(read(&english_page(page)?)?);
    let digest = String::from_iter(digest.iter().map(|byte| format!("{byte:02x}")));
    let confirmed = text.replacen(line, &format!("{KEY} {digest}"), 1);
    Ok((text, confirmed))
}

/// `docs/guides/ci.md` for `docs/ru/guides/ci.md`.
fn english_page(page: &Path) -> Result<PathBuf> {
    let page = path::absolute(page)?;
    let russian = page.ancestors().find(|folder| folder.ends_with("docs/ru"));
    let russian = russian.with_context(|| format!("{} is not in docs/ru", page.display()))?;
    Ok(russian.with_file_name(page.strip_prefix(russian)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_english_page_fails_the_check_until_its_translation_is_confirmed() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        let english = root.join("docs/guides/a.md");
        let russian = root.join("docs/ru/guides/a.md");
        crate::files::write(&russian, "---\nenglish_sha256:\n---\nТекст\n").unwrap();

        for text in ["One\n", "Two\n"] {
            crate::files::write(&english, text).unwrap();
            let error = check_pages(root).unwrap_err().to_string();
            assert!(error.contains("cargo xtask translated docs"), "{error}");
            confirm(std::slice::from_ref(&russian)).unwrap();
            check_pages(root).unwrap();
        }
        fs::write(&english, "Two\r\n").unwrap();
        check_pages(root).unwrap();
        assert!(fs::read_to_string(russian).unwrap().ends_with("Текст\n"));
    }
}
