//! A renamed block that may adopt points to `moved`, and destroys nothing.

use nubes_tests::{Terraform, fixtures, hcl, json, parts};

#[test]
fn a_rename_that_would_adopt_what_it_destroys_points_to_moved() {
    let tf = Terraform::new();
    let flags = json!({"adopt_existing_on_create": true, "delete_on_destroy": true});
    let user = parts::of("postgres_user");
    user.seed_parent(&tf.cloud);
    for block in [
        fixtures::of("zones_v2").block(&tf.cloud, "old", flags.clone()),
        user.block(&tf.cloud, "old", flags),
    ] {
        let tf = Terraform::on(&tf.cloud);
        tf.write(&block).apply();
        tf.cloud.clear_logs();
        tf.write(block.replacen("\"old\"", "\"new\"", 1))
            .apply_fails("`moved` block");
        tf.cloud.assert_no_writes();
    }
}

#[test]
fn a_rename_points_to_moved_where_nothing_is_listed_or_the_parameters_are_unknown() {
    let tf = Terraform::new();
    let flags = json!({"adopt_existing_on_create": true, "delete_on_destroy": true});
    let configuration = |label: &str| {
        let params = r#"${jsonencode({resourceRealm = "s3.msk-1.ngcloud.ru", displayName = terraform_data.it.output})}"#;
        let mut generic = json!({"service_id": 12, "resource_name": "files", "params": params});
        fixtures::merge(&mut generic, &flags);
        hcl::resource(
            "terraform_data.it",
            &json!({"input": "files", "triggers_replace": label}),
        ) + &hcl::resource(&format!("nubes_instance.{label}"), &generic).replace("\\\"", "\"")
            + &parts::of("mariadb_database").block(&tf.cloud, label, flags.clone())
    };
    tf.write(configuration("old")).apply();
    tf.cloud.clear_logs();
    let errors = tf.write(configuration("new")).errors(&["plan"]);
    let to_moved = errors.iter().filter(|it| it.text.contains("`moved` block"));
    assert_eq!(to_moved.count(), 2, "{errors:#?}");
}

#[test]
fn an_adoption_that_a_plan_showed_is_never_a_create_although_an_alias_deletes_first() {
    let tf = Terraform::new();
    let block = |label| {
        let patch = json!({"resource_name": "cache", "adopt_existing_on_create": true, "delete_on_destroy": true});
        fixtures::of("redis").block(&tf.cloud, label, patch)
    };
    tf.write(block("old")).apply();
    let aliased = block("new").replacen("{\n", "{\nprovider = nubes.other\n", 1);
    tf.write(aliased + "provider \"nubes\" { alias = \"other\" }\n");
    tf.plan()
        .run
        .says("will be adopted")
        .says("Deleted for good");

    // The two provider blocks take either order, so the delete is put first here.
    tf.cloud.delete("cache").unwrap();
    tf.cloud.clear_logs();
    assert!(!tf.apply_with(&["saved.tfplan"]).status.success());
    tf.cloud.assert_no_writes();
}
