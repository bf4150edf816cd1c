//! Cron expressions as Coder reads them: a script's schedule, and the hours of a prebuild schedule.
//!
//! The cron crates differ from Coder's parser in ranges, steps and weekdays, and the verdicts must be the same.

use jiff::{ZonedDateTime, tz::TimeZoneDatabase};

use crate::go_syntax;

struct Field {
    name: &'static str,
    min: u32,
    max: u32,
    /// The names of the values from `min` on.
    words: &'static [&'static str],
}

const SECOND: Field = Field { name: "second", min: 0, max: 59, words: &[] };
const MINUTE: Field = Field { name: "minute", min: 0, max: 59, words: &[] };
const HOUR: Field = Field { name: "hour", min: 0, max: 23, words: &[] };
const DAY: Field = Field { name: "day of the month", min: 1, max: 31, words: &[] };
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH: Field = Field { name: "month", min: 1, max: 12, words: &MONTHS };
const WEEKDAYS: [&str; 7] = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
const WEEKDAY: Field = Field { name: "day of the week", min: 0, max: 6, words: &WEEKDAYS };

/// The bit that marks a field as unrestricted, which changes how the two day fields combine.
const ANY: u64 = 1 << 63;

const DESCRIPTORS: [&str; 7] = ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];

impl Field {
    /// The values of `text` as bits.
    fn parse(&self, text: &str) -> Result<u64, String> {
        let Self { name, min, max, .. } = self;
        let all =
            text.split(',').filter(|part| !part.is_empty()).try_fold(0, |bits, part| Some(bits | self.range(part)?));
        all.ok_or_else(|| format!("for the {name} use *, or values, rising ranges and steps within {min} to {max}"))
    }

    fn range(&self, text: &str) -> Option<u64> {
        let (range, step) = match text.split_once('/') {
            Some((range, step)) => (range, Some(step.parse::<usize>().ok().filter(|step| *step > 0)?)),
            None => (text, None),
        };
        let every = step.unwrap_or(1);
        let (low, high, any) = match range.split_once('-') {
            None if range == "*" || range == "?" => (self.min, self.max, if every == 1 { ANY } else { 0 }),
            None => (self.value(range)?, if step.is_some() { self.max } else { self.value(range)? }, 0),
            Some((low, high)) => (self.value(low)?, self.value(high)?, 0),
        };
        (low <= high).then(|| (low..=high).step_by(every).fold(any, |bits, value| bits | 1 << value))
    }

    fn value(&self, text: &str) -> Option<u32> {
        let named = (self.min..).zip(self.words).find(|(_, word)| word.eq_ignore_ascii_case(text));
        named.map(|(value, _)| value).or(text.parse().ok()).filter(|value| (self.min..=self.max).contains(value))
    }

    /// The values of `text` as bits, in the smaller grammar by which Coder compares schedules.
    fn set(&self, text: &str) -> Result<u64, String> {
        let span = |low: u32, high: u32| (low..=high).fold(0, |bits, value| bits | 1 << value);
        if text == "*" {
            return Ok(span(0, self.max));
        }
        text.split(',').try_fold(0, |bits, part| {
            let (low, high) = part.split_once('-').unwrap_or((part, part));
            match (low.parse(), high.parse()) {
                (Ok(low), Ok(high)) if low <= high && high <= self.max => Ok(bits | span(low, high)),
                _ => Err(format!("with several schedules, write the {} with numbers and ranges only", self.name)),
            }
        })
    }

    fn meets(&self, one: &str, other: &str) -> Result<bool, String> {
        Ok(self.set(one)? & self.set(other)? != 0)
    }
}

fn check_fields(fields: &[Field], texts: &[&str]) -> Result<(), String> {
    fields.iter().zip(texts).try_for_each(|(field, text)| field.parse(text).map(drop))
}

