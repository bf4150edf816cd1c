//! Who may do what, with a stand-in GitLab.

use serde_json::{Value, json};

use crate::client::{request, send, state};
use crate::gitlab::GitLab;
use crate::site::{ADMIN, Site};

/// Every route, as `(right, method, path, body)`. `S` is a stack, and `U` an update that the admin has made.
/// The rights are: `u`ser, `r`ead, `w`rite or lock, `p`rotect, `a`udit, and `l`ease, which no access token has.
fn routes() -> Vec<(char, &'static str, &'static str, Value)> {
    let (none, dry) = (|| json!({}), || json!({"options": {"dryRun": true}}));
    vec![
        ('u', "GET", "/user", none()),
        ('u', "GET", "/user/stacks", none()),
        ('u', "GET", "/user/organizations/default", none()),
        ('r', "HEAD", "/stacks/gl-1/app", none()),
        ('r', "GET", "S", none()),
        ('r', "GET", "S/export", none()),
        ('r', "GET", "S/export/1", none()),
        ('r', "GET", "S/updates", none()),
        ('r', "GET", "S/updates/latest", none()),
        ('r', "GET", "S/protection", none()),
        ('r', "GET", "U", none()),
        ('r', "POST", "S/encrypt", json!({"plaintext": "YQ=="})),
        ('r', "POST", "S/batch-encrypt", json!({"plaintexts": []})),
        ('r', "POST", "S/decrypt", json!({"ciphertext": "YQ=="})),
        ('r', "POST", "S/batch-decrypt", json!({"ciphertexts": null})),
        ('r', "POST", "S/decrypt/log-decryption", none()),
        ('r', "POST", "S/decrypt/log-batch-decryption", none()),
        ('r', "POST", "S/preview", dry()),
        ('r', "POST", "S/update", dry()),
        ('r', "POST", "S/refresh", dry()),
        ('r', "POST", "S/destroy", dry()),
        ('l', "POST", "U", none()),
        ('l', "PATCH", "U/checkpoint", state(1)),
        ('l', "PATCH", "U/checkpointverbatim", none()),
        ('l', "PATCH", "U/checkpointdelta", none()),
        ('l', "PATCH", "U/journalentries", none()),
        ('l', "POST", "U/events/batch", none()),
        ('l', "POST", "U/renew_lease", none()),
        ('l', "POST", "U/complete", none()),
        ('a', "GET", "/audit?org=gl-1", none()),
        ('p', "PUT", "S/protection", none()),
        ('w', "POST", "/stacks/gl-1/app", json!({"stackName": "taken"})),
        ('w', "POST", "S/update", none()),
        ('w', "POST", "S/refresh", none()),
        ('w', "POST", "S/destroy", none()),
        ('w', "POST", "U/cancel", none()),
        ('w', "PATCH", "S/tags", none()),
        ('w', "POST", "S/import", state(2)),
        ('w', "POST", "S/versions/1/restore", none()),
        ('w', "DELETE", "S/versions/1", none()),
        ('w', "POST", "S/lock", none()),
        ('w', "DELETE", "S/lock", none()),
        ('w', "POST", "S/rename", json!({"newName": "taken"})),
        ('w', "DELETE", "S?force=true", none()),
    ]
}

#[test]
fn every_route_with_every_role() {
    let (site, gitlab) = (Site::sqlite(), GitLab::start());
    let server = gitlab.serve(&site, &[("CACHE_SECONDS", "600")]);
    let id_token = |user| gitlab.id_token(&server, user, json!({}));
    let own_token = |role| site.run(&["token", "create", role, "--role", role]).ok().stdout.trim().to_owned();
    let callers = [
        ("glpat-nobody-api".into(), ""),
        ("pss-unknown".into(), ""),
        ("glpat-owner-read_user".into(), ""),
        ("oauth-owner-api".into(), ""),
        ("glpat-guest-api".into(), "u"),
        ("glpat-reporter-api".into(), "u"),
        ("glpat-lapsed-api".into(), "u"),
        ("glpat-outsider-api".into(), "u"),
        ("glpat-developer-api".into(), "ur"),
        ("glpat-maintainer-read_api".into(), "ura"),
        ("glpat-maintainer-api".into(), "urwpa"),
        ("glpat-project_1_bot-api".into(), "urwpa"),
        ("glpat-owner-api".into(), "urwpa"),
        ("glcbt-reporter-1".into(), "u"),
        ("glcbt-outsider-2".into(), "u"),
        ("glcbt-developer-1".into(), "ur"),
        ("glcbt-maintainer-1".into(), "urw"),
        (id_token("reporter"), "u"),
        (id_token("outsider"), "u"),
        (id_token("developer"), "ur"),
        (id_token("owner"), "urw"),
        (own_token("developer"), "ur"),
        (own_token("maintainer"), "urwpa"),
    ];
    server.create("gl-1/app/taken");
    for (index, (token, rights)) in callers.iter().enumerate() {
        let name = format!("gl-1/app/s{index}");
        let (admin, client) = (server.create(&name), server.client(token));
        admin.post("/import", state(1)).ok();
        let (update, before) = (admin.new_update(false), admin.get("").ok());
        let listed = client.get("/user/stacks").text.contains(&format!("\"s{index}\""));
        assert_eq!(listed, rights.contains('r'), "caller {index} lists the stack");
        for (right, method, path, body) in routes() {
            let reply = client.call(
                method,
                &path.replace('U', &format!("S{update}")).replace('S', &format!("/stacks/{name}")),
                body,
            );
            let allowed = ![401, 403].contains(&reply.status);
            assert!(
                allowed == rights.contains(right) && reply.status < 500,
                "caller {index}, {method} {path}: {reply:?}"
            );
        }
        match rights.contains('w') {
            true => admin.get("").is(404, "no stack"),
            false => assert_eq!(admin.get("").ok(), before),
        }
    }
    let metrics = send(request("GET", &format!("{}/metrics", server.url))).text;
    let left = 1 + callers.iter().filter(|caller| !caller.1.contains('w')).count();
    assert!(metrics.contains(&format!("pulumi_state_stacks {left}\n")), "{metrics}");
    assert!(
        metrics.contains(
            r#"requests_total{method="POST",route="/api/stacks/{org}/{project}/{stack}/import",status="403"}"#
        )
    );
    assert!(!metrics.contains("gl-1"));
}

