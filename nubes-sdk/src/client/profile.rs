//! Profiles: named endpoints with their tokens, in the user's config file.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fmt};

use etcetera::BaseStrategy;
use toml_edit::{DocumentMut, Item, Table, value};

use super::file;
use crate::{Error, ErrorKind, Result};

/// The profile that serves when no account is given in any way.
pub const DEFAULT_PROFILE: &str = "default";

const SETTING: &str = "profiles (NUBES_CONFIG)";

/// An endpoint, and the token that goes to it and nowhere else.
#[derive(Clone, PartialEq, Eq)]
pub struct Profile {
    /// The API's base URL.
    pub endpoint: String,
    /// The token.
    pub token: String,
}

/// The file of profiles: `NUBES_CONFIG`, or else `nubes/config.toml` in the user's config folder.
#[derive(Debug, Clone)]
pub struct Profiles(Option<PathBuf>);

impl Profiles {
    /// The user's own file, which need not exist.
    pub fn from_env() -> Self {
        let named = env::var_os("NUBES_CONFIG").filter(|path| !path.is_empty());
        let usual = || {
            let folder = etcetera::choose_base_strategy().ok()?.config_dir();
            Some(folder.join("nubes").join("config.toml"))
        };
        Self(
            named
                .map(|path| file::in_home(path.as_ref()))
                .or_else(usual),
        )
    }

    #[cfg(test)]
    pub(super) fn at(path: Option<&Path>) -> Self {
        Self(path.map(Path::to_owned))
    }

    /// The profile `name`, if there is one.
    ///
    /// # Errors
    /// `Configuration`, naming the file, if it cannot be read or the profile is not whole.
    pub fn get(&self, name: &str) -> Result<Option<Profile>> {
        let Some(path) = &self.0 else {
            return Ok(None);
        };
        let document = read(path)?;
        let Some(profile) = document.get("profiles").and_then(|all| all.get(name)) else {
            return Ok(None);
        };
        let text = |key| {
            let text = profile.get(key).and_then(Item::as_str);
            let text = text.filter(|text| !text.trim().is_empty());
            text.map(str::to_owned).ok_or_else(|| {
                let cause = format!("the profile {name:?} needs its {key}, in quotes");
                file::error(SETTING, path, cause)
            })
        };
        Ok(Some(Profile {
            endpoint: text("endpoint")?,
            token: text("token")?,
        }))
    }

    /// The error for a profile that is asked for and is not there.
    pub(super) fn missing(&self, name: &str) -> Error {
        let document = self.0.as_deref().and_then(|path| read(path).ok());
        let all = document
            .as_ref()
            .and_then(|it| it.get("profiles")?.as_table_like());
        let names = Vec::from_iter(all.iter().flat_map(|all| all.iter()).map(|(name, _)| name));
        let known = match names.join(", ") {
            names if names.is_empty() => names,
            names => format!(" (there are: {names})"),
        };
        let cause = format!(
            "profile (NUBES_PROFILE): there is no profile {name:?}{known}; `nubes login --profile \
             NAME` makes one"
        );
        Error::new(ErrorKind::Configuration, cause)
    }

    /// Adds or replaces a profile, and gives the file's path. The rest of the file stays as it is
    /// written, and only its owner can read it afterwards.
    ///
    /// # Errors
    /// `Configuration`, naming the file, which is then unchanged.
    pub fn save(&self, name: &str, profile: &Profile) -> Result<PathBuf> {
        let path = self.0.as_deref().ok_or_else(|| {
            let cause = "this user has no config folder; set NUBES_CONFIG to a file";
            Error::new(ErrorKind::Configuration, cause)
        })?;
        let failed = |cause: io::Error| file::error(SETTING, path, &cause).with_source(cause);
        // A link, as from a folder of dotfiles, stays a link.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        let target = target.map_err(failed)?;
        let folder = target.parent().unwrap_or(&target);
        let _other_logins_wait = lock(folder, &target).map_err(failed)?;

        let mut document = read(path)?;
        let mut heading = Table::new();
        heading.set_implicit(true);
        let all = document.entry("profiles").or_insert(heading.into());
        let table = all.as_table_like_mut().and_then(|all| {
            if !all.contains_key(name) {
                all.insert(name, toml_edit::table());
            }
            all.get_mut(name)?.as_table_like_mut()
        });
        let table = table.ok_or_else(|| file::error(SETTING, path, "a profile must be a table"))?;
        table.insert("endpoint", value(&profile.endpoint));
        table.insert("token", value(&profile.token));

        let write = || {
            // A temporary file is its owner's alone.
            let mut new = tempfile::NamedTempFile::new_in(folder)?;
            new.write_all(document.to_string().as_bytes())?;
            new.as_file().sync_all()?;
            new.persist(&target).map_err(|cause| cause.error)
        };
        write().map_err(failed)?;
        Ok(path.to_owned())
    }
}

fn lock(folder: &Path, target: &Path) -> io::Result<File> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let file = File::create(target.with_added_extension("lock"))?;
    file.lock().map(|()| file)
}

fn read(path: &Path) -> Result<DocumentMut> {
    if !path.exists() {
        return Ok(DocumentMut::new());
    }
    let text = file::read(SETTING, path)?;
    // The parser's own report quotes the line, which may hold a token.
    text.parse().map_err(|cause: toml_edit::TomlError| {
        let before = text.bytes().take(cause.span().map_or(0, |span| span.start));
        let line = before.filter(|byte| *byte == b'\n').count() + 1;
        file::error(SETTING, path, format!("line {line}: {}", cause.message()))
    })
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Profile")
            .field("endpoint", &self.endpoint)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file_with(text: &str) -> (tempfile::NamedTempFile, Profiles) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        let profiles = Profiles::at(Some(file.path()));
        (file, profiles)
    }

    #[test]
    fn saving_keeps_the_other_profiles_and_the_comments() {
        let written = "\u{feff}# mine\r\n[profiles.a]\r\nendpoint = 'one'\r\ntoken = 'first'\r\n";
        let (file, profiles) = file_with(written);
        let profile = Profile {
            endpoint: "two".to_owned(),
            token: "\"\\\n[profiles.a]".to_owned(),
        };
        profiles.save("b.c d", &profile).unwrap();
        assert_eq!(profiles.get("b.c d").unwrap(), Some(profile));
        assert_eq!(profiles.get("a").unwrap().unwrap().token, "first");
        assert!(fs::read_to_string(file.path()).unwrap().contains("# mine"));
    }

    #[test]
    fn a_broken_file_is_named_with_its_line_and_is_neither_quoted_nor_overwritten() {
        let written = "[profiles.a]\nendpoint = 'one'\ntoken = hunter22\n";
        let (file, profiles) = file_with(written);
        let profile = Profile {
            endpoint: "two".to_owned(),
            token: "second".to_owned(),
        };
        for error in [
            profiles.get("a").unwrap_err(),
            profiles.save("b", &profile).unwrap_err(),
        ] {
            assert!(error.message().contains("line 3"), "{error}");
            assert!(!format!("{error:?}").contains("hunter22"), "{error:?}");
        }
        assert_eq!(fs::read_to_string(file.path()).unwrap(), written);
    }

    #[test]
    fn a_token_with_no_endpoint_goes_nowhere() {
        let (_file, profiles) = file_with("[profiles.a]\ntoken = 'first'\n");
        let error = profiles.get("a").unwrap_err();
        assert!(error.message().contains("needs its endpoint"), "{error}");
    }
}
