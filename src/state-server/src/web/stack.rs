//! One stack: its lock, history, protection and removal.

use axum::extract::{Path, Query, State};
use maud::{Markup, html};
use pulumi_coder_backend::StackName;
use serde::Deserialize;

use super::session::Visitor;
use super::{Page, Shared, layout};
use crate::access::{Action, Grant, Role, Source};

const PAGE: usize = 25;

#[derive(Deserialize)]
pub struct Paging {
    #[serde(default)]
    page: u32,
}

pub async fn page(
    State(server): Shared,
    visitor: Visitor,
    Path(name): Path<StackName>,
    Query(Paging { page }): Query<Paging>,
) -> Page {
    let grant = server.open(&visitor.caller, &name, Action::Read).await?;
    let (stack, name) = (&grant.stack, &grant.stack.name);
    let updates = server.storage.history(stack, i64::from(page) * PAGE as i64, PAGE as i64 + 1).await?;
    let mut history = Vec::new();
    for update in updates.iter().take(PAGE) {
        history.push((update, server.storage.details(stack, update).await?.message));
    }
    let audit = layout::link("/audit", &[("org", &name.org), ("project", &name.project), ("stack", &name.stack)]);
    let body = html! {
        div.heading {
            div { small { (layout::org(stack)) } h1 { (name.project) " / " (name.stack) } }
            div.row {
                @if grant.allows(Action::Audit) { a.button #audit href=(audit) { "Audit events" } }
                a.button #download href={ "/" (name) "/download" } { "Download state" }
            }
        }
        (lock(&visitor, &grant))
        div.columns {
            div {
                section.card.flush {
                    h2 { "History" }
                    @if history.is_empty() { p.empty { "Nothing has been deployed yet." } } @else {
                        table {
                            thead { tr { th { "Version" } th { "Result" } th { "Changes" } th { "By" } } }
                            tbody { @for (update, message) in &history { tr {
                                td {
                                    a.name href={ "/" (name) "/updates/" (update.version) } { "#" (update.version) " " (update.kind) }
                                    small.clip { (message) }
                                }
                                td { (layout::status(update)) small { (layout::time(update.started_at)) } }
                                td { (layout::changes(update)) }
                                td { (update.actor.name) small { (layout::job(&update.actor)) } }
                            } } }
                        }
                    }
                }
                (layout::pager(page, updates.len() > PAGE, |page| layout::link("", &[("page", page)])))
            }
            aside {
                section.card {
                    h2 { "Use it" }
                    pre { @if let Some(url) = &server.url { "pulumi login " (url) "\n" } "pulumi stack select " (name) }
                    dl {
                        dt { "Resources" } dd { (stack.last.resource_count) }
                        @for (tag, value) in &stack.tags { dt { (tag) } dd { (value) } }
                    }
                }
                (controls(&visitor, &grant, server.gitlab.is_some()))
            }
        }
    };
    Ok(layout::page(&name.to_string(), Some(&visitor), body))
}

fn lock(visitor: &Visitor, grant: &Grant) -> Markup {
    let (stack, may) = (&grant.stack, grant.allows(Action::Lock));
    html! {
        @if let Some(lock) = &stack.manual_lock {
            div.notice #holder {
                p {
                    strong { "Locked by " (lock.actor.name) } ", " (layout::time(lock.at)) " " (layout::job(&lock.actor))
                    @if !lock.reason.is_empty() { br; (lock.reason) }
                }
                @if may { (layout::action(visitor, stack, "unlock", html! { button { "Unlock" } })) }
            }
        } @else if let Some(update) = stack.running() {
            div.notice #holder {
                p {
                    strong { "Locked by the " (update.kind) " of " (update.actor.name) } ", " (layout::time(update.started_at))
                    " " (layout::job(&update.actor))
                    br; "Unlocking cancels it, and what it creates from then on is not recorded."
                }
                @if may {
                    (layout::action(visitor, stack, "cancel", html! {
                        input type="hidden" name="version" value=(update.version);
                        button.danger { "Cancel it and unlock" }
                    }))
                }
            }
        }
    }
}

fn controls(visitor: &Visitor, grant: &Grant, gitlab: bool) -> Markup {
    let (stack, rules) = (&grant.stack, &grant.stack.protection);
    let sources = [
        (Source::Anywhere, "anywhere", "Anywhere"),
        (Source::CiOnly, "ci_only", "CI jobs only"),
        (Source::CiOnProtectedBranchOnly, "ci_on_protected_branch_only", "CI jobs on a protected branch"),
    ];
    let (unlocked, may_protect) = (stack.lock_holder().is_none(), grant.allows(Action::Protect));
    html! {
        @if unlocked && grant.allows(Action::Lock) {
            section.card {
                h2 { "Lock" }
                (layout::action(visitor, stack, "lock", html! { div.row {
                    input name="reason" aria-label="Reason" placeholder="Reason" maxlength="300";
                    button { "Lock" }
                } }))
            }
        }
        section.card {
            h2 { "Protection" }
            (layout::action(visitor, stack, "protect", html! { fieldset.fields disabled[!may_protect] {
                label { "Who may change it" select name="minimum_role" {
                    @for (role, text) in [(Role::Maintainer, "Maintainers and Owners"), (Role::Owner, "Owners")] {
                        option value=(role.as_str()) selected[role == rules.minimum_role] { (text) }
                    }
                } }
                @if gitlab {
                    label { "From" select name="source" {
                        @for (source, value, text) in sources { option value=(value) selected[source == rules.source] { (text) } }
                    } }
                    label { "Other projects whose jobs may reference it"
                        input name="readers" value=(rules.readers.join(" ")) placeholder="gl-123 gl-456";
                    }
                }
                @if may_protect { button { "Save" } }
            } }))
        }
        @if unlocked && grant.allows(Action::Write) {
            section.card {
                h2 { "Remove" }
                p.quiet { "Deletes the state, history and keys for good. Resources that it describes stay where they are." }
                (layout::action(visitor, stack, "remove", html! { div.row {
                    input name="confirm" required autocomplete="off" aria-label="The stack's name" placeholder={ "Type " (stack.name.stack) };
                    button.danger { "Remove" }
                } }))
            }
        }
    }
}