#[test]
fn an_id_token_must_be_signed_current_and_meant_for_this_server() {
    let (site, gitlab) = (Site::sqlite(), GitLab::start());
    let server = gitlab.serve(&site, &[]);
    server.create("gl-1/app/dev");
    let read = |token: &str| server.client(token).stack("gl-1/app/dev").get("/export");
    let good = gitlab.id_token(&server, "owner", json!({}));
    read(&good).ok();
    for (claims, words) in [
        (json!({"exp": 1_600_000_000}), "expired"),
        (json!({"nbf": 9_000_000_000u64}), "refused"),
        (json!({"aud": "https://vault.example.com"}), "`aud` must be"),
        (json!({"aud": null}), "refused"),
        (json!({"iss": "https://gitlab.example.com"}), "not from"),
        (json!({"job_project_id": "2"}), "fork"),
        (json!({"user_access_level": null}), "Developer role"),
        (json!({"user_access_level": "security_manager"}), "Developer role"),
    ] {
        read(&gitlab.id_token(&server, "owner", claims)).is(403, words);
    }
    let (signed, _) = good.rsplit_once('.').unwrap();
    let other = gitlab.id_token(&server, "guest", json!({}));
    read(&format!("{signed}.{}", other.rsplit_once('.').unwrap().1)).is(403, "valid signature");
    read(&format!("{signed}.")).is(403, "valid signature");
    assert_eq!(gitlab.world().calls, 2, "the keys are fetched once");
}

#[test]
fn protection_narrows_who_writes_and_from_where() {
    let (site, gitlab) = (Site::sqlite(), GitLab::start());
    let server = gitlab.serve(&site, &[]);
    let admin = server.create("gl-1/app/dev");
    let stack = |token: &str| server.client(token).stack("gl-1/app/dev");
    let id_token = |claims| gitlab.id_token(&server, "maintainer", claims);
    let writers = [
        "glpat-maintainer-api".into(),
        "glpat-owner-api".into(),
        "glcbt-maintainer-1".into(),
        id_token(json!({"ref_protected": "false"})),
        id_token(json!({"ref_type": "tag"})),
        id_token(json!({})),
    ];
    for (rules, expected) in [
        (json!({"minimum_role": "owner"}), [403, 200, 403, 403, 403, 403]),
        (json!({"source": "ci_only"}), [403, 403, 200, 200, 200, 200]),
        (json!({"source": "ci_on_protected_branch_only"}), [403, 403, 403, 403, 403, 200]),
    ] {
        admin.call("PUT", "/protection", rules.clone()).ok();
        assert_eq!(writers.each_ref().map(|token| stack(token).post("/import", state(1)).status), expected, "{rules}");
    }
    let (person, job) = (stack("glpat-maintainer-api"), stack(&writers[5]));
    job.begin().unwrap();
    job.begin().err().unwrap().is(409, &format!("@maintainer in job {}/acme/infra/-/jobs/9001", gitlab.url));
    person.post(&format!("/update/{}/cancel", admin.get("").ok()["activeUpdate"].as_str().unwrap()), json!({})).ok();

    person.call("PUT", "/protection", json!({"minimum_role": "owner"})).is(403, "Owner role");
    person.call("PUT", "/protection", json!({"minimum_role": "developer"})).is(400, "maintainer or owner");
    person.call("PUT", "/protection", json!({"sorce": "ci_only"})).is(400, "unknown field");
    person.call("PUT", "/protection", json!({"readers": ["gl-2"]})).ok();
    let reader = stack("glcbt-outsider-2");
    reader.get("/export").ok();
    for refused in [
        reader.get("/export/1"),
        reader.get("/updates"),
        reader.post("/import", state(1)),
        stack("glpat-outsider-api").get("/export"),
    ] {
        refused.is(403, "may not");
    }
    let waiting = person.new_update(false);
    admin.call("PUT", "/protection", json!({"source": "ci_only"})).ok();
    person.start(&waiting).err().unwrap().is(403, "only CI jobs");
}

