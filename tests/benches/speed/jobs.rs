//! The jobs of each common change. A real one takes a minute or more.

use nubes_tests::changes;

use crate::report::{Goal, Peer, Report, Unit};

pub fn run(report: &mut Report) {
    report.columns("Change | Jobs | Go provider's, counted | Fewest possible");
    let all = changes::all();
    let mut sums = [0.0; 2];
    for it in &all {
        let ours = it.ours.len();
        report.row(format!("{} | {ours} | {} | {}", it.what, it.go, it.fewest));
        sums = [sums[0] + ours as f64, sums[1] + it.fewest as f64];
    }
    let workload = format!("Jobs of {} common changes", all.len());
    report.target(&workload, sums, Unit::Jobs, Peer::Fewest, Goal::AtItsLimit);
}
