//! CI ID tokens, which GitLab signs and this server checks by itself.

use std::time::{Duration, Instant};

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use pulumi_coder_backend::{Error, Result};
use serde::{Deserialize, Deserializer};
use tokio::sync::Mutex;

use super::jobs::Proof;
use super::{GitLab, ask};
use crate::access::{Identity, Role};

const KEY_LIFETIME: Duration = Duration::from_secs(3600);

/// Anyone can send a token that names an unknown key, so such tokens cause a fetch only this often.
const REFETCH_AFTER: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct SigningKeys {
    known: std::sync::Mutex<Option<(Instant, Vec<Jwk>)>>,
    fetching: Mutex<()>,
}

#[derive(Clone, Deserialize)]
struct Jwk {
    kid: Option<String>,
    n: Option<String>,
    e: Option<String>,
}

#[derive(Deserialize)]
struct Claims {
    #[serde(deserialize_with = "number")]
    project_id: u64,
    project_path: String,
    job_project_id: Option<String>,
    #[serde(deserialize_with = "number")]
    user_id: u64,
    user_login: String,
    user_access_level: Option<String>,
    #[serde(deserialize_with = "number")]
    pipeline_id: u64,
    #[serde(deserialize_with = "number")]
    job_id: u64,
    ref_type: String,
    ref_protected: String,
}

/// Ids come as text.
fn number<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
}

/// A 403, because recent CLIs hide the message of a 401.
fn invalid(why: &str) -> Error {
    Error::forbidden(format!("this ID token is refused: {why}"))
}

impl GitLab {
    pub(super) async fn identify_id_token(&self, token: &str) -> Result<Identity> {
        let audience = self.options.gitlab_audience.as_ref().ok_or_else(|| invalid("the server has no --url"))?;
        let key_id = jsonwebtoken::decode_header(token).ok().and_then(|header| header.kid);
        let key = self.signing_key(&key_id.ok_or_else(|| invalid("it names no key"))?).await?;
        let mut rules = Validation::new(Algorithm::RS256);
        rules.set_required_spec_claims(&["exp", "iss", "aud"]);
        rules.set_issuer(&[&self.url]);
        rules.set_audience(&[audience]);
        rules.validate_nbf = true;
        let claims = jsonwebtoken::decode::<Claims>(token, &key, &rules).map_err(|error| match error.kind() {
            ErrorKind::ExpiredSignature => invalid("it has expired; give the job a longer `timeout`"),
            ErrorKind::InvalidAudience => invalid(&format!("its `aud` must be {audience}")),
            ErrorKind::InvalidIssuer => invalid(&format!("it is not from {}", self.url)),
            _ => invalid("it is not a CI job's token with a valid signature"),
        });
        let claims = claims?.claims;
        if claims.job_project_id.is_some_and(|id| id != claims.project_id.to_string()) {
            return Err(invalid("it is for a merge request from a fork, and tells the role in the fork only"));
        }
        let role = match claims.user_access_level {
            Some(name) => Role::named(&name),
            None => self.look_up_role(claims.project_id, claims.user_id).await?.flatten(),
        };
        Ok(self.job_identity(Proof {
            username: claims.user_login,
            project_id: claims.project_id,
            project_path: claims.project_path,
            pipeline_id: claims.pipeline_id,
            job_id: claims.job_id,
            role,
            protected_branch: claims.ref_type == "branch" && claims.ref_protected == "true",
        }))
    }

    async fn signing_key(&self, id: &str) -> Result<DecodingKey> {
        let known = || self.signing_keys.known.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let find = |keys: &[Jwk]| keys.iter().find(|key| key.kid.as_deref() == Some(id)).cloned();
        // `Some` when the keys at hand settle the question, one way or the other.
        let settled = || {
            let known = known();
            let (fetched, keys) = known.as_ref()?;
            let key = find(keys);
            (fetched.elapsed() < if key.is_some() { KEY_LIFETIME } else { REFETCH_AFTER }).then_some(key)
        };
        let mut key = settled();
        if key.is_none() {
            let _turn = self.signing_keys.fetching.lock().await;
            key = settled();
            if key.is_none() {
                let keys = self.fetch_keys().await?;
                key = Some(find(&keys));
                *known() = Some((Instant::now(), keys));
            }
        }
        let key = key.flatten().and_then(|key| DecodingKey::from_rsa_components(&key.n?, &key.e?).ok());
        key.ok_or_else(|| invalid(&format!("{} did not sign it", self.url)))
    }

    async fn fetch_keys(&self) -> Result<Vec<Jwk>> {
        #[derive(Deserialize)]
        struct Discovery {
            jwks_uri: String,
        }
        #[derive(Deserialize)]
        struct Keys {
            keys: Vec<Jwk>,
        }
        let none = || Error::unavailable(format!("{} does not publish its signing keys", self.url));
        let discovery =
            ask::<Discovery>(self.client.get(format!("{}/.well-known/openid-configuration", self.url))).await?;
        let uri = discovery.ok().map(|found| found.jwks_uri).filter(|uri| uri.starts_with(&format!("{}/", self.url)));
        Ok(ask::<Keys>(self.client.get(uri.ok_or_else(none)?)).await?.map_err(|_| none())?.keys)
    }
}
