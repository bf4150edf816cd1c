//! Signing in, with GitLab or with a token, and out again.

use axum::Form;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{AppendHeaders, Html, IntoResponse, Redirect, Response};
use maud::html;
use pulumi_coder_backend::Error as Refusal;
use serde::Deserialize;

use super::session::{SESSION, Visitor};
use super::{Page, Problem, Shared, layout};
use crate::access::GitLab;
use crate::crypto::{hash, new_token};
use crate::server::Server;

/// Holds the PKCE verifier and the page to return to, while the browser is at GitLab.
const ATTEMPT: &str = "pulumi-state-sign-in";
const SESSION_SECONDS: i64 = 12 * 3600;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    next: String,
    token: String,
    code: String,
    state: String,
    form_token: String,
}

/// Only a plain path on this server may be returned to.
fn local(path: &str) -> &str {
    let plain = path.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c));
    if plain && path.starts_with('/') && !path.contains("//") { path } else { "/" }
}

fn form(server: &Server, next: &str, error: Option<&str>) -> Html<String> {
    let gitlab = server.gitlab.as_ref();
    let with_gitlab = gitlab.is_some_and(GitLab::signs_in);
    let body = html! {
        section.card.narrow {
            h1 { "Sign in" }
            @if let Some(error) = error { p.notice.bad role="alert" { (error) } }
            @if with_gitlab {
                a.button.primary.wide #gitlab href=(layout::link("/sign-in/gitlab", &[("next", next)])) { "Sign in with GitLab" }
                p.divider { "or" }
            }
            form.fields method="post" action="/sign-in" {
                input type="hidden" name="next" value=(next);
                label {
                    @if gitlab.is_some() { "A GitLab access token, or one of this server's" } @else { "Your token" }
                    input type="password" name="token" required autocomplete="off" autofocus[!with_gitlab];
                }
                button.wide.primary[!with_gitlab] { "Sign in with a token" }
            }
        }
    };
    layout::page("Sign in", None, body)
}

pub async fn page(State(server): Shared, Query(fields): Query<Fields>) -> Html<String> {
    form(&server, local(&fields.next), None)
}

pub async fn with_token(State(server): Shared, Form(fields): Form<Fields>) -> Response {
    let next = local(&fields.next);
    match server.start_session(fields.token.trim(), false, SESSION_SECONDS).await {
        Ok(cookie) => ([cookie], Redirect::to(next)).into_response(),
        Err(Problem(refusal)) => (refusal.status, form(&server, next, Some(&refusal.message))).into_response(),
    }
}

fn application(server: &Server) -> Page<(&GitLab, String)> {
    let both = server.gitlab.as_ref().filter(|gitlab| gitlab.signs_in()).zip(server.url.as_ref());
    let (gitlab, url) = both.ok_or_else(|| Refusal::not_found("This server has no GitLab sign-in."))?;
    Ok((gitlab, format!("{url}/sign-in/callback")))
}

fn state_of(verifier: &str) -> String {
    hash(format!("state {verifier}"))
}

pub async fn to_gitlab(State(server): Shared, Query(fields): Query<Fields>) -> Page<Response> {
    let ((gitlab, callback), verifier) = (application(&server)?, new_token());
    let cookie = server.set_cookie(ATTEMPT, &format!("{verifier}:{}", local(&fields.next)), 600);
    Ok(([cookie], Redirect::to(&gitlab.authorize_url(&callback, &state_of(&verifier), &verifier))).into_response())
}

pub async fn from_gitlab(State(server): Shared, headers: HeaderMap, Query(fields): Query<Fields>) -> Page<Response> {
    let (gitlab, callback) = application(&server)?;
    let attempt = server.cookie(&headers, ATTEMPT).and_then(|attempt| attempt.split_once(':'));
    let Some((verifier, next)) =
        attempt.filter(|(verifier, _)| state_of(verifier) == fields.state && !fields.code.is_empty())
    else {
        let error = "The sign-in was declined, took too long, or began in another browser.";
        return Ok((StatusCode::FORBIDDEN, form(&server, "/", Some(error))).into_response());
    };
    let (token, seconds) = gitlab.redeem(&callback, &fields.code, verifier).await?;
    let cookies =
        [server.start_session(&token, true, seconds.min(SESSION_SECONDS)).await?, server.set_cookie(ATTEMPT, "", 0)];
    Ok((AppendHeaders(cookies), Redirect::to(local(next))).into_response())
}

pub async fn sign_out(State(server): Shared, visitor: Visitor, Form(fields): Form<Fields>) -> Page<Response> {
    visitor.check_form(&fields.form_token)?;
    server.storage.end_session(&visitor.cookie).await?;
    Ok(([server.set_cookie(SESSION, "", 0)], Redirect::to("/sign-in")).into_response())
}
