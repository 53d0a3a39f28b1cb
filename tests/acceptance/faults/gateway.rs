//! A gateway that loses replies, lies and redirects, through Terraform.

use nubes_sandbox::{Body, Effect, Quirk, RequestFault, Sandbox};
use nubes_tests::{Cloud, Terraform, fixtures, json};

#[test]
fn an_apply_whose_every_kind_of_write_loses_its_reply_runs_one_job() {
    let tf = Terraform::new();
    for (path, effect) in [
        ("/instances", Effect::Drop),
        ("/instanceOperations", Effect::status(504)),
        ("/instanceOperationCfsParams", Effect::status(500)),
        ("/instanceOperations/*/run", Effect::Drop),
    ] {
        let fault = RequestFault::new(effect).method("POST").path(path);
        tf.cloud.inject(fault.clone());
        tf.cloud.inject(fault.nth(2).after_effect());
    }
    tf.write(fixtures::of("redis").block(&tf.cloud, "cache", json!({})))
        .apply();

    assert_eq!(
        (tf.cloud.pending_faults(), tf.cloud.instances().len()),
        (0, 1)
    );
    assert_eq!(tf.cloud.take_jobs(), ["create cache"]);
}

#[test]
fn no_failed_read_makes_an_instance_look_gone() {
    let effects = [
        Effect::status(401),
        Effect::reply(403, Body::Html),
        Effect::status(404),
        Effect::retry_after(502, 600),
        Effect::retry_after(500, 600),
        Effect::reply(200, Body::Html),
        Effect::reply(200, Body::EmptyObject),
        Effect::reply(200, Body::Empty),
    ];
    let tf = Terraform::new();
    let names = Vec::from_iter((0..effects.len()).map(|n| format!("cache{n}")));
    let block = |name: &String| fixtures::of("redis").block(&tf.cloud, name, json!({}));
    tf.write(String::from_iter(names.iter().map(block))).apply();
    let before = tf.state()["resources"].clone();
    for (name, effect) in names.iter().zip(effects) {
        let path = format!("/instances/{}", tf.cloud.uid(name));
        tf.cloud
            .inject(RequestFault::new(effect).path(path).always());
    }
    tf.cloud.clear_logs();

    assert_eq!(tf.errors(&["apply", "-auto-approve"]).len(), names.len());
    assert_eq!(tf.state()["resources"], before);
    tf.cloud.assert_no_writes();
}

#[test]
fn a_failed_page_of_a_search_is_not_taken_for_a_free_name() {
    let tf = Terraform::new();
    tf.cloud
        .configure(|it| it.quirks = [Quirk::ShortPages, Quirk::DuplicateNames].into());
    for name in [
        "cache1", "cache2", "cache3", "cache", "cache4", "cache5", "cache6",
    ] {
        fixtures::of("redis").seed_as(&tf.cloud, name, json!({}));
    }
    tf.cloud.inject(
        RequestFault::new(Effect::reply(200, Body::EmptyObject))
            .containing("page=2")
            .always(),
    );

    tf.write(fixtures::of("redis").block(&tf.cloud, "cache", json!({})))
        .apply_fails("Unexpected answer");
    tf.cloud.assert_no_writes();
}

#[test]
fn a_redirect_to_another_origin_is_not_followed() {
    let (tf, other) = (Terraform::new(), Cloud::default());
    let target = format!("{}/instances", other.endpoint());
    tf.cloud
        .inject(RequestFault::new(Effect::Redirect(target)).always());

    tf.write(fixtures::of("redis").block(&tf.cloud, "cache", json!({})))
        .apply_fails("redirect is not followed");
    assert_eq!(other.calls(), [""; 0]);
}

#[test]
fn text_arrives_as_written_in_every_url_style() {
    let name = r#"база "1" & a/b #2 100% &amp; ?x=1+\"#;
    let text = format!("{name}\n-----BEGIN KEY-----\nQUJD+/=\n-----END KEY-----\n%2F\\n\t<b>'");
    for style in [
        Sandbox::endpoint,
        Sandbox::query_endpoint,
        Sandbox::path_endpoint,
    ] {
        let cloud = Cloud::default();
        let tf = Terraform::on(&cloud).env("NUBES_API_ENDPOINT", style(&cloud));
        let patch =
            json!({"resource_name": name, "bodymessage": text, "json_example": {name: [text]}});
        // A lost reply makes the name travel in a query too.
        cloud.inject(
            RequestFault::new(Effect::Drop)
                .method("POST")
                .after_effect(),
        );
        tf.write(fixtures::of("dummy").block(&cloud, "toy", patch))
            .apply();

        assert_eq!(
            Vec::from_iter(cloud.instances().into_iter().map(|it| it.name)),
            [name]
        );
        assert_eq!(cloud.params(name)["bodymessage"], text);
        assert_eq!(cloud.params(name)["jsonExample"][name], json!([text]));
        assert_eq!(
            cloud
                .requests()
                .iter()
                .find_map(|it| it.query.get("search"))
                .unwrap(),
            name
        );
        tf.assert_no_changes();
    }
}
