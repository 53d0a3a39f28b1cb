use super::advice::{Remedy, read};
use super::gist;
use crate::hosts::Message;

fn error(text: &str) -> Message {
    Message {
        text: text.to_owned(),
        ..Message::default()
    }
}

#[test]
fn errors_that_differ_in_names_alone_have_one_gist() {
    let id = "03e7ce81-32d6-434e-b2f0-a4858760405f";
    let one = format!("s3 \"a\" would erase s3bucket \"b\" ({id}, running). Stop.");
    let two =
        format!("vapp \"c\" would erase vm \"d\" ({id}, suspended), vm \"e\" ({id}, running).");
    assert_eq!(gist(&one), "_ would erase _");
    assert_eq!(gist(&two), "_ would erase _");
}

#[test]
fn advice_is_read_by_its_tokens() {
    let advice = read(&error(
        "It holds data.\nYou could turn delete_on_destroy on. Or `untaint` it.",
    ));
    assert_eq!(
        advice.remedies,
        [Remedy::StoreFlag("delete_on_destroy"), Remedy::Untaint]
    );
    assert!(advice.unread.is_empty());
}

#[test]
fn advice_that_no_row_matches_is_kept_to_be_reported() {
    let advice = read(&error("It is stuck.\nRun `nubes unstick`."));
    assert_eq!(advice.remedies, []);
    assert_eq!(advice.unread, ["Run `nubes unstick`"]);
}
