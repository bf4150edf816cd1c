//! Takes requests apart: credentials, paths, queries and bodies. Every failure is an [`Error`].

use std::io::Read;
use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::{AUTHORIZATION, CONTENT_ENCODING, CONTENT_LENGTH};
use axum::http::{StatusCode, request::Parts};
use bytes::Bytes;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result, Store};

/// Work on fewer bytes than this is over sooner than a hand-off to another thread.
const INLINE_BYTES: usize = 256 << 10;

/// Runs `work`, which handles about `bytes` bytes, without holding up other requests for long.
pub(crate) async fn crunch<T: Send + 'static>(
    bytes: usize,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    if bytes < INLINE_BYTES {
        return work();
    }
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::internal(error.to_string()))?
}

/// Parses JSON. The error gives a position only: serde's own text can quote a value, which may be a secret.
pub(crate) fn parse<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|error| {
        let fault = if error.is_data() { "has a missing or wrong field" } else { "is not valid JSON" };
        Error::refused(format!("the request {fault} at line {}, column {}", error.line(), error.column()))
    })
}

pub(crate) fn too_large(limit: usize) -> Error {
    let message = format!("the request is larger than this backend's limit of {limit} bytes, after decompression");
    Error::new(StatusCode::PAYLOAD_TOO_LARGE, message)
}

/// A request's body as it arrived. It costs nothing more until it is decoded.
pub struct Payload {
    bytes: Bytes,
    gzip: bool,
    limit: usize,
}

impl Payload {
    /// Decompresses the body, and refuses it as soon as it passes the store's limit.
    pub async fn decode(self) -> Result<Bytes> {
        let Self { bytes, gzip, limit } = self;
        if !gzip {
            return Ok(bytes);
        }
        // Gzip ends with the plain size. It is only a hint: the sender wrote it, and deflate never shrinks 1,100-fold.
        let claimed = bytes.last_chunk().map_or(0, |size| u32::from_le_bytes(*size) as usize);
        let expected = claimed.min(bytes.len().saturating_mul(1100)).min(limit);
        crunch(expected.max(bytes.len()), move || {
            let mut plain = Vec::with_capacity(expected + 1);
            flate2::bufread::MultiGzDecoder::new(&bytes[..])
                .take((limit as u64).saturating_add(1))
                .read_to_end(&mut plain)
                .map_err(|error| Error::refused(format!("the request is not valid gzip: {error}")))?;
            if plain.len() > limit { Err(too_large(limit)) } else { Ok(plain.into()) }
        })
        .await
    }
}

impl<S: Store> FromRequest<Arc<S>> for Payload {
    type Rejection = Error;

    async fn from_request(request: Request, store: &Arc<S>) -> Result<Self> {
        let limit = store.capabilities().max_body;
        let (parts, body) = request.into_parts();
        let header = |name| parts.headers.get(name).and_then(|value| value.to_str().ok());
        let gzip = match header(CONTENT_ENCODING) {
            None | Some("identity") => false,
            Some("gzip") => true,
            Some(_) => return Err(Error::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "the only content encoding is gzip")),
        };
        if header(CONTENT_LENGTH).and_then(|length| length.parse::<usize>().ok()).is_some_and(|length| length > limit) {
            return Err(too_large(limit));
        }
        match Limited::new(body, limit).collect().await {
            Ok(body) => Ok(Self { bytes: body.to_bytes(), gzip, limit }),
            Err(error) if error.is::<LengthLimitError>() => Err(too_large(limit)),
            Err(error) => Err(Error::refused(format!("the request's body broke off: {error}"))),
        }
    }
}

/// A JSON body, compressed or not.
pub(crate) struct Body<T>(pub T);

impl<S: Store, T: DeserializeOwned> FromRequest<Arc<S>> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, store: &Arc<S>) -> Result<Self> {
        let json = Payload::from_request(request, store).await?.decode().await?;
        parse(&json).map(Self)
    }
}

/// The named parts of the path.
pub(crate) struct Path<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|error| Error::refused(error.body_text()))
    }
}

/// The query string.
pub(crate) struct Query<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|error| Error::refused(error.body_text()))
    }
}

/// The update's id in a path.
#[derive(Deserialize)]
pub(crate) struct UpdateId {
    pub id: String,
}

fn credential<'a>(parts: &'a Parts, scheme: &str) -> Result<&'a str> {
    let header = parts.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok());
    match header.and_then(|value| value.split_once(' ')) {
        Some((given, token)) if given.eq_ignore_ascii_case(scheme) && !token.trim().is_empty() => Ok(token.trim()),
        _ => Err(Error::unauthorized(format!("this call needs the header `Authorization: {scheme} TOKEN`"))),
    }
}

/// The holder of a valid access token.
pub(crate) struct Caller<S: Store>(pub S::Caller);

impl<S: Store> FromRequestParts<Arc<S>> for Caller<S> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, store: &Arc<S>) -> Result<Self> {
        store.authenticate(credential(parts, "token")?).await.map(Self)
    }
}

/// The holder of an update's token, and that token.
pub(crate) struct Lease<S: Store>(pub S::Lease, pub String);

impl<S: Store> FromRequestParts<Arc<S>> for Lease<S> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, store: &Arc<S>) -> Result<Self> {
        let token = credential(parts, "update-token")?.to_owned();
        let Path(UpdateId { id }) = Path::from_request_parts(parts, store).await?;
        Ok(Self(store.authenticate_lease(&id, &token).await?, token))
    }
}
