//! The agents' bootstrap scripts, really run against a loopback server that hands out a stand-in agent.

use std::{fs::File, process::Stdio};

use pulumi_coder_model::{Arch, Auth, Os};
use pulumi_coder_provider::init_script;
use pulumi_coder_tests::{RunExt, skip, tools, wait_until};
use rustix::process::{Pid, Signal, kill_process};

use crate::machine::{AWKWARD, Machine, Server};

const AGENT: &str = r#"#!/bin/sh
[ "$1" = --version ] && echo "Coder v0.0.0" && exit
echo "ran $* as $$ at $CODER_AGENT_URL by $CODER_AGENT_AUTH with $CODER_AGENT_TOKEN"
"#;

fn agent() -> (&'static str, Vec<u8>) {
    ("200 OK", AGENT.into())
}

fn linux(server: &Server) -> String {
    init_script(&server.url, Os::Linux, Arch::Amd64, Auth::Token).unwrap()
}

#[test]
fn each_posix_platform_downloads_its_agent_and_becomes_it() {
    for (tool, os, arch, auth) in [
        ("curl", Os::Linux, Arch::Amd64, Auth::Token),
        ("wget", Os::Linux, Arch::Arm64, Auth::Aws),
        ("busybox", Os::Linux, Arch::Armv7, Auth::Google),
        ("curl", Os::Darwin, Arch::Amd64, Auth::Azure),
        ("curl", Os::Darwin, Arch::Arm64, Auth::Token),
    ] {
        let Some(machine) = Machine::with(&[tool]) else { continue };
        let server = Server::start(vec![("302 Found\r\nLocation: /moved", vec![]), agent()]);
        let script = init_script(&format!("{}/ignored?too", server.url), os, arch, auth).unwrap();
        // Templates wrap the script in single quotes.
        let shell = if tool == "busybox" { "busybox sh" } else { "sh" };
        let mut command = machine.sh(&format!("echo $$; exec {shell} -c '{script}'"));
        let run = command.env("CODER_AGENT_TOKEN", "t0ken").run().ok();
        let (id, said) = run.stdout.split_once('\n').unwrap();
        assert_eq!(said, format!("ran agent as {id} at {}/ by {auth} with t0ken\n", server.url));
        assert_eq!(server.paths(), [format!("/bin/coder-{os}-{arch}"), "/moved".to_owned()]);
    }
}

#[test]
fn an_error_or_a_proxys_page_is_tried_again() {
    let Some(machine) = Machine::with(&["curl"]) else { return };
    let server = Server::start(vec![("503 Busy", vec![]), ("200 OK", "<html>Sign in to Coder</html>".into()), agent()]);
    let folder = machine.home.join(AWKWARD);
    let run = machine.sh(&linux(&server)).env("BINARY_DIR", &folder).run().ok();
    run.says("cannot download").says("does not run here").says("ran agent");
    assert!(folder.join("coder").exists() && !machine.home.join("oops").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_downloader_it_says_so_and_waits_until_it_is_stopped() {
    let Some(machine) = Machine::with(&[]) else { return };
    let log = File::create(machine.sandbox.path("log")).unwrap();
    let mut script =
        machine.sh(&linux(&Server::start(vec![agent()]))).stdout(Stdio::null()).stderr(log).spawn().unwrap();
    wait_until("it complains", || machine.sandbox.read("log").contains("the image has no curl or wget"));
    let sleeping = || machine.sandbox.processes().iter().any(|(_, command)| command.starts_with("sleep 86400"));
    wait_until("it waits", sleeping);
    kill_process(Pid::from_child(&script), Signal::TERM).unwrap();
    assert_eq!(script.wait().unwrap().code(), Some(143));
    wait_until("its sleep ends too", || !sleeping());
}

#[test]
fn the_windows_script_retries_then_runs_the_agent_in_front_or_detached() {
    let pwsh = tools().join("powershell/bin/pwsh");
    if !pwsh.exists() {
        return skip("PowerShell is not installed");
    }
    // Outside Windows there is no registry to mark a container, and no window to hide.
    let in_container = "function Get-ItemProperty { $true }";
    let on_machine =
        r#"function Start-Process($FilePath, $ArgumentList, $WindowStyle) { "detached"; & $FilePath $ArgumentList }"#;
    for (stand_in, detached) in [(in_container, false), (on_machine, true)] {
        let Some(machine) = Machine::with(&["dirname", "readlink"]) else { return };
        // Windows needs no execute permission, so the script gives none. Overwriting this file keeps it.
        machine.install("tmp/sshd.exe", "");
        let server = Server::start(vec![("503 Busy", vec![]), agent()]);
        let script = init_script(&server.url, Os::Windows, Arch::Arm64, Auth::Azure).unwrap();
        // A failure would otherwise wait for a day.
        let impatient = "function Start-Sleep($Seconds) { if ($Seconds -gt 1) { exit 9 } }";
        let file = machine.sandbox.write("script.ps1", format!("{stand_in}\n{impatient}\n{script}"));
        let mut command = machine.command(&pwsh);
        command.args(["-NoProfile", "-NonInteractive", "-File"]).arg(file).env("TEMP", machine.sandbox.path("tmp"));
        command.env("POWERSHELL_TELEMETRY_OPTOUT", "1").env("POWERSHELL_UPDATECHECK", "Off");
        command
            .env("DOTNET_ROOT", tools().join("powershell/lib/dotnet"))
            .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        let run =
            command.run().ok().says("Trying again").says(&format!("at {}/ by azure-instance-identity", server.url));
        assert_eq!(run.stdout.contains("detached"), detached);
        assert_eq!(server.paths(), ["/bin/coder-windows-arm64.exe"; 2]);
    }
}

#[test]
fn scripts_are_small_and_safe_to_wrap() {
    for os in Os::ALL {
        let script = |url: &str| init_script(url, *os, Arch::Amd64, Auth::Token);
        let text = script("https://user:hunter2@coder.example.com/it's").unwrap();
        assert!(text.len() < 2048 && text.is_ascii());
        assert!(["'", "$$", "hunter2", "@URL@", "localhost"].iter().all(|unwanted| !text.contains(unwanted)), "{text}");
        for url in ["coder.example.com", "ftp://example.com", "https://a$(b).example.com", "https://it's.example.com"] {
            assert!(script(url).is_err(), "{url}");
        }
    }
}
