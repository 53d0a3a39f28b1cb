//! Drafting, the form and the parameters.

use super::script::*;
use crate::operation::Payload;

#[tokio::test(start_paused = true)]
async fn a_modify_takes_the_steps_in_order_and_leaves_the_instance_fresh() {
    let runner = Script::ready()
        .run(1, Ok(()))
        .phase(1, Phase::Running)
        .succeeds(1)
        .runner();
    let task = tokio::spawn(async move {
        let mut lock = runner.lock(uid(), &WaitOptions::default()).await.unwrap();
        let before = runner.writes();
        assert_eq!(lock.start(&modify()).await.unwrap(), Some(op(1)));
        let started = runner.writes();
        lock.finish("modify", op(1)).await.unwrap();
        assert!(before < started && started < runner.writes());
        assert_eq!(lock.instance(), &sized(4, 20));
        assert_eq!(lock.run(&modify()).await.unwrap(), None);
    });
    task.await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_request_that_is_not_needed_drafts_nothing() {
    let script = Script::default().read(Ok(sized(4, 20)));
    assert_eq!(script.play(&modify()).await.unwrap(), None);
}

#[tokio::test(start_paused = true)]
async fn a_suspend_needs_no_form_and_need_not_be_on_offer() {
    let script = Script::lock()
        .draft_of("suspend", None, Ok(op(1)))
        .run(1, Ok(()))
        .succeeds(1);
    assert_eq!(script.play(&bare("suspend")).await.unwrap(), Some(op(1)));
}

#[tokio::test(start_paused = true)]
async fn other_operations_read_their_form_although_the_catalog_lists_no_parameter() {
    let script = Script::lock()
        .draft_of("reconcile", None, Ok(op(1)))
        .form(1, Ok(live_form()));
    script
        .set(1, CPU, "4", Ok(()))
        .after_cpu()
        .play(&bare("reconcile"))
        .await
        .unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_failing_form_gives_way_to_the_default_form() {
    let script = Script::lock()
        .draft(Ok(op(1)))
        .form(1, http(500))
        .default_form(LIVE_ID, Ok(live_form()));
    script
        .set(1, CPU, "4", Ok(()))
        .after_cpu()
        .play(&modify())
        .await
        .unwrap();
}

#[tokio::test(start_paused = true)]
async fn the_default_form_of_some_other_operation_is_not_used() {
    let script = Script::default()
        .read(Ok(Instance {
            operations: Default::default(),
            ..idle()
        }))
        .draft_of("modify", None, Ok(op(1)))
        .form(1, http(500))
        .service(http(404))
        .default_form(
            CATALOG_ID,
            Ok(form("modify", &[(CPU, "cpu"), (13, "zone")])),
        );
    assert_eq!(
        script.play(&modify()).await.unwrap_err().status(),
        Some(500)
    );
}

#[tokio::test(start_paused = true)]
async fn a_draft_whose_reply_was_lost_is_made_again() {
    let script = Script::lock()
        .draft(http(504))
        .draft(http(424))
        .filled(1, "20")
        .runs(1, idle());
    assert_eq!(script.play(&modify()).await.unwrap(), Some(op(1)));
}

#[tokio::test(start_paused = true)]
async fn drafting_gives_up_after_six_tries() {
    let script = (0..6).fold(Script::lock(), |script, _| script.draft(http(503)));
    assert_eq!(
        script.play(&modify()).await.unwrap_err().kind(),
        ErrorKind::Unavailable
    );
}

#[tokio::test(start_paused = true)]
async fn a_parameter_that_arrived_unanswered_is_not_posted_twice() {
    let script = Script::lock()
        .opened(1)
        .set(1, CPU, "4", http(504))
        .submitted(1, &[(CPU, "4")]);
    script.after_cpu().play(&modify()).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_parameter_that_never_arrived_is_posted_again() {
    let script = Script::lock()
        .opened(1)
        .set(1, CPU, "4", http(504))
        .submitted(1, &[]);
    script
        .set(1, CPU, "4", Ok(()))
        .after_cpu()
        .play(&modify())
        .await
        .unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_parameter_that_cannot_be_confirmed_costs_a_new_draft() {
    let script = Script::lock()
        .opened(1)
        .set(1, CPU, "4", http(504))
        .submitted(1, &[(CPU, "*******")]);
    let script = script.read(Ok(idle())).filled(2, "20").runs(2, idle());
    assert_eq!(script.play(&modify()).await.unwrap(), Some(op(2)));
}

#[tokio::test(start_paused = true)]
async fn a_draft_that_cannot_be_read_back_after_a_lost_reply_costs_a_new_one() {
    for status in [401, 403, 404, 500] {
        let mut script = Script::lock().opened(1).set(1, CPU, "4", http(504));
        let read_back = script.api.expect_submitted_params();
        read_back.once().returning(move |_| http(status));
        let script = script.read(Ok(idle())).filled(2, "20").runs(2, idle());
        assert_eq!(script.play(&modify()).await.unwrap(), Some(op(2)));
    }
}

#[tokio::test(start_paused = true)]
async fn a_value_that_is_refused_when_it_is_posted_again_costs_a_new_draft() {
    let script = Script::lock()
        .opened(1)
        .set(1, CPU, "4", http(504))
        .submitted(1, &[])
        .set(1, CPU, "4", http(400));
    let script = script.read(Ok(idle())).filled(2, "20").runs(2, idle());
    assert_eq!(script.play(&modify()).await.unwrap(), Some(op(2)));
}

#[tokio::test(start_paused = true)]
async fn a_request_that_does_not_depend_on_the_instance_reads_it_twice() {
    let catalog = form("create_user", &[(1, "cpu")]);
    let mut payload = Payload::new(&catalog, &[], &Default::default());
    payload.values.insert("cpu".into(), "4".into());
    let script = Script::lock().draft_of("create_user", None, Ok(op(1)));
    let script = script.form(1, Ok(live_form())).set(1, CPU, "4", Ok(()));
    let script = script.validate(1, Ok(()));
    let runner = script.run(1, Ok(())).succeeds(1).runner();
    let mut lock = runner.lock(uid(), &WaitOptions::default()).await.unwrap();
    assert_eq!(lock.run(&payload).await.unwrap(), Some(op(1)));
    assert!(std::ptr::eq(&**lock.shared(), lock.instance()));
}

#[tokio::test(start_paused = true)]
async fn the_alternative_encoding_follows_a_400_only() {
    let request = Change {
        alternative: Some("[4]".into()),
        ..modify()
    };
    let script = Script::lock()
        .opened(1)
        .set(1, CPU, "4", http(400))
        .set(1, CPU, "[4]", Ok(()));
    script.after_cpu().play(&request).await.unwrap();

    let error = Script::lock()
        .opened(1)
        .set(1, CPU, "4", http(403))
        .play(&request)
        .await
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        format!(
            "modify (operation {}) of instance \"db\" ({}): parameter cpu: HTTP 403",
            op(1),
            uid()
        )
    );
}

#[tokio::test(start_paused = true)]
async fn a_draft_that_fails_validation_is_not_run() {
    let script = Script::lock()
        .opened(1)
        .set(1, CPU, "4", Ok(()))
        .set(1, DISK, "20", Ok(()));
    let error = script
        .validate(1, http(400))
        .play(&modify())
        .await
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rejected);
}

#[tokio::test(start_paused = true)]
async fn a_sensitive_value_is_struck_from_the_refusal_that_echoes_it() {
    let mut request = Change {
        cpu: "hunter22".into(),
        ..modify()
    };
    request.catalog.params[0].is_sensitive = true;
    let echo = Err(Error::new(ErrorKind::Rejected, "hunter22 is too weak"));
    let error = Script::lock()
        .opened(1)
        .set(1, CPU, "hunter22", echo)
        .play(&request)
        .await
        .unwrap_err();
    assert!(
        error
            .message()
            .ends_with("parameter cpu: [redacted] is too weak"),
        "{error}"
    );
}
