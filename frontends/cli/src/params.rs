//! An operation's parameters, from the command line, files and the environment.

use std::env;

use anyhow::{Context, Result, ensure};
use nubes_sdk::unstable::value::{MAX_BYTES, Object, Place, too_large};

use crate::input;

#[derive(clap::Args)]
pub struct Params {
    /// A parameter by code or attribute name, or a member as parent.member
    #[arg(value_name = "KEY=VALUE")]
    plain: Vec<String>,
    /// Take a value, such as a secret, from a file; - is standard input
    #[arg(long, value_name = "KEY=FILE")]
    from_file: Vec<String>,
    /// Take a value, such as a secret, from an environment variable
    #[arg(long, value_name = "KEY=VARIABLE")]
    from_env: Vec<String>,
}

impl Params {
    /// Those that stand on the command line itself.
    pub fn visible(&self) -> Result<Object> {
        let mut values = Object::new();
        for (number, item) in (1..).zip(&self.plain) {
            // The item is not quoted, as it may be a secret.
            let pair = item.split_once('=');
            let (key, value) =
                pair.with_context(|| format!("parameter number {number} is not KEY=VALUE"))?;
            insert(&mut values, key, value)?;
        }
        Ok(values)
    }

    pub fn all(&self) -> Result<Object> {
        let mut values = self.visible()?;
        for item in &self.from_file {
            let (key, file) = item.split_once('=').context("--from-file takes KEY=FILE")?;
            let text = read(key, file)?;
            ensure!(
                !contents(&text).trim().is_empty(),
                "{key}: {} is empty, as after a command that failed. To clear the value, write {key}=",
                input::name(file)
            );
            insert(&mut values, key, contents(&text))?;
        }
        for item in &self.from_env {
            let pair = item.split_once('=');
            let (key, name) = pair.context("--from-env takes KEY=VARIABLE")?;
            let text = env::var(name).ok().filter(|text| !text.trim().is_empty());
            let text =
                text.with_context(|| format!("the variable for {key} is not set, or is empty"))?;
            insert(&mut values, key, &text)?;
        }
        Ok(values)
    }
}

fn read(key: &str, file: &str) -> Result<String> {
    let bytes = input::read(file, MAX_BYTES);
    let bytes = bytes.with_context(|| format!("cannot read the file for {key}"))?;
    if bytes.len() > MAX_BYTES {
        return Err(too_large(&Place::from(nubes_sdk::Path::from(key))).into());
    }
    String::from_utf8(bytes).with_context(|| format!("the file for {key} is not UTF-8 text"))
}

/// Without what an editor adds: a byte order mark and the last line's end.
fn contents(text: &str) -> &str {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let line = text.strip_suffix("\r\n").or(text.strip_suffix('\n'));
    line.unwrap_or(text)
}

fn insert(values: &mut Object, key: &str, text: &str) -> Result<()> {
    let earlier = values.insert(key.to_owned(), text.into());
    ensure!(earlier.is_none(), "{key} is given twice");
    Ok(())
}

pub fn warn_of_secrets(keys: Vec<String>) {
    for key in keys {
        crate::output::warning(format_args!(
            "{key} is secret, and other users can read a command line; use --from-file or --from-env"
        ));
    }
}
