//! `nubes check`.

use nubes_tests::{json, root};

use super::Nubes;

#[test]
fn a_member_that_terraform_would_drop_is_reported_where_it_is_written() {
    let nubes = Nubes::new();
    let main = r#"resource "nubes_postgres" "db" {
  cluster_configuration = { replica = 3, cpu = 500 }
  backup_configuration  = var.live ? merge(local.backup, {
    "s3Uid" = "files"
  }) : var.none
}
resource "nubes_nodejs" "app" {
  json_env = { anything = 1 }
}
resource "other_postgres" "db" {
  cluster_configuration = { replica = 3 }
}"#;
    nubes.write(
        "db/main.tf",
        format!("\u{feff}{}", main.replace('\n', "\r\n")),
    );
    nubes.write(
        "db/locals.tf",
        "locals {\n  backup = merge(local.backup, { schedul = \"\" })\n}\n",
    );
    nubes.write(".terraform/modules/main.tf", main);
    let run = nubes.run("check").says(
        "db/main.tf:2: cluster_configuration of nubes_postgres.db has no member \"replica\". \
         Did you mean \"replicas\"?",
    );
    assert_eq!(run.status.code(), Some(1));
    let report = nubes.run("check db --json").json();
    let found = report["problems"].as_array().unwrap().iter();
    let expected = json!([
        ["db/locals.tf", 2, "schedule"],
        ["db/main.tf", 2, "replicas"],
        ["db/main.tf", 4, "s3_uid"]
    ]);
    let found = found.map(|it| json!([it["file"], it["line"], it["nearest"]]));
    assert_eq!(nubes_tests::Value::from_iter(found), expected);

    nubes.write("db/broken.tf", "\nresource {{");
    nubes.run("check").fails_with("db/broken.tf: line 2");
    let example = root().join("examples/terraform");
    nubes
        .run(&format!("check {}", example.display()))
        .ok()
        .says("0 problems");
}
