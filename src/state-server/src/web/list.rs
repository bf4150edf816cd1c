//! The list of stacks.

use axum::extract::{Query, State};
use maud::{Markup, html};
use serde::Deserialize;

use super::session::Visitor;
use super::{Page, Shared, layout};
use crate::storage::Stack;

const PAGE: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    q: String,
    page: u32,
}

/// Every word must occur in the stack's name, project path, last updater or tags.
fn matches(stack: &Stack, search: &str) -> bool {
    let tags: String = stack.tags.iter().map(|(name, value)| format!(" {name}={value}")).collect();
    let locked = if stack.lock_holder().is_some() { "is:locked" } else { "" };
    let text = format!("{} {} {} {locked}{tags}", stack.name, stack.gitlab_path, stack.last.actor.name).to_lowercase();
    search.split_whitespace().all(|word| text.contains(word))
}

pub async fn page(State(server): Shared, visitor: Visitor, Query(Search { q, page }): Query<Search>) -> Page {
    let (mut stacks, search) = (server.visible(&visitor.caller, None, None).await?, q.to_lowercase());
    stacks.retain(|stack| matches(stack, &search));
    let skip = page as usize * PAGE;
    let body = html! {
        div.heading {
            h1 { "Stacks " span.count { (stacks.len()) } }
            form.row role="search" {
                input type="search" name="q" value=(q) aria-label="Search" placeholder="Name, project, person, tag or is:locked";
                button { "Search" }
            }
        }
        section.card.flush {
            @if !stacks.is_empty() {
                table {
                    thead { tr { th { "Stack" } th { "Lock" } th { "Last update" } th { "By" } th.number { "Resources" } } }
                    tbody { @for stack in stacks.iter().skip(skip).take(PAGE) { (row(stack)) } }
                }
            } @else if q.is_empty() {
                p.empty { "No stacks that you may read yet. " code { "pulumi stack init" } " makes one." }
            } @else {
                p.empty { "No stack matches." }
            }
        }
        (layout::pager(page, stacks.len() > skip + PAGE, |page| layout::link("/", &[("q", &q), ("page", page)])))
    };
    Ok(layout::page("Stacks", Some(&visitor), body))
}

fn row(stack: &Stack) -> Markup {
    let manual = stack.manual_lock.as_ref().map(|lock| (&lock.actor, lock.at));
    let lock = manual.or(stack.running().map(|update| (&update.actor, update.started_at)));
    html! {
        tr {
            td { a.name href={ "/" (stack.name) } { (stack.name.project) " / " (stack.name.stack) } small { (layout::org(stack)) } }
            td { @if let Some((actor, at)) = lock { span.badge.locked { "locked" } small { (actor.name) ", " (layout::time(at)) } } }
            td { (layout::status(&stack.last)) " " (layout::changes(&stack.last)) small { (stack.last.kind) ", " (layout::time(stack.last.started_at)) } }
            td { (stack.last.actor.name) small { (layout::job(&stack.last.actor)) } }
            td.number { (stack.last.resource_count) }
        }
    }
}
