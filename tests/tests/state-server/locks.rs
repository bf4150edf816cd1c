//! Leases, manual locks, replicas and crashes.

use std::sync::Barrier;

use serde_json::json;

use crate::client::state;
use crate::site::{Server, Site};

const CONFLICT: &str = r#""message":"Conflict: Another update is currently in progress."#;

fn one_of_fifty_writers_wins_across_two_replicas(site: Site) {
    let replicas = [site.serve(&[]), site.serve(&[])];
    let stack = replicas[0].create("acme/app/dev");
    for round in 1..=5 {
        let line = Barrier::new(50);
        let results: Vec<_> = std::thread::scope(|threads| {
            let race = |n: usize| {
                let (writer, line) = (stack.via(&replicas[n % 2].url), &line);
                let update = writer.new_update(false);
                threads.spawn(move || {
                    line.wait();
                    writer.start(&update)
                })
            };
            (0..50).map(race).collect::<Vec<_>>().into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        results.iter().filter_map(|result| result.as_ref().err()).for_each(|lost| lost.is(409, CONFLICT));
        let winners: Vec<_> = results.into_iter().flatten().collect();
        assert_eq!(winners.len(), 1);
        winners[0].checkpoint(round).ok();
        winners[0].complete().ok();
        assert_eq!(stack.get("").ok()["version"], round);
    }
}

fn acknowledged_checkpoints_survive_sigkill_and_a_change_of_replica(site: Site) {
    let (mut first, second) = (site.serve(&[]), site.serve(&[]));
    let stack = first.create("acme/app/dev");
    let lease = stack.begin().unwrap();
    // Past the point where the deltas are folded into a whole state.
    for count in 1..=55 {
        lease.via(if count % 7 == 0 { &second.url } else { &first.url }).delta(count).ok();
        if [1, 3, 50, 55].contains(&count) {
            let port = first.port;
            drop(first);
            first = Server::start(site.command(&[]), port);
            assert_eq!(stack.get("/export").ok(), state(count));
        }
    }
    lease.delta(55).ok();
    lease.delta(1).ok();
    lease.delta(57).is(400, "send the whole state");
    assert_eq!(stack.get("/export").ok(), state(55), "neither a repeat nor a late copy changes it");
    stack.begin().err().unwrap().is(409, CONFLICT);
    lease.complete().ok();
    lease.complete().ok();
    assert_eq!(stack.get("/export/1").ok(), state(55));
}

fn a_writer_that_lost_its_lease_writes_nothing(site: Site) {
    let server = site.serve(&[]);
    let stack = server.create("acme/app/dev");
    let old = stack.begin().unwrap();
    old.delta(1).ok();
    site.sql("UPDATE updates SET lease_expires_at = lease_expires_at - 200");
    old.post("/renew_lease", json!({})).ok();
    site.sql("UPDATE updates SET lease_expires_at = lease_expires_at - 200");
    stack.begin().err().unwrap().is(409, "by admin");
    site.sql("UPDATE updates SET lease_expires_at = lease_expires_at - 101");
    let refused = |lease: &crate::client::Client, words| {
        lease.checkpoint(9).is(403, words);
        lease.delta(2).is(403, words);
        lease.post("/events/batch", json!({"events": [{"sequence": 1}]})).is(403, words);
        lease.post("/renew_lease", json!({})).is(403, words);
        lease.complete().is(403, words);
        assert_eq!(stack.get("/export").ok(), state(1));
    };
    refused(&old, "lease expired");
    let new = stack.begin().unwrap();
    refused(&old, "lease expired");
    crate::client::Client { authorization: old.authorization, ..new.clone() }
        .checkpoint(9)
        .is(403, "not the update's token");

    let cancel = format!("/update/{}/cancel", stack.get("").ok()["activeUpdate"].as_str().unwrap());
    stack.post(&cancel, json!(null)).ok();
    stack.post(&cancel, json!(null)).ok();
    refused(&new, "was cancelled");
    let history = stack.get("/updates?pageSize=1&page=2").ok();
    assert_eq!((&history["updates"][0]["version"], &history["updates"][0]["result"]), (&json!(1), &json!("failed")));
}

crate::on_both_databases!(
    one_of_fifty_writers_wins_across_two_replicas,
    acknowledged_checkpoints_survive_sigkill_and_a_change_of_replica,
    a_writer_that_lost_its_lease_writes_nothing,
);

#[test]
fn a_manual_lock_stops_every_change_and_no_preview() {
    let site = Site::sqlite();
    let server = site.serve(&[]);
    let stack = server.create("acme/app/dev");
    stack.post("/import", state(1)).ok();
    stack.post("/lock", json!({"reason": "freeze"})).ok();
    stack.begin().err().unwrap().is(409, "admin locked acme/app/dev");
    stack.post("/import", state(2)).is(409, "(freeze)");
    stack.post("/rename", json!({"newName": "x"})).is(409, "(freeze)");
    stack.post("/versions/0/restore", json!({})).is(409, "(freeze)");
    stack.call("DELETE", "?force=true", json!(null)).is(409, "(freeze)");

    let update = stack.new_update(true);
    let token = stack.post(&update, json!({"tags": {"from": "preview"}})).ok()["token"].take();
    stack.start(&update).err().unwrap().is(400, "already started");
    let preview = crate::client::Client {
        base: stack.base.clone() + &update,
        authorization: format!("update-token {}", token.as_str().unwrap()),
    };
    preview.checkpoint(5).is(403, "a preview cannot save");
    stack.call("DELETE", "/lock", json!(null)).ok();
    stack.begin().unwrap().complete().ok();
    preview.complete().ok();
    assert_eq!(stack.get("").ok()["tags"], json!({}));
    assert_eq!(stack.get("/export").ok(), state(1));
}
