use std::pin::pin;
use std::sync::{Arc, Mutex};

use super::*;
use crate::ErrorKind;
use crate::client::{MAX_PAGES, MockApi, PAGE_SIZE};

fn row(number: u32) -> InstanceRow {
    InstanceRow {
        service_name: None,
        uid: InstanceUid::parse(&format!("{number:08}-0000-4000-8000-000000000000")).unwrap(),
        name: number.to_string(),
        service: ServiceId(1),
        status: String::new(),
        is_deleted: false,
        created: None,
        last_operation: None,
        last_operation_uid: None,
        is_picked_by_status: false,
    }
}

fn page(total: Option<usize>, numbers: &[u32]) -> Result<Page> {
    let rows = numbers.iter().copied().map(row).collect();
    Ok(Page { total, rows })
}

/// Answers each request by its page's number.
fn serving(answer: impl Fn(u32) -> Result<Page> + Send + 'static) -> MockApi {
    let mut api = MockApi::new();
    api.expect_list_instances()
        .returning(move |_, number| answer(number));
    api
}

async fn names(api: MockApi) -> Result<String> {
    let query = InstanceQuery {
        service: Some(ServiceId(1)),
        ..InstanceQuery::default()
    };
    let rows = list_all(&api, &query).await?;
    Ok(rows.into_iter().map(|row| row.name).collect())
}

/// A list in which something may happen before each request.
struct Account {
    rows: Vec<InstanceRow>,
    requests: u32,
}

impl Account {
    fn with(alive: u32, deleted: u32) -> Self {
        let mut rows = Vec::from_iter((0..alive + deleted).map(row));
        for row in &mut rows[..deleted as usize] {
            row.is_deleted = true;
        }
        Self { rows, requests: 0 }
    }

    fn create_at(&mut self, position: usize) {
        self.rows.insert(position, row(10_000 + self.requests));
    }

    fn alive(&self) -> HashSet<InstanceUid> {
        let alive = self.rows.iter().filter(|row| !row.is_deleted);
        alive.map(|row| row.uid).collect()
    }

    fn page(&self, query: &InstanceQuery, number: u32) -> Page {
        let is_shown = |row: &&InstanceRow| query.include_deleted || !row.is_deleted;
        let shown = self.rows.iter().filter(is_shown);
        let skipped = (number as usize - 1) * PAGE_SIZE;
        Page {
            total: Some(shown.clone().count()),
            rows: shown.skip(skipped).take(PAGE_SIZE).cloned().collect(),
        }
    }

    /// Lists it, checks that no row which was there all along is missing, and counts the requests.
    async fn list(self, mut meanwhile: impl FnMut(&mut Self) + Send + 'static) -> Result<u32> {
        let at_start = self.alive();
        let account = Arc::new(Mutex::new(self));
        let served = account.clone();
        let mut api = MockApi::new();
        api.expect_list_instances().returning(move |query, number| {
            let mut account = served.lock().unwrap();
            account.requests += 1;
            meanwhile(&mut account);
            Ok(account.page(query, number))
        });
        let rows = list_all(&api, &InstanceQuery::default()).await?;
        let listed: HashSet<InstanceUid> = rows.iter().map(|row| row.uid).collect();
        assert_eq!(listed.len(), rows.len());
        let account = account.lock().unwrap();
        let missed = &(&at_start & &account.alive()) - &listed;
        assert!(missed.is_empty(), "missed {missed:?}");
        Ok(account.requests)
    }
}

#[tokio::test]
async fn a_list_at_rest_takes_its_pages_and_at_most_three_more_requests() {
    for (alive, deleted, requests) in [
        (0, 0, 1),
        (100, 5000, 1),
        (101, 0, 2 + 1),
        (2000, 0, 20 + 1),
        (2000, 200, 20 + 3),
        (2000, 5000, 20 + 3),
    ] {
        let account = Account::with(alive, deleted);
        assert_eq!(account.list(|_| {}).await.unwrap(), requests);
    }
}

#[tokio::test]
async fn a_delete_and_a_create_that_leave_the_total_as_it_is_hide_no_row() {
    for deleted in [0, 500] {
        for moment in 2..=6 {
            let swap = move |account: &mut Account| {
                if account.requests == moment {
                    account.rows[deleted as usize].is_deleted = true;
                    account.create_at(account.rows.len());
                }
            };
            Account::with(300, deleted).list(swap).await.unwrap();
        }
    }
}

