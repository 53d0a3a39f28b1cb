//! Updates that were planned while a value was unknown.
//!
//! Terraform plans again during the apply, in another process, and passes nothing from the first
//! plan to the second. If the second asks for a replacement, Terraform stops and blames the
//! provider. An empty file for each such update lets us refuse first, with the real cause.

use std::path::PathBuf;
use std::{env, fs};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

/// Notes whether the resource `id` has such an update, and tells whether it had.
pub fn swap(id: &str, is_promised: bool) -> bool {
    // Terraform starts its plugins in its own working directory.
    let data = env::var_os("TF_DATA_DIR").filter(|folder| !folder.is_empty());
    let folder = data
        .map_or_else(|| ".terraform".into(), PathBuf::from)
        .join("nubes");
    let file = folder.join(format!(
        "update-{}",
        utf8_percent_encode(id, NON_ALPHANUMERIC)
    ));
    let was_promised = fs::remove_file(&file).is_ok();
    if is_promised
        && let Err(cause) = fs::create_dir_all(&folder).and_then(|()| fs::write(file, ""))
    {
        tracing::warn!("cannot write to {}: {cause}", folder.display());
    }
    was_promised
}
