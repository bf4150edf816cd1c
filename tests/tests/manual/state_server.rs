//! The pages on the state server.

use pulumi_coder_tests::coder_server::Daemon;
use serde_json::Value;

use crate::{
    page::Page,
    terminal::{Terminal, assert_shows, prompt},
};

const DEFAULT_URL: &str = "http://127.0.0.1:8800";

/// Runs a server's command on a free port, and gives its address.
pub fn serve(terminal: &Terminal, command: &str) -> (Daemon, String) {
    let mut shell = terminal.shell(&format!("exec {command}"));
    let mut server = Daemon::spawn(terminal, shell.env("PULUMI_STATE_SERVER_LISTEN", "127.0.0.1:0"));
    server.wait_for("Listening on http");
    let url = server.log().split_once("Listening on ").unwrap().1.split_whitespace().next().unwrap().to_owned();
    (server, url)
}

/// Sends JSON with a token, and gives the status and the reply.
pub fn call(method: &str, url: &str, token: &str, body: String) -> (u16, String) {
    let request = reqwest::Client::builder().no_proxy().build().unwrap().request(method.parse().unwrap(), url);
    let request = request.header("Authorization", format!("token {token}")).header("Content-Type", "application/json");
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let reply = request.body(body).send().await.unwrap();
        (reply.status().as_u16(), reply.text().await.unwrap())
    })
}

/// A program that declares one component for each letter.
fn program(letters: &str) -> String {
    format!("import pulumi\nfor name in {letters:?}: pulumi.ComponentResource('my:index:Part', name)\n")
}

pub fn state_server(page: &mut Page) -> Option<()> {
    let ([first_start], [tokens]) = (page.take("console"), page.take("sh"));
    let terminal = Terminal::with_python_host()?;
    let (command, shown) = prompt(&first_start);
    let (server, url) = serve(&terminal, command);
    let greeting = server.log();
    assert_shows(&greeting.replace(&url, DEFAULT_URL), shown);
    terminal.sh(&tokens).says("deploy").says("maintainer");

    terminal.python("project", &program("a"));
    let two_lines: Vec<_> = greeting.lines().filter(|line| line.starts_with("  ")).collect();
    let then = "cd project; pulumi stack init acme/dev; pulumi up --yes --skip-preview; pulumi whoami";
    terminal.sh(&format!("unset PULUMI_BACKEND_URL\n{}\n{then}", two_lines.join("\n"))).says("2 created").says("admin");
    Some(())
}

pub fn state_server_gitlab(page: &mut Page) -> Option<()> {
    let ([start], [rules], [report]) = (page.take("sh"), page.take("json"), page.take("console"));
    let mut terminal = Terminal::with_python_host()?;
    // The server's own token needs no answer from GitLab. GitLab's are tried in the state server's suite.
    let token = "a-long-and-random-token-for-the-admin";
    terminal.set("PULUMI_STATE_SERVER_ADMIN_TOKEN", token);
    let (_server, url) = serve(&terminal, &start.replace("https://gitlab.example.com", &terminal.silent_url()));
    terminal.set("PULUMI_BACKEND_URL", &url);
    terminal.set("PULUMI_ACCESS_TOKEN", token);
    terminal.python("network", &program("ab"));
    let init = "pulumi stack init gl-4217/network/prod --secrets-provider passphrase";
    terminal.sh(&format!("cd network; {init}; pulumi up --yes --skip-preview"));
    terminal.python("network", &program("bcd"));
    terminal.console(&report);

    let protection = format!("{url}/api/stacks/gl-4217/network/prod/protection");
    let (status, reply) = call("PUT", &protection, token, rules.clone());
    assert!(status < 300, "{reply}");
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(parse(&call("GET", &protection, token, String::new()).1), parse(&rules));
    Some(())
}
