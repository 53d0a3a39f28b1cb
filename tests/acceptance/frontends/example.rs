//! `examples/terraform`, which `cargo xtask demo` runs. The order of its jobs is in `modifiers::chain`.

use std::fs;

use nubes_tests::{Run, Terraform, root};

/// How many warnings the provider gave. Terraform has one of its own about a development build.
fn warnings(run: Run) -> usize {
    run.stdout.matches("Warning: ").count()
        - run.stdout.matches("Warning: Provider development").count()
}

#[test]
fn the_example_does_not_take_its_endpoint_from_the_environment_or_a_default() {
    let tf = Terraform::new();
    tf.copy("examples/terraform").apply_fails("api_endpoint");
    assert_eq!(tf.cloud.calls(), [""; 0]);
}

#[test]
fn the_example_goes_through_each_mode_and_back_with_one_command_each_way_on_every_cli() {
    for file in ["main.tf", "database.tf", "dns.tf"] {
        let text = fs::read_to_string(root().join("examples/terraform").join(file)).unwrap();
        for word in [
            "_on_destroy",
            "adopt_existing",
            "delete_contents",
            "depends_on",
        ] {
            assert!(!text.contains(word), "{word} in {file}");
        }
    }
    for tf in Terraform::each_cli() {
        let endpoint = tf.cloud.endpoint();
        let tf = tf.env("TF_VAR_api_endpoint", endpoint);
        assert_eq!(warnings(tf.copy("examples/terraform").apply()), 0);
        let (password, all) = (
            tf.resource("nubes_postgres_user.shop")["password"].clone(),
            tf.addresses(),
        );

        for mode in ["freeze", "rollback", "delete"] {
            tf.cloud.clear_logs();
            let run = tf.run(&[
                "destroy",
                "-auto-approve",
                "-var",
                &format!("on_destroy={mode}"),
            ]);
            run.ok().omits("may be refused");
            assert_eq!(tf.addresses(), [""; 0]);
            let is_delete = mode == "delete";
            assert!(
                tf.cloud
                    .instances()
                    .iter()
                    .all(|it| it.deleted == is_delete),
                "{mode}"
            );
            assert!(
                is_delete
                    || tf
                        .cloud
                        .take_jobs()
                        .iter()
                        .all(|it| !it.starts_with("delete"))
            );

            tf.apply_with(&["-var", "adopt=true"]).ok();
            assert_eq!(tf.addresses(), all);
            assert_eq!(
                tf.resource("nubes_postgres_user.shop")["password"] == password,
                !is_delete
            );
            assert_eq!(
                tf.resource("nubes_postgres.main")["adopt_existing_on_create"],
                false
            );
            assert_eq!(warnings(tf.assert_no_changes()), 0);
        }
    }
}
