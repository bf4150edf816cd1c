//! The failure of one call to a provider.

use std::fmt;

use prost::Message;
use pulumi_rpc_protos::ErrorResourceInitFailed;
use tonic::{Code, Status};

use crate::{Map, Redactor, Typed, decode::encode, to_struct};

/// The result of a provider's method.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, as people will read it. Any `std::error::Error` converts to one, with its chain of causes.
///
/// The secrets among the call's inputs are masked in the text before the engine sees it.
#[derive(Debug)]
pub struct Error {
    pub(crate) message: String,
    pub(crate) partial: Option<Box<Partial>>,
}

/// A resource that exists although the call failed.
#[derive(Debug)]
pub(crate) struct Partial {
    pub id: String,
    pub outputs: Map,
    pub inputs: Map,
}

/// gRPC's `google.rpc.Status`, in which details travel.
#[derive(Message)]
struct DetailedStatus {
    #[prost(int32, tag = "1")]
    code: i32,
    #[prost(string, tag = "2")]
    message: String,
    #[prost(message, repeated, tag = "3")]
    details: Vec<prost_types::Any>,
}

impl Error {
    /// A failure that says `message`.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), partial: None }
    }

    /// Puts "`what`: " before the message.
    pub fn context(self, what: impl fmt::Display) -> Self {
        Self { message: format!("{what}: {}", self.message), ..self }
    }

    /// Says that a create or update left the resource `id` in existence, with `outputs`.
    ///
    /// The engine records it, so that it can be deleted, and the next deployment updates it even if nothing changed.
    pub fn partial<O: Typed>(self, id: impl Into<String>, outputs: &O) -> Self {
        let partial = Partial { id: id.into(), outputs: encode(outputs).unwrap_or_default(), inputs: Map::new() };
        Self { partial: Some(Box::new(partial)), ..self }
    }

    pub(crate) fn into_status(self, redactor: &Redactor) -> Status {
        let message = redactor.redact(&self.message);
        let Some(partial) = self.partial else { return Status::unknown(message) };
        let failure = ErrorResourceInitFailed {
            id: partial.id,
            properties: Some(to_struct(&partial.outputs)),
            inputs: Some(to_struct(&partial.inputs)),
            reasons: vec![message.clone()],
        };
        let type_url = "type.googleapis.com/pulumirpc.ErrorResourceInitFailed".to_owned();
        let details = vec![prost_types::Any { type_url, value: failure.encode_to_vec() }];
        let status = DetailedStatus { code: Code::Unknown.into(), message: message.clone(), details };
        Status::with_details(Code::Unknown, message, status.encode_to_vec().into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        let mut message = error.to_string();
        for cause in std::iter::successors(error.source(), |cause| cause.source()).map(ToString::to_string) {
            // Many errors already quote their cause.
            if !message.contains(&cause) {
                message = format!("{message}: {cause}");
            }
        }
        Self::new(message)
    }
}
