//! Shows an import's log until the import ends.

use std::time::Duration;

use anyhow::{Result, bail};
use console::style;
use tokio_util::sync::CancellationToken;

use super::client::{Client, Version};
use crate::terminal::note;

const PAUSE: Duration = Duration::from_millis(400);
/// The import goes on without us, so a server that is briefly away is asked again.
const MOST_FAILURES: u32 = 10;

/// Succeeds if the import does. `cancel` cancels it on the server too.
pub async fn follow(client: &Client, version: &Version, cancel: &CancellationToken) -> Result<()> {
    tokio::select! {
        outcome = until_done(client, &version.id) => outcome,
        () = cancel.cancelled() => {
            client.cancel(&version.id).await?;
            bail!("the import was cancelled, and the template is as it was")
        }
    }
}

async fn until_done(client: &Client, version: &str) -> Result<()> {
    let (mut seen, mut stage, mut failures) = (0, String::new(), 0);
    loop {
        // The status is read first, so that the lines read after a final one are the last.
        let progress = async { anyhow::Ok((client.version(version).await?.job, client.logs(version, seen).await?)) };
        match progress.await {
            Err(error) if failures == MOST_FAILURES => return Err(error),
            Err(_) => failures += 1,
            Ok((job, lines)) => {
                failures = 0;
                for line in lines {
                    seen = seen.max(line.id);
                    if line.stage != stage {
                        note(&format!("{}", style(&line.stage).for_stderr().bold()));
                        stage = line.stage;
                    }
                    let text = style(&line.output).for_stderr();
                    match line.log_level.as_str() {
                        _ if line.output.is_empty() => {}
                        "trace" | "debug" => {}
                        "error" => note(&format!("  {}", text.red())),
                        "warn" => note(&format!("  {}", text.yellow())),
                        _ => note(&format!("  {text}")),
                    }
                }
                match job.status.as_str() {
                    "succeeded" => return Ok(()),
                    "pending" | "running" | "canceling" => {}
                    _ if job.error_code == "REQUIRED_TEMPLATE_VARIABLES" => {
                        bail!("the import failed: {}; give each with --variable NAME=VALUE", job.error)
                    }
                    "failed" => bail!("the import failed, and the template is as it was: {}", job.error),
                    status => bail!("the import ended as {status:?}, and the template is as it was"),
                }
            }
        }
        tokio::time::sleep(PAUSE * (1 + failures)).await;
    }
}
