//! Selections under each thing that the platform's search might do.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use super::*;
use crate::client::{Instance, MockApi, Page};
use crate::operation::Runner;
use crate::resource::{Run, RunOptions};

/// Display name, status, and the name in its description.
const ACCOUNT: [(&str, &str, &str); 9] = [
    ("Plain", "running", ""),
    ("plain-r2", "running", ""),
    ("db", "deleted", ""),
    ("db-r2", "not created", "db"),
    ("db-r3", "running", "db"),
    ("orphan-r2", "running", "orphan"),
    ("again", "deleted", ""),
    ("AGAIN", "running", ""),
    ("gone", "deleted", ""),
];

type Search = fn(name: &str, text: &str) -> bool;

const SEARCHES: [Search; 6] = [
    |name, text| name.to_lowercase().contains(&text.to_lowercase()),
    |name, text| name.contains(text),
    |name, text| name.eq_ignore_ascii_case(text),
    |name, text| name == text,
    |_, _| true,
    |_, _| false,
];

fn uid(index: usize) -> InstanceUid {
    InstanceUid::parse(&format!("{index:08}-0000-4000-8000-000000000000")).unwrap()
}

fn row(index: usize) -> InstanceRow {
    let (name, status, _) = ACCOUNT[index];
    InstanceRow {
        uid: uid(index),
        name: name.to_owned(),
        service: ServiceId(1),
        service_name: None,
        status: status.to_owned(),
        is_deleted: status == "deleted",
        created: None,
        last_operation: None,
        last_operation_uid: None,
        is_picked_by_status: false,
    }
}

fn instance(index: usize) -> Instance {
    let row = row(index);
    Instance {
        uid: row.uid,
        name: row.name,
        descr: format!("nubes name: {}", ACCOUNT[index].2),
        service: row.service,
        is_created: row.status != "not created",
        status: row.status,
        is_deleted: row.is_deleted,
        busy: false,
        in_progress: false,
        operations: Default::default(),
        params: Default::default(),
        out: Default::default(),
        vault: Default::default(),
    }
}

fn context(search: Search) -> Context {
    let mut api = MockApi::new();
    api.expect_list_instances().returning(move |query, _| {
        let mut rows = Vec::from_iter((0..ACCOUNT.len()).map(row));
        rows.retain(|row| query.include_deleted || !row.is_deleted);
        rows.retain(|row| query.search.iter().all(|text| search(&row.name, text)));
        let total = Some(rows.len());
        Ok(Page { total, rows })
    });
    api.expect_instance().returning(|asked| {
        let index = (0..ACCOUNT.len()).find(|index| uid(*index) == asked);
        let missing = || Error::new(ErrorKind::NotFound, "no such instance");
        index.map(instance).ok_or_else(missing)
    });
    let runner = Arc::new(Runner::new(Arc::new(api)));
    let run = Arc::new(Run::new(Ok(runner), RunOptions::default()));
    Context::new(run, CancellationToken::new(), Arc::new(|_| {}))
}

async fn names(search: Search, selection: Selection) -> Result<String> {
    let cx = context(search);
    let rows = selection
        .read_without_ages(&cx, &Catalog::default())
        .await?;
    Ok(Vec::from_iter(rows.into_iter().map(|row| row.name)).join(" "))
}

#[tokio::test]
async fn a_name_means_the_same_whatever_the_search_matches() {
    for search in SEARCHES {
        for (text, selected, located) in [
            ("plain", "Plain", 0),
            ("plain-r2", "plain-r2", 1),
            ("db", "db-r2 db-r3", 4),
            ("DB", "db-r2 db-r3", 4),
            ("orphan", "orphan-r2", 5),
            ("again", "AGAIN", 7),
            (&uid(4).to_string(), "db-r3", 4),
        ] {
            let found = names(search, Selection::new([text])).await;
            assert_eq!(found.unwrap(), selected);
            assert_eq!(locate(&context(search), text).await.unwrap(), uid(located));
        }
        assert_eq!(names(search, Selection::new(["gone"])).await.unwrap(), "");
        for text in ["pla", &uid(99).to_string()] {
            let error = names(search, Selection::new([text])).await.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::NotFound);
        }
    }
}

#[tokio::test]
async fn globs_and_exclusions_go_by_the_name_that_a_successor_answers_to() {
    let all = || Selection::new(["*"]);
    for (selection, expected) in [
        (Selection::new(["*n"]), "AGAIN Plain orphan-r2"),
        (all().exclude("*N"), "db-r2 db-r3 plain-r2"),
        (all().exclude("db").exclude("*-r2"), "AGAIN Plain"),
        (Selection::new(["db"]).exclude(uid(3).to_string()), "db-r3"),
        (Selection::new(["db"]).exclude("gone"), "db-r2 db-r3"),
    ] {
        assert_eq!(names(SEARCHES[0], selection).await.unwrap(), expected);
    }
    for (pattern, kind) in [("bd", ErrorKind::NotFound), (" ", ErrorKind::InvalidInput)] {
        let error = names(SEARCHES[0], all().exclude(pattern)).await;
        assert_eq!(error.unwrap_err().kind(), kind);
    }
}
