//! Makes an agent's script reach a Coder server that listens on the container's host.

use pulumi_sdk::{Input, Output};

/// Points the URLs in `script` whose host is `localhost`, `127.0.0.1` or `[::1]` at `host.docker.internal`.
pub fn rewrite_localhost(script: impl Input<String>) -> Output<String> {
    rewrite_localhost_to(script, "host.docker.internal")
}

/// Like [`rewrite_localhost`], with another name for the container's host.
pub fn rewrite_localhost_to(script: impl Input<String>, host: impl Into<String>) -> Output<String> {
    let host = host.into();
    Output::<String>::gather(script).map(move |script| {
        let mut parts = script.split("://");
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |text, part| match after_loopback(part) {
            Some(rest) => format!("{text}://{host}{rest}"),
            None => format!("{text}://{part}"),
        })
    })
}

fn after_loopback(text: &str) -> Option<&str> {
    let rest = ["localhost", "127.0.0.1", "[::1]"].into_iter().find_map(|name| text.strip_prefix(name))?;
    (!rest.starts_with(|next: char| next.is_ascii_alphanumeric() || "_.-".contains(next))).then_some(rest)
}
