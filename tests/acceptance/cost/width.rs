//! How many requests are under way at once.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use nubes_sdk::{Bulk, Client, Destroy, Selection, Settings, Spec};
use nubes_tests::{Cloud, Terraform, fixtures, json};

/// Long enough for all the requests of a round to arrive before the first is answered.
const LATENCY: Duration = Duration::from_millis(400);

/// The most requests that `work` has under way at once.
fn width_of(cloud: &Cloud, work: impl FnOnce()) -> usize {
    cloud.configure(|it| it.latency = LATENCY);
    cloud.clear_logs();
    work();
    let arrivals = Vec::from_iter(cloud.requests().iter().map(|it| it.at));
    let under_way = |from: &Instant| {
        let unanswered = *from..*from + LATENCY * 3 / 4;
        arrivals
            .iter()
            .filter(|at| unanswered.contains(*at))
            .count()
    };
    arrivals.iter().map(under_way).max().unwrap()
}

fn block_on<T>(work: impl Future<Output = nubes_sdk::Result<T>>) {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    runtime.block_on(work).unwrap();
}

fn seed_buckets(cloud: &Cloud, count: usize) -> Vec<String> {
    let seed = |number| {
        let name = format!("bucket{number}");
        fixtures::of("s3bucket").seed_as(cloud, &name, json!({"bucketName": name}))
    };
    (0..count).map(seed).collect()
}

#[test]
fn terraform_gets_ten_requests_unless_its_parallelism_is_higher() {
    let tf = Terraform::new();
    // Each is read with its secrets, side by side.
    let patch = json!({"count": 20, "resource_name": "bus${count.index}"});
    tf.write(fixtures::of("rabbitmq").block(&tf.cloud, "it", patch))
        .apply();

    let plan = |arguments: &[&str]| width_of(&tf.cloud, || drop(tf.run(arguments).ok()));
    let usual = plan(&["plan"]);
    assert!(usual <= 10, "{usual}");
    let raised = plan(&["plan", "-parallelism=50"]);
    assert!(raised > 10, "{raised}");
}

#[test]
fn calls_of_the_library_get_a_request_each_and_a_bulk_verb_gets_ten() {
    let cloud = Cloud::default();
    let ids = seed_buckets(&cloud, 20);
    let client = cloud.client();
    let reads = try_join_all(ids.iter().map(|id| client.get_dynamic("s3bucket", id)));
    let joined = width_of(&cloud, || block_on(reads));
    assert!(joined > 10, "{joined}");

    let client = cloud.client();
    let bulk = width_of(&cloud, || {
        block_on(async {
            let rows = client.select(&Selection::new(["bucket*"])).await?;
            let plan = client.plan_all(Bulk::Delete, &rows).await?;
            client.apply_all(&plan).await.check()
        });
    });
    assert!(bulk <= 10, "{bulk}");
}

#[test]
fn a_scan_reads_as_wide_as_max_requests_allows() {
    for (max_requests, widths) in [(None, 2..=10), (Some(25), 11..=25)] {
        let cloud = Cloud::default();
        seed_buckets(&cloud, 30);
        fixtures::of("s3").seed_as(&cloud, "empty", json!({"displayName": "empty"}));
        let settings = Settings {
            api_endpoint: Some(cloud.endpoint()),
            api_token: Some(cloud.token()),
            max_requests,
            ..Settings::default()
        };
        let client = Client::builder().settings(settings).build().unwrap();
        let delete = client.destroy(Spec::existing("s3", "empty"), Destroy::Delete);
        let width = width_of(&cloud, || block_on(delete));
        assert!(widths.contains(&width), "{max_requests:?}: {width}");
    }
}
