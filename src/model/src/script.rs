//! A script that an agent runs.

use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    cron,
    rules::{self, Rules},
};

/// A script that an agent runs at start, at stop or on a schedule. An agent's scripts run side by side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Script {
    /// An agent's `id`, or a dev container's `subagentId`.
    pub agent_id: String,
    /// The label of the script's log.
    pub display_name: String,
    /// The script's text.
    pub script: String,
    /// An icon's URL, or the path of one of Coder's own: `/icon/git.svg`.
    #[serde(default)]
    pub icon: String,
    /// A file in the workspace for the script's output. A relative path is under the agent's log folder.
    #[serde(default)]
    pub log_path: String,
    /// Runs the script when the agent starts.
    #[serde(default)]
    pub run_on_start: bool,
    /// Runs the script before the agent stops.
    #[serde(default)]
    pub run_on_stop: bool,
    /// Has users wait for the script to end before they can connect. It needs `runOnStart`.
    #[serde(default)]
    pub start_blocks_login: bool,
    /// Runs the script on a schedule of six fields, **seconds first**: `0 0 22 * * *` is ten at night.
    #[serde(default)]
    pub cron: String,
    /// Seconds that the script may take, at least 1. There is no limit if this is not set.
    pub timeout: Option<i32>,
}

impl Rules for Script {
    const NAME: &'static str = "Script";
    const NOUN: &'static str = "script";

    fn check(&self, check: &mut Check) {
        rules::max_chars(check, "displayName", &self.display_name, 127);
        let decided = ["runOnStart", "runOnStop", "cron"].iter().all(|path| check.is_known(path));
        if decided && !self.run_on_start && !self.run_on_stop && !check.is_given("cron") {
            check.fail("", "it would never run; set runOnStart, runOnStop or cron");
        }
        if self.start_blocks_login && !self.run_on_start && check.is_known("runOnStart") {
            check.fail("startBlocksLogin", "needs runOnStart; set that too");
        }
        if let Some(timeout) = self.timeout.filter(|timeout| *timeout < 1) {
            check.reject("timeout", timeout, "use 1 second or more, or leave it out for no limit");
        }
        if check.is_given("cron") {
            match cron::check_script(&self.cron) {
                Err(fault) => check.reject("cron", &self.cron, fault),
                Ok(()) if cron::is_crontab(&self.cron) => {
                    check.warn("cron", "has five fields, but the first is seconds; put \"0 \" before a crontab line");
                }
                Ok(()) => {}
            }
        }
    }
}
