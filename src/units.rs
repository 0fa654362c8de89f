//! Times, sizes and counts as users type and read them.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

pub fn parse_time(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(time) if time > Duration::from_secs(366 * 24 * 3600) => {
            Err("that is over a year".into())
        }
        Ok(time) if !time.is_zero() => Ok(time),
        _ => Err("expected a time above zero with its unit, such as 500ms, 2s or 5m".into()),
    }
}

/// Reads a size. K, M and G are powers of 1,024, as judges mean them.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let scale: u64 = match unit.to_ascii_uppercase().as_str() {
        "B" => 1,
        "K" | "KB" | "KIB" => 1 << 10,
        "M" | "MB" | "MIB" => 1 << 20,
        "G" | "GB" | "GIB" => 1 << 30,
        _ => 0,
    };
    let bytes = number.trim().parse::<f64>().map(|number| number * scale as f64);
    let bytes = bytes.ok().filter(|bytes| (1.0..=(1u64 << 40) as f64).contains(bytes));
    let expected = "expected a size from 1B to 1024G with its unit, such as 256M or 1G";
    bytes.map(|bytes| bytes as u64).ok_or_else(|| expected.into())
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 0.1 => format!("{} ms", rounded(seconds * 1e3, 10.0)),
        seconds if seconds < 1.0 => format!("{} ms", rounded(seconds * 1e3, 1.0)),
        seconds => format!("{} s", rounded(seconds, 100.0)),
    }
}

/// A time in milliseconds, to the microsecond.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

pub fn bytes(bytes: u64) -> String {
    let units = [(1 << 30, "GiB"), (MIB, "MiB"), (1 << 10, "KiB")];
    match units.into_iter().find(|&(scale, _)| bytes >= scale) {
        Some((scale, unit)) => format!("{} {unit}", rounded(bytes as f64 / scale as f64, 10.0)),
        None => count(bytes, "byte"),
    }
}

/// Writes a number with its noun, such as "1 case" or "2 cases".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", indicatif::HumanCount(number), if number == 1 { "" } else { "s" })
}

/// Joins names with commas, showing at most `most` of them.
pub fn some_of<'a>(names: impl Iterator<Item = &'a str>, most: usize) -> String {
    let names: Vec<_> = names.collect();
    let shown = names[..names.len().min(most)].join(", ");
    if names.len() > most { format!("{shown} and {} more", names.len() - most) } else { shown }
}

fn rounded(value: f64, parts: f64) -> f64 {
    (value * parts).round() / parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_needs_its_unit() {
        assert_eq!(parse_bytes("256M"), Ok(256 * MIB));
        assert_eq!(parse_bytes("1.5 GiB"), Ok(1536 * MIB));
        assert_eq!(parse_time("1.5s"), Ok(Duration::from_millis(1500)));
        for bad in ["256", "0", "", "-1K", "0s", "K", "1e9", "infK"] {
            assert!(parse_bytes(bad).is_err() && parse_time(bad).is_err(), "{bad}");
        }
    }
}
