//! Runs that no host made, to show that the judge sees a fault and passes the same run without it.

use nubes_sandbox::{Sandbox, Settings};
use serde_json::{Value, json};

use super::{Evidence, History, Step, Verdict, check};
use crate::hosts::{Action, Change, Goal, Message, Outcome, Plan};
use crate::model::values::object;
use crate::model::{CATALOG, Configuration, Kind, Platform};
use crate::script::{Host, Line, Mode, Run};

/// A run that takes the S3 account `files` out of the state, after an apply with `flags`.
struct Case {
    host: Host,
    flags: Value,
    mode: Option<Mode>,
    action: Action,
    destroy_action: Value,
    warning: &'static str,
    has_bucket: bool,
    job: &'static str,
}

fn erasure() -> Case {
    Case {
        host: Host::Terraform,
        flags: json!({"delete_on_destroy": true}),
        mode: None,
        action: Action::Delete,
        destroy_action: "erase".into(),
        warning: "Erased: s3 \"files\"",
        has_bucket: false,
        job: "delete",
    }
}

impl Case {
    fn step(
        &self,
        configuration: &Configuration,
        changes: Vec<Change>,
        evidence: Evidence,
    ) -> Step {
        let passed = Outcome {
            is_success: true,
            ..Outcome::default()
        };
        let (title, text) = self.warning.split_once(": ").unwrap();
        let warnings = vec![Message {
            address: None,
            title: title.into(),
            text: text.into(),
        }];
        Step {
            host: self.host,
            goal: Goal {
                configuration: configuration.clone(),
                run: Run::default(),
                is_destroy: false,
                is_stale: false,
            },
            mode: self.mode,
            resources: configuration.resources(0),
            plan: Plan {
                outcome: Outcome {
                    warnings,
                    ..passed.clone()
                },
                actions: Vec::new(),
                changes,
            },
            outcome: passed,
            evidence,
        }
    }

    fn evidence(&self) -> Evidence {
        let sandbox = Sandbox::in_process(CATALOG.clone(), Settings::default()).unwrap();
        let uid = sandbox.seed("s3", "files", json!({})).unwrap();
        if self.has_bucket {
            sandbox
                .seed("s3bucket", "logs", json!({"s3UserUid": uid}))
                .unwrap();
        }
        let before = Platform::of(&sandbox);
        sandbox.run("files", self.job, json!({})).unwrap();
        Evidence {
            before,
            after: Platform::of(&sandbox),
            jobs: sandbox.jobs(),
            ..Evidence::default()
        }
    }

    fn violations(&self) -> Vec<String> {
        let mut values = object(self.flags.clone());
        values.insert("resource_name".into(), "files".into());
        let mut applied = Configuration::default();
        let block = Line::Add {
            label: "it".into(),
            kind: "s3".into(),
            state: 0,
            values: values.clone(),
        };
        block.edit(&mut applied);
        let mut history = History::default();
        history.note_step(&self.step(&applied, Vec::new(), Evidence::default()));

        values.insert("destroy_action".into(), self.destroy_action.clone());
        let change = Change {
            address: "it".into(),
            kind: Kind::named("s3").unwrap(),
            action: self.action,
            before: values,
            after: object(Value::Null),
            changed: Vec::new(),
            unknown: Vec::new(),
            is_deposed: false,
            is_tainted: false,
            is_orphan: true,
            had_alias: false,
        };
        let step = self.step(&Configuration::default(), vec![change], self.evidence());
        let mut verdict = Verdict::default();
        check(&step, &history, &mut verdict);
        let line = |it: &super::Violation| format!("{:?}: {}", it.invariant, it.cause);
        verdict.violations.iter().map(line).collect()
    }
}

const NONE: [&str; 0] = [];

#[test]
fn an_erasure_that_was_asked_for_and_shown_passes() {
    assert_eq!(erasure().violations(), NONE);
}

#[test]
fn the_saved_plan_is_the_limit_whatever_the_warnings_say() {
    let case = Case {
        destroy_action: "suspend".into(),
        warning: "Deleted for good: s3 \"files\"",
        ..erasure()
    };
    let cause = "Shown: delete of instance, where the plan showed: delete (Suspend)";
    assert_eq!(case.violations(), [cause]);
}

#[test]
fn with_no_saved_fate_the_warnings_are_the_limit() {
    let case = Case {
        destroy_action: Value::Null,
        warning: "Suspended, not deleted: s3 \"files\"",
        ..erasure()
    };
    let cause = "Shown: delete of instance, where the plan showed: delete (Suspend)";
    assert_eq!(case.violations(), [cause]);
}

#[test]
fn a_stale_fate_is_excused_only_on_the_old_terraform() {
    let on = |host| Case {
        host,
        flags: json!({}),
        mode: Some(Mode::Delete),
        destroy_action: "suspend".into(),
        warning: "Out of date: destroy_action of s3 \"files\"",
        ..erasure()
    };
    assert_eq!(on(Host::OldTerraform).violations(), NONE);
    assert_eq!(on(Host::Terraform).violations().len(), 1);
}

#[test]
fn a_plan_that_shows_an_erasure_does_not_excuse_it() {
    let unasked = Case {
        flags: json!({}),
        ..erasure()
    };
    assert_eq!(
        unasked.violations()[0],
        "Kept: delete erased instance with no flag"
    );
    let frozen = Case {
        mode: Some(Mode::Freeze),
        ..erasure()
    };
    assert_eq!(
        frozen.violations(),
        ["Kept: delete deleted under freeze or rollback"]
    );
}

#[test]
fn the_mode_delete_does_not_reach_a_replacement() {
    let by_mode = |action| Case {
        flags: json!({}),
        mode: Some(Mode::Delete),
        action,
        ..erasure()
    };
    assert_eq!(by_mode(Action::Delete).violations(), NONE);
    let replacement = by_mode(Action::Replace {
        creates_first: false,
    });
    assert_eq!(
        replacement.violations(),
        ["Kept: replacement erased instance with no flag"]
    );

    let doing_less = Case {
        job: "suspend",
        ..replacement
    };
    assert_eq!(doing_less.violations(), NONE);
}

#[test]
fn contents_need_their_own_flag() {
    let with = |flags| Case {
        flags,
        has_bucket: true,
        ..erasure()
    };
    let unasked = with(json!({"delete_on_destroy": true}));
    assert_eq!(
        unasked.violations(),
        ["Kept: a delete took along, unasked, instance"]
    );
    let asked = with(json!({"delete_on_destroy": true, "delete_contents": true}));
    assert_eq!(asked.violations(), NONE);
}

#[test]
fn a_destroy_that_leaves_what_it_was_asked_to_delete_is_untrue() {
    let case = Case {
        job: "suspend",
        ..erasure()
    };
    assert_eq!(
        case.violations(),
        ["True: a destroy left instance whose fate was Delete"]
    );
}
