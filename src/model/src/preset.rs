//! A named set of parameter values, and its pool of prebuilt workspaces.

use std::collections::BTreeMap;

use jiff::{
    Timestamp,
    tz::{TimeZone, TimeZoneDatabase},
};
use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    cron,
    native::{self, Native},
    rules::{self, Rules},
};

/// A named set of parameter values that users can pick, and for which Coder can keep workspaces built ahead.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct WorkspacePreset {
    /// The name that users see. It is the logical name if this is not set.
    #[serde(default)]
    pub name: String,
    /// What the preset is for, in at most 128 bytes.
    #[serde(default)]
    pub description: String,
    /// An icon's URL, or the path of one of Coder's own: `/emojis/1f680.png`.
    #[serde(default)]
    pub icon: String,
    /// Selects the preset when the form opens. At most one preset can be the default.
    #[serde(default)]
    pub default: bool,
    /// Values by parameter name. Each must be one that its parameter allows.
    #[serde(default, deserialize_with = "native::map")]
    #[schemars(with = "BTreeMap<String, Native>")]
    pub parameters: BTreeMap<String, String>,
    /// Keeps workspaces built ahead. Coder needs a Premium licence for it.
    pub prebuilds: Option<Prebuilds>,
}

/// A preset's pool of prebuilt workspaces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "WorkspacePresetPrebuilds")]
pub struct Prebuilds {
    /// How many to keep, outside the hours of any schedule.
    pub instances: i32,
    /// When an unclaimed one is built anew.
    pub expiration_policy: Option<ExpirationPolicy>,
    /// Other numbers for certain hours.
    pub scheduling: Option<Scheduling>,
}

/// When an unclaimed prebuilt workspace is built anew.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "WorkspacePresetExpirationPolicy")]
pub struct ExpirationPolicy {
    /// Its greatest age in seconds, from 3600 (an hour) to 31536000 (a year), or 0 for no limit.
    pub ttl: i32,
}

/// The size of a pool by the hour.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "WorkspacePresetScheduling")]
pub struct Scheduling {
    /// The IANA time zone of the schedules, such as `Europe/Paris` or `UTC`.
    pub timezone: String,
    /// At least one. No two may share an hour.
    pub schedules: Vec<Schedule>,
}

/// The size of a pool during certain hours.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "WorkspacePresetSchedule")]
pub struct Schedule {
    /// The hours, as five cron fields of which the first is `*`: `* 8-18 * * 1-5`.
    pub cron: String,
    /// How many to keep during them.
    pub instances: i32,
}

impl Rules for WorkspacePreset {
    const NAME: &'static str = "WorkspacePreset";
    const NOUN: &'static str = "preset";

    fn check(&self, check: &mut Check) {
        if check.is_given("name") {
            rules::not_empty(check, "name", &self.name);
        }
        rules::public(check, &["name", "description", "icon", "parameters", "prebuilds"]);
        rules::max_bytes(check, "description", &self.description, 128);
        rules::url(check, "icon", &self.icon);
        rules::max_bytes(check, "icon", &self.icon, 256);
        let Some(prebuilds) = &self.prebuilds else { return };
        rules::within(check, "prebuilds.instances", prebuilds.instances, 0..=i32::MAX);
        if let Some(ExpirationPolicy { ttl }) = prebuilds.expiration_policy
            && !matches!(ttl, 0 | 3600..=31_536_000)
        {
            check.reject("prebuilds.expirationPolicy.ttl", ttl, "use 0 (never expire) or 3600 to 31536000 seconds");
        }
        if let Some(scheduling) = &prebuilds.scheduling {
            scheduling.check(check);
        }
    }
}

impl Prebuilds {
    /// How many workspaces to keep at `moment`: the number of the schedule that covers it, or else `instances`.
    pub fn instances_at(&self, moment: Timestamp) -> i32 {
        let scheduled = self.scheduling.as_ref().and_then(|scheduling| {
            // The checked names that the database lacks, "" and "Local", mean UTC on a server.
            let moment = moment
                .to_zoned_datetime(TimeZoneDatabase::bundled().get(&scheduling.timezone).unwrap_or(TimeZone::UTC));
            scheduling.schedules.iter().find(|schedule| cron::covers(&schedule.cron, &moment) == Ok(true))
        });
        scheduled.map_or(self.instances, |schedule| schedule.instances)
    }
}

impl Scheduling {
    fn check(&self, check: &mut Check) {
        if !cron::is_time_zone(&self.timezone) {
            check.reject("prebuilds.scheduling.timezone", &self.timezone, "use an IANA name, such as Europe/Paris");
        }
        if self.schedules.is_empty() {
            check.fail("prebuilds.scheduling.schedules", "is empty; give at least one, or remove scheduling");
        }
        let mut valid: Vec<(usize, &str)> = Vec::new();
        for (index, Schedule { cron, .. }) in self.schedules.iter().enumerate() {
            let path = format!("prebuilds.scheduling.schedules[{index}].cron");
            if let Err(fault) = cron::check_hours(cron) {
                check.reject(&path, cron, fault);
                continue;
            }
            let clash = valid.iter().find_map(|(earlier, other)| match cron::overlap(other, cron) {
                Ok(false) => None,
                Ok(true) => Some(format!("it overlaps schedules[{earlier}], so narrow one of them")),
                Err(fault) => Some(format!("it cannot be compared with schedules[{earlier}]: {fault}")),
            });
            if let Some(advice) = clash {
                check.reject(&path, cron, advice);
            }
            valid.push((index, cron));
        }
    }
}
