//! The same command and file behaviours on every target. Each target is one test, so that it starts only once.

use std::{fs, io::Write, os::unix::fs::PermissionsExt, thread};

use pulumi_coder_tests::{kubernetes::Cluster, wait_until};
use serde_json::json;

use crate::{
    driver::{Provider, Step, secret},
    sites::{Engine, Site},
};

#[test]
fn on_the_local_machine() {
    // The checks read /proc and use GNU's or busybox's tools.
    if cfg!(target_os = "linux") {
        every_behaviour(Some(Site::Local));
    }
}

#[test]
fn in_docker() {
    every_behaviour(Engine::docker().map(Site::Container));
}

#[test]
fn in_podman() {
    every_behaviour(Engine::podman().map(Site::Container));
}

#[test]
fn in_kubernetes() {
    every_behaviour(Cluster::shared().map(Site::Pod));
}

#[test]
fn in_lxd() {
    every_behaviour(Site::lxd());
}

struct Case<'a> {
    site: &'a Site,
    provider: &'a Provider,
    /// A folder on the target, which does not exist at first.
    folder: String,
}

fn every_behaviour(site: Option<Site>) {
    let Some(site) = site else { return };
    let provider = Provider::start(site.config());
    let base = if matches!(site, Site::Local) { provider.sandbox.path("site") } else { "/tmp/site".into() };
    let case = Case { site: &site, provider: &provider, folder: base.display().to_string() };
    site.create();
    a_command_gets_its_text_environment_and_input_unchanged(&case);
    changes_run_the_right_scripts_in_order(&case);
    a_failure_gives_its_status_and_masks_secrets(&case);
    secrets_are_never_arguments(&case);
    a_timeout_or_cancel_ends_every_process(&case);
    a_missing_shell_is_named(&case);
    a_file_is_written_repaired_and_removed(&case);
    a_folder_is_merged_and_leaves_other_files_alone(&case);
    a_large_file_streams(&case);
    if rustix::process::geteuid().is_root() {
        user_and_owner_apply(&case);
    }
    if let Site::Pod(cluster) = &site {
        a_pod_is_found_by_selector_with_a_credential_plugin(cluster);
    }
    if !matches!(site, Site::Local) {
        a_new_instance_starts_over_and_a_lost_one_blocks_nothing(&case);
    }
}

fn a_command_gets_its_text_environment_and_input_unchanged(Case { site, provider, folder }: &Case) {
    let awkward = "it's \"é\" $HOME `id` \\n\n\t* ' \\";
    let mut command = provider.resource("Command", "text");
    let script = format!("\u{feff}mkdir {folder}\r\nprintf '%s|' \"$A\" \"$PWD\"; cat\r\necho warned >&2\r\n");
    command.up(site.aim(json!({"create": script, "env": {"A": awkward}, "stdin": "in\nput", "directory": "/"})));
    assert_eq!(command.outputs["stdout"], format!("{awkward}|/|in\nput"));
    assert_eq!((&command.outputs["stderr"], &command.outputs["exitCode"]), (&json!("warned"), &json!(0)));
    assert!(provider.log().contains("warned"));

    // Input and output at once, each more than any buffer on the way.
    let input = "0123456789abcde\n".repeat(1 << 16) + "end";
    command.up(site.aim(json!({"create": "cat", "stdin": input})));
    assert_eq!(command.outputs["stdout"], input[input.len() - 64 * 1024..]);
    command.up(site.aim(json!({"create": "echo unread", "stdin": input})));
    assert_eq!(command.outputs["stdout"], "unread");
}

fn changes_run_the_right_scripts_in_order(Case { site, provider, folder }: &Case) {
    let note = |what: &str| format!("echo {what} $V $PULUMI_COMMAND_STDOUT >>{folder}/order; echo {what}$V");
    let mut inputs = site.aim(json!({"create": note("create"), "delete": "exit 1", "env": {"V": "1"}}));
    let mut command = provider.resource("Command", "order");
    assert_eq!(command.up(inputs.clone()), Step::Create);
    assert!(command.refresh());
    assert_eq!(command.up(inputs.clone()), Step::Same);
    for (name, value, step) in [
        ("delete", json!(note("delete")), Step::Update),
        ("env", json!({"V": "2"}), Step::Replace),
        ("update", json!(note("update")), Step::Update),
        ("env", json!({"V": "3"}), Step::Update),
        ("triggers", json!([1]), Step::Replace),
    ] {
        inputs[name] = value;
        assert_eq!(command.up(inputs.clone()), step, "{name}");
    }
    let expected =
        "create 1\ndelete 1 create1\ncreate 2\nupdate 2 create2\nupdate 3 create2\ndelete 3 create2\ncreate 3";
    assert_eq!(site.sh(&format!("cat {folder}/order")), expected);
}

