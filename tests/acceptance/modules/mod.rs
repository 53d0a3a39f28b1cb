//! The Terraform modules, as their callers use them. Each also has tests of its own, in its folder.

mod flags;
mod week;

use std::os::unix::fs::symlink;

use nubes_tests::{Cloud, Terraform, root};

/// An empty state, in a folder that has `main` as its configuration and the modules beside it.
fn caller(cloud: &Cloud, main: &str) -> Terraform {
    let tf = Terraform::on(cloud);
    symlink(root().join("modules"), tf.path().join("modules")).unwrap();
    tf.write(main).run(&["get"]).ok();
    tf
}
