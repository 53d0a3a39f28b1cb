//! Blank is not a value.

use nubes_tests::{fixtures, json};

use super::Nubes;

#[test]
fn input_that_is_empty_or_would_be_dropped_is_refused_by_name() {
    let nubes = Nubes::new();
    let env = json!({"jsonEnv": {"KEY": "old"}});
    fixtures::of("nodejs").seed_as(&nubes.cloud, "app", env);
    fixtures::of("postgres").seed_as(&nubes.cloud, "db", json!({}));
    nubes.write("blank", "\u{feff} \r\n");
    for (line, error) in [
        (
            "false | nubes run app modify --from-file json_env.KEY=-",
            "json_env.KEY: standard input is empty",
        ),
        (
            "nubes run app modify --from-file json_env.KEY=blank",
            "blank is empty",
        ),
        (
            "export V=' '; nubes run app modify --from-env json_env.KEY=V",
            "json_env.KEY is not set, or is empty",
        ),
        ("nubes run app modify -y json_env=", "json_env is empty"),
        ("nubes run app modify -y json_env=null", "json_env is null"),
        (
            r#"nubes run app modify -y 'json_env={"KEY":null}'"#,
            r#"null at the key "KEY""#,
        ),
        ("nubes run app modify json_env.=x", "has an empty part"),
        (
            "nubes run db modify cluster_configuration=",
            "cluster_configuration is empty",
        ),
        (
            "nubes run db modify access_configuration.master_ip_space=",
            "access_configuration.master_ip_space is empty",
        ),
        ("nubes run db recovery --yes", "recovery_point is required"),
        (
            "nubes run db recovery --yes startup_configuration.recovery_point=",
            "recovery_point is empty",
        ),
        ("nubes run db delete_user -y username=", "username is empty"),
        ("nubes create s3 f display_name=", "display_name is empty"),
        (
            "nubes create s3 f display_name=f log_level=",
            "log_level is empty",
        ),
        ("nubes create s3 '' display_name=f", "NAME is empty"),
        ("nubes delete --yes db/", "is empty"),
        ("nubes delete --yes db --exclude ''", "--exclude is empty"),
        ("nubes secret db ''", "KEY is empty"),
        ("nubes catalog sync --out ' '", "--out is empty"),
        ("nubes doctor --write -y --zone ''", "--zone is empty"),
    ] {
        nubes.shell(line).fails_with(error);
    }
    nubes.cloud.assert_no_writes();

    nubes.run("run app modify json_env.KEY=").ok();
    assert_eq!(nubes.cloud.params("app")["jsonEnv"]["KEY"], "");
    nubes
        .run("run db recovery --yes startup_configuration.recovery_point=latest")
        .ok();
}
