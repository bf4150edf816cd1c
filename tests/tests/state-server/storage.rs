//! Keys, backups, stored formats and limits.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;

use pulumi_coder_tests::{RunExt, checkout};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::client::{send, state};
use crate::site::{ADMIN, Server, Site, free_port};

#[test]
fn the_first_start_makes_a_key_and_shows_a_token_once() {
    let site = Site::sqlite();
    site.run(&["token", "list"]).failed().says("there is no database here");
    let start = || {
        let mut command = site.command(&[]);
        command.env_remove("PULUMI_STATE_SERVER_ADMIN_TOKEN");
        Server::start(command, free_port())
    };
    let mut first = start();
    let token = first.greeting.split(['=', '\n']).find(|word| word.starts_with("pss-")).unwrap().to_owned();
    first.client(&token).create("acme/app/dev").ok();
    first.client(ADMIN).get("/user").is(401, "unknown");
    kill_process(Pid::from_child(&first.process), Signal::TERM).unwrap();
    assert!(first.process.wait().unwrap().success());
    for file in ["key", "state.db"] {
        assert_eq!(site.sandbox.path("my dåta?").join(file).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    assert!(!site.database_holds(&token));

    let second = start();
    assert_eq!(second.greeting, "");
    second.client(&token).get("/user").is(200, "admin");
    site.run(&["token", "list"]).ok().says("admin\towner");
    site.run(&["token", "revoke", "admin"]).ok();
    second.client(&token).get("/user").is(401, "revoked");
}

fn only_the_right_key_starts_the_server(site: Site) {
    let server = site.serve(&[]);
    let stack = server.create("acme/app/dev");
    stack.post("/import", state(2)).ok();
    let (secret, old_key) = (stack.encrypt("YQ=="), site.sandbox.read(site.key_file()));
    site.add_key();
    site.run(&["key", "rotate"]).ok().says("1 stacks");
    let newer_secret = stack.encrypt("Yg==");
    assert_ne!(secret.as_str().unwrap()[..7], newer_secret.as_str().unwrap()[..7], "the stack has a new key");
    let new_key = site.sandbox.read(site.key_file()).replace(&old_key, "");
    drop(server);

    let start = || site.run(&["--listen", "127.0.0.1:0"]).failed();
    site.sandbox.write(site.key_file(), &old_key);
    start().says("wrong key").never_says(old_key.trim());
    site.sandbox.write(site.key_file(), "not-hex");
    start().says("64 hexadecimal digits").never_says("not-hex");
    fs::remove_file(site.sandbox.path(site.key_file())).unwrap();
    start().says("put it back");

    site.sandbox.write(site.key_file(), format!("\u{feff}# saved on Windows\r\n{}\r\n", new_key.trim()));
    let server = site.serve(&[]);
    let stack = stack.via(&server.url);
    assert_eq!(stack.get("/export").ok(), state(2));
    stack.decrypt(&secret).is(200, "YQ==");
    stack.decrypt(&newer_secret).is(200, "Yg==");
}

fn bad_requests_are_refused_and_change_nothing(site: Site) {
    let server = site.serve(&["--max-body-mib", "1"]);
    let (admin, stack, other) = (server.client(ADMIN), server.create("acme/app/dev"), server.create("acme/app/prod"));
    let secret = stack.encrypt("YQ==");
    other.decrypt(&secret).is(400, "another stack");
    other.post("/batch-decrypt", json!({"ciphertexts": [other.encrypt("Yg=="), secret]})).is(400, "another stack");

    let v4 = json!({"version": 4, "features": ["views"], "deployment": state(1)["deployment"]});
    stack.post("/import", v4.clone()).ok();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(json!({"version": 3, "deployment": {"x": "x".repeat(1 << 20)}}).to_string().as_bytes()).unwrap();
    let zipped = |body: Vec<u8>| send(stack.request("POST", "/import").header("content-encoding", "gzip").body(body));
    zipped(gzip.finish().unwrap()).is(413, "limit of 1048576 bytes");
    zipped(b"plain".into()).is(400, "not valid gzip");
    for bad in [
        json!({"version": 3}),
        json!({"version": 9, "deployment": {}}),
        json!({"version": 3, "deployment": {"resources": 1}}),
    ] {
        stack.post("/import", bad).is(400, "\"code\":400");
    }
    for name in ["api/app/dev", "a.b/app/dev", "acme/a%00/dev", "acme/app/..", "acme/app/a b", "a--b/app/dev"] {
        admin.create(name).is(400, "\"code\":400");
    }
    admin.get("/user/stacks?project=%00").is(400, "project's name");
    stack.get("/update/%00").is(404, "no such update");
    stack.get("/export/-1").is(404, "no version");
    stack.call("PATCH", "/tags", json!({"a b": ""})).is(400, "tags");
    stack.post("/rename", json!({"newName": "prod"})).is(409, "already exists");
    stack.call("DELETE", "/versions/1", json!(null)).is(400, "current state");
    let lease = stack.begin().unwrap();
    let lossy = json!({"version": 4, "features": ["snippets-prototype"], "deployment": {}});
    lease
        .call("PATCH", "/checkpointverbatim", json!({"sequenceNumber": 1, "untypedDeployment": lossy}))
        .is(400, "--whole-checkpoints");
    lease.complete().ok();
    assert_eq!(stack.get("/export").ok(), v4);

    // A row that is moved to another stack does not decrypt there.
    other.post("/import", state(3)).ok();
    site.sql("UPDATE states SET sealed = (SELECT sealed FROM states WHERE name = 'dev') WHERE name = 'prod'");
    other.get("/export").is(500, "its log has the cause");
    stack.call("DELETE", "?force=true", json!(null)).ok();
    server.create("acme/app/dev").decrypt(&secret).is(400, "a deleted one");
}

crate::on_both_databases!(only_the_right_key_starts_the_server, bad_requests_are_refused_and_change_nothing);

fn sample(name: &str) -> Vec<u8> {
    fs::read(checkout().join("tests/tests/state-server/samples").join(name)).unwrap()
}

/// The samples hold one stack, which was made from deltas and then renamed, protected and locked, with a rotated key.
fn assert_holds_the_sample(site: &Site) {
    let server = site.serve(&[]);
    let stack = server.client(ADMIN).stack("acme/app/prod");
    let expected: Value = serde_json::from_slice(&sample("v1.json")).unwrap();
    assert_eq!(stack.get("/export").ok().to_string(), state(3).to_string().replace(":dev:", ":prod:"));
    stack.decrypt(&expected["ciphertext"]).is(200, "aHVudGVyMg==");
    assert_eq!(stack.get("/updates").ok(), expected["history"]);
    assert_eq!(stack.get("/protection").ok()["minimum_role"], "owner");
    stack.post("/import", state(1)).is(409, "(sample)");
    site.run(&["audit", "--action", "locked"]).ok().says("sample");
}

/// The samples' master key, which guards nothing else.
fn sample_site(site: Site) -> Site {
    site.sandbox.write(site.key_file(), "1".repeat(64));
    site
}

#[test]
fn a_version_1_database_opens() {
    let site = sample_site(Site::sqlite());
    let mut database = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(&sample("v1.db.gz")[..]), &mut database).unwrap();
    site.sandbox.write("my dåta?/state.db", database);
    assert_holds_the_sample(&site);
    site.sql("UPDATE _sqlx_migrations SET version = 99");
    site.run(&["stacks"]).failed().says("from a newer pulumi-state-server");
}

#[test]
fn a_version_1_backup_moves_to_postgres_and_back() {
    let (backup, sqlite) = (sample("v1.backup"), sample_site(Site::sqlite()));
    let first = Site::postgres().unwrap_or_else(Site::sqlite);
    first.sandbox.write(first.key_file(), "2".repeat(64));
    first.sandbox.write("whole", &backup);
    first.run(&["restore", "whole"]).failed().says("wrong key");
    let first = sample_site(first);
    for length in [0, backup.len() / 2, backup.len() - 4] {
        first.sandbox.write("cut", &backup[..length]);
        first.run(&["restore", "cut"]).failed().says("not a whole backup");
    }
    first.run(&["restore", "whole"]).ok().says("Restored 1 stacks");
    first.run(&["restore", "whole"]).failed().says("in use");
    assert_holds_the_sample(&first);

    first.run(&["backup", first.key_file()]).failed().says("the server's own file");
    first.command(&["backup"]).arg(sqlite.sandbox.path("again")).run().ok();
    sqlite.run(&["restore", "again"]).ok();
    assert_holds_the_sample(&sqlite);
}
