//! The package's own tests and its stubs, against the installed wheel.

use nubes_tests::{Cloud, Run, root};

fn module(arguments: &[&str]) -> Run {
    let (cloud, folder) = (Cloud::default(), tempfile::tempdir().unwrap());
    Run::of(
        cloud
            .python(folder.path())
            .args(["-B", "-m"])
            .args(arguments),
    )
}

#[test]
fn the_packages_own_tests_pass() {
    let tests = root().join("frontends/python/tests");
    module(&[
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        tests.to_str().unwrap(),
    ])
    .ok();
}

#[test]
fn the_types_agree_with_what_is_there_at_run_time() {
    module(&["mypy.stubtest", "nubes"]).ok();
}
