//! Workspaces through their whole lives, in each sequence of commands that Coder uses.

use std::{fs, process::Stdio};

use pulumi_coder_tests::wait_until;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::coder::{Coder, Job, field, items};

const KEY: &str = "the-cloud-key";
const PYTHON: [&str; 3] = ["python", "__main__.py", include_str!("fixtures/python/__main__.py")];
const TYPESCRIPT: [&str; 3] = ["nodejs", "index.ts", include_str!("fixtures/typescript/index.ts")];

fn host([runtime, file, program]: [&str; 3]) -> Option<Coder> {
    let coder = Coder::new()?;
    coder.sandbox.write("box/Pulumi.yaml", include_str!("fixtures/Pulumi.yaml").replace("RUNTIME", runtime));
    coder.sandbox.write(format!("box/{file}"), program);
    // With no credential: the mirror can be written without one.
    coder.sandbox.run(&["check", "box", "--offline"]).ok();
    Some(coder)
}

fn job(coder: &Coder, arguments: &[&str]) -> Job {
    let given = ["-var", &format!("cloud_key={KEY}"), "-external-auth", "git-hub=the-git-token"];
    coder.job(&[arguments, &given].concat()).ok().never_says(KEY).never_says("the-git-token")
}

/// How often the program ran since this was last asked.
fn runs(coder: &Coder) -> usize {
    let runs = coder.sandbox.read("runs").lines().count();
    coder.sandbox.write("runs", "");
    runs
}

fn live(template: [&str; 3], sequence: &str) {
    let Some(coder) = host(template) else { return };
    let sandbox = &coder.sandbox;
    let run = |arguments: &[&str]| job(&coder, &[arguments, &["-sequence", sequence]].concat());
    let machine = |job: &Job, facts: &str| {
        let token = job.agents()[0]["token"].as_str().unwrap();
        assert_eq!(sandbox.read("machine"), format!("{token}\n{facts}\nthe-git-token\n{KEY}\n"));
        assert!(!job.log().contains(token));
        assert_eq!(job.graph(), &coder.bridged());
    };

    let import = run(&["import"]);
    assert_eq!(field(&import.0["variables"], "name"), ["cloud_key", "greeting"]);
    assert_eq!(field(&import.graph()["parameters"], "name"), ["favourite color"]);
    assert_eq!(field(&import.graph()["presets"], "name"), ["red"]);
    assert_eq!(field(&import.graph()["external_auth_providers"], "id"), ["git-hub"]);
    assert_eq!(field(&import.agents()[0]["apps"], "slug"), ["editor"]);
    assert!(import.resources().contains(&"machine"));
    assert!(!field(&import.0["stop_graph"]["resources"], "name").contains(&"machine"));
    assert!(!import.0["plan"].to_string().contains(KEY));
    assert!(!sandbox.path("disk").exists() && !sandbox.path("state").exists());

    runs(&coder);
    let start = run(&["build", "-p", "favourite color=a=b ${c}", "-watch-state"]).says("the program is running");
    assert_eq!(runs(&coder), 1);
    machine(&start, "version-1 hello a=b ${c} dev");
    assert_eq!(start.0["plan_mode"], "600");
    assert!(start.0["states_seen"].as_u64() > Some(1));
    assert!(!sandbox.read("env").contains("server-secret") && !sandbox.read("env").contains("owner-session-token"));
    let created = json!({
        "stage": "apply", "action": "create", "source": "compute", "resource": "compute:index:Command.home", "failed": false,
    });
    assert!(items(&start.0["timings"]).contains(&created), "{}", start.0["timings"]);
    sandbox.write("disk/work", "kept");

    let stop = run(&["build", "-transition", "stop"]);
    assert!(stop.agents().is_empty() && !sandbox.path("machine").exists());

    sandbox.write(format!("box/{}", template[1]), template[2].replace("version-1", "version-2"));
    run(&["import"]);
    let updated = run(&["build", "-var", "greeting=hi", "-workspace", "renamed"]);
    machine(&updated, "version-2 hi blue renamed");
    assert_ne!(updated.agents()[0]["token"], start.agents()[0]["token"]);
    assert_eq!(sandbox.read("disk/work"), "kept");

    runs(&coder);
    assert_eq!(run(&["build", "-transition", "destroy"]).graph(), &json!({}));
    assert_eq!(runs(&coder), 0);
    assert!(!sandbox.path("disk").exists() && !sandbox.path("machine").exists());
    assert_eq!(sandbox.processes(), []);
}

