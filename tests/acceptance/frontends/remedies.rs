//! What helps with the failures that users of the platform have reported.

use nubes_sandbox::{Body, Effect, JobFault, RequestFault};
use nubes_sdk::{Remedy, Spec};
use nubes_tests::{Cloud, Pulumi, Run, Terraform, binaries, fixtures, json};

const REPORTED: [(&str, Remedy); 7] = [
    (
        "[400:VALIDATION] Unable to perform this action",
        Remedy::RaiseCpuQuota,
    ),
    ("Edge не развёрнут в указанном vDC", Remedy::MatchEdgeAndVdc),
    ("Кол-во занятых Ip", Remedy::FreeAddresses),
    ("getResourceRealmConfig", Remedy::AskAboutRealm),
    ("уже привязана к контрагенту", Remedy::UseLlmOrganization),
    ("Не хватает нужного гранта", Remedy::RenewGrants),
    (
        "Лимиты API-ключа не могут превышать",
        Remedy::LowerKeyLimits,
    ),
];

#[tokio::test]
async fn a_reported_reason_has_its_remedy_in_a_failed_job_and_in_a_refusal() {
    let page = include_str!("../../../docs/troubleshooting.md");
    let (cloud, cache) = (Cloud::default(), Spec::existing("redis", "cache"));
    fixtures::of("redis").seed_as(&cloud, "cache", json!({}));
    let client = cloud.client();
    let remedies = async || {
        let error = client.suspend(&cache).await.unwrap_err();
        error.remedies().to_vec()
    };

    for (fragment, remedy) in REPORTED {
        assert!(page.contains(&format!("| `{fragment}`")), "{fragment}");
        let (text, expected) = (format!("Ошибка: {fragment} (7)"), [remedy]);
        cloud.fail_job(JobFault::fail("Deploy", &text));
        assert_eq!(remedies().await, expected);

        let refusal = RequestFault::new(Effect::reply(400, Body::Text(text)));
        cloud.inject(refusal.path("/instanceOperations/*/run"));
        assert_eq!(remedies().await, expected);
    }

    cloud.fail_job(JobFault::fail("Deploy", "checkParam, which is a guess"));
    assert_eq!(remedies().await, []);
}

#[test]
fn every_frontend_shows_the_remedy_once() {
    let (tf, (reason, remedy)) = (Terraform::new(), &REPORTED[2]);
    let cloud = &tf.cloud;
    let check = |run: Run| {
        let words = (run.stdout.split_whitespace()).chain(run.stderr.split_whitespace());
        let text = Vec::from_iter(words).join(" ");
        assert!(!run.status.success(), "{run}");
        assert_eq!(text.matches(&remedy.to_string()).count(), 1, "{run}");
    };
    let redis = fixtures::of("redis");
    redis.seed_as(cloud, "cache", json!({}));
    cloud.fail_job(JobFault::fail("Deploy", *reason).times(100));

    let block = redis.block(cloud, "other", json!({}));
    check(tf.write(block).apply_with(&[]));

    for line in ["run cache reconcile", "wait cache"] {
        let mut nubes = cloud.command(&binaries().join("nubes"), tf.path());
        check(Run::of(nubes.args(line.split(' '))));
    }

    // The delete and the suspend before its second try both fail.
    let program = "import nubes; from nubes.services import Redis
nubes.Client().destroy(Redis.existing('cache'), delete=True)";
    check(Run::of(cloud.python(tf.path()).args(["-B", "-c", program])));

    if let Some(pulumi) = Pulumi::on(cloud) {
        pulumi.write(pulumi.instance("redis", "third", json!({})));
        pulumi.fails(&["up", "--yes", "--skip-preview"], &remedy.to_string());
    }
}
