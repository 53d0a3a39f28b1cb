//! Making a release, installing it on this machine, and publishing it.

mod archive;
mod build;
mod collection;
pub mod dist;
mod gpg;
mod index;
pub mod install;
mod layout;
pub mod publish;
mod registry;
mod store;
mod sums;
mod verify;

#[cfg(test)]
mod tests {
    #[test]
    fn the_workflow_builds_with_the_workspaces_compiler() {
        let workflow = include_str!("../../../.github/workflows/release.yml");
        let workflow: serde_yaml::Value = serde_yaml::from_str(workflow).unwrap();
        let pinned = workflow["env"]["RUSTUP_TOOLCHAIN"].as_str().unwrap();
        let (without_patch, _) = pinned.rsplit_once('.').unwrap();
        assert_eq!(without_patch, env!("CARGO_PKG_RUST_VERSION"));
    }
}
