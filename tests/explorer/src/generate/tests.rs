use std::collections::BTreeSet;

use super::sequence;
use crate::model::Kind;
use crate::script::{Line, Script};

#[test]
fn a_printed_script_reads_back_as_itself() {
    for seed in 0..40 {
        let script = sequence(seed).script;
        assert_eq!(script.to_string().parse::<Script>().unwrap(), script);
        assert_eq!(sequence(seed).script, script);
    }
}

#[test]
fn every_kind_takes_part() {
    let mut missing = BTreeSet::from_iter(Kind::all().iter().map(|it| it.kind.clone()));
    for line in (0..200).flat_map(|seed| sequence(seed).script.lines) {
        if let Line::Add { kind, .. } = line {
            missing.remove(&kind);
        }
    }
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn a_wrong_line_is_named_by_its_number() {
    let text = "host: tofu\n\n# A comment.\napply: {moed: freeze}\n";
    let error = format!("{:#}", text.parse::<Script>().unwrap_err());
    assert!(error.starts_with("line 4: unknown field `moed`"), "{error}");
}
