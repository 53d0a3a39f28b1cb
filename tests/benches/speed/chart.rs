//! The targets as a picture: a pair of bars each, on a scale of their own.

use crate::report::Target;

const WIDTH: usize = 900;
const TOP: usize = 44;
const ROW: usize = 40;
/// Where the bars start, and the length of the longest.
const LEFT: f64 = 400.0;
const SPAN: f64 = 330.0;

const MET: &str = "#0969da";
const MISSED: &str = "#bc4c00";
const PEER: &str = "#afb8c1";

pub fn draw(targets: &[&Target]) -> String {
    let height = TOP + ROW * targets.len();
    let rows = targets.iter().enumerate();
    let rows = String::from_iter(rows.map(|(at, target)| row(target, TOP + ROW * at)));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif" font-size="12" fill="#1f2328">
<title>Each speed target, with the figures of nubes and of its peer</title>
<rect width="{WIDTH}" height="{height}" fill="#fff"/>
<text x="12" y="24" font-size="13">Shorter is better. Each pair has its own scale, and the black line marks its target.</text>
{rows}</svg>
"##
    )
}

fn row(target: &Target, top: usize) -> String {
    let scale = SPAN / target.ours.max(target.theirs).max(target.limit());
    let line = LEFT + target.limit() * scale;
    let bar = |top: usize, value: f64, colour: &str, label_from: f64, name: &str| {
        let length = value * scale;
        let label = (LEFT + length).max(label_from) + 6.0;
        let (baseline, value) = (top + 11, target.unit.show(value));
        format!(
            r#"<rect x="{LEFT}" y="{top}" width="{length:.1}" height="13" fill="{colour}"/><text x="{label:.1}" y="{baseline}">{value}, {name}</text>"#
        )
    };
    let (colour, name) = if target.is_met() {
        (MET, "nubes")
    } else {
        (MISSED, "nubes (missed)")
    };
    let ours = bar(top, target.ours, colour, line, name);
    let theirs = bar(top + 15, target.theirs, PEER, LEFT, target.peer.name());
    let (right, middle, above) = (LEFT - 10.0, top + 18, top - 3);
    format!(
        r##"<text x="{right}" y="{middle}" text-anchor="end">{}</text>{ours}{theirs}<path d="M{line:.1} {above}v18" stroke="#1f2328" stroke-width="2"/>
"##,
        target.workload
    )
}
