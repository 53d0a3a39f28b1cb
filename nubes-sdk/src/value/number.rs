//! Numbers as digits. No float is involved, so none is rounded.

use serde_json::Number;

/// An exponent is written out up to this many zeros, which covers every float.
const MOST_ZEROS: i64 = 400;

/// A number's value, whatever its spelling: `digits` times ten to the `exponent`.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    negative: bool,
    /// With no zero at either end, so empty for zero.
    digits: String,
    exponent: i64,
}

impl Decimal {
    /// The value of `number`.
    pub fn of(number: &Number) -> Self {
        let text = number.as_str();
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.trim_start_matches('-');
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let all = format!("{whole}{fraction}");
        let digits = all.trim_matches('0');
        if digits.is_empty() {
            return Self::default();
        }
        let zeros = all.len() - all.trim_end_matches('0').len();
        let exponent: i64 = exponent.parse().unwrap_or(i64::MAX);
        Self {
            negative: mantissa.starts_with('-'),
            digits: digits.to_owned(),
            exponent: exponent.saturating_add(zeros as i64 - fraction.len() as i64),
        }
    }

    /// The value of text that is exactly a JSON number.
    pub fn parse(text: &str) -> Option<Self> {
        let starts_well = text.starts_with(|first: char| first == '-' || first.is_ascii_digit());
        starts_well.then(|| Some(Self::of(&text.parse().ok()?)))?
    }
}

/// The shortest spelling without an exponent: `1.50` is `1.5`, and `1e3` is `1000`.
impl std::fmt::Display for Decimal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (digits, sign) = (&self.digits, if self.negative { "-" } else { "" });
        let point = self.exponent.saturating_add(digits.len() as i64);
        let zeros = |count: i64| "0".repeat(count as usize);
        match self.exponent {
            _ if digits.is_empty() => write!(f, "0"),
            far if far > MOST_ZEROS || point < -MOST_ZEROS => write!(f, "{sign}{digits}e{far}"),
            0.. => write!(f, "{sign}{digits}{}", zeros(self.exponent)),
            _ if point <= 0 => write!(f, "{sign}0.{}{digits}", zeros(-point)),
            _ => {
                let (whole, fraction) = digits.split_at(point as usize);
                write!(f, "{sign}{whole}.{fraction}")
            }
        }
    }
}
