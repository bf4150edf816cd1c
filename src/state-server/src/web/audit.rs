//! Audit events, to search and to download.

use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use futures::TryStreamExt;
use maud::html;

use super::session::Visitor;
use super::{Page, Shared, layout};
use crate::storage::{AuditAction, AuditFilter};

const PAGE: usize = 100;

fn link(path: &str, filter: &AuditFilter, before: &str) -> String {
    let AuditFilter { org, project, stack, actor, action, since, .. } = filter;
    let since = since.map(|time| time.to_string()).unwrap_or_default();
    let query = [
        ("org", &**org),
        ("project", project),
        ("stack", stack),
        ("actor", actor),
        ("action", action),
        ("since", &since),
        ("before", before),
    ];
    layout::link(path, &query)
}

pub async fn page(State(server): Shared, visitor: Visitor, Query(filter): Query<AuditFilter>) -> Page {
    let filter = server.open_audit(&visitor.caller, filter).await?;
    let events = server.storage.audit(&filter, PAGE as i64).await?;
    let fields = [
        ("org", "Organization", &filter.org),
        ("project", "Project", &filter.project),
        ("stack", "Stack", &filter.stack),
        ("actor", "Actor", &filter.actor),
    ];
    let body = html! {
        div.heading { h1 { "Audit events" } a.button #download href=(link("/audit.jsonl", &filter, "")) { "Download" } }
        form.row.filters role="search" {
            @for (name, label, value) in fields { input name=(name) value=(value) aria-label=(label) placeholder=(label); }
            select name="action" aria-label="Action" {
                option value="" { "Any action" }
                @for action in AuditAction::NAMES { option selected[filter.action == action] { (action) } }
            }
            button { "Filter" }
        }
        section.card.flush {
            @if events.is_empty() { p.empty { "No event matches." } } @else {
                table {
                    thead { tr { th { "Time" } th { "Action" } th { "Actor" } th { "Stack" } th { "Detail" } } }
                    tbody { @for event in &events { tr {
                        td { time { (event.time) } }
                        td { span class={ "badge " (event.action) } { (event.action) } }
                        td { (event.actor) @if !event.job.is_empty() { small { a href=(event.job) { "CI job" } } } }
                        td { @if !event.stack.is_empty() { (event.project) " / " (event.stack) } small { (event.org) } }
                        td { (event.detail) }
                    } } }
                }
            }
        }
        @if let Some(last) = events.get(PAGE - 1) { p.pager { a.button href=(link("/audit", &filter, &last.id)) { "Older" } } }
    };
    Ok(layout::page("Audit events", Some(&visitor), body))
}

pub async fn download(
    State(server): Shared,
    visitor: Visitor,
    Query(filter): Query<AuditFilter>,
) -> Page<impl IntoResponse> {
    let filter = server.open_audit(&visitor.caller, filter).await?;
    let lines = futures::stream::try_unfold((server, filter), |(server, mut filter)| async move {
        let lines = server.storage.audit_lines(&mut filter).await;
        lines.map(|lines| lines.map(|lines| (lines, (server, filter))))
    });
    let headers = [(CONTENT_TYPE, "application/jsonl"), (CONTENT_DISPOSITION, "attachment; filename=\"audit.jsonl\"")];
    Ok((headers, Body::from_stream(lines.inspect_err(|error| tracing::error!("{error}")))))
}
