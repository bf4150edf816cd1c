//! Signing in to the pages: OAuth's authorization code flow, with PKCE.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use pulumi_coder_backend::{Error, Result};
use secrecy::ExposeSecret;
use serde::Deserialize;

use super::{GitLab, ask};

#[derive(Deserialize)]
struct Tokens {
    access_token: String,
    expires_in: Option<i64>,
}

impl GitLab {
    pub fn signs_in(&self) -> bool {
        self.options.gitlab_client_id.is_some()
    }

    pub fn authorize_url(&self, callback: &str, state: &str, verifier: &str) -> String {
        let challenge = BASE64_URL_SAFE_NO_PAD.encode(ring::digest::digest(&ring::digest::SHA256, verifier.as_bytes()));
        let query = url::form_urlencoded::Serializer::new(String::new())
            .append_pair("client_id", self.options.gitlab_client_id.as_deref().unwrap_or_default())
            .extend_pairs([
                ("redirect_uri", callback),
                ("response_type", "code"),
                ("scope", "read_api"),
                ("state", state),
            ])
            .extend_pairs([("code_challenge", challenge.as_str()), ("code_challenge_method", "S256")])
            .finish();
        format!("{}/oauth/authorize?{query}", self.url)
    }

    /// Trades a code for an access token and its lifetime in seconds.
    pub async fn redeem(&self, callback: &str, code: &str, verifier: &str) -> Result<(String, i64)> {
        let mut form = vec![
            ("client_id", self.options.gitlab_client_id.as_deref().unwrap_or_default()),
            ("grant_type", "authorization_code"),
            ("redirect_uri", callback),
            ("code", code),
            ("code_verifier", verifier),
        ];
        form.extend(self.client_secret.as_ref().map(|secret| ("client_secret", secret.expose_secret())));
        let tokens = ask::<Tokens>(self.client.post(format!("{}/oauth/token", self.url)).form(&form)).await?;
        let tokens = tokens.map_err(|_| {
            Error::forbidden("GitLab refused the sign-in. Try again; if it persists, check the application's secret")
        })?;
        Ok((tokens.access_token, tokens.expires_in.unwrap_or(7200)))
    }
}
