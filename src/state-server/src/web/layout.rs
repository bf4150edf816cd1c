//! The frame of every page, and the pieces that several share.

use axum::response::Html;
use maud::{DOCTYPE, Markup, html};

use super::session::Visitor;
use crate::storage::{Actor, Stack, Update};
use crate::time::{ago, rfc3339};

pub fn page(title: &str, visitor: Option<&Visitor>, body: Markup) -> Html<String> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Pulumi state" }
                link rel="stylesheet" href="/style.css";
            }
            body {
                header { nav {
                    a.brand href="/" { "Pulumi state" }
                    @if let Some(visitor) = visitor {
                        a href="/" { "Stacks" }
                        @if visitor.audits_all { a href="/audit" { "Audit" } }
                        span.who { (visitor.name) }
                        form method="post" action="/sign-out" { (form_token(visitor)) button #sign-out { "Sign out" } }
                    }
                } }
                main { (body) }
            }
        }
    };
    Html(page.into_string())
}

/// A path with a query, from which empty values are left out.
pub fn link(path: &str, query: &[(&str, &str)]) -> String {
    let pairs = query.iter().filter(|(_, value)| !value.is_empty());
    format!("{path}?{}", url::form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish())
}

fn form_token(visitor: &Visitor) -> Markup {
    html! { input type="hidden" name="form_token" value=(visitor.form_token()); }
}

/// A form that does `action` to the stack.
pub fn action(visitor: &Visitor, stack: &Stack, action: &str, content: Markup) -> Markup {
    html! {
        form id=(action) method="post" action={ "/" (stack.name) } {
            (form_token(visitor))
            input type="hidden" name="action" value=(action);
            (content)
        }
    }
}

pub fn time(at: i64) -> Markup {
    html! { time datetime=(rfc3339(at)) title=(rfc3339(at)) { (ago(at)) } }
}

pub fn job(actor: &Actor) -> Markup {
    html! {
        @if let Some(job) = &actor.job {
            a href=(job.pipeline_url) { "pipeline #" (job.pipeline_id) } " · " a href=(job.url) { "job #" (job.id) }
        }
    }
}

pub fn status(update: &Update) -> Markup {
    html! { span class={ "badge " (update.status.as_str()) } { (update.status.as_str()) } }
}

/// The GitLab project's path where it is known, with the organization that names it.
pub fn org(stack: &Stack) -> Markup {
    html! { (stack.name.org) @if !stack.gitlab_path.is_empty() { " · " (stack.gitlab_path) } }
}

pub fn changes(update: &Update) -> Markup {
    let kinds = [("create", "+"), ("import", "="), ("update", "~"), ("replace", "±"), ("delete", "−")];
    let counts = kinds.map(|(kind, sign)| (kind, sign, update.changes.get(kind).copied().unwrap_or(0)));
    html! {
        @for (kind, sign, count) in counts {
            @if count > 0 { span class={ "change " (kind) } title={ (count) " to " (kind) } { (sign) (count) } " " }
        }
        @if counts.iter().all(|count| count.2 == 0) && !update.changes.is_empty() { span.quiet { "no changes" } }
    }
}

/// Links to the neighbouring pages, which count from 0.
pub fn pager(page: u32, more: bool, link: impl Fn(&str) -> String) -> Markup {
    html! {
        @if page > 0 || more {
            p.pager {
                @if page > 0 { a.button rel="prev" href=(link(&(page - 1).to_string())) { "Previous" } }
                @if more { a.button rel="next" href=(link(&(page + 1).to_string())) { "Next" } }
            }
        }
    }
}
