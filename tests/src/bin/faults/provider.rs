//! The provider plugin of the pretend cloud: this program, started by the engine.

use std::{process::ExitCode, time::Duration};

use pulumi_coder_plugin::{Call, Created, Diff, Nothing, Package, Replace, Resource, Result, State, serve_plugin};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cloud::Cloud;

/// The argument that makes this program the plugin.
pub const ARGUMENT: &str = "serve-provider";
/// The version that the templates ask for.
pub const VERSION: &str = "7.7.7";
/// How long a request takes to reach the cloud, and its answer to come back. Faults land in both.
const LATENCY: Duration = Duration::from_millis(4);

#[derive(Serialize, Deserialize, JsonSchema)]
struct Config {
    token: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Inputs {
    label: Option<String>,
    image: Option<String>,
    uses: Option<Vec<String>>,
}

struct Object<const IS_DISK: bool>;

async fn request<T>(cloud: &Cloud, doing: &str, id: &str, work: impl FnOnce() -> std::io::Result<T>) -> Result<T> {
    cloud.note(doing, id)?;
    tokio::time::sleep(LATENCY).await;
    let answer = work()?;
    cloud.note("done", id)?;
    tokio::time::sleep(LATENCY).await;
    Ok(answer)
}

impl<const IS_DISK: bool> Resource for Object<IS_DISK> {
    type Provider = Cloud;
    type Inputs = Inputs;
    type Outputs = Nothing;
    const NAME: &'static str = if IS_DISK { "Disk" } else { "Thing" };
    const REPLACE: Replace = Replace::Except(&["label"]);

    /// The cloud picks the id, so an object that the state lacks is never found again.
    async fn create(cloud: &Cloud, call: &Call, _: &Inputs) -> Result<Created<Nothing>> {
        let id = format!("{}.{}", call.urn().name(), uuid::Uuid::new_v4().simple());
        request(cloud, "creating", &id, || cloud.make(&id)).await?;
        Ok(Created::new(id, Nothing {}))
    }

    async fn update(cloud: &Cloud, _: &Call, old: State<Self>, _: &Inputs, _: &Diff) -> Result<Nothing> {
        request(cloud, "updating", &old.id, || Ok(Nothing {})).await
    }

    async fn read(cloud: &Cloud, _: &Call, old: State<Self>) -> Result<Option<State<Self>>> {
        let exists = request(cloud, "reading", &old.id, || Ok(cloud.objects().contains(&old.id))).await?;
        Ok(exists.then_some(old))
    }

    async fn delete(cloud: &Cloud, _: &Call, old: State<Self>) -> Result<()> {
        request(cloud, "deleting", &old.id, || cloud.remove(&old.id)).await
    }
}

/// It takes the name `gcp` so that the runner knows its `Disk` for one.
pub fn serve() -> ExitCode {
    let package =
        Package::new("gcp", VERSION, "A pretend cloud.").resource::<Object<true>>().resource::<Object<false>>();
    serve_plugin(package.factory(|_: Config| Ok(Cloud(std::env::var_os("SANDBOX").unwrap_or_default().into()))))
}
