//! Previews, errors, functions, imports and the stored state.

use nubes_sandbox::JobFault;
use nubes_tests::{Pulumi, json, python};

use super::{MARKER, READABLE, assert_clean, clean, fail_readably, planted, prepare, seeded};

const UP: [&str; 4] = ["up", "--yes", "--diff", "--skip-preview"];

#[test]
fn no_preview_or_error_prints_a_secret_and_a_preview_names_the_keys_that_change() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    prepare(cloud);
    let mut program = String::new();
    for it in planted(MARKER, MARKER) {
        program += &python::resource(it.kind, it.kind, &it.attributes(cloud));
    }
    cloud.fail_job(JobFault::echo_secrets().times(3));
    clean(cloud, stack.write(&program).fails(&UP, "Its environment"));
    clean(cloud, stack.ok(&UP));
    assert_clean(cloud, &stack.stored());

    let changed = program
        .replace("\"ANY_NAME\"", "\"new.name\"")
        .replace(&format!("{MARKER}3"), &format!("{MARKER}33"));
    let preview = stack.write(changed).ok(&["preview", "--diff"]);
    clean(cloud, preview)
        .says("- ANY_NAME")
        .says("+ new.name")
        .says("~ DATABASE_URL")
        .omits("API_KEY");

    fail_readably(cloud);
    clean(cloud, stack.fails(&UP, READABLE)).says("2. Deploy");
    cloud
        .drift("nodejs", json!({"jsonEnv": {"THEIRS": MARKER}}))
        .unwrap();
    clean(cloud, stack.ok(&["refresh", "--yes", "--diff"]));
    assert_clean(cloud, &stack.stored());
}

#[test]
fn no_import_or_function_prints_a_secret() {
    let cloud = seeded();
    let Some(stack) = Pulumi::on(&cloud) else {
        return;
    };
    let all = planted("", "");
    let ids = Vec::from_iter(all.iter().map(|it| it.id()));
    let entries = all
        .iter()
        .zip(&ids)
        .map(|(it, id)| (it.kind, it.kind, id.as_str()));
    let code = stack.write("").import(&Vec::from_iter(entries));
    assert_clean(&cloud, &code);
    assert!(code.contains("nubes.Nodejs(") && !code.contains("json_env"));

    cloud.clear_logs();
    stack.write(&code).assert_no_changes();
    let read =
        "pulumi.export('url', nubes.get_flask(resource_name='flask').app_configuration.git_path)";
    let run = stack.write(format!("{code}\n{read}")).ok(&UP);
    clean(&cloud, run).says("private_token=*******");
    assert_clean(&cloud, &stack.stored());
    cloud.assert_no_writes();
}