/// Whether Go can load `name` as a location. Unlike jiff, it minds the case.
pub(crate) fn is_time_zone(name: &str) -> bool {
    ["", "UTC", "Local"].contains(&name)
        || TimeZoneDatabase::bundled().get(name).is_ok_and(|zone| zone.iana_name() == Some(name))
}

/// Checks a script's schedule, and says what to use instead.
pub(crate) fn check_script(text: &str) -> Result<(), String> {
    let text = match text.strip_prefix("TZ=").or(text.strip_prefix("CRON_TZ=")).map(|rest| rest.split_once(' ')) {
        None => text,
        Some(Some((zone, rest))) if is_time_zone(zone) => rest.trim(),
        Some(_) => return Err("start with an IANA time zone and a space, as in TZ=Europe/Paris".to_owned()),
    };
    if text.starts_with('@') {
        let known = DESCRIPTORS.contains(&text) || text.strip_prefix("@every ").is_some_and(go_syntax::is_duration);
        return known.then_some(()).ok_or_else(|| format!("use {} or @every 1h30m", DESCRIPTORS.join(", ")));
    }
    let texts: Vec<_> = text.split_whitespace().collect();
    if !matches!(texts.len(), 5 | 6) {
        return Err("use six fields: second, minute, hour, day of the month, month and day of the week".to_owned());
    }
    check_fields(&[SECOND, MINUTE, HOUR, DAY, MONTH, WEEKDAY], &texts)
}

/// Whether `text` could be a Unix crontab line, which its author probably meant.
pub(crate) fn is_crontab(text: &str) -> bool {
    let texts: Vec<_> = text.split_whitespace().collect();
    texts.len() == 5 && check_fields(&[MINUTE, HOUR, DAY, MONTH, WEEKDAY], &texts).is_ok()
}

/// The hour, day, month and weekday of a prebuild schedule.
fn hours(text: &str) -> Result<[&str; 4], String> {
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["*", hour, day, month, weekday] => Ok([hour, day, month, weekday]),
        [_, _, _, _, _] => Err("use * for the minute, since a schedule covers whole hours".to_owned()),
        _ => Err("use five fields: *, hour, day of the month, month and day of the week".to_owned()),
    }
}

/// Checks a prebuild schedule, and says what to use instead.
pub(crate) fn check_hours(text: &str) -> Result<(), String> {
    check_fields(&[HOUR, DAY, MONTH, WEEKDAY], &hours(text)?)
}

/// Whether two prebuild schedules share an hour, by Coder's own approximation.
pub(crate) fn overlap(one: &str, other: &str) -> Result<bool, String> {
    let ([hour, day, month, weekday], [other_hour, other_day, other_month, other_weekday]) =
        (hours(one)?, hours(other)?);
    if !MONTH.meets(month, other_month)? {
        return Ok(false);
    }
    let days_meet = if day == "*" || other_day == "*" {
        WEEKDAY.meets(weekday, other_weekday)?
    } else if weekday == "*" || other_weekday == "*" {
        DAY.meets(day, other_day)?
    } else {
        DAY.meets(day, other_day)? | WEEKDAY.meets(weekday, other_weekday)?
    };
    Ok(days_meet && HOUR.meets(hour, other_hour)?)
}

/// Whether `moment` lies in the hours of a prebuild schedule.
pub(crate) fn covers(text: &str, moment: &ZonedDateTime) -> Result<bool, String> {
    let [hour, day, month, weekday] = hours(text)?;
    let has = |bits: u64, value: i8| bits & 1 << value != 0;
    let (days, weekdays) = (DAY.parse(day)?, WEEKDAY.parse(weekday)?);
    let (by_day, by_weekday) = (has(days, moment.day()), has(weekdays, moment.weekday().to_sunday_zero_offset()));
    let on_the_day = if (days | weekdays) & ANY == 0 { by_day || by_weekday } else { by_day && by_weekday };
    Ok(on_the_day && has(HOUR.parse(hour)?, moment.hour()) && has(MONTH.parse(month)?, moment.month()))
}
