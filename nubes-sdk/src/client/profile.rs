//! Profiles: named endpoints with their tokens, in the user's config file.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fmt};

use etcetera::BaseStrategy;
use toml_edit::{DocumentMut, Item, Table, TableLike, value};

use super::file;
use super::settings::variable;
use crate::{Error, ErrorKind, Result};

/// The profile that serves when no account is given in any way.
pub const DEFAULT_PROFILE: &str = "default";

const SETTING: &str = "profiles (NUBES_CONFIG)";

/// Added to the file's name while its next version is written.
const NEW: &str = "nubes-new";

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
        remove_leftover(path);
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

    /// The profile that a login or a logout means: the one `given`, `NUBES_PROFILE`, or the default.
    pub fn name_or_default(given: Option<String>) -> String {
        let named = variable("NUBES_PROFILE").filter(|name| !name.trim().is_empty());
        given
            .or(named)
            .unwrap_or_else(|| DEFAULT_PROFILE.to_owned())
    }

    /// The name of each profile, with its endpoint if it has one.
    ///
    /// # Errors
    /// `Configuration`, naming the file, if it cannot be read.
    pub fn list(&self) -> Result<Vec<(String, Option<String>)>> {
        let Some(path) = &self.0 else {
            return Ok(Vec::new());
        };
        remove_leftover(path);
        let document = read(path)?;
        let all = document.get("profiles").and_then(Item::as_table_like);
        let profiles = all.into_iter().flat_map(|all| all.iter());
        let listed = profiles.map(|(name, profile)| {
            let endpoint = profile.get("endpoint").and_then(Item::as_str);
            (name.to_owned(), endpoint.map(str::to_owned))
        });
        Ok(listed.collect())
    }

    /// The error for a profile that is asked for and is not there.
    pub(super) fn missing(&self, name: &str) -> Error {
        let all = self.list().unwrap_or_default();
        let names = Vec::from_iter(all.into_iter().map(|(name, _)| name));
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
        self.edit(|all| {
            if !all.contains_key(name) {
                all.insert(name, toml_edit::table());
            }
            let table = all.get_mut(name)?.as_table_like_mut()?;
            table.insert("endpoint", value(&profile.endpoint));
            table.insert("token", value(&profile.token));
            Some(())
        })
    }

    /// Removes a profile with its token, and gives the file's path.
    ///
    /// # Errors
    /// `Configuration` if there is no such profile, or the file cannot be changed.
    pub fn remove(&self, name: &str) -> Result<PathBuf> {
        if self.list()?.iter().all(|(saved, _)| saved != name) {
            let cause = format!("there is no profile {name:?}; `nubes profiles` lists them");
            return Err(Error::new(ErrorKind::Configuration, cause));
        }
        self.edit(|all| {
            all.remove(name);
            Some(())
        })
    }

    /// Replaces the file whole. `change` gives `None` if it finds something that is no table.
    fn edit(&self, change: impl FnOnce(&mut dyn TableLike) -> Option<()>) -> Result<PathBuf> {
        let path = self.0.as_deref().ok_or_else(|| {
            let cause = "this user has no config folder; set NUBES_CONFIG to a file";
            Error::new(ErrorKind::Configuration, cause)
        })?;
        let failed = |cause: io::Error| file::error(SETTING, path, &cause).with_source(cause);
        let target = real_path(path).map_err(failed)?;
        let lock = lock_file(&target).map_err(failed)?;
        lock.lock().map_err(failed)?;

        let mut document = read(path)?;
        let mut heading = Table::new();
        heading.set_implicit(true);
        let all = document.entry("profiles").or_insert(heading.into());
        let changed = all.as_table_like_mut().and_then(change);
        changed.ok_or_else(|| file::error(SETTING, path, "a profile must be a table"))?;

        let new = target.with_added_extension(NEW);
        let written = write_private(&new, &document.to_string());
        let replaced = written.and_then(|()| fs::rename(&new, &target));
        if replaced.is_err() {
            fs::remove_file(&new).ok();
        }
        replaced.map_err(failed)?;
        Ok(path.to_owned())
    }
}

/// A link, as from a folder of dotfiles, stays a link.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

/// The file that whoever changes `target` locks.
fn lock_file(target: &Path) -> io::Result<File> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let folder = target.parent().unwrap_or(target);
    builder.recursive(true).create(folder)?;
    File::create(target.with_added_extension("lock"))
}

/// Writes a new file that only its owner can read.
fn write_private(path: &Path, text: &str) -> io::Result<()> {
    fs::remove_file(path).ok();
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()
}

/// Removes the copy of the tokens that a killed login has left, unless a login is writing it now.
fn remove_leftover(path: &Path) {
    let Ok(target) = real_path(path) else { return };
    let new = target.with_added_extension(NEW);
    if new.exists()
        && let Ok(lock) = lock_file(&target)
        && lock.try_lock().is_ok()
    {
        fs::remove_file(new).ok();
    }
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
    fn what_a_killed_login_has_left_goes_at_the_next_read_unless_a_login_is_at_work() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("config.toml");
        let profiles = Profiles::at(Some(&path));
        let leftover = path.with_added_extension(NEW);
        fs::write(&leftover, "token = 'first'").unwrap();
        let login = lock_file(&path).unwrap();
        login.lock().unwrap();
        profiles.get("a").unwrap();
        assert!(leftover.exists());
        login.unlock().unwrap();
        profiles.get("a").unwrap();
        assert!(!leftover.exists());
    }

    #[test]
    fn a_token_with_no_endpoint_goes_nowhere() {
        let (_file, profiles) = file_with("[profiles.a]\ntoken = 'first'\n");
        let error = profiles.get("a").unwrap_err();
        assert!(error.message().contains("needs its endpoint"), "{error}");
    }
}
