//! The cache: plugins, closed networks, kills and races.

use std::{
    fs,
    io::{Read, Write},
    net::TcpListener,
    process::Stdio,
    thread,
};

use pulumi_coder_tests::{Cli, Run, RunExt, Sandbox, wait_until};

use crate::{Desk, Language};

/// Answers one request with `body`, and is gone afterwards. Gives its URL, and the request that it got.
fn serve_once(body: Vec<u8>) -> (String, thread::JoinHandle<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let serve = move || {
        let (mut connection, mut request) = (listener.accept().unwrap().0, [0; 4096]);
        let length = connection.read(&mut request).unwrap();
        write!(connection, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
        connection.write_all(&body).unwrap();
        String::from_utf8_lossy(&request[..length]).into_owned()
    };
    (url, thread::spawn(serve))
}

/// Runs a build on a host where every download fails.
fn offline(desk: &Desk, command: &str) -> Run {
    let mut build = desk.cli(&[command, "t", "--state", "state"]);
    build.env("PIP_NO_INDEX", "1").env("HTTPS_PROXY", "http://127.0.0.1:1").run()
}

/// One story, because each cold cache costs a real install.
#[test]
fn a_cache_survives_a_kill_and_a_race_and_then_serves_a_closed_network() {
    let desk = Desk::new(Sandbox::with_empty_cache(Cli::any()), Language::Python, "");
    desk.command("tar").args(["-czf", "plugin.tgz", "-C", "bin", "pulumi-resource-gcp"]).run().ok();
    fs::remove_file(desk.path("bin/pulumi-resource-gcp")).unwrap();
    let (server, request) = serve_once(fs::read(desk.path("plugin.tgz")).unwrap());
    let program = format!(r#"disk("home", version="1.2.3", plugin_download_url="{server}")"#);
    desk.program(Language::Python, &program);

    let check = || desk.cli(&["check", "t"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut killed = check();
    wait_until("pip runs", || desk.processes().iter().any(|(_, command)| command.contains("pip")));
    killed.kill().unwrap();
    killed.wait().unwrap();
    let racers = [check(), check()].map(|racer| Run::from(racer.wait_with_output().unwrap()).ok().text()).concat();
    assert_eq!(racers.matches("Installing the Python dependencies").count(), 1, "{racers}");
    assert!(request.join().unwrap().starts_with("GET /pulumi-resource-gcp-v1.2.3-"));
    offline(&desk, "start").ok().never_says("once for this host");
    desk.run(&["cache", "list"]).ok().says("resource-gcp-v1.2.3");
    desk.run(&["cache", "export", "cache.tgz"]).ok();

    desk.run(&["cache", "prune", "--all"]).ok();
    desk.run(&["cache", "list"]).ok().says("0 entries");
    offline(&desk, "stop").failed().says("installing the Python dependencies failed");
    fs::remove_dir_all(desk.path("home")).unwrap();
    let archive = fs::read(desk.path("cache.tgz")).unwrap();
    desk.write("half.tgz", &archive[..archive.len() / 2]);
    desk.run(&["cache", "import", "half.tgz"]).failed().says("cannot be imported");
    desk.run(&["cache", "list"]).ok().says("0 entries");
    desk.run(&["cache", "import", "cache.tgz"]).ok();
    for command in ["stop", "start", "delete"] {
        offline(&desk, command).ok();
    }
    assert!(!desk.has("cloud/home"));
}

#[test]
fn a_host_that_never_saw_the_template_gets_the_plugin_that_the_state_names() {
    let desk = Desk::python(r#"disk("home", version="1.2.3")"#);
    desk.build("start").ok();
    let other = Desk::new(Sandbox::with_empty_cache(Cli::any()), Language::Python, "");
    fs::remove_file(other.path("bin/pulumi-resource-gcp")).unwrap();
    other.cloud_provider("pulumi-home/plugins/resource-gcp-v1.2.3/pulumi-resource-gcp");
    other.write("state", desk.read("state"));
    other.write("cloud/home", "");
    offline(&other, "delete").ok();
    assert!(!other.has("cloud/home"));
}

#[test]
fn an_archive_of_format_1_still_imports_within_the_caches_size() {
    let sandbox = Sandbox::with_empty_cache(Cli::any());
    sandbox.write("cache.tgz", include_bytes!("cache-v1.tgz"));
    let limited = |arguments: &[&str]| sandbox.cli(arguments).env("PULUMI_CODER_CACHE_MIB", "0").run();
    limited(&["cache", "import", "cache.tgz"]).failed().says("larger than the cache");
    sandbox.run(&["cache", "import", "cache.tgz"]).ok().says("Added 1 entries");
    sandbox.run(&["cache", "prune"]).ok();
    sandbox.run(&["cache", "list"]).ok().says("resource-sample-v1.0.0");
    limited(&["cache", "prune"]).ok().says("Removed 1 entries");
}
