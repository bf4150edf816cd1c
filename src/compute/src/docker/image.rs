//! Getting an image onto the engine.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use bollard::models::ImageInspect;
use bollard::query_parameters::CreateImageOptions;
use futures::StreamExt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Engine, credentials};
use crate::Settings;
use crate::error::{Error, Result};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(3);

/// When to pull a container's image.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Pull {
    #[default]
    Missing,
    Always,
    Never,
}

/// A reference with its tag spelled out: without one, the engine pulls every tag.
fn with_tag(image: &str) -> String {
    let last = image.rsplit('/').next().unwrap_or(image);
    if last.contains([':', '@']) { image.into() } else { format!("{image}:latest") }
}

impl Engine {
    pub(crate) async fn image(&self, image: &str) -> Result<Option<ImageInspect>> {
        self.found(format!("inspect image {image}"), self.api.inspect_image(image).await)
    }

    pub(crate) async fn ensure_image(
        &self,
        image: &str,
        pull: Pull,
        settings: &Settings,
        log: &(dyn Fn(String) + Sync),
    ) -> Result<()> {
        if pull != Pull::Always && self.image(image).await?.is_some() {
            return Ok(());
        }
        if pull == Pull::Never {
            return Err(Error::Invalid(format!(
                "the engine has no image {image}, and `pull` is \"never\"; load it first"
            )));
        }
        log(format!("Pulling {image}"));
        let credentials = credentials::for_image(image, settings, log).await?;
        let options = CreateImageOptions { from_image: Some(with_tag(image)), ..Default::default() };
        let mut events = self.api.create_image(Some(options), None, credentials).boxed();
        let mut layers: HashMap<String, (i64, i64)> = HashMap::new();
        let mut reported = Instant::now();
        while let Some(event) = events.next().await {
            let event = event.map_err(|error| match self.error(format!("pull {image}"), error) {
                Error::Refused { action, cause } => Error::Refused {
                    action,
                    cause: format!("{cause}; check the name, and `docker login` as the user who runs the builds"),
                },
                other => other,
            })?;
            let (Some(layer), Some(status)) = (event.id, event.status) else { continue };
            let detail = event.progress_detail.unwrap_or_default();
            match status.as_str() {
                "Downloading" => drop(layers.insert(layer, (detail.current.unwrap_or(0), detail.total.unwrap_or(0)))),
                "Download complete" => drop(layers.entry(layer).and_modify(|(done, total)| *done = *total)),
                _ => {}
            }
            if reported.elapsed() >= PROGRESS_INTERVAL {
                reported = Instant::now();
                let (done, total) = layers.values().fold((0, 0), |sum, layer| (sum.0 + layer.0, sum.1 + layer.1));
                let stage = if status == "Extracting" { ", unpacking" } else { "" };
                log(format!("Pulling {image}: {} of {} MB{stage}", done / 1_000_000, total / 1_000_000));
            }
        }
        log(format!("Pulled {image}"));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_registry_port_is_not_a_tag() {
        assert_eq!(super::with_tag("registry:5000/image"), "registry:5000/image:latest");
        assert_eq!(super::with_tag("registry:5000/image:1"), "registry:5000/image:1");
        assert_eq!(super::with_tag("image@sha256:00"), "image@sha256:00");
    }
}
