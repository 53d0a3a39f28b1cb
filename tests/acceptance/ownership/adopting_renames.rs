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
