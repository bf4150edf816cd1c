//! One update or preview: who ran it, and what it changed.

use axum::extract::{Path, State};
use maud::html;
use pulumi_coder_backend::StackName;
use serde::Deserialize;

use super::session::Visitor;
use super::{Page, Shared, layout, log};
use crate::access::{Action, Grant};
use crate::api::manage::Version;
use crate::server::Server;
use crate::storage::{AuditAction, Update};

const REPORTED: [(&str, &str); 6] = [
    ("git.head", "Commit"),
    ("git.headName", "Branch"),
    ("git.author", "Author"),
    ("ci.pr.number", "Merge request"),
    ("ci.build.url", "CI job"),
    ("pulumi.version", "Pulumi"),
];

pub async fn version(
    State(server): Shared,
    visitor: Visitor,
    Path(name): Path<StackName>,
    Path(path): Path<Version>,
) -> Page {
    let grant = server.open(&visitor.caller, &name, Action::Read).await?;
    page(&server, &visitor, &grant, server.storage.version(&grant.stack, path.version).await?).await
}

#[derive(Deserialize)]
pub struct Id {
    id: String,
}

pub async fn preview(
    State(server): Shared,
    visitor: Visitor,
    Path(name): Path<StackName>,
    Path(path): Path<Id>,
) -> Page {
    let grant = server.open(&visitor.caller, &name, Action::Read).await?;
    page(&server, &visitor, &grant, server.storage.update(&grant.stack, &path.id).await?).await
}

async fn page(server: &Server, visitor: &Visitor, grant: &Grant, update: Update) -> Page {
    let stack = &grant.stack;
    let (details, log) =
        (server.storage.details(stack, &update).await?, log::read(&server.storage, stack, &update).await?);
    let title = if update.version < 0 { "preview".into() } else { format!("#{} {}", update.version, update.kind) };
    server.storage.note(AuditAction::Read, &grant.actor, &stack.name, &format!("the log of {title}")).await?;
    let reported: Vec<_> =
        REPORTED.iter().filter_map(|(key, label)| Some((label, details.environment.get(*key)?))).collect();
    let old = update.version >= 0 && update.state_id != stack.last.state_id && grant.allows(Action::Write);
    let version = html! { input type="hidden" name="version" value=(update.version); };
    let body = html! {
        div.heading {
            div { small { a href={ "/" (stack.name) } { (stack.name) } } h1 { (title) " " (layout::status(&update)) } }
            @if update.version >= 0 {
                a.button #download href={ "/" (stack.name) "/download?version=" (update.version) } { "Download this state" }
            }
        }
        div.columns {
            div {
                section.card.flush {
                    h2 { "Changes " (layout::changes(&update)) }
                    @if log.steps.is_empty() { p.empty { "No steps are recorded." } } @else {
                        table {
                            thead { tr { th { "Step" } th { "Resource" } th { "Properties" } } }
                            tbody { @for step in &log.steps { tr {
                                td { span.change data-step=(step.op) { (step.op) } }
                                td { (step.urn.splitn(4, "::").last().unwrap_or_default()) small { (step.kind) } }
                                td { (step.diffs.as_deref().unwrap_or_default().join(", ")) }
                            } } }
                        }
                    }
                }
                @if !log.messages.is_empty() {
                    section.card {
                        h2 { "Messages" }
                        @for said in &log.messages { pre data-severity=(said.severity) { (said.message.trim_end()) } }
                    }
                }
                @if log.cut_short { p.quiet { "The log goes on; only its start is shown." } }
            }
            aside {
                section.card {
                    h2 { "Details" }
                    dl {
                        dt { "By" } dd { (update.actor.name) small { (layout::job(&update.actor)) } }
                        dt { "Started" } dd { (layout::time(update.started_at)) }
                        @if update.ended_at > 0 { dt { "Took" } dd { (update.ended_at - update.started_at) " s" } }
                        dt { "Resources" } dd { (update.resource_count) }
                        @if !details.message.is_empty() { dt { "Message" } dd { (details.message) } }
                    }
                }
                @if !reported.is_empty() {
                    section.card { h2 { "As the client reported" } dl { @for (label, value) in &reported { dt { (label) } dd { (value) } } } }
                }
                @if old {
                    section.card {
                        h2 { "This version's state" }
                        p.quiet { "Restoring makes it the current state, and changes no resource. Erasing deletes it and its log for good." }
                        div.row {
                            (layout::action(visitor, stack, "restore", html! { (version) button { "Restore" } }))
                            details { summary.button.danger { "Erase…" }
                                (layout::action(visitor, stack, "erase", html! { (version) button.danger { "Erase for good" } }))
                            }
                        }
                    }
                }
            }
        }
    };
    Ok(layout::page(&format!("{title} · {}", stack.name), Some(visitor), body))
}
