//! Writing a Pulumi provider: values, secrets, unknowns, typed resources, schema and serving.
//!
//! A [`Resource`] is two structs, its inputs and its computed outputs. Its schema, decoding, defaults, secrets and
//! diff follow from them, and only `create` must be written:
//!
//! ```
//! use pulumi_coder_plugin::{Call, Created, Nothing, Package, Resource, Result};
//! use schemars::JsonSchema;
//! use serde::{Deserialize, Serialize};
//!
//! /// Greets someone.
//! #[derive(Serialize, Deserialize, JsonSchema)]
//! #[serde(rename_all = "camelCase")]
//! struct Greeting {
//!     /// Who is greeted.
//!     full_name: String,
//! }
//!
//! #[derive(Serialize, Deserialize, JsonSchema)]
//! struct Greeted {
//!     /// The greeting.
//!     text: String,
//! }
//!
//! impl Resource for Greeting {
//!     type Provider = ();
//!     type Inputs = Self;
//!     type Outputs = Greeted;
//!     const NAME: &'static str = "Greeting";
//!
//!     async fn create(_: &(), call: &Call, inputs: &Self) -> Result<Created<Greeted>> {
//!         Ok(Created::new(call.urn().name(), Greeted { text: format!("Hello, {}", inputs.full_name) }))
//!     }
//! }
//!
//! let package = Package::<(), Nothing>::new("hello", "1.0.0", "Greetings.").resource::<Greeting>();
//! assert_eq!(package.schema()["resources"]["hello:index:Greeting"]["requiredInputs"][0], "fullName");
//! let factory = package.factory(|_config| Ok(())); // for `serve_plugin` or `attach`
//! ```
//!
//! | In the struct | In the provider |
//! |---|---|
//! | A doc comment | The description |
//! | `Option<T>` | Optional |
//! | `#[serde(default)]`, `#[serde(default = "f")]` | Optional. The provider applies the default; the schema only describes it |
//! | An enum of unit variants | A string that must be one of them |
//! | An enum of newtype variants | An object with exactly one of those properties |
//! | [`Secret<T>`] | Always secret. Any other property is secret when the program made it so |
//! | [`Asset`] | An asset or an archive, compared by its hash |
//! | `#[schemars(extend("computed" = true))]` | An input that [`Check::set`] fills in, and programs do not |
//! | `#[schemars(extend("deprecationMessage" = "..."))]` | Deprecated |

mod asset;
mod call;
mod check;
mod component;
mod decode;
mod diff;
mod error;
mod function;
mod lifecycle;
mod marks;
mod package;
mod redact;
mod resource;
mod schema;
mod secret;
mod serve;
mod service;
mod shape;
mod survey;
mod urn;
mod value;
mod wire;

pub use asset::Asset;
pub use call::{Call, Severity};
pub use check::Check;
pub use component::{Child, Component, Construction};
pub use decode::{Decoded, Nothing, Typed, decode, decode_config};
pub use diff::Diff;
pub use error::{Error, Result};
pub use function::Function;
pub use marks::Marks;
pub use package::{Factory, Package};
pub use redact::{REDACTED, RedactingStream, Redactor};
pub use resource::{Created, Replace, Resource, State};
pub use secret::Secret;
pub use serve::{Attached, attach, orphaned, serve_plugin};
pub use urn::Urn;
pub use value::{Map, Value};
pub use wire::{DeploymentError, UNKNOWN, from_deployment, from_struct, to_deployment, to_struct};
