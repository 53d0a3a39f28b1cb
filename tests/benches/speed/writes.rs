//! What a write costs when its parent, or its value, is large. Beside release 0.1.0.

use std::path::Path;

use nubes_tests::{Terraform, Value, fixtures, json, own_profile, parts};

use crate::provider;
use crate::report::{Goal, Peer, Report, Unit, count};
use crate::usage::{self, Usage};

/// How many records are created, then changed, then deleted.
const RECORDS: usize = 100;
const APPLY: [&str; 2] = ["apply", "-auto-approve"];

/// The provider's milliseconds of processor time for one write, and its reads of the zone.
fn write_to_zone(programs: &Path, size: usize) -> [f64; 2] {
    let tf = provider::switch(Terraform::new(), programs);
    let part = parts::of("zones_v2_record");
    let zone = part.seed_parent(&tf.cloud);
    let row = |at| json!({"recordName": format!("host-{at:05}"), "recordType": "A", "recordTTL": 600, "recordInput": "192.0.2.1"});
    let rows = json!({"records": Value::from_iter((0..size).map(row))});
    tf.cloud.drift(&zone, rows).unwrap();
    let records = |ttl: u32| {
        let patch =
            json!({"count": RECORDS, "record_name": "new-${count.index}", "record_ttl": ttl});
        part.block(&tf.cloud, "new", patch)
    };
    let (mut seconds, mut reads) = (0.0, 0);
    for hcl in [records(600), records(60), String::new()] {
        tf.write(hcl).run(&["plan", "-out=saved"]).ok();
        tf.cloud.clear_logs();
        seconds += usage::of(&mut tf.command(&["apply", "saved"]))
            .plugins
            .processor;
        let requests = tf.cloud.requests();
        reads += requests
            .iter()
            .filter(|it| it.path.ends_with(&zone))
            .count();
    }
    [seconds * 1000.0, reads as f64].map(|sum| sum / (3 * RECORDS) as f64)
}

pub fn parent(report: &mut Report) {
    report.columns("Records in the zone | Processor time a write | Reads a write | 0.1.0's time | 0.1.0's reads");
    let earlier = xtask::earlier::folder(&own_profile());
    for size in [200, 2000] {
        let [[time, reads], [their_time, their_reads]] =
            [provider::folder(), &earlier].map(|programs| write_to_zone(programs, size));
        report.row(format!(
            "{} | {time:.1} ms | {reads:.1} | {their_time:.1} ms | {their_reads:.1}",
            count(size)
        ));
        if size == 2000 {
            let (write, peer) = ("a write to a zone of 2,000 records", Peer::Earlier);
            let (times, reads) = ([time, their_time], [reads, their_reads]);
            report.target(
                &format!("Processor time of {write}"),
                times,
                Unit::Milliseconds,
                peer,
                Goal::TimesLess(5.0),
            );
            report.target(
                &format!("Reads of the zone in {write}"),
                reads,
                Unit::Calls,
                peer,
                Goal::AtMost(2.0),
            );
        }
    }
}

/// Creates a machine whose `cloud_init`, a secret, is nearly as long as the sandbox takes.
pub fn value(report: &mut Report) {
    report.columns("Bytes of `cloud_init` | Provider's processor time | Provider's memory");
    for lines in [3_000, 30_000] {
        let tf = provider::terraform();
        let line = |at| format!("  - echo \"step {at:06}\" >> /var/log/first-boot-{at:06}.log\n");
        let text = "#cloud-config\nruncmd:\n".to_owned() + &String::from_iter((0..lines).map(line));
        let patch = json!({"cloud_init": "${file(\"init.yaml\")}"});
        let machine = fixtures::of("vc_vm_v3").block(&tf.cloud, "vm", patch);
        tf.write_file("init.yaml", &text)
            .write(machine.replace("\\\"", "\""));
        let Usage { processor, memory } = usage::of(&mut tf.command(&APPLY)).plugins;
        report.row(format!(
            "{} | {processor:.2} s | {memory:.1} MiB",
            count(text.len())
        ));
    }
}
