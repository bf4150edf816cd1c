//! Times, which are kept as Unix seconds.

use jiff::Timestamp;

pub fn now() -> i64 {
    Timestamp::now().as_second()
}

/// As in `2026-01-31T08:00:00Z`.
pub fn rfc3339(at: i64) -> String {
    Timestamp::from_second(at).unwrap_or_default().to_string()
}

/// As in `5 minutes ago`.
pub fn ago(at: i64) -> String {
    let seconds = now() - at;
    match [(86400, "day"), (3600, "hour"), (60, "minute")].into_iter().find(|(length, _)| seconds >= *length) {
        Some((length, unit)) if seconds / length == 1 => format!("1 {unit} ago"),
        Some((length, unit)) => format!("{} {unit}s ago", seconds / length),
        None => "just now".into(),
    }
}
