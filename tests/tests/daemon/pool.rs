//! `pulumi-coder pool`, and claims by `start --preset`.

use std::{collections::BTreeSet, fs, thread};

use pulumi_coder_tests::Sandbox;
use serde_json::Value;

use crate::{each, python};

/// A machine is a file named after its workspace's id, and holds the agent's token.
fn sandbox_with(prebuilds: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    fs::create_dir(sandbox.path("machines")).unwrap();
    let program = r#"
workspace = coder.get_workspace()
coder.Parameter("size", type="number", default="1", mutable=True)
coder.WorkspacePreset("large", parameters={"size": "8"}, prebuilds=PREBUILDS)
agent = coder.Agent("main", os="linux", arch="amd64")
print(f"claim={workspace.is_prebuild_claim} of {workspace.name} for {coder.get_workspace_owner().name}")
file = f'"$SANDBOX/machines/{workspace.id}"'
box = compute.Command("box", create=f'echo "$TOKEN" >> {file}', delete=f"rm {file}", env={"TOKEN": agent.token})
compute.Command("last", create='[ ! -e "$SANDBOX/broken" ]', opts=pulumi.ResourceOptions(depends_on=[box]))
"#;
    python(&sandbox, "warm", &program.replace("PREBUILDS", prebuilds));
    sandbox
}

fn machines(sandbox: &Sandbox) -> BTreeSet<String> {
    fs::read_dir(sandbox.path("machines"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

fn list(sandbox: &Sandbox) -> Value {
    sandbox.run(&["pool", "list", "warm", "--json"]).ok().json()
}

#[test]
fn simultaneous_starts_never_share_a_prebuild() {
    let sandbox = sandbox_with(r#"{"instances": 2}"#);
    sandbox.run(&["pool", "reconcile", "warm", "--dry-run"]).ok().says("Would create 2");
    assert!(machines(&sandbox).is_empty());
    sandbox.run(&["pool", "reconcile", "warm"]).ok();
    let prebuilt = machines(&sandbox);
    assert_eq!(each(&list(&sandbox), "id"), prebuilt.iter().collect::<Vec<_>>());
    sandbox.run(&["pool", "list", "warm"]).ok().says("large").says("ready").says("never");

    let start = |name| {
        sandbox.run(&["start", "warm", "--preset", "large", "--workspace", name, "--owner", "ann", "--json"]).ok()
    };
    let runs = thread::scope(|scope| {
        ["a", "b", "c"].map(|name| scope.spawn(move || start(name))).map(|run| run.join().unwrap())
    });
    let claimed = |run: &&pulumi_coder_tests::Run| {
        ["a", "b", "c"].iter().any(|name| run.stderr.contains(&format!("claim=True of {name} for ann")))
    };
    assert_eq!(runs.iter().filter(claimed).count(), 2, "{runs:?}");
    assert_eq!((machines(&sandbox).len(), list(&sandbox)), (3, Value::Array(Vec::new())));
    for id in prebuilt {
        let token = sandbox.read(format!("machines/{id}"));
        assert_eq!(
            runs.iter().filter(|run| run.stdout.contains(token.trim())).count(),
            1,
            "the machine was made again"
        );
    }

    // What is claimed is no longer the pool's to delete, and a workspace that exists claims nothing.
    let owned = machines(&sandbox);
    sandbox.run(&["pool", "reconcile", "warm"]).ok();
    start("a").never_says("claim=True");
    sandbox.run(&["start", "warm", "--preset", "large", "--workspace", "d", "--dry-run"]).ok();
    assert_eq!(each(&list(&sandbox), "status"), ["ready", "ready"]);
    sandbox.run(&["pool", "clear", "warm"]).ok();
    assert_eq!(machines(&sandbox), owned);
}

#[test]
fn an_expired_prebuild_is_never_claimed_and_is_replaced_in_one_cycle() {
    let sandbox = sandbox_with(r#"{"instances": 1, "expiration_policy": {"ttl": 3600}}"#);
    sandbox.run(&["pool", "reconcile", "warm", "--at", "2020-01-01T00:00:00Z"]).ok();
    let old = list(&sandbox)[0].clone();
    assert_eq!([&old["status"], &old["expires"]], ["expired", "2020-01-01T01:00:00Z"]);
    sandbox.run(&["start", "warm", "--preset", "large"]).ok().never_says("claim=True");

    sandbox.run(&["pool", "reconcile", "warm"]).ok().says("expired");
    assert_eq!(each(&list(&sandbox), "status"), ["ready"]);
    assert!(machines(&sandbox).len() == 2 && !machines(&sandbox).contains(old["id"].as_str().unwrap()));
}

#[test]
fn the_schedule_sets_the_count_and_the_oldest_surplus_goes() {
    let schedule = r#"{"timezone": "Asia/Tokyo", "schedules": [{"cron": "* 9-17 * * *", "instances": 2}]}"#;
    let sandbox = sandbox_with(&format!(r#"{{"instances": 1, "scheduling": {schedule}}}"#));
    let created_after = |time| {
        sandbox.run(&["pool", "reconcile", "warm", "--at", time]).ok();
        each(&list(&sandbox), "created").join(" ")
    };
    assert_eq!(created_after("2020-01-01T08:00:00+09:00"), "2019-12-31T23:00:00Z");
    assert_eq!(created_after("2020-01-01T09:00:00+09:00"), "2019-12-31T23:00:00Z 2020-01-01T00:00:00Z");
    assert_eq!(created_after("2020-01-01T18:00:00+09:00"), "2020-01-01T00:00:00Z");
    assert_eq!(machines(&sandbox).len(), 1);
}

#[test]
fn failed_and_outdated_prebuilds_are_cleaned_up() {
    let sandbox = sandbox_with(r#"{"instances": 2}"#);
    let broken = sandbox.write("broken", "");
    sandbox.run(&["pool", "reconcile", "warm"]).failed();
    assert_eq!((each(&list(&sandbox), "status"), machines(&sandbox).len()), (vec!["unfinished"], 1));

    fs::remove_file(broken).unwrap();
    sandbox.run(&["pool", "reconcile", "warm"]).ok();
    assert_eq!((each(&list(&sandbox), "status"), machines(&sandbox).len()), (vec!["ready"; 2], 2));

    sandbox.write("warm/__main__.py", "raise SystemExit('broken')\n");
    assert_eq!(each(&list(&sandbox), "status"), ["outdated"; 2]);
    sandbox.run(&["pool", "clear", "warm"]).ok();
    assert!(machines(&sandbox).is_empty());
}
