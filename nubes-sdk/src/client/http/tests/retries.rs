//! What is sent again, and what is not.

use std::time::SystemTime;

use tokio::net::TcpSocket;
use tokio::time::{Instant, sleep};

use super::*;

fn doubtful() -> Vec<Answer> {
    let half = "HTTP/1.1 200 X\r\nContent-Length: 99\r\n\r\n{";
    let statuses = [408, 424, 500, 502, 503, 504].map(|status| Answer::new(status, ""));
    let breaks = [Answer::Cut(String::new()), Answer::Cut(half.to_owned())];
    statuses.into_iter().chain(breaks).collect()
}

#[tokio::test]
async fn a_read_outlasts_a_passing_fault() {
    for fault in doubtful()
        .into_iter()
        .chain([Answer::new(401, ""), Answer::new(429, "")])
    {
        let (server, api) = scripted([fault.clone(), fault, running()]).await;
        assert_eq!(api.instance(uid()).await.unwrap().status, "running");
        assert_eq!(server.count(), 3);
    }
}

#[tokio::test]
async fn a_read_gives_up_after_the_attempts_that_its_status_deserves() {
    for (status, attempts) in [(400, 1), (401, 4), (403, 2), (404, 1), (500, 7), (503, 8)] {
        let (server, api) = scripted([Answer::new(status, "")]).await;
        let error = api.instance(uid()).await.unwrap_err();
        assert_eq!((error.status(), server.count()), (Some(status), attempts));
        assert_eq!(error.instance(), Some(uid()));
    }
}

#[tokio::test]
async fn a_regular_500_is_not_taken_for_an_outage() {
    let (server, api) = scripted([Answer::new(500, r#"{"ERROR": "no realm"}"#)]).await;
    let form = api.form(draft()).await.unwrap_err();
    assert_eq!((form.kind(), server.count()), (ErrorKind::Unavailable, 3));
    let check = api.validate(draft()).await.unwrap_err();
    assert_eq!((check.kind(), server.count()), (ErrorKind::Unavailable, 6));
}

#[tokio::test]
async fn a_write_that_may_have_arrived_is_not_repeated() {
    for fault in doubtful() {
        let (server, api) = scripted([fault, Answer::new(200, "")]).await;
        let error = api.run(draft()).await.unwrap_err();
        assert_eq!((error.kind(), server.count()), (ErrorKind::Unavailable, 1));
    }
}

#[tokio::test]
async fn a_write_that_was_turned_away_is_repeated() {
    let (server, api) = scripted([401, 429, 200].map(|status| Answer::new(status, ""))).await;
    api.run(draft()).await.unwrap();
    assert_eq!(server.count(), 3);
}

#[tokio::test]
async fn a_refused_connection_names_the_address() {
    let deaf = TcpSocket::new_v4().unwrap();
    deaf.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://{}", deaf.local_addr().unwrap());
    let error = api_with(&settings(&url), QUICK)
        .run(draft())
        .await
        .unwrap_err();
    assert_eq!(
        (error.kind(), error.status()),
        (ErrorKind::Unavailable, None)
    );
    assert!(
        error
            .message()
            .contains(&format!("cannot connect to {url}"))
    );
}

#[tokio::test]
async fn a_stalled_read_is_repeated_and_a_stalled_write_is_not() {
    let limits = Limits {
        answer: Duration::from_millis(200),
        ..QUICK
    };
    let server = Server::start([Answer::Stall, running()]).await;
    api_with(&settings(&server.url), limits)
        .instance(uid())
        .await
        .unwrap();

    let server = Server::start([Answer::Stall, running()]).await;
    let error = api_with(&settings(&server.url), limits)
        .run(draft())
        .await
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unavailable);
}

#[tokio::test]
async fn a_short_retry_after_is_waited_out() {
    let (_server, api) =
        scripted([Answer::new(429, "").with("Retry-After", "0.2"), running()]).await;
    let start = Instant::now();
    api.instance(uid()).await.unwrap();
    assert!(start.elapsed() >= Duration::from_millis(200));
}

#[tokio::test]
async fn a_long_retry_after_fails_the_call_and_holds_back_the_next() {
    let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(500));
    for value in ["500", "10000000000000000000", &date] {
        let (server, api) =
            scripted([Answer::new(429, "").with("Retry-After", value), running()]).await;
        for error in [
            api.instance(uid()).await.unwrap_err(),
            api.run(draft()).await.unwrap_err(),
        ] {
            assert_eq!(
                (error.kind(), error.status()),
                (ErrorKind::Unavailable, Some(429))
            );
        }
        assert_eq!(server.count(), 1);
    }
}

#[tokio::test]
async fn calls_past_the_bound_wait_and_a_cancelled_one_makes_room() {
    let server = Server::start([Answer::Stall, Answer::Stall, running()]).await;
    let api = api_with(
        &settings(&server.url),
        Limits {
            width: 2,
            max_width: 2,
            ..QUICK
        },
    );
    let read = |api: HttpApi| tokio::spawn(async move { api.instance(uid()).await });
    let [first, _second, third] = [api.clone(), api.clone(), api].map(read);
    while server.count() < 2 {
        sleep(Duration::from_millis(1)).await;
    }
    sleep(Duration::from_millis(20)).await;
    assert_eq!(server.count(), 2);
    first.abort();
    third.await.unwrap().unwrap();
    assert_eq!(server.count(), 3);
}

#[tokio::test]
async fn the_token_file_is_read_again_after_a_401_and_a_former_token_stays_struck() {
    const NEXT: &str = "the-next-token";
    let refused = || Answer::new(401, "");
    let echo = Answer::new(400, json!(format!("{TOKEN} and {NEXT}")));
    let server = Server::start([refused(), running(), refused(), running(), echo]).await;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, TOKEN).unwrap();
    let from_file = Settings {
        api_token: None,
        api_token_file: Some(file.path().to_owned()),
        ..settings(&server.url)
    };
    let api = api_with(&from_file, QUICK);

    // Halfway through its replacement the file is empty.
    std::fs::write(&file, "").unwrap();
    api.instance(uid()).await.unwrap();
    std::fs::write(&file, format!("{NEXT}\n")).unwrap();
    api.run(draft()).await.unwrap();
    let error = api.instance(uid()).await.unwrap_err();

    let requests = server.requests();
    let sent = requests
        .iter()
        .map(|it| it.header("Authorization").unwrap());
    let expected = [TOKEN, TOKEN, TOKEN, NEXT, NEXT].map(|it| format!("Bearer {it}"));
    assert_eq!(Vec::from_iter(sent), expected);
    assert!(error.message().contains("[token] and [token]"), "{error}");
}
