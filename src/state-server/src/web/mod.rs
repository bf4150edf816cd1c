//! The pages. They are rendered here, run no script, and check permissions at every request.

mod actions;
mod audit;
mod layout;
mod list;
mod log;
mod session;
mod sign_in;
mod stack;
mod update;

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use pulumi_coder_backend::Error as Refusal;

use crate::server::Server;

type Shared = State<Arc<Server>>;
type Page<T = Html<String>> = Result<T, Problem>;

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// The paths of stacks and updates are those that the CLI prints when `PULUMI_CONSOLE_DOMAIN` names this server.
pub fn routes(server: &Arc<Server>) -> Router<Arc<Server>> {
    let at = |tail: &str| format!("/{{org}}/{{project}}/{{stack}}{tail}");
    Router::new()
        .route("/", get(list::page))
        .route("/style.css", get(async || ([(header::CONTENT_TYPE, "text/css")], include_str!("style.css"))))
        .route("/sign-in", get(sign_in::page).post(sign_in::with_token))
        .route("/sign-in/gitlab", get(sign_in::to_gitlab))
        .route("/sign-in/callback", get(sign_in::from_gitlab))
        .route("/sign-out", post(sign_in::sign_out))
        .route("/audit", get(audit::page))
        .route("/audit.jsonl", get(audit::download))
        .route(&at(""), get(stack::page).post(actions::act))
        .route(&at("/download"), get(actions::download))
        .route(&at("/updates/{version}"), get(update::version))
        .route(&at("/previews/{id}"), get(update::preview))
        .fallback(async || Problem(Refusal::not_found("There is no such page.")))
        .layer(DefaultBodyLimit::max(64 << 10))
        .layer(middleware::from_fn_with_state(server.clone(), guard))
}

async fn guard(State(server): Shared, request: Request, next: Next) -> Response {
    let mut response = if request.method() == Method::POST && !same_origin(&server, request.headers()) {
        Problem(Refusal::forbidden("This request came from another site.")).into_response()
    } else {
        next.run(request).await
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Forms also carry a token. This covers the one that cannot: signing in.
fn same_origin(server: &Server, headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    match (text("sec-fetch-site"), text("origin")) {
        (Some(site), _) => site == "same-origin",
        (None, Some(origin)) => {
            server.url.as_deref() == Some(origin)
                || origin.split_once("://").is_some_and(|(_, host)| Some(host) == text("host"))
        }
        (None, None) => true,
    }
}

/// A refusal, as a page.
pub struct Problem(Refusal);

impl<E: Into<Refusal>> From<E> for Problem {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let title = self.0.status.canonical_reason().unwrap_or("Error");
        let body = maud::html! {
            section.card.narrow { h1 { (title) } p role="alert" { (self.0.message) } a.button href="/" { "All stacks" } }
        };
        (self.0.status, layout::page(title, None, body)).into_response()
    }
}
