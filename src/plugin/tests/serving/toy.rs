//! A provider with one resource that uses every feature, and the engine's side of a connection to it.

use std::collections::BTreeMap;

use pulumi_coder_plugin::*;
use pulumi_rpc_protos::{self as rpc, resource_provider_client::ResourceProviderClient};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tokio::sync::mpsc;

pub const URN: &str = "urn:pulumi:dev::shop::toy:index:Crate::big";

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Config {
    #[serde(default)]
    regions: Vec<String>,
}

pub struct Toy {
    regions: Vec<String>,
    /// Told when a slow create begins, and when it ends.
    events: mpsc::UnboundedSender<&'static str>,
}

/// A box of things.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Crate {
    /// What it is called.
    short_name: String,
    /// How big it is.
    #[serde(default = "two")]
    size: i32,
    #[serde(default)]
    parts: Vec<Part>,
    #[serde(default)]
    labels: BTreeMap<String, String>,
    password: Option<Secret>,
    place: Option<Place>,
    content: Option<Asset>,
    #[schemars(extend("computed" = true))]
    name_length: Option<i32>,
}

fn two() -> i32 {
    2
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Part {
    weight: i32,
    colour: Option<Colour>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Colour {
    Red,
    Blue,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Place {
    Shelf(i32),
    Floor(String),
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Outputs {
    regions: Vec<String>,
    updates: i32,
}

impl Resource for Crate {
    type Provider = Toy;
    type Inputs = Self;
    type Outputs = Outputs;

    const NAME: &'static str = "Crate";
    const REPLACE: Replace = Replace::On(&["shortName", "content"]);
    const STABLE: &'static [&'static str] = &["regions"];

    async fn check(_: &Toy, _: &Call, inputs: &Self, _: Option<&Self>, check: &mut Check) -> Result<()> {
        for (index, part) in inputs.parts.iter().enumerate().filter(|(_, part)| part.weight < 1) {
            check.reject(&format!("parts[{index}].weight"), part.weight, "use 1 or more");
        }
        check.set("nameLength", inputs.short_name.len() as i32);
        Ok(())
    }

    async fn diff(_: &Toy, _: &Call, _: &State<Self>, _: &Self, diff: &mut Diff) -> Result<()> {
        diff.delete_before_replace();
        Ok(())
    }

    async fn create(toy: &Toy, call: &Call, inputs: &Self) -> Result<Created<Outputs>> {
        let outputs = Outputs { regions: toy.regions.clone(), updates: 0 };
        match inputs.short_name.as_str() {
            "slow" => {
                toy.events.send("began")?;
                let stopped = call.interruptible(std::future::pending()).await;
                toy.events.send("ended")?;
                stopped.map_err(|error| error.partial("half", &outputs))
            }
            "leaky" => Err(Error::new(format!("refused {:?}", inputs.password.as_ref().map(Secret::expose)))),
            _ => Ok(Created::new("id", outputs)),
        }
    }

    async fn update(_: &Toy, _: &Call, old: State<Self>, _: &Self, _: &Diff) -> Result<Outputs> {
        Ok(Outputs { updates: old.outputs.updates + 1, ..old.outputs })
    }

    async fn read(_: &Toy, _: &Call, mut old: State<Self>) -> Result<Option<State<Self>>> {
        old.inputs.labels.insert("drifted".to_owned(), "yes".to_owned());
        Ok((old.id != "gone").then_some(old))
    }

    async fn import(_: &Toy, _: &Call, id: &str) -> Result<Option<State<Self>>> {
        let inputs = serde_json::from_value(serde_json::json!({ "shortName": id }))?;
        Ok(Some(State { id: id.to_owned(), inputs, outputs: Outputs { regions: Vec::new(), updates: 7 } }))
    }
}

pub fn package() -> Package<Toy, Config> {
    Package::new("toy", "1.2.3", "Toys.").resource::<Crate>()
}

pub fn serve() -> (Attached, mpsc::UnboundedReceiver<&'static str>) {
    let (events, received) = mpsc::unbounded_channel();
    let factory = package().factory(move |config| Ok(Toy { regions: config.regions, events: events.clone() }));
    (attach(factory).unwrap(), received)
}

pub type Client = ResourceProviderClient<tonic::transport::Channel>;

pub async fn dial(attached: &Attached) -> Client {
    Client::connect(format!("http://127.0.0.1:{}", attached.port())).await.unwrap()
}

pub async fn configured(attached: &Attached, config: Json) -> Client {
    let mut client = dial(attached).await;
    client.configure(rpc::ConfigureRequest { args: wire(config), ..Default::default() }).await.unwrap();
    client
}

pub fn secret(value: impl Into<Json>) -> Json {
    Value::secret(value.into()).to_deployment()
}

/// Properties written as in a deployment, for a request.
pub fn wire(properties: Json) -> Option<prost_types::Struct> {
    Some(to_struct(&from_deployment(&properties).unwrap()))
}

pub fn read(properties: Option<prost_types::Struct>) -> Json {
    to_deployment(&from_struct(properties.unwrap()))
}
