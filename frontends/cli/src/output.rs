//! All that is printed goes through here, so that no text can drive the terminal.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use serde::Serialize;
use tabwriter::TabWriter;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

#[derive(clap::Args)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Format {
    /// Prints `value` as JSON, or as `write` puts it on a page.
    pub fn print(&self, value: &impl Serialize, write: impl FnOnce(&mut Page)) -> Result<()> {
        if self.json {
            return print(&(serde_json::to_string_pretty(value)? + "\n"));
        }
        let mut page = Page::default();
        write(&mut page);
        let mut aligned = TabWriter::new(Vec::new()).ansi(true).minwidth(0);
        aligned.write_all(page.0.as_bytes())?;
        let text = String::from_utf8(aligned.into_inner()?)?;
        let lines = text.lines().map(|line| format!("{}\n", line.trim_end()));
        send(&String::from_iter(lines))
    }
}

/// Lines of cells. Neighbouring rows are aligned as a table.
#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn row<T: Display>(&mut self, style: Style, cells: impl IntoIterator<Item = T>) {
        let cells = cells.into_iter();
        let cells = cells.map(|cell| inert(&cell.to_string()).replace('\n', "\\n"));
        let line = Vec::from_iter(cells).join("\t");
        writeln!(self.0, "{style}{line}{style:#}").ok();
    }

    /// Text that may have several lines, each indented by `indent` spaces.
    pub fn text(&mut self, style: Style, indent: usize, text: impl Display) {
        for line in text.to_string().lines() {
            self.row(style, [format!("{:indent$}{line}", "")]);
        }
    }

    /// A heading, set off from what came before.
    pub fn heading(&mut self, text: impl Display) {
        self.gap();
        self.row(BOLD, [text]);
    }

    pub fn gap(&mut self) {
        if !self.0.is_empty() {
            self.0.push('\n');
        }
    }
}

/// `text` with `\uXXXX` for each character that controls a terminal, other than a line feed.
/// JSON and HCL have such characters only in strings, where both read that as the same text.
fn inert(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for next in text.chars() {
        let reorders = matches!(next, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (next.is_control() && next != '\n') {
            write!(clean, "\\u{:04x}", u32::from(next)).ok();
        } else {
            clean.push(next);
        }
    }
    clean
}

/// Prints JSON, HCL or other text as it is laid out.
pub fn print(text: &str) -> Result<()> {
    send(&inert(text))
}

fn send(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        // The reader has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn error(text: impl Display) {
    tell(BAD, "error: ", text, "\n");
}

pub fn warning(text: impl Display) {
    tell(NOTABLE, "warning: ", text, "\n");
}

pub fn progress(text: impl Display) {
    tell(PLAIN, "", text, "\n");
}

pub fn prompt(text: impl Display) {
    tell(PLAIN, "", text, " ");
}

/// With standard error closed there is nobody to tell.
fn tell(style: Style, label: &str, text: impl Display, end: &str) {
    let line = format!("{style}{label}{style:#}{}{end}", inert(&text.to_string()));
    anstream::stderr().write_all(line.as_bytes()).ok();
}

/// `1 instance`, `2 instances`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
