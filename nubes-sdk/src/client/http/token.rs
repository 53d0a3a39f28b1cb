//! The token: where it comes from, and keeping it out of messages.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use parking_lot::RwLock;
use reqwest::header::HeaderValue;
use secrecy::{ExposeSecret, SecretString};

use crate::client::{Settings, file};
use crate::{Error, ErrorKind, Result};

const MARK: &str = "[token]";

/// Shorter text also occurs by chance inside words, so it is struck only where it stands alone.
const DISTINCTIVE_LENGTH: usize = 8;

/// How many replaced tokens are still struck from text. A job may print the one that started it.
const FORMER_KEPT: usize = 8;

/// A client's token, which follows its file.
pub struct CurrentToken {
    file: Option<PathBuf>,
    /// The current token first, and then those that it has replaced.
    tokens: RwLock<Vec<Token>>,
}

impl CurrentToken {
    pub fn new(settings: &Settings) -> Result<Self> {
        let file = match (written(settings), &settings.api_token_file) {
            // The program may change its folder later.
            (None, Some(path)) => std::path::absolute(file::in_home(path)).ok(),
            _ => None,
        };
        Ok(Self {
            file,
            tokens: RwLock::new(vec![Token::new(settings)?]),
        })
    }

    /// Reads the token's file again, if it has one. A file that is being replaced may be missing or
    /// empty for a moment, so the token stays as it is unless the file has another.
    pub fn reload(&self) {
        // A pipe can be read only once, and opening it again would wait for a writer.
        let file = self.file.as_deref().filter(|path| path.is_file());
        let Some(Ok(read)) = file.map(Token::read) else {
            return;
        };
        let mut tokens = self.tokens.write();
        if tokens[0].expose() != read.expose() {
            tokens.insert(0, read);
            tokens.truncate(1 + FORMER_KEPT);
        }
    }

    pub fn header(&self) -> HeaderValue {
        self.tokens.read()[0].header()
    }

    pub fn expiry(&self) -> Option<SystemTime> {
        self.tokens.read()[0].expiry()
    }

    /// `text` without the token or a former one.
    pub fn strike(&self, text: &str) -> String {
        let tokens = self.tokens.read();
        let strike = |text: String, token: &Token| token.strike(&text);
        tokens.iter().fold(text.to_owned(), strike)
    }
}

/// The token that the settings hold themselves. It comes before a file's.
fn written(settings: &Settings) -> Option<&str> {
    let text = settings.api_token.as_deref();
    text.filter(|text| !text.trim().is_empty())
}

#[derive(Debug)]
pub struct Token {
    text: SecretString,
    header: HeaderValue,
}

impl Token {
    pub fn new(settings: &Settings) -> Result<Self> {
        match (written(settings), &settings.api_token_file) {
            (Some(text), _) => Self::parse(text).map_err(|cause| {
                let message = format!("api_token (NUBES_API_TOKEN) {cause}");
                Error::new(ErrorKind::Configuration, message)
            }),
            (None, Some(path)) => Self::read(path),
            (None, None) => Err(Error::new(
                ErrorKind::Configuration,
                "there is no token: set api_token (NUBES_API_TOKEN) or api_token_file \
                 (NUBES_API_TOKEN_FILE), or run `nubes login`. While an endpoint is given or a \
                 NUBES_API_* variable is set, a saved profile must be named, as with \
                 NUBES_PROFILE=default",
            )),
        }
    }

    fn read(path: &Path) -> Result<Self> {
        let setting = "api_token_file (NUBES_API_TOKEN_FILE)";
        let text = file::read(setting, path)?;
        Self::parse(&text).map_err(|cause| file::error(setting, path, cause))
    }

    /// Takes off what comes along when a token is pasted: space, quotes and the word `Bearer`.
    fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let text = text.trim_matches(['"', '\'']).trim();
        let text = match text.split_once(' ') {
            Some((word, rest)) if word.eq_ignore_ascii_case("bearer") => rest.trim(),
            _ => text,
        };
        if text.is_empty() {
            return Err("holds no token");
        }
        let mut header = HeaderValue::from_str(&format!("Bearer {text}"))
            .ok()
            .filter(|_| text.bytes().all(|byte| byte.is_ascii_graphic()))
            .ok_or("must hold only the token: one word of ASCII characters, on one line")?;
        header.set_sensitive(true);
        let text = text.into();
        Ok(Self { text, header })
    }

    pub fn expose(&self) -> &str {
        self.text.expose_secret()
    }

    /// The `exp` claim of a JWT. It is only shown, so the signature goes unchecked.
    pub fn expiry(&self) -> Option<SystemTime> {
        let claims = self.expose().split('.').nth(1)?.trim_end_matches('=');
        let claims = BASE64_URL_SAFE_NO_PAD.decode(claims).ok()?;
        let claims: serde_json::Value = serde_json::from_slice(&claims).ok()?;
        let seconds = claims["exp"].as_f64().filter(|seconds| *seconds >= 0.0)?;
        Some(jiff::Timestamp::from_second(seconds as i64).ok()?.into())
    }

    pub fn header(&self) -> HeaderValue {
        self.header.clone()
    }

    /// `text` without the token, or any part of it that a JWT parser might quote.
    pub fn strike(&self, text: &str) -> String {
        let token = self.text.expose_secret();
        if token.len() < DISTINCTIVE_LENGTH {
            return strike_word(text, token);
        }
        let parts = token
            .split('.')
            .filter(|part| part.len() >= 2 * DISTINCTIVE_LENGTH);
        parts.fold(text.replace(token, MARK), |text, part| {
            text.replace(part, MARK)
        })
    }
}

fn strike_word(text: &str, word: &str) -> String {
    let mut struck = String::new();
    let mut done = 0;
    for (start, _) in text.match_indices(word) {
        let end = start + word.len();
        if !text[..start].ends_with(char::is_alphanumeric)
            && !text[end..].starts_with(char::is_alphanumeric)
        {
            struck.extend([&text[done..start], MARK]);
            done = end;
        }
    }
    struck + &text[done..]
}