fn a_failure_gives_its_status_and_masks_secrets(Case { site, provider, .. }: &Case) {
    let mut command = provider.resource("Command", "fails");
    let script = "printf %s \"${T%-*}\"; sleep 0.2; echo \"-${T#*-} is wrong\"; exit 7";
    let message =
        command.refuses(site.aim(json!({"create": script, "env": {"T": secret("sesame-street")}})), "status 7");
    assert!(message.ends_with("[secret] is wrong"), "{message}");
    let message = command.refuses(site.aim(json!({"create": secret("echo sesame; exit 1")})), "withheld");
    assert!(!(message + &provider.log()).contains("sesame"));
    command.refuses(site.aim(json!({"create": "true", "directory": "/no/such/folder"})), "/no/such/folder");
    command.try_up(site.aim(json!({"create": "kill -KILL $$"}))).expect_err("a killed command is no success");
    assert!(command.id.is_empty());
}

fn secrets_are_never_arguments(Case { site, provider, .. }: &Case) {
    let mut command = provider.resource("Command", "arguments");
    let script = r"cat /proc/[0-9]*/cmdline 2>/dev/null | tr '\0' '\n' | grep -c 'open-sesam[e]' # open-sesame
        true";
    command.up(site.aim(json!({"create": script, "env": {"T": secret("open-sesame")}})));
    assert_eq!(command.outputs["stdout"], secret("0"));
}

fn a_timeout_or_cancel_ends_every_process(Case { site, folder, .. }: &Case) {
    let script = |first: &str| format!("{first}; sleep 600 & echo $! $$ >{folder}/pids; echo waiting; wait");
    let living = format!("for p in $(cat {folder}/pids); do grep -sv ') Z' /proc/$p/stat; done; rm {folder}/pids");
    let provider = Provider::start(site.config());
    let mut command = provider.resource("Command", "slow");
    // On a busy machine a short limit can pass before the script has begun.
    for seconds in [1, 10, 60] {
        command.refuses(site.aim(json!({"create": script("true"), "timeout": seconds})), "ran past its `timeout`");
        if provider.log().contains("waiting") {
            break;
        }
    }
    assert_eq!(site.sh(&living), "");

    thread::scope(|scope| {
        scope.spawn(|| {
            wait_until("its output shows while it runs", || provider.log().matches("waiting").count() == 2);
            provider.cancel();
        });
        command.refuses(site.aim(json!({"create": script("trap '' TERM")})), "cancelled; its processes were ended");
    });
    assert_eq!(site.sh(&living), "");
}

fn a_missing_shell_is_named(Case { site, provider, .. }: &Case) {
    let inputs = site.aim(json!({"create": "true", "shell": "/bin/nosuchsh"}));
    provider.resource("Command", "shell").refuses(inputs, "an image with no shell cannot be a target");
}

