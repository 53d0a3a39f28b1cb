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
    nubes.write("db/deep.tf", format!("a = {}", "[".repeat(100_000)));
    let run = nubes.run("check").says("unchecked: db/broken.tf: line 2");
    run.says("db/deep.tf: its brackets")
        .says("4 problems, 1 unchecked");
    let example = root().join("examples/terraform");
    nubes
        .run(&format!("check {}", example.display()))
        .ok()
        .says("0 problems");
}

#[test]
fn a_value_is_followed_through_variables_modules_and_json() {
    let nubes = Nubes::new();
    let redis = |body: &str| format!("resource \"nubes_redis\" \"it\" {{\n{body}\n}}\n");
    let sized = |value: &str| redis(&format!("cluster_configuration = {value}"));
    let sizes = "locals { s = { prod = { replica = 3 }, other = { cpu = 1 } } }\n";
    let json =
        json!({"resource": {"nubes_redis": {"it": {"cluster_configuration": {"replica": 3}}}}});
    let files = [
        ("any/main.tf", sized("local.s[terraform.workspace]") + sizes),
        (
            "each/main.tf",
            redis("for_each = local.s\ncluster_configuration = each.value") + sizes,
        ),
        ("json/main.tf.json", format!("{json:#}\n")),
        ("member/main.tf", sized("local.s.prod") + sizes),
        ("module/inner/main.tf", sized("var.size")),
        (
            "module/main.tf",
            "module \"m\" {\nsource = \"./inner\"\nsize = { replica = 3 }\n}".into(),
        ),
        ("right/list.tf", sized("local.t[0]") + "locals { t = [{ cpu = 1 }, { other = 1 }] }\n" + &"# :(\n".repeat(200)),
        ("right/legacy.tf", sized("local.t.0")),
        ("right/spaced.tf.json", "\n\n{\"//\": \"a\", \"//\": \"b\", \"resource\"\n:\n{\"nubes_redis\": {\"it\": {\"cluster_configuration\": {\"${local.c}pu\": 1\n}}}}}".into()),
        ("right/main.tf", sized("local.s.other") + sizes),
        ("right/a.tfvars.json", r#"{"a": "echo ${HOME:-/x} 5%{ \/ \ud83d\ude00", "b": "${f(\"k\")}"}"#.into()),
        ("text/main.tf.json", r#"{"locals": {"c": {"replica": 3}}, "resource": [{"nubes_redis": {"it": {"cluster_configuration": "${local.c}"}}}]}"#.into()),
        ("types/main.tf", redis("for_each = var.all\ncluster_configuration = each.value") + "variable \"all\" { type = map(object({ replica = number })) }"),
        (
            "type/main.tf",
            sized("var.size") + "variable \"size\" { type = object({ replica = number }) }",
        ),
        ("values/main.tf", sized("var.size")),
        ("values/env/prod.tfvars", "size = { replica = 3 }".into()),
    ];
    files
        .iter()
        .for_each(|(name, text)| nubes.write(name, text));
    let report = nubes.run("check --json").json();
    assert_eq!(report["unreadable"], json!([]));
    let found = report["problems"].as_array().unwrap().iter();
    let found = found.map(|it| format!("{}:{}", it["file"].as_str().unwrap(), it["line"]));
    let expected = "any/main.tf:4 each/main.tf:5 json/main.tf.json:6 member/main.tf:4 \
                    module/main.tf:3 text/main.tf.json:1 type/main.tf:4 types/main.tf:5 values/env/prod.tfvars:1";
    assert_eq!(Vec::from_iter(found).join(" "), expected);
}

#[test]
fn a_valid_file_is_no_problem_even_if_it_cannot_be_parsed() {
    let nubes = Nubes::new();
    let comment = b"# \xcf\xf0\xe8\xe2\xe5\xf2\n".to_vec();
    let heredoc = format!("locals {{\n a = <<-END\n{}\n END\n}}\n", "([{".repeat(100));
    let read = [("comment.tf", comment), ("heredoc.tf", heredoc.into())];
    for (name, text) in &read {
        nubes.write(name, text);
    }
    nubes.run("check").ok().says("2 files, 0 problems");
    nubes.write("twice.tf", "locals {\n b = { k = 1, k = 2 }\n}\n");
    let choice = "locals {\n c = { for k in [] : k => true\n ? 1\n : 2\n }\n}\n";
    nubes.write("choice.tf", choice);
    let report = nubes.run("check --json").ok().json();
    let unchecked = report["unchecked"].as_array().unwrap().len() as u64;
    assert_eq!(report["files"].as_u64().unwrap() + unchecked, 4);

    // What follows the comment and the heredoc is checked.
    let typo = b"resource \"nubes_redis\" \"it\" {\n cluster_configuration = { replica = 3 }\n}\n";
    for (name, text) in read {
        nubes.write(name, [&text[..], typo].concat());
    }
    let run = nubes.run("check").says("2 problems");
    run.says("comment.tf:3").says("heredoc.tf:7");
}
