//! The web pages.

use serde_json::json;

use crate::browser::Browser;
use crate::client::{Client, Reply, request, send, state};
use crate::gitlab::GitLab;
use crate::site::{ADMIN, Server, Site};

const MARKUP: &str = "<img src=x> \"quoted\" & <b>bold</b>";

fn deploy(stack: &Client, resources: usize, message: &str) -> Client {
    let environment = json!({"git.head": "4f2a9c1", "git.headName": "refs/heads/main", "ci.build.url": MARKUP});
    let update = stack.post("/update", json!({"metadata": {"message": message, "environment": environment}})).ok();
    let lease = stack.start(&format!("/update/{}", update["updateID"].as_str().unwrap())).unwrap();
    lease.checkpoint(resources).ok();
    let step = |op, name: &str, diffs| json!({"metadata": {"op": op, "urn": format!("urn:pulumi:dev::app::aws:ec2:Subnet::{name}"), "type": "aws:ec2:Subnet", "diffs": diffs}});
    let events = json!({"events": [
        {"sequence": 0, "resourcePreEvent": step("create", "private-a", json!(null))},
        {"sequence": 1, "resourcePreEvent": step("update", MARKUP, json!(["tags", "cidrBlock"]))},
        {"sequence": 2, "diagnosticEvent": {"severity": "warning", "message": format!("<{{%fg 3%}}>careful: {MARKUP}<{{%reset%}}>\n")}},
        {"sequence": 3, "summaryEvent": {"resourceChanges": {"create": 1, "update": 1}}},
    ]});
    (0..2).for_each(|_| drop(lease.post("/events/batch", events.clone()).ok()));
    lease
}

#[test]
fn a_maintainer_manages_stacks_in_chromium() {
    let Some(browser) = Browser::start() else { return };
    let (site, gitlab) = (Site::sqlite(), GitLab::start());
    let server = gitlab.serve(&site, &[]);
    let job = server.client(&gitlab.id_token(&server, "owner", json!({})));
    let [dev, prod, _] = ["gl-1/app/dev", "gl-1/app/prod", "gl-1/network/eu-1"].map(|name| {
        job.create(name).ok();
        job.stack(name)
    });
    server.create("gl-2/private/dev");
    deploy(&dev, 2, "Add the private subnets").complete().ok();
    deploy(&dev, 5, MARKUP).complete().ok();
    dev.call("PATCH", "/tags", json!({"team": MARKUP})).ok();
    let running = deploy(&prod, 40, "Roll out");
    let shows_markup_as_text = || {
        browser.shows(MARKUP);
        assert_eq!(browser.eval("document.querySelectorAll('img, b').length"), 0);
    };

    browser.go(&format!("{}/gl-1/app/prod", server.url));
    browser.screenshot("sign-in");
    browser.follow("#gitlab");
    browser.shows("Locked by the update of @owner");
    browser.follow(".brand");
    browser.shows("pipeline #700 · job #9001");
    assert!(!browser.text().contains("private"));
    assert_eq!(browser.eval("getComputedStyle(document.querySelector('nav')).display"), "flex");
    browser.screenshot("stacks");
    browser.fill("[name=q]", "ACME is:locked");
    browser.follow("[role=search] button");
    browser.shows("Stacks 1");
    browser.follow("a.name");
    browser.screenshot("running");
    browser.follow("#cancel button");
    running.checkpoint(1).is(403, "was cancelled");

    browser.go(&format!("{}/gl-1/app/dev", server.url));
    shows_markup_as_text();
    browser.screenshot("stack");
    browser.fill("[name=reason]", MARKUP);
    browser.follow("#lock button");
    shows_markup_as_text();
    dev.begin().err().unwrap().is(409, "@maintainer locked");
    browser.follow("#unlock button");
    browser.follow("a[href$='/updates/1']");
    shows_markup_as_text();
    browser.shows("careful: <img");
    assert_eq!(browser.text().matches("private-a").count(), 1, "a repeated batch of events is kept once");
    browser.screenshot("update");
    browser.follow("#restore button");
    browser.shows("restored version 1");
    assert_eq!(dev.get("/export").ok(), state(2));
    browser.follow("a[href$='/updates/2']");
    browser.click("summary");
    browser.follow("#erase button");
    dev.get("/export/2").is(404, "was removed");

    browser.follow("#audit");
    shows_markup_as_text();
    browser.screenshot("audit");
    browser.go(&format!("{}/gl-1/app/dev", server.url));
    browser.fill("#remove [name=confirm]", "prod");
    browser.follow("#remove button");
    browser.shows("Type dev to remove");
    browser.go(&format!("{}/gl-1/app/dev", server.url));
    browser.fill("#remove [name=confirm]", "dev");
    browser.follow("#remove button");
    dev.get("").is(404, "no stack");

    browser.follow("a.name");
    browser.click("option[value=ci_only]");
    browser.follow("#protect button");
    assert_eq!(prod.get("/protection").ok()["source"], "ci_only");
    browser.follow("#sign-out");
    browser.fill("[name=token]", ADMIN);
    browser.follow("form.fields button");
    browser.shows("private / dev");
}