#[test]
fn a_python_workspace_lives_its_whole_life() {
    live(PYTHON, "current");
}

#[test]
fn a_typescript_workspace_lives_its_whole_life_with_graph_after_each_plan() {
    live(TYPESCRIPT, "older");
}

#[test]
fn a_workspace_lives_its_whole_life_with_graph_beside_plan_and_no_init() {
    live(PYTHON, "newer-without-init");
}

#[test]
fn a_build_on_a_host_that_never_saw_the_import_works() {
    let Some(coder) = host(PYTHON) else { return };
    // A comment makes it a template that no host has recorded.
    coder.sandbox.write("box/__main__.py", format!("{}# {}\n", PYTHON[2], coder.sandbox.path("").display()));
    job(&coder, &["time", "-p", "favourite color=green"]);
    assert!(coder.sandbox.read("machine").contains("hello green dev"));
}

#[test]
fn a_dry_run_uses_the_values_and_changes_nothing() {
    let program = "
import pulumi_coder as coder, pulumi_compute as compute
size = coder.Parameter('size', type='number', validation={'min': 1, 'max': 4, 'error': 'at most {max}'})
compute.Command(f'disk-{size.get_int()}', create='touch \"$SANDBOX/made\"')
";
    let Some(coder) = Coder::with_python(program) else { return };
    assert_eq!(coder.job(&["dry-run", "-p", "size=3"]).ok().resources(), ["disk-3"]);
    coder.job(&["dry-run", "-p", "size=9"]).failed_in("plan").says("at most 4");
    coder.job(&["build", "-p", "size=9"]).failed_in("plan").says("at most 4");
    assert!(!coder.sandbox.path("made").exists() && !coder.sandbox.path("state").exists());
}

#[test]
fn the_plan_tells_the_quota_the_daily_cost() {
    let program = "
import pulumi_coder as coder, pulumi_compute as compute
disk = compute.Command('disk', create='true')
coder.Metadata('cost', resource_id=disk.id, daily_cost=coder.Parameter('size', type='number', default=2).get_int())
";
    let Some(coder) = Coder::with_python(program) else { return };
    let build = coder.job(&["build", "-p", "size=7"]).ok();
    assert_eq!((&build.0["daily_cost"], &build.graph()["resources"][0]["daily_cost"]), (&json!(7), &json!(7)));
}

#[test]
fn a_workspace_with_no_state_is_deleted_even_if_its_template_is_broken() {
    let Some(coder) = Coder::new() else { return };
    coder.sandbox.write("box/Pulumi.yaml", "{ not yaml");
    let delete = coder.job(&["build", "-transition", "destroy"]).ok();
    assert_eq!(delete.commands(), ["version", "init", "show-state", "graph"]);
    assert_eq!(delete.graph(), &json!({}));
    assert_eq!(field(&delete.0["timings"], "action").last(), Some(&"output_init_success_message"));
}

#[test]
fn only_a_debug_build_has_the_engines_lines() {
    let Some(coder) = Coder::with_python("import pulumi\npulumi.log.debug('for debugging')") else { return };
    coder.job(&["build"]).ok().never_says("for debugging").never_says("apply debug:");
    coder.job(&["build", "-debug"]).ok().says("apply debug:").says("for debugging");
}

#[test]
fn a_server_beside_coder_takes_the_builds() {
    let Some(mut coder) = host(PYTHON) else { return };
    let socket = coder.sandbox.path("runner.sock");
    let mut serve = coder.sandbox.cli(&["serve", "--listen", "runner.sock"]);
    let mut server = serve.env("ONLY_ON_THE_SERVER", "1").stderr(Stdio::null()).spawn().unwrap();
    wait_until("the server listens", || socket.exists());
    coder.env.push(("PULUMI_CODER_SOCKET", socket));

    let built = std::panic::catch_unwind(|| (job(&coder, &["import"]), job(&coder, &["build"])));
    kill_process(Pid::from_child(&server), Signal::TERM).unwrap();
    server.wait().unwrap();

    assert_eq!(built.unwrap().1.says("the program is running").graph(), &coder.bridged());
    assert!(coder.sandbox.read("env").contains("ONLY_ON_THE_SERVER"));
    // With the server gone, a build runs by itself.
    job(&coder, &["build", "-transition", "destroy"]);
    assert!(fs::metadata(coder.sandbox.path("disk")).is_err());
}
