//! Any operation, the handle of a job, and progress.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use nubes_sandbox::JobFault;
use nubes_sdk::services::Dnsrecord;
use nubes_sdk::unstable::client::Phase;
use nubes_sdk::unstable::cloud::CancellationToken;
use nubes_sdk::{Destroy, ErrorKind, OperationUid, Spec};
use nubes_tests::{fixtures, json};

use super::{kind_of, record, with_zone};

#[tokio::test]
async fn a_job_is_started_by_one_client_and_awaited_by_another() {
    let cloud = with_zone();
    fixtures::of("dnsrecord").seed_as(&cloud, "www", json!({}));
    cloud.fail_job(JobFault::slow(Duration::from_millis(200)));
    let www = Dnsrecord::existing("www").build();
    let started = cloud
        .client()
        .start(&www, "modify", &[("recordInput", "192.0.2.7".into())])
        .await;
    let id = started.unwrap().id().to_string();

    let job = cloud.client().job(OperationUid::parse(&id).unwrap());
    job.wait().await.unwrap();
    assert_eq!(job.status().await.unwrap().phase, Phase::Succeeded);
    assert_eq!(cloud.params("www")["recordInput"], "192.0.2.7");
}

#[tokio::test]
async fn run_refuses_an_instance_of_another_service() {
    let cloud = with_zone();
    let zone = Spec::existing("dnsrecord", cloud.uid("zones-v2"));
    assert_eq!(
        kind_of(cloud.client().run(zone, "delete", &[]).await),
        ErrorKind::InvalidInput
    );
    cloud.assert_no_writes();
}

#[tokio::test]
async fn a_cancelled_call_names_the_job_that_progress_announced() {
    let cloud = with_zone();
    cloud.fail_job(JobFault::hang());
    let (token, announced) = (CancellationToken::new(), Arc::new(Mutex::new(None)));
    let (stop, seen) = (token.clone(), announced.clone());
    let client = cloud
        .client()
        .with_cancellation(token)
        .on_progress(move |event| {
            *seen.lock().unwrap() = event.subject.operation;
            stop.cancel();
        });

    let error = client.ensure(record("www").build()).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert_eq!(
        error.operation().unwrap(),
        announced.lock().unwrap().unwrap()
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn calls_run_on_other_threads_and_two_ensures_of_one_name_make_one_instance() {
    let cloud = with_zone();
    let client = cloud.client();
    let ensure = || {
        let client = client.clone();
        tokio::spawn(async move { client.ensure(&record("www").build()).await })
    };
    let (one, other) = (ensure(), ensure());
    assert_eq!(
        one.await.unwrap().unwrap().id(),
        other.await.unwrap().unwrap().id()
    );

    let rest = tokio::spawn(async move {
        let www = client.get::<Dnsrecord>("www").await?;
        client
            .run(&www, "modify", &[("record_input", "192.0.2.7".into())])
            .await?;
        client.ensure_all(&[]).await;
        client.destroy(&www, Destroy::Default).await
    });
    rest.await.unwrap().unwrap();
    assert_eq!(
        cloud.take_jobs(),
        ["create www", "modify www", "delete www"]
    );
}
