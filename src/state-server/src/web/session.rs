//! Browsers' sessions and cookies.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, header, request::Parts};
use axum::response::{IntoResponse, Redirect, Response};
use pulumi_coder_backend::Error as Refusal;

use super::{Page, Problem, layout};
use crate::access::{Caller, Kind, Role};
use crate::crypto::hash;
use crate::error::Error;
use crate::server::Server;

pub const SESSION: &str = "pulumi-state-session";

/// Someone who has signed in.
pub struct Visitor {
    pub caller: Caller,
    pub name: String,
    /// Whether they may read every organization's audit events.
    pub audits_all: bool,
    pub cookie: String,
}

impl Visitor {
    /// Another site cannot read the cookie, so it cannot work this out.
    pub fn form_token(&self) -> String {
        hash(format!("form {}", self.cookie))
    }

    pub fn check_form(&self, token: &str) -> Page<()> {
        // Hashed again, so that the time a comparison takes tells nothing.
        if hash(token) == hash(self.form_token()) {
            return Ok(());
        }
        Err(Refusal::forbidden("This form is from another session. Reload the page and try again.").into())
    }
}

impl Server {
    /// Over HTTPS the prefix stops other hosts of the domain from planting a cookie.
    fn cookie_marks(&self) -> (&str, &str) {
        if self.url.as_ref().is_some_and(|url| url.starts_with("https:")) { ("__Host-", "; Secure") } else { ("", "") }
    }

    pub(super) fn set_cookie(&self, name: &str, value: &str, seconds: i64) -> (HeaderName, String) {
        let (prefix, secure) = self.cookie_marks();
        (
            header::SET_COOKIE,
            format!("{prefix}{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"),
        )
    }

    pub(super) fn cookie<'a>(&self, headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
        let start = format!("{}{name}=", self.cookie_marks().0);
        let pairs = headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
        pairs.filter_map(|pair| str::from_utf8(pair).ok()).find_map(|pair| pair.trim().strip_prefix(&start))
    }

    /// Gives the header that starts a session for the holder of `token`.
    pub(super) async fn start_session(&self, token: &str, signed_in: bool, seconds: i64) -> Page<(HeaderName, String)> {
        if matches!(self.identify(&Caller::new(token, signed_in)).await?.kind, Kind::Job(..)) {
            return Err(Refusal::forbidden("A CI job's token cannot sign in.").into());
        }
        let content = serde_json::json!([token, signed_in]).to_string();
        Ok(self.set_cookie(SESSION, &self.storage.create_session(content.as_bytes(), seconds).await?, seconds))
    }

    async fn visitor(&self, headers: &HeaderMap) -> Page<Option<Visitor>> {
        let Some(cookie) = self.cookie(headers, SESSION) else { return Ok(None) };
        let content = self.storage.session(cookie).await?.unwrap_or_default();
        let Ok((token, signed_in)) = serde_json::from_slice::<(String, bool)>(&content) else { return Ok(None) };
        let caller = Caller::new(&token, signed_in);
        let (name, audits_all) = match self.identify(&caller).await {
            Ok(who) => (who.actor.name.clone(), matches!(who.kind, Kind::Local(Role::Maintainer | Role::Owner))),
            Err(Error::Refused(refusal)) if refusal.status == StatusCode::UNAUTHORIZED => return Ok(None),
            Err(error) => return Err(error.into()),
        };
        Ok(Some(Visitor { caller, name, audits_all, cookie: cookie.to_owned() }))
    }
}

impl FromRequestParts<Arc<Server>> for Visitor {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, Response> {
        server.visitor(&parts.headers).await.map_err(Problem::into_response)?.ok_or_else(|| {
            let next = if parts.method == Method::GET { parts.uri.path() } else { "/" };
            Redirect::to(&layout::link("/sign-in", &[("next", next)])).into_response()
        })
    }
}
