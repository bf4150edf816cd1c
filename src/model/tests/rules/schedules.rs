//! Scripts' cron expressions, and the hours of prebuild schedules.

use jiff::{SignedDuration, Timestamp};
use proptest::prelude::*;
use pulumi_coder_model::{Prebuilds, Script, WorkspacePreset};
use serde_json::{Value as Json, json};

use crate::{checked, table};

pub fn script(cron: &str) -> Json {
    json!({ "agentId": "a", "displayName": "S", "script": "true", "cron": cron })
}

pub fn preset(timezone: &str, crons: &[&str]) -> Json {
    let schedules: Vec<_> = crons.iter().zip(1..).map(|(cron, at)| json!({ "cron": cron, "instances": at })).collect();
    json!({ "prebuilds": { "instances": 0, "scheduling": { "timezone": timezone, "schedules": schedules } } })
}

pub fn pool(timezone: &str, crons: &[&str]) -> Prebuilds {
    serde_json::from_value(preset(timezone, crons)["prebuilds"].clone()).unwrap()
}

#[test]
fn a_scripts_cron_starts_with_seconds() {
    let good = [
        "0 0 22 * * *",
        "*/5 1,2 3-4 ? JAN-mar Sun",
        "0 30/10 * 31 *",
        "@hourly",
        "@every 1h30.5m",
        "TZ=Asia/Tokyo @daily",
    ];
    let bad = [
        "",
        "* * * *",
        "60 * * * * *",
        "* * * 0 * *",
        "* * * * * 7",
        "5-1 * * * * *",
        "*/0 * * * * *",
        "1-2-3 * * * * *",
    ];
    let bad = bad.into_iter().chain(["0 9 * * 1-5 2030 x", "@often", "@every 5", "TZ=Mars/Base @daily", "TZ=UTC"]);
    let cases = good.map(|cron| (cron, "")).into_iter().chain(bad.map(|cron| (cron, "cron is")));
    let cases = cases.chain([("0 9 * * *", "warning: cron has five fields")]);
    table::<Script>(json!({}), cases.map(|(cron, expected)| (script(cron), expected)));
}

#[test]
fn schedules_cover_whole_hours_and_never_overlap() {
    const FIRST: &str = "prebuilds.scheduling.schedules[0].cron is";
    const SECOND: &str = "prebuilds.scheduling.schedules[1].cron is";
    let cases: [(&[&str], _); 14] = [
        (&[], "prebuilds.scheduling.schedules is empty"),
        (&["* */2 ? jan mon"], ""),
        (&["0 8 * * *"], FIRST),
        (&["* 24 * * *"], FIRST),
        (&["* * * * * *"], FIRST),
        (&["@daily"], FIRST),
        (&["* 8-18 * * 1-5", "* 8-14 * * 6"], ""),
        (&["* 8-18 * * *", "* 18-19 * * *"], SECOND),
        (&["* 8-17 * * *", "* 18-19 * * *"], ""),
        (&["* 8 1 * 1", "* 8 * * 2"], ""),
        (&["* 8 1 * 1", "* 8 2 * 1"], SECOND),
        (&["* 8 1 * *", "* 8 2 * 1"], ""),
        (&["* */2 * * *", "* 9 * * *"], SECOND),
        (&["* */2 * 1 *", "* 9 * 2 *"], ""),
    ];
    table::<WorkspacePreset>(json!({}), cases.map(|(crons, expected)| (preset("UTC", crons), expected)));
    let wrong = "prebuilds.scheduling.timezone is";
    let zones = [("Europe/Paris", ""), ("", ""), ("Local", ""), ("europe/paris", wrong), ("+01:00", wrong)];
    table::<WorkspacePreset>(json!({}), zones.map(|(zone, expected)| (preset(zone, &["* * * * *"]), expected)));
}

#[test]
fn a_pool_follows_the_schedule_in_its_own_time_zone() {
    let pool = pool("America/Los_Angeles", &["* 8-18 * * 1-5", "* 8-14 1 * sat"]);
    for (moment, instances) in [
        ("2025-06-02T14:59:00Z", 0),
        ("2025-06-02T15:00:00Z", 1),
        ("2025-06-03T01:59:00Z", 1),
        ("2025-06-07T16:00:00Z", 2),
        ("2025-06-01T16:00:00Z", 2),
        ("2025-06-08T16:00:00Z", 0),
    ] {
        assert_eq!(pool.instances_at(moment.parse().unwrap()), instances, "{moment}");
    }
}

fn weekly() -> impl Strategy<Value = String> {
    let range = |max: u8| (0..=max, 0..=max).prop_map(|(a, b)| format!("{}-{}", a.min(b), a.max(b)));
    (range(23), range(6)).prop_map(|(hours, days)| format!("* {hours} * * {days}"))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn weekly_schedules_are_refused_exactly_when_an_hour_is_in_both(one in weekly(), other in weekly()) {
        let pools = [pool("UTC", &[&one]), pool("UTC", &[&other])];
        let mut week = (0..7 * 24).map(|hour| Timestamp::UNIX_EPOCH + SignedDuration::from_hours(hour));
        let shared = week.any(|hour| pools.iter().all(|pool| pool.instances_at(hour) == 1));
        prop_assert_eq!(checked::<WorkspacePreset>(&preset("UTC", &[&one, &other])).failures().len(), usize::from(shared));
    }
}