#[tokio::test]
async fn a_row_that_vanishes_or_moves_hides_no_other() {
    let vanish: fn(&mut Vec<InstanceRow>) = |rows| drop(rows.remove(0));
    let to_the_end: fn(&mut Vec<InstanceRow>) = |rows| rows.rotate_left(1);
    let to_the_start: fn(&mut Vec<InstanceRow>) = |rows| rows.rotate_right(1);
    for change in [vanish, to_the_end, to_the_start] {
        for moments in [[3, 3], [4, 4], [3, 6], [4, 7]] {
            let meanwhile = move |account: &mut Account| {
                if moments.contains(&account.requests) {
                    change(&mut account.rows);
                }
            };
            Account::with(300, 0).list(meanwhile).await.unwrap();
        }
    }
}

#[tokio::test]
async fn no_row_is_missed_while_others_are_created_and_deleted_anywhere() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let account = Account::with(random.u32(90..450), random.u32(0..2) * 400);
        let pace = random.u32(1..4);
        let meanwhile = move |account: &mut Account| {
            if random.u32(..pace) == 0 {
                account.create_at(random.usize(..=account.rows.len()));
            }
            if random.u32(..pace) == 0 {
                let position = random.usize(..account.rows.len());
                account.rows[position].is_deleted = true;
            }
        };
        account.list(meanwhile).await.unwrap();
    }
}

#[tokio::test]
async fn a_list_that_never_stops_shrinking_is_an_error() {
    let shrink = |account: &mut Account| drop(account.rows.remove(0));
    let error = Account::with(300, 0).list(shrink).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unavailable);
}

#[tokio::test(start_paused = true)]
async fn the_pages_after_the_first_are_read_side_by_side() {
    let account = Account::with(2000, 0);
    let began = tokio::time::Instant::now();
    let read = async |number| {
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        Ok(account.page(&InstanceQuery::default(), number))
    };
    assert_eq!(pages::all(&read).await.unwrap().len(), 2000);
    assert_eq!(began.elapsed().as_secs(), 2);
}

#[tokio::test]
async fn a_list_ends_at_its_total_and_repeated_rows_do_not_count() {
    let api = serving(|number| page(Some(4), &[number, number + 1]));
    assert_eq!(names(api).await.unwrap(), "1234");
}

#[tokio::test]
async fn without_a_true_total_only_an_empty_page_ends_a_list() {
    for total in [None, Some(4), Some(1_000_000)] {
        let api = serving(move |number| match number {
            1 => page(total, &[1, 2]),
            2 => page(total, &[3]),
            _ => page(total, &[]),
        });
        assert_eq!(names(api).await.unwrap(), "123");
    }
}

#[tokio::test]
async fn filters_that_the_server_ignored_are_applied() {
    let mut ignored = page(Some(3), &[1, 2, 3]).unwrap();
    ignored.rows[0].service = ServiceId(2);
    ignored.rows[1].is_deleted = true;
    let api = serving(move |_| Ok(ignored.clone()));
    assert_eq!(names(api).await.unwrap(), "3");
}

#[tokio::test]
async fn a_failed_page_fails_the_list() {
    let api = serving(|number| match number {
        3 => Err(Error::new(ErrorKind::Unavailable, "down")),
        _ => page(Some(4), &[number]),
    });
    assert_eq!(names(api).await.unwrap_err().kind(), ErrorKind::Unavailable);
}

#[tokio::test]
async fn an_endless_list_is_refused() {
    let same = serving(|_| page(None, &[1]));
    let fresh = serving(|number| {
        assert!(number <= MAX_PAGES);
        page(None, &[number])
    });
    for api in [same, fresh] {
        assert_eq!(names(api).await.unwrap_err().kind(), ErrorKind::Protocol);
    }
}

#[tokio::test]
async fn a_stream_gives_its_first_page_before_it_reads_another() {
    let api = serving(|number| {
        assert_eq!(number, 1);
        page(Some(9), &[1])
    });
    let mut rows = pin!(list_stream(&api, &InstanceQuery::default()));
    assert_eq!(rows.try_next().await.unwrap(), Some(row(1)));

    let api = serving(|number| page(Some(3), &[number]));
    let rows = list_stream(&api, &InstanceQuery::default());
    let rows: Vec<_> = rows.try_collect().await.unwrap();
    assert_eq!(rows, [1, 2, 3].map(row));
}