fn a_file_is_written_repaired_and_removed(Case { site, provider, folder }: &Case) {
    let name = "-it's \"é\" $x \\ *.txt";
    let look = || site.sh(&format!("cd {folder}/a/b; find . -mindepth 1 | cut -c3-; stat -c %a ./*; cat ./*"));
    let mut inputs = site.aim(json!({"path": format!("{folder}/a/b/{name}"), "content": "one\r\n", "mode": "0640"}));
    let mut file = provider.resource("File", "file");
    file.up(inputs.clone());
    assert_eq!(look(), format!("{name}\n640\none"));
    assert!(file.refresh());
    assert_eq!(file.up(inputs.clone()), Step::Same);
    for damage in ["for f in ./*; do echo two >\"$f\"; done", "chmod 666 ./*", "rm ./*"] {
        site.sh(&format!("cd {folder}/a/b; {damage}"));
        file.refresh();
        assert_eq!(file.up(inputs.clone()), Step::Update, "{damage}");
        assert_eq!(look(), format!("{name}\n640\none"));
    }

    (inputs["content"], inputs["mode"], inputs["contentBase64"]) = (json!(null), json!(null), secret("AP8K\nDQ=="));
    assert_eq!(file.up(inputs), Step::Update);
    assert_eq!(site.sh(&format!("cd {folder}/a/b; stat -c %a ./*; od -An -tx1 ./*")), "600\n 00 ff 0a 0d");
    assert!(file.outputs["sha256"].is_object(), "the hash of a secret is secret");

    let over_a_folder = site.aim(json!({"path": format!("{folder}/a/b"), "content": ""}));
    provider.resource("File", "clash").refuses(over_a_folder, "is a folder there");
    assert_eq!(site.sh(&format!("cd {folder}/a; find . -mindepth 1")), format!("./b\n./b/{name}"));
    file.delete();
    assert_eq!(site.sh(&format!("test -e {folder}/a || echo gone")), "gone");
}

fn a_folder_is_merged_and_leaves_other_files_alone(Case { site, provider, folder }: &Case) {
    let sandbox = &provider.sandbox;
    let long = format!("many/{}", "n".repeat(120));
    for name in ["run me", "old/gone.txt", "sub/é.txt", &long] {
        sandbox.write(format!("copy1/{name}"), name);
    }
    (0..210).for_each(|n| drop(sandbox.write(format!("copy1/many/{n}"), n.to_string())));
    fs::create_dir(sandbox.path("copy1/empty")).expect("writable");
    fs::set_permissions(sandbox.path("copy1/run me"), fs::Permissions::from_mode(0o700)).expect("ours");
    site.sh(&format!("mkdir -p -m 700 {folder}/tree; echo mine >{folder}/tree/mine"));
    let from = |source: &str| site.aim(json!({"path": format!("{folder}/tree"), "source": source}));
    let list = || site.sh(&format!("cd {folder}/tree; find . ! -path './many/*' | LC_ALL=C sort | tr '\\n' ,"));

    let mut tree = provider.resource("File", "tree");
    tree.up(from("copy1"));
    assert_eq!(list(), ".,./empty,./many,./mine,./old,./old/gone.txt,./run me,./sub,./sub/é.txt,");
    let details = format!("cd {folder}/tree; stat -c %a . run* sub/*; cat many/209 many/n*");
    assert_eq!(site.sh(&details), format!("700\n755\n644\n209{long}"));
    fs::rename(sandbox.path("copy1"), sandbox.path("copy2")).expect("ours");
    assert!(tree.refresh());
    assert_eq!(tree.up(from("copy2")), Step::Same, "only content counts");

    fs::remove_dir_all(sandbox.path("copy2/old")).expect("ours");
    site.sh(&format!("echo mine >{folder}/tree/sub/mine"));
    assert_eq!(tree.up(from("copy2")), Step::Update);
    assert_eq!(list(), ".,./empty,./many,./mine,./run me,./sub,./sub/mine,./sub/é.txt,");
    fs::remove_dir_all(sandbox.path("copy2")).expect("ours");
    tree.refuses(from("copy2"), "cannot read `source` copy2");
    tree.delete();
    assert_eq!(list(), ".,./mine,./sub,./sub/mine,");
}

fn a_large_file_streams(Case { site, provider, folder }: &Case) {
    let mut source = fs::File::create(provider.sandbox.path("large")).expect("writable");
    (0..100).for_each(|n| source.write_all(&[n; 1 << 20]).expect("room on the disk"));
    let mut file = provider.resource("File", "large");
    file.up(site.aim(json!({"path": format!("{folder}/large"), "source": "large"})));
    assert_eq!(site.sh(&format!("wc -c <{folder}/large; tail -c 1 {folder}/large")), "104857600\nc");
    let peak = provider.peak_megabytes().expect("Linux tells");
    assert!(peak < 30, "the provider's data took {peak} MB");
    file.delete();
}

