//! The same random changes through Terraform, Pulumi, Ansible and Python run the same jobs.
//!
//! A host is slow to start, so the changes come in rounds. Those of one round are on different
//! instances, so each instance's jobs have one order, whatever order a host picks.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use nubes_tests::{
    Ansible, Cloud, Pulumi, Run, Terraform, Value, fixtures, hcl, json, parts, python, root,
};

const ROUNDS: usize = 6;
const CHANGES_IN_A_ROUND: usize = 5;
const IP_SPACE: &str = "internet-ipv4-v1";

/// A resource that may come, change and go.
struct Slot {
    kind: &'static str,
    /// The instance that runs its jobs, or the stem of that one's name.
    instance: &'static str,
    /// Its attributes when it comes, given a name that nothing has had.
    new: fn(&str) -> Value,
    /// A patch for each way in which it can change, given a number above all earlier ones.
    changes: fn(usize) -> Vec<Value>,
}

fn instance(service: &str, name: &str, patch: Value) -> Value {
    let mut attributes = fixtures::of(service).attributes(&|it| it.name());
    attributes["resource_name"] = name.into();
    fixtures::merge(&mut attributes, &patch);
    attributes
}

const SLOTS: [Slot; 10] = [
    Slot {
        kind: "dnsrecord",
        instance: "www",
        new: |name| instance("dnsrecord", name, json!({"record_name": name})),
        changes: |n| {
            vec![
                json!({"record_input": format!("198.51.100.{n}")}),
                json!({"record_ttl": 60 + n}),
            ]
        },
    },
    Slot {
        kind: "redis",
        instance: "cache",
        new: |name| instance("redis", name, json!({"delete_on_destroy": true})),
        changes: |n| {
            let resized =
                json!({"cluster_configuration": {"cpu": 1000 + 100 * n}, "suspended": false});
            vec![resized, json!({"suspended": true})]
        },
    },
    Slot {
        kind: "flask",
        instance: "app",
        new: |name| {
            instance(
                "flask",
                name,
                json!({"access_configuration": {"domain": name}}),
            )
        },
        changes: |n| vec![json!({"json_env": {format!("KEY_{n}"): format!("secret \"{n}\"")}})],
    },
    Slot {
        kind: "s3",
        instance: "files",
        new: |name| instance("s3", name, json!({"display_name": name})),
        changes: |n| vec![json!({"max_buckets_per_user": 10 + n})],
    },
    Slot {
        kind: "postgres_user",
        instance: "postgres",
        new: |name| json!({"postgres_id": "postgres", "username": name, "role": "app_user"}),
        changes: |_| Vec::new(),
    },
    Slot {
        kind: "postgres_database",
        instance: "postgres",
        new: |name| json!({"postgres_id": "postgres", "db_name": name, "db_owner": "owner", "delete_on_destroy": true}),
        changes: |_| Vec::new(),
    },
    Slot {
        kind: "zones_v2_record",
        instance: "zone",
        new: |name| json!({"zones_v2_id": "zones-v2", "record_name": name, "record_type": "A", "record_input": [{"record": "192.0.2.1"}]}),
        changes: |n| {
            vec![
                json!({"record_input": [{"record": "192.0.2.1"}, {"record": format!("198.51.100.{n}")}]}),
            ]
        },
    },
    Slot {
        kind: "vc_org_ip_allocation",
        instance: "org",
        new: |_| json!({"organization": "vc-org", "vip_configure": [{"name": "internet-ipv4-v2", "count": 1}]}),
        changes: |n| vec![json!({"vip_configure": [{"name": "internet-ipv4-v2", "count": 1 + n}]})],
    },
    Slot {
        kind: "vc_nsxt_snat",
        instance: "edge",
        new: |_| json!({"nsxt_uid": "vc-nsxt", "ip_space_name": IP_SPACE}),
        changes: |_| Vec::new(),
    },
    Slot {
        kind: "vc_nsxt_alb",
        instance: "edge",
        new: |_| json!({"nsxt_uid": "vc-nsxt", "need_enable_avi": true, "virtual_services_count": 1}),
        changes: |n| vec![json!({"virtual_services_count": 2 + n % 3})],
    },
];

/// An account with what the slots refer to.
fn account() -> Cloud {
    let cloud = Cloud::default();
    fixtures::of("zones_v2").seed(&cloud);
    parts::of("postgres_user").seed(&cloud, json!({}));
    fixtures::of("vc_org").changed().seed(&cloud);
    fixtures::of("vc_nsxt").seed_as(&cloud, "vc-nsxt", json!({"needEnableAVI": false}));
    cloud.clear_logs();
    cloud
}