#[test]
fn an_alias_stays_with_its_project_and_groups_limit_new_stacks() {
    let (site, gitlab) = (Site::sqlite(), GitLab::start());
    let server = gitlab.serve(&site, &[("GROUPS", "acme,oth")]);
    let (maintainer, outsider) = (server.client("glpat-maintainer-api"), server.client("glpat-outsider-api"));
    maintainer.create("maintainer/app/dev").is(403, "written gl-ID or group--project");
    maintainer.create("gl-01/app/dev").is(403, "written gl-ID");
    maintainer.create("acme--former/app/dev").is(403, "may not");
    server.client("glcbt-maintainer-1").create("acme--infra/app/dev").ok();
    maintainer.create("gl-1/app/dev").is(409, "already exists");
    outsider.create("gl-2/app/dev").is(403, "does not keep stacks");
    gitlab.world().path_reused = true;
    maintainer.stack("ACME--infra/app/dev").get("").ok();
    let refusals = ["dev", "missing"].map(|stack| outsider.stack(&format!("acme--infra/app/{stack}")).get(""));
    refusals[0].is(403, &refusals[1].text);
}

#[test]
fn without_an_answer_from_gitlab_nothing_new_is_allowed() {
    let (site, gitlab) = (Site::sqlite(), GitLab::start());
    let (server, with_token) = (gitlab.serve(&site, &[]), gitlab.serve(&site, &[("TOKEN", "glpat-reporter-read_api")]));
    server.create("gl-1/app/dev");
    server.create("gl-1/app/other");
    let job = server.client("glcbt-maintainer-1").stack("gl-1/app/dev");
    let lease = job.begin().unwrap();
    for status in [429, 500, 302] {
        gitlab.world().outage = Some(status);
        job.get("/export").is(503, "not answering");
        server.client("glpat-owner-api").get("/user/stacks").is(503, "not answering");
        server
            .client("glcbt-maintainer-1")
            .stack("gl-1/app/other")
            .post("/encrypt", json!({"plaintext": ""}))
            .is(503, "");
        job.encrypt("YQ==");
        lease.checkpoint(1).ok();
        lease.post("/renew_lease", json!({})).ok();
    }
    lease.complete().ok();
    job.post("/encrypt", json!({"plaintext": ""})).is(503, "not answering");
    gitlab.world().outage = None;
    gitlab.world().no_agents_call = true;
    job.get("").is(403, "use an ID token");
    job.via(&with_token.url).post("/import", state(1)).ok();
    gitlab.world().jobs_ended = true;
    job.via(&with_token.url).get("").is(401, "job has ended");
}

fn audit_events_tell_who_did_what(site: Site) {
    let gitlab = GitLab::start();
    let server = gitlab.serve(&site, &[("CACHE_SECONDS", "600")]);
    let maintainer = server.client("glpat-maintainer-api");
    maintainer.create("gl-1/app/dev").ok();
    server.create("gl-2/app/dev");
    let (stack, job) = (maintainer.stack("gl-1/app/dev"), server.client("glcbt-developer-1").stack("gl-1/app/dev"));
    let secret = stack.encrypt("aHVudGVyMg==");
    job.get("/export").ok();
    let calls = gitlab.world().calls;
    (0..5).for_each(|_| drop(job.decrypt(&secret).ok()));
    assert_eq!(gitlab.world().calls, calls, "GitLab's answers are cached");
    job.post("/import", state(1)).is(403, "Maintainer");
    stack.post("/lock", json!({"reason": "nul \0 and 'quotes'"})).ok();
    stack.call("DELETE", "/lock", json!(null)).ok();
    stack.call("DELETE", "", json!(null)).ok();

    let events = maintainer.get("/audit?org=gl-1").ok()["events"].take();
    let actions: Vec<_> =
        events.as_array().unwrap().iter().rev().map(|event| event["action"].as_str().unwrap()).collect();
    assert_eq!(actions, ["changed", "read", "decrypted", "denied", "locked", "unlocked", "deleted"]);
    let denied = site.run(&["audit", "--action", "denied", "--actor", "@developer"]).ok().json();
    assert_eq!((&denied, &denied["job"]), (&events[3], &json!(format!("{}/acme/infra/-/jobs/9002", gitlab.url))));
    assert_eq!(
        maintainer.get(&format!("/audit?org=gl-1&before={}", events[5]["id"].as_str().unwrap())).ok()["events"],
        json!([events[6]])
    );
    assert_eq!(site.run(&["audit", "--since", "2999-01-01T00:00:00Z"]).ok().stdout, "");
    maintainer.get("/audit").is(403, "name an `org`");
    maintainer.get("/audit?org=gl-2").is(403, "may not");
    server.client(ADMIN).get("/audit").is(200, "gl-2");
    assert!(!site.database_holds("glpat-") && !site.database_holds("glcbt-"));
}

crate::on_both_databases!(audit_events_tell_who_did_what);
