//! Headless Chromium, driven over WebDriver.

use std::process::{Child, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use pulumi_coder_tests::{binary, skip, wait_until};
use serde_json::{Value, json};

use crate::client::{block, request, send};
use crate::site::free_port;

pub struct Browser {
    session: String,
    driver: Child,
}

impl Browser {
    pub fn start() -> Option<Self> {
        let Ok(program) = which::which("chromedriver") else {
            skip("chromedriver is not installed");
            return None;
        };
        let port = free_port();
        let driver = Command::new(program).arg(format!("--port={port}")).stdout(Stdio::null()).spawn().unwrap();
        let mut browser = Self { session: format!("http://127.0.0.1:{port}/session"), driver };
        wait_until("chromedriver listens", || std::net::TcpStream::connect(("127.0.0.1", port)).is_ok());
        let mut flags =
            vec!["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--window-size=1280,1000"];
        flags.extend([
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--no-proxy-server",
        ]);
        flags.extend(["--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]);
        flags.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let wanted = json!({"goog:chromeOptions": {"args": flags}, "timeouts": {"implicit": 120_000}});
        let session = browser.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        Some(browser)
    }

    fn post(&self, tail: &str, body: Value) -> Value {
        send(request("POST", &format!("{}{tail}", self.session)).json(&body)).ok()["value"].take()
    }

    fn element(&self, selector: &str) -> String {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}));
        format!("/element/{}", found.as_object().unwrap().values().next().unwrap().as_str().unwrap())
    }

    pub fn go(&self, url: &str) {
        self.post("/url", json!({"url": url}));
    }

    pub fn eval(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    pub fn fill(&self, selector: &str, text: &str) {
        self.post(&format!("{}/value", self.element(selector)), json!({"text": text}));
    }

    pub fn click(&self, selector: &str) {
        self.post(&format!("{}/click", self.element(selector)), json!({}));
    }

    /// Clicks, and waits for the next page.
    pub fn follow(&self, selector: &str) {
        self.eval("window.left = true");
        self.click(selector);
        let loaded = json!({"script": "return !window.left && document.readyState == 'complete'", "args": []});
        let url = format!("{}/execute/sync", self.session);
        wait_until("the next page has loaded", || {
            send(request("POST", &url).json(&loaded)).text == r#"{"value":true}"#
        });
    }

    pub fn text(&self) -> String {
        self.eval("document.body.innerText").as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn shows(&self, words: &str) {
        assert!(self.text().contains(words), "expected {words:?} in:\n{}", self.text());
    }

    /// Saves the page in `target/debug/screenshots`, for people to look at.
    pub fn screenshot(&self, name: &str) {
        let image = send(request("GET", &format!("{}/screenshot", self.session))).ok();
        let folder = binary("pulumi-state-server").with_file_name("screenshots");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(
            folder.join(format!("{name}.png")),
            BASE64_STANDARD.decode(image["value"].as_str().unwrap()).unwrap(),
        )
        .unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = block(async { request("DELETE", &self.session).send().await });
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
