//! All that is printed goes through here, so that no text can drive the terminal.

use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write};
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use nubes_sdk::unstable::terminal::escape;
pub use nubes_sdk::unstable::tools::account::timestamp;
use serde::Serialize;
use serde_json::Value;
use terminal_size::terminal_size_of;
use textwrap::core::display_width;

/// The spaces between two columns.
const GAP: usize = 2;

/// With less room than this, a cell that is too long starts on the next line.
const NARROWEST_CELL: usize = 30;

/// Whether the reader of our output has gone.
static IS_CLOSED: AtomicBool = AtomicBool::new(false);

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

#[derive(clap::Args)]
pub struct Format {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Prints `value` as JSON, or as `write` puts it on a page.
    pub fn print(&self, value: &impl Serialize, write: impl FnOnce(&mut Page)) -> Result<()> {
        if self.json {
            return json(value);
        }
        let mut page = Page::default();
        write(&mut page);
        send(anstream::stdout(), &page.render(width_of(io::stdout())))
    }

    /// Prints `value` as JSON, or `text` as it is laid out.
    pub fn print_text(&self, value: &impl Serialize, text: &str) -> Result<()> {
        if self.json { json(value) } else { print(text) }
    }
}

/// Lines of cells. Neighbouring rows of as many cells are aligned as a table.
#[derive(Default)]
pub struct Page(Vec<(Style, Vec<String>)>);

impl Page {
    pub fn row<T: Display>(&mut self, style: Style, cells: impl IntoIterator<Item = T>) {
        let cells = cells.into_iter();
        let cells = cells.map(|cell| escape(&cell.to_string()).replace('\n', "\\n"));
        self.0.push((style, cells.collect()));
    }

    /// A row for each leaf of `value`, under its path from `key`.
    pub fn leaves(&mut self, key: &str, value: &Value) {
        match value {
            Value::Object(members) if !members.is_empty() => {
                for (name, member) in members {
                    self.leaves(&format!("{key}.{name}"), member);
                }
            }
            Value::String(text) => self.row(PLAIN, [key, text]),
            other => self.row(PLAIN, [key, &other.to_string()]),
        }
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
            self.row(PLAIN, [""]);
        }
    }

    /// The last cell of a row is wrapped, so that no line is longer than `width`.
    fn render(&self, width: usize) -> String {
        let mut text = String::new();
        for table in self.0.chunk_by(|one, next| one.1.len() == next.1.len()) {
            let widths = column_widths(table.iter().map(|(_, cells)| &cells[..]));
            for (style, cells) in table {
                let Some((last, others)) = cells.split_last() else {
                    continue;
                };
                let mut start = String::new();
                for (cell, width) in others.iter().zip(&widths) {
                    write!(start, "{cell}{:1$}", "", width + GAP - display_width(cell)).ok();
                }
                for line in wrap(&start, last, width) {
                    writeln!(text, "{style}{}{style:#}", line.trim_end()).ok();
                }
            }
        }
        text
    }
}

/// `start` and `text` as lines of `width`. A word that fits a line is not split, so that it can be copied.
fn wrap(start: &str, text: &str, width: usize) -> Vec<String> {
    let taken = display_width(start);
    if text.is_empty() || taken + display_width(text) <= width {
        return vec![format!("{start}{text}")];
    }
    let longest = text.split(' ').map(display_width).max().unwrap_or(0);
    let is_beside = taken == 0 || taken + longest.max(NARROWEST_CELL) <= width;
    let own = text.len() - text.trim_start().len();
    let indent = " ".repeat(if is_beside { taken + own } else { 4 });
    let options = textwrap::Options::new(width)
        .initial_indent(if is_beside { start } else { &indent })
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(longest > width);
    let lines = textwrap::wrap(text, options).into_iter().map(String::from);
    (!is_beside)
        .then(|| start.to_owned())
        .into_iter()
        .chain(lines)
        .collect()
}

fn column_widths<'a>(rows: impl Iterator<Item = &'a [String]>) -> Vec<usize> {
    let mut widths = Vec::new();
    for cells in rows {
        widths.resize(cells.len(), 0);
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = display_width(cell).max(*width);
        }
    }
    widths
}

