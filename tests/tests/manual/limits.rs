//! The main limits, tried at the figure that the manual gives and one past it.

use pulumi_coder_tests::{Run, RunExt};
use serde_json::json;

use crate::{
    page::Page,
    state_server::{call, serve},
    terminal::Terminal,
};

/// The first figure in a row of the page, in bytes if it is a size.
fn limit(what: &str) -> usize {
    let rows = Page::open("docs/limits.md").rows;
    let row = rows.iter().find(|row| row[0] == what).unwrap_or_else(|| panic!("no row for {what}"));
    let (number, unit) = row[1].split_once(' ').unwrap_or((&row[1], ""));
    let factor = match unit {
        "KiB" => 1 << 10,
        "MiB" => 1 << 20,
        _ => 1,
    };
    number.replace(',', "").parse::<usize>().unwrap() * factor
}

#[track_caller]
fn holds(what: &str, complaint: &str, attempt: impl Fn(usize) -> Run) {
    attempt(limit(what)).ok();
    assert_ne!(attempt(limit(what) + 1).says(complaint).status, Some(0));
}

#[test]
fn those_of_a_template() {
    let terminal = Terminal::new();
    let run = |command: &str| terminal.shell(command).run();
    terminal.python("t", "");
    holds("A workspace's name", "no workspace name", |length| {
        run(&format!("pulumi-coder start t --dry-run --workspace {}", "w".repeat(length)))
    });
    holds("A file of variables or context", "larger than the limit", |size| {
        terminal.write("context.json", "{}".to_owned() + &" ".repeat(size - 2));
        run("pulumi-coder start t --dry-run --context context.json")
    });
    holds("Pulumi.yaml", "larger than the limit", |size| {
        let project = "name: t\nruntime: python\n";
        terminal.write("t/Pulumi.yaml", project.to_owned() + &"#".repeat(size - project.len()));
        run("pulumi-coder check t --offline")
    });
}

#[test]
fn that_of_an_archive() {
    let terminal = Terminal::new();
    terminal.python("t", "");
    terminal.write("t/coder.tf", "");
    let pack = |size: usize| {
        terminal.write("t/large.txt", "x".repeat(size));
        terminal.shell("pulumi-coder push t --no-check --output t.tar").run()
    };
    // The other files and the tar's headers count too.
    pack(limit("A pushed archive") - (16 << 10)).ok();
    pack(limit("A pushed archive")).failed().says("large.txt");
}

#[test]
fn those_of_the_compute_provider() {
    let terminal = Terminal::new();
    for (what, complaint, resource) in [
        ("A command's script", "create is over", "Command('a', create=TEXT)"),
        ("A command's stdin", "stdin is over", "Command('a', create='true', stdin=TEXT)"),
        ("A command's variable", "is over", "Command('a', create='true', env={'A': TEXT})"),
        ("A file's content", "content is over", "File('a', path='/a', content=TEXT)"),
    ] {
        holds(what, complaint, |size| {
            terminal.python("t", &format!("import pulumi_compute as compute\nTEXT = 'x' * {size}\ncompute.{resource}"));
            terminal.shell("pulumi-coder start t --dry-run").run()
        });
    }
}

#[test]
fn that_of_a_stacks_tags() {
    let (mut terminal, token) = (Terminal::new(), "a-long-and-random-token-for-the-admin");
    terminal.set("PULUMI_STATE_SERVER_ADMIN_TOKEN", token);
    let (_server, url) = serve(&terminal, "pulumi-state-server");
    let create = |count: usize| {
        let tags: serde_json::Map<_, _> = (0..count).map(|index| (format!("tag{index}"), json!("x"))).collect();
        let stack = json!({"stackName": format!("with-{count}"), "tags": tags});
        call("POST", &format!("{url}/api/stacks/acme/project"), token, stack.to_string()).0
    };
    let most = limit("Tags on a stack");
    assert_eq!([create(most), create(most + 1)], [200, 400]);
}
