//! Finding out that a refresh would change nothing.
//!
//! The engine's refresh is a step for every resource, and slows a warm build. When all of them belong to our two
//! providers, the runner reads them itself, and asks for that refresh only if one has changed.

use std::{collections::HashMap, time::Duration};

use futures::future::join_all;
use pulumi_coder_plugin::{from_deployment, to_struct};
use pulumi_rpc_protos::ReadRequest;
use tokio::time::timeout;

use super::{Engine, Run};
use crate::{Deployment, plugins::is_served, state::Resource};

/// After this long the engine takes over, since it shows which resource is slow.
const PATIENCE: Duration = Duration::from_secs(5);

/// Whether the runner can stand in for the engine's refresh of `deployment`. Only the engine clears `initErrors`.
pub(crate) fn can_survey(deployment: &Deployment) -> bool {
    deployment.resources().all(|resource| {
        resource.provider_package().is_none_or(is_served)
            && resource.0["initErrors"].as_array().is_none_or(Vec::is_empty)
    })
}

impl Engine {
    /// Whether every resource was read, and is as `deployment` has it.
    pub async fn finds_unchanged(&self, run: &Run, deployment: &Deployment) -> bool {
        self.stage.assign(run);
        let Some(requests) = requests_by_provider(deployment) else { return false };
        let surveys = requests.into_iter().map(|(provider, requests)| async move {
            let served =
                if provider.provider_package() == Some("coder") { &self.stage.coder } else { &self.stage.compute };
            let Ok(config) = from_deployment(&provider.0["inputs"]) else { return false };
            served.finds_unchanged(&config, requests).await
        });
        let found = run.cancel.run_until_cancelled(timeout(PATIENCE, join_all(surveys))).await;
        matches!(found, Some(Ok(each)) if each.iter().all(|&unchanged| unchanged))
    }
}

/// None if a resource cannot be decoded, or has lost its provider.
fn requests_by_provider(deployment: &Deployment) -> Option<Vec<(Resource<'_>, Vec<ReadRequest>)>> {
    let providers = deployment.resources().filter(|resource| resource.provider_package().is_some());
    let mut requests: HashMap<_, _> =
        providers.map(|it| (format!("{}::{}", it.urn(), it.id()), (it, Vec::new()))).collect();
    for resource in deployment.resources().filter(|resource| resource.is_real()) {
        let properties = |field: &str| from_deployment(&resource.0[field]).ok().map(|map| to_struct(&map));
        requests.get_mut(resource.0["provider"].as_str()?)?.1.push(ReadRequest {
            id: resource.id().to_owned(),
            urn: resource.urn().to_owned(),
            inputs: Some(properties("inputs")?),
            properties: Some(properties("outputs")?),
        });
    }
    Some(requests.into_values().collect())
}