#[derive(Default)]
struct Round {
    /// The whole configuration, by type.
    present: BTreeMap<&'static str, Value>,
    /// What has left it.
    removed: Vec<(&'static str, Value)>,
}

fn rounds(seed: u64) -> Vec<Round> {
    let mut random = Rng::with_seed(seed);
    let mut present = BTreeMap::new();
    let mut count = 0;
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let mut removed = Vec::new();
        let mut touched = BTreeSet::new();
        while touched.len() < CHANGES_IN_A_ROUND {
            let slot = &SLOTS[random.usize(..SLOTS.len())];
            if !touched.insert(slot.instance) {
                continue;
            }
            count += 1;
            let Some(before): Option<Value> = present.remove(slot.kind) else {
                present.insert(slot.kind, (slot.new)(&format!("{}{count}", slot.instance)));
                continue;
            };
            let mut choices = Vec::new();
            for patch in (slot.changes)(count) {
                let mut after = before.clone();
                fixtures::merge(&mut after, &patch);
                choices.extend((after != before).then_some(after));
            }
            match random.choice(choices) {
                Some(after) if random.usize(..3) > 0 => _ = present.insert(slot.kind, after),
                _ => removed.push((slot.kind, before)),
            }
        }
        let present = present.clone();
        rounds.push(Round { present, removed });
    }
    rounds
}

/// Whether a cache is suspended and resumed, a DNS record deleted, and a user made. Few seeds do all that.
fn is_varied(rounds: &[Round]) -> bool {
    let is_suspended = |round: &Round| round.present.get("redis")?["suspended"].as_bool();
    let resumes = (rounds.windows(2))
        .any(|pair| is_suspended(&pair[0]) == Some(true) && is_suspended(&pair[1]) == Some(false));
    let mut removed = rounds.iter().flat_map(|it| &it.removed);
    let mut present = rounds.iter().flat_map(|it| it.present.keys());
    resumes && removed.any(|it| it.0 == "dnsrecord") && present.any(|it| *it == "postgres_user")
}

/// For a host with no state: each round's removals, and then its whole configuration.
fn steps(rounds: &[Round]) -> Vec<(&'static str, &'static str, Value)> {
    let mut steps = Vec::new();
    for round in rounds {
        steps.extend((round.removed.iter()).map(|(kind, it)| ("absent", *kind, it.clone())));
        steps.extend((round.present.iter()).map(|(kind, it)| ("present", *kind, it.clone())));
    }
    steps
}

/// Each instance's jobs in order, with their values. A name stands for each UUID.
fn jobs(cloud: &Cloud) -> BTreeMap<String, Vec<String>> {
    let instances = cloud.instances();
    let mut jobs = BTreeMap::<_, Vec<_>>::new();
    for job in cloud.jobs() {
        let line = format!("{} {}", job.operation, json!([job.params, job.outcome]));
        let named = (instances.iter()).fold(line, |line, it| line.replace(&it.uid, &it.name));
        jobs.entry(job.instance).or_default().push(named);
    }
    jobs
}

fn through_terraform(rounds: &[Round]) -> Cloud {
    let tf = Terraform::on(&account());
    for round in rounds {
        let block = |(kind, it)| hcl::resource(&format!("nubes_{kind}.it"), it);
        tf.write(String::from_iter(round.present.iter().map(block)))
            .apply();
    }
    tf.cloud.clone()
}

fn through_pulumi(rounds: &[Round]) -> Option<Cloud> {
    let stack = Pulumi::on(&account())?;
    for round in rounds {
        let line = |(kind, it): (&&str, _)| python::resource(kind, kind, it);
        stack.write(String::from_iter(round.present.iter().map(line)));
        stack.ok(&["up", "--yes", "--skip-preview"]);
    }
    Some(stack.cloud.clone())
}

fn through_ansible(rounds: &[Round]) -> Cloud {
    let ansible = Ansible::on(&account());
    let task = |(state, kind, mut options): (&str, &str, Value)| {
        options["state"] = state.into();
        json!({format!("nubes.cloud.{kind}"): options})
    };
    let played = ansible.play(&Vec::from_iter(steps(rounds).into_iter().map(task)), &[]);
    let changed = played.results.iter().filter(|it| it["changed"] == true);
    assert_eq!(changed.count(), ROUNDS * CHANGES_IN_A_ROUND);
    ansible.cloud.clone()
}

fn through_python(rounds: &[Round]) -> Cloud {
    let cloud = account();
    let script = "import json, sys, nubes
with nubes.Client() as cloud:
    for state, kind, attributes in json.loads(sys.argv[1]):
        verb = cloud.ensure if state == 'present' else cloud.destroy
        verb(nubes.Dynamic(kind, **attributes))";
    let steps = json!(steps(rounds)).to_string();
    Run::of(cloud.python(root()).args(["-c", script, &steps])).ok();
    cloud
}

#[test]
fn thirty_random_changes_run_the_same_jobs_with_the_same_values_in_every_host() {
    let rounds = (1..1000).map(rounds).find(|it| is_varied(it)).unwrap();
    let expected = jobs(&through_terraform(&rounds));
    let all = Vec::from_iter(expected.values().flatten());
    assert!(all.len() >= ROUNDS * CHANGES_IN_A_ROUND, "{expected:#?}");
    let operations = BTreeSet::from_iter(all.iter().filter_map(|it| it.split(' ').next()));
    for operation in [
        "create",
        "modify",
        "suspend",
        "resume",
        "delete",
        "create_user",
    ] {
        assert!(
            operations.contains(operation),
            "{operation}: {operations:?}"
        );
    }

    assert_eq!(jobs(&through_python(&rounds)), expected, "Python");
    assert_eq!(jobs(&through_ansible(&rounds)), expected, "Ansible");
    if let Some(cloud) = through_pulumi(&rounds) {
        assert_eq!(jobs(&cloud), expected, "Pulumi");
    }
}