struct Visit<'a> {
    server: &'a Server,
    cookie: String,
    form_token: String,
}

impl<'a> Visit<'a> {
    fn new(server: &'a Server, token: &str) -> Self {
        let reply = send(
            request("POST", &format!("{}/sign-in", server.url)).form(&[("token", token), ("next", "//example.com")]),
        );
        assert_eq!(reply.headers["location"], "/");
        let (cookie, marks) = reply.headers["set-cookie"].to_str().unwrap().split_once(';').unwrap();
        assert!(marks.contains("HttpOnly; SameSite=Lax"));
        let visit = Self { server, cookie: cookie.into(), form_token: String::new() };
        Self { form_token: visit.get("/").text.split_once(r#"form_token" value=""#).unwrap().1[..64].into(), ..visit }
    }

    fn get(&self, path: &str) -> Reply {
        send(request("GET", &format!("{}{path}", self.server.url)).header("cookie", &self.cookie))
    }

    fn post(&self, path: &str, action: &str, form_token: &str, header: (&str, &str)) -> Reply {
        let form = [("action", action), ("form_token", form_token), ("version", "0"), ("confirm", "dev")];
        send(
            request("POST", &format!("{}{path}", self.server.url))
                .header("cookie", &self.cookie)
                .header(header.0, header.1)
                .form(&form),
        )
    }
}

#[test]
fn pages_check_the_session_the_role_and_the_origin() {
    let (site, gitlab) = (Site::sqlite(), GitLab::start());
    let server = gitlab.serve(&site, &[]);
    let stack = server.create("gl-1/app/dev");
    stack.post("/import", state(1)).ok();
    let (before, preview) = (stack.get("").ok(), stack.new_update(true).replace("/update/", "/previews/"));
    let [maintainer, developer, outsider] =
        ["maintainer", "developer", "outsider"].map(|user| Visit::new(&server, &format!("glpat-{user}-api")));
    let nobody = Visit { server: &server, cookie: "pulumi-state-session=unknown".into(), form_token: String::new() };
    let (page, here) = ("/gl-1/app/dev", ("sec-fetch-site", "same-origin"));
    let everyone = [&maintainer, &developer, &outsider, &nobody];
    for tail in ["", "/download", "/updates/1", &preview] {
        assert_eq!(everyone.map(|visit| visit.get(&format!("{page}{tail}")).status), [200, 200, 403, 303], "{tail}");
    }
    for path in ["/audit?org=gl-1", "/audit.jsonl?org=gl-1"] {
        assert_eq!(everyone.map(|visit| visit.get(path).status), [200, 403, 403, 303], "{path}");
    }
    assert_eq!(developer.get("/gl-1/app/dev/download?version=1").ok(), state(1));
    maintainer.get("/audit.jsonl?org=gl-1&action=read").is(200, r#""actor":"@developer""#);
    assert!(
        developer.get(page).headers["content-security-policy"].to_str().unwrap().contains("frame-ancestors 'none'")
    );
    for action in ["lock", "unlock", "cancel", "protect", "restore", "erase", "remove"] {
        developer.post(page, action, &developer.form_token, here).is(403, "Maintainer role");
        maintainer.post(page, action, &developer.form_token, here).is(403, "another session");
        for elsewhere in [("sec-fetch-site", "same-site"), ("origin", "https://example.com"), ("origin", "null")] {
            maintainer.post(page, action, &maintainer.form_token, elsewhere).is(403, "another site");
        }
    }
    assert_eq!(stack.get("").ok(), before);
    nobody.post("/sign-in", "", "", ("sec-fetch-site", "cross-site")).is(403, "another site");
    nobody.get("/sign-in/callback?code=the-code&state=x").is(403, "began in another browser");
    send(request("POST", &format!("{}/sign-in", server.url)).form(&[("token", "glcbt-owner-1")]))
        .is(403, "cannot sign in");
    maintainer.post("/sign-out", "", &maintainer.form_token, here).is(303, "");
    assert_eq!(maintainer.get(page).status, 303);
    assert!(!site.database_holds("glpat-"));
}