fn user_and_owner_apply(Case { site, provider, folder }: &Case) {
    let (user, id) = if matches!(site, Site::Local) { ("nobody", "65534") } else { ("dev", "1000") };
    for given in [user, id] {
        let mut command = provider.resource("Command", "user");
        command.up(site.aim(json!({"create": "id -u; echo $A; cat", "user": given, "env": {"A": "a"}, "stdin": "b"})));
        assert_eq!(command.outputs["stdout"], format!("{id}\na\nb"));
    }
    provider
        .resource("Command", "nobody")
        .refuses(site.aim(json!({"create": "true", "user": "nosuchuser"})), "nosuchuser");

    let mut file = provider.resource("File", "owned");
    let inputs = site.aim(json!({"path": format!("{folder}/owned/file"), "content": "", "owner": user}));
    file.up(inputs.clone());
    assert_eq!(
        site.sh(&format!("cd {folder}; stat -c %u:%g . owned owned/file")),
        format!("0:0\n{id}:{id}\n{id}:{id}")
    );
    site.sh(&format!("chown 0 {folder}/owned/file"));
    file.refresh();
    assert_eq!(file.up(inputs), Step::Update);
}

fn a_new_instance_starts_over_and_a_lost_one_blocks_nothing(Case { site, provider, .. }: &Case) {
    let mut resources = [
        (provider.resource("Command", "again"), site.aim(json!({"create": "echo ran >>/tmp/ran", "delete": "exit 1"}))),
        (provider.resource("File", "again"), site.aim(json!({"path": "/tmp/file", "content": "there"}))),
    ];
    resources.iter_mut().for_each(|(resource, inputs)| assert_eq!(resource.up(inputs.clone()), Step::Create));
    site.remove();
    site.create();
    resources.iter_mut().for_each(|(resource, inputs)| assert_eq!(resource.up(inputs.clone()), Step::Replace));
    assert_eq!(site.sh("cat /tmp/ran /tmp/file"), "ran\nthere");

    let cut_off = Provider::start(json!({}));
    for (resource, _) in &resources {
        for error in [resource.with(&cut_off).try_refresh().map(drop), resource.with(&cut_off).try_delete()] {
            assert!(error.expect_err("no answer is not the same as gone").contains("cannot reach"));
        }
    }

    let mut command = provider.resource("Command", "homeless");
    command.up(site.aim(json!({"delete": "exit 1", "directory": "/removed/by/its/user"})));
    command.delete();

    let script = "rm /bin/sh; echo the shell is gone; sleep 600";
    thread::scope(|scope| {
        let doomed = scope.spawn(|| provider.resource("Command", "doomed").try_up(site.aim(json!({"create": script}))));
        wait_until("the target is broken", || doomed.is_finished() || provider.log().contains("the shell is gone"));
        provider.resource("Command", "no shell").refuses(site.aim(json!({"create": "true"})), "an image with no shell");
        for (resource, _) in &resources {
            assert!(resource.clone().refresh());
            resource.clone().delete();
        }
        site.remove();
        doomed.join().expect("no panic").expect_err("a command whose target vanished is no success");
    });
    for (mut resource, inputs) in resources {
        assert!(!resource.clone().refresh());
        resource.delete();
        resource.refuses(inputs, "does not exist");
    }
}

fn a_pod_is_found_by_selector_with_a_credential_plugin(cluster: &Cluster) {
    let provider = Provider::start(json!({"kubeconfig": "kubeconfig"}));
    let mut config = cluster.run(&["config", "view", "--raw", "--flatten", "-o", "json"]).ok().json();
    let user = &mut config["users"][0]["user"];
    let version = "client.authentication.k8s.io/v1";
    let reply = json!({"apiVersion": version, "kind": "ExecCredential", "status": {"token": user["token"]}});
    provider.sandbox.write("reply", reply.to_string());
    let arguments = ["-c", "cat \"$SANDBOX/reply\""];
    *user = json!({"exec": {"apiVersion": version, "command": "sh", "args": arguments, "interactiveMode": "Never"}});
    provider.sandbox.write("kubeconfig", config.to_string());

    let mut command = provider.resource("Command", "selected");
    command.up(json!({"create": "echo found", "target": {"kubernetes": {"selector": "run=site"}}}));
    assert_eq!(command.outputs["stdout"], "found");
    let target = json!({"kubernetes": {"pod": "site", "container": "nosuch"}});
    command.refuses(json!({"create": "true", "target": target}), "has no container \"nosuch\"; it has site");
}