/// Whether a table of these rows is no wider than standard output.
pub fn fits<'a>(rows: impl Iterator<Item = &'a [String]>) -> bool {
    let taken: usize = column_widths(rows).iter().map(|width| width + GAP).sum();
    taken.saturating_sub(GAP) <= width_of(io::stdout())
}

/// What is no terminal takes lines of any length.
fn width_of(
    #[cfg(unix)] stream: impl std::os::fd::AsFd,
    #[cfg(windows)] stream: impl std::os::windows::io::AsHandle,
) -> usize {
    terminal_size_of(stream).map_or(usize::MAX, |(width, _)| width.0.into())
}

pub fn json(value: &impl Serialize) -> Result<()> {
    print(&(serde_json::to_string_pretty(value)? + "\n"))
}

/// Prints one of a series of values, on one line.
pub fn json_line(value: &impl Serialize) -> Result<()> {
    print(&(serde_json::to_string(value)? + "\n"))
}

/// Prints JSON, HCL or other text as it is laid out.
fn print(text: &str) -> Result<()> {
    send(anstream::stdout(), &escape(text))
}

/// Prints a value that a script must get byte for byte.
pub fn exact(text: &str) -> Result<()> {
    match io::stdout().is_terminal() {
        true => print(text),
        false => send(io::stdout(), text),
    }
}

/// Puts a page on standard error.
pub fn aside(write: impl FnOnce(&mut Page)) {
    let mut page = Page::default();
    write(&mut page);
    send(anstream::stderr(), &page.render(width_of(io::stderr()))).ok();
}

fn send(mut stdout: impl Write, text: &str) -> Result<()> {
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        // The reader has all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        result => result.context("cannot write to standard output"),
    }
}

pub fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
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

/// Runs `work`. From its first second on, tells how far it has come: a terminal on one line that is
/// rewritten, and a log every ten seconds.
pub async fn with_progress<T>(work: impl Future<Output = T>, text: impl Fn() -> String) -> T {
    let mut work = pin!(work);
    let mut pause = Duration::from_secs(1);
    let mut shown = 0;
    let rewrite = |line: &str| anstream::stderr().write_all(line.as_bytes()).ok();
    loop {
        match tokio::time::timeout(pause, &mut work).await {
            Ok(outcome) => {
                if shown > 0 {
                    rewrite(&format!("\r{:shown$}\r", ""));
                }
                return outcome;
            }
            Err(_) if io::stderr().is_terminal() => {
                let line = text();
                rewrite(&format!("\r{line:shown$}"));
                shown = shown.max(line.len());
            }
            Err(_) => {
                progress(text());
                pause = Duration::from_secs(10);
            }
        }
    }
}

pub fn prompt(text: impl Display) {
    tell(PLAIN, "", text, " ");
}

/// With standard error closed there is nobody to tell.
fn tell(style: Style, label: &str, text: impl Display, end: &str) {
    let (text, width) = (escape(&format!("{label}{text}")), width_of(io::stderr()));
    let text = Vec::from_iter(text.lines().flat_map(|it| wrap("", it, width))).join("\n");
    let rest = text.get(label.len()..).unwrap_or_default();
    let line = format!("{style}{label}{style:#}{rest}{end}");
    anstream::stderr().write_all(line.as_bytes()).ok();
}

/// `1 instance`, `2 instances`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A length of time, in the largest unit of which it has two.
pub fn span(seconds: u64) -> String {
    let mut units = [(86_400, 'd'), (3600, 'h'), (60, 'm')].into_iter();
    let (length, unit) = units.find(|it| seconds >= 2 * it.0).unwrap_or((1, 's'));
    format!("{}{unit}", seconds / length)
}

/// Whether a name needs no quotes, in a shell or in an inventory.
pub fn is_plain(name: &str) -> bool {
    let is_plain = |it: char| it.is_alphanumeric() || "-_.".contains(it);
    !name.is_empty() && !name.starts_with('-') && name.chars().all(is_plain)
}
