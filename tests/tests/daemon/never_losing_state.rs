//! Cut connections, cancellations, signals and refusals.

use pulumi_coder_tests::{coder_server::Signal, wait_until};
use serde_json::json;

use crate::{Rig, files_in, hold, jobs::COSTS_SIX, python, release, template, wait_for_step};

impl Rig {
    fn lives_of_steps(&self) -> [String; 3] {
        ["first", "second", "third"]
            .map(|step| std::fs::read_to_string(self.sandbox.path(format!("{step}.log"))).unwrap_or_default())
    }

    /// Kills the daemon while one create waits, lets Coder reap the job, and starts another on the same disk.
    fn kill_during(&mut self, step: &str) {
        hold(&self.sandbox, step);
        let job = self.server.submit("start", &self.sandbox.path("steps"), json!({}));
        wait_for_step(&self.sandbox, step);
        self.daemon.signal(Signal::KILL);
        assert_eq!(self.daemon.exit_code(), None);
        self.server.ask(json!({"op": "reap", "id": job}));
        // The create may outlive the daemon. It must end without having made anything.
        let fail = self.sandbox.write(format!("{step}.fail"), "");
        release(&self.sandbox, step);
        wait_until("the killed daemon's children end", || self.sandbox.processes().is_empty());
        std::fs::remove_file(fail).unwrap();
        self.daemon = self.server.daemon(&self.sandbox, &[]);
    }
}

#[test]
fn jobs_survive_a_cut_at_every_stage() {
    let Some(rig) = Rig::plain() else { return };
    let template = python(&rig.sandbox, "costly", &format!("{COSTS_SIX}print(pulumi.Config().require('zone'))\n"));
    let project = "name: costly\nruntime: python\nconfig:\n  zone: {type: string, default: usual}\n";
    rig.sandbox.write("costly/Pulumi.yaml", project);
    rig.sandbox.run(&["check", "costly"]).ok();

    let (persistent, ephemeral) = ("Detecting persistent resources", "Detecting ephemeral resources");
    let (planning, end) = ("Planning Infrastructure", ["Cleaning Up", "CompleteJob"]);
    for when in ["before", "after"] {
        for (kind, points) in [
            ("import", &["Setting up", "variables", ephemeral][..]),
            ("dry_run", &[persistent]),
            ("start", &[planning, "CommitQuota"]),
            ("stop", &["Stopping workspace"]),
        ] {
            let cuts: Vec<_> = points.iter().chain(&end).map(|point| format!("{when}:{point}")).collect();
            let job = json!({"cuts": cuts, "workspace": when, "variables": {"zone": "chosen"}});
            let report = rig.server.run(kind, &template, job).ok().says("chosen");
            // One call can open two stages, and is then cut once after it is stored.
            assert!(report["cuts_left"].as_array().unwrap().len() <= usize::from(when == "after"), "{report:?}");
        }
    }
    assert_eq!(rig.sandbox.read("box.log"), "made\nmade\n");
    let daemons = rig.server.status()["daemons"].as_array().unwrap().clone();
    assert!(daemons.len() > 20 && daemons.iter().all(|daemon| daemon["name"] == daemons[0]["name"]));
}

#[test]
fn a_build_that_fails_during_an_outage_reports_its_state_afterwards() {
    let Some(mut rig) = Rig::plain() else { return };
    let template = template(&rig.sandbox, "steps");
    hold(&rig.sandbox, "second");
    rig.sandbox.write("third.fail", "");
    let job = rig.server.submit("start", &template, json!({"cuts": ["before:FailJob"]}));
    wait_for_step(&rig.sandbox, "second");
    rig.server.ask(json!({"op": "cut", "down": true}));
    release(&rig.sandbox, "second");
    wait_for_step(&rig.sandbox, "third");
    rig.daemon.wait_for("502 Bad Gateway");
    rig.server.ask(json!({"op": "cut", "down": false}));

    assert_eq!(rig.server.wait(&job).failed().says("third")["sent_state"], true);
    rig.server.run("delete", &template, json!({"cuts": ["before:Destroying workspace"]})).ok();
    assert_eq!(rig.lives_of_steps(), ["made\ngone\n", "made\ngone\n", ""]);
    rig.ends_clean();
}

#[test]
fn a_cancel_during_a_slow_create_returns_the_state_and_names_the_create() {
    let Some(rig) = Rig::plain() else { return };
    let template = template(&rig.sandbox, "steps");
    hold(&rig.sandbox, "second");
    let job = rig.server.submit("start", &template, json!({}));
    wait_for_step(&rig.sandbox, "second");
    rig.server.ask(json!({"op": "cancel", "id": job}));
    let report = rig.server.wait(&job).failed().says("cancel");
    assert_eq!(report["sent_state"], true);
    assert!(
        report.text().lines().any(|line| line.contains("`create` command of \"second\"") && line.contains("cancelled")),
        "{}",
        report.text()
    );
    assert!(!rig.sandbox.processes().iter().any(|(_, command)| command.contains("second.hold")));

    rig.server.run("delete", &template, json!({})).ok();
    assert_eq!(rig.lives_of_steps()[0], "made\ngone\n");
    rig.ends_clean();
}

#[test]
fn sigterm_finishes_the_running_job_and_takes_no_other() {
    let Some(mut rig) = Rig::start(json!({}), &["--concurrency", "2"]) else { return };
    let template = template(&rig.sandbox, "steps");
    hold(&rig.sandbox, "second");
    let running = rig.server.submit("start", &template, json!({}));
    wait_for_step(&rig.sandbox, "second");
    rig.daemon.signal(Signal::TERM);
    wait_until("the daemon stops asking", || rig.server.status()["waiting"] == 0);
    let later = rig.server.submit("start", &template, json!({"workspace": "later"}));
    release(&rig.sandbox, "second");

    rig.server.wait(&running).ok();
    assert_eq!(rig.daemon.exit_code(), Some(0));
    assert_eq!(rig.server.job(&later)["status"], "pending");
    rig.ends_clean();
}

#[test]
fn sigint_cancels_the_running_job_and_reports_its_state() {
    let Some(mut rig) = Rig::plain() else { return };
    hold(&rig.sandbox, "second");
    let job = rig.server.submit("start", &template(&rig.sandbox, "steps"), json!({}));
    wait_for_step(&rig.sandbox, "second");
    rig.daemon.signal(Signal::INT);
    assert_eq!(rig.server.wait(&job).failed()["sent_state"], true);
    assert_eq!(rig.daemon.exit_code(), Some(0));
    rig.ends_clean();
}

#[test]
fn after_two_sigkills_the_last_checkpoint_is_recovered() {
    let Some(mut rig) = Rig::plain() else { return };
    let template = template(&rig.sandbox, "steps");
    rig.kill_during("second");
    rig.kill_during("third");
    assert_eq!(rig.state(), b"");

    let report = rig.server.run("start", &template, json!({})).ok().says("Recovered the state");
    assert!(
        report.text().lines().any(|line| line.contains("third") && line.contains("interrupt")),
        "{}",
        report.text()
    );
    rig.server.run("delete", &template, json!({})).ok().never_says("Recovered");
    assert_eq!(rig.lives_of_steps(), ["made\ngone\n"; 3]);
    rig.ends_clean();
}

#[test]
fn a_checkpoint_that_grew_from_another_state_is_set_aside() {
    let Some(mut rig) = Rig::plain() else { return };
    template(&rig.sandbox, "steps");
    let other = python(&rig.sandbox, "other", "");
    rig.server.run("start", &other, json!({})).ok();
    let older = rig.state();
    rig.server.run("stop", &other, json!({})).ok();
    rig.kill_during("second");
    rig.set_state(&older);

    rig.server.run("delete", &other, json!({})).ok().says("does not continue Coder's state").never_says("Recovered");
    assert_eq!(rig.lives_of_steps()[0], "made\n");
    let kept = files_in(&rig.sandbox.path("home/daemon/superseded"));
    rig.sandbox.run(&["state", "show", kept[0].to_str().unwrap()]).ok().says("first");
}

#[test]
fn a_refused_result_is_followed_by_a_failure_that_carries_the_state() {
    let Some(rig) = Rig::plain() else { return };
    let template = template(&rig.sandbox, "steps");
    let report = rig.server.run("start", &template, json!({"refuse": ["CompleteJob"]})).failed().says("read-only");
    assert_eq!(report["sent_state"], true);
    rig.server.run("delete", &template, json!({})).ok().never_says("Recovered");
    assert_eq!(rig.lives_of_steps(), ["made\ngone\n"; 3]);
    rig.ends_clean();
}

#[test]
fn state_that_coder_takes_in_no_form_waits_for_the_next_build() {
    let Some(mut rig) = Rig::plain() else { return };
    let template = template(&rig.sandbox, "steps");
    let job = rig.server.submit("start", &template, json!({"refuse": ["CompleteJob", "FailJob"]}));
    rig.daemon.wait_for("unreported");
    rig.server.ask(json!({"op": "reap", "id": job}));
    rig.server.run("delete", &template, json!({})).ok().says("Recovered the state");
    assert_eq!(rig.lives_of_steps(), ["made\ngone\n"; 3]);
    rig.ends_clean();
}

#[test]
fn a_result_too_large_to_send_fails_at_once_and_loses_nothing() {
    let Some(rig) = Rig::plain() else { return };
    let made = "compute.Command('first', create='true', delete='echo gone >> \"$SANDBOX/first.log\"')\n";
    // Repeated text makes the result too large, but compresses in the state. Random text does not.
    let scripts = r#"
agent = coder.Agent("main", os="linux", arch="amd64")
compute.Command("box", create="true", env={"TOKEN": agent.token})
for number in range(5):
    coder.Script(f"s{number}", agent_id=agent.id, display_name="s", script=":" * 900_000, run_on_start=True)
"#;
    let template = python(&rig.sandbox, "wordy", &format!("{made}{scripts}"));
    assert_eq!(rig.server.run("start", &template, json!({})).failed().says("at most 4194304")["sent_state"], true);
    rig.server.run("delete", &template, json!({})).ok().never_says("Recovered");

    let random = "import base64\npulumi.export('noise', pulumi.Output.secret(base64.b64encode(os.urandom(4_300_000)).decode()))\n";
    let template = python(&rig.sandbox, "heavy", &format!("{made}{random}"));
    let job = json!({"workspace": "heavy"});
    assert_eq!(
        rig.server.run("start", &template, job.clone()).failed().says("kept on the daemon")["sent_state"],
        false
    );
    rig.server.run("delete", &template, job).ok().says("Recovered the state");
    assert_eq!(rig.sandbox.read("first.log"), "gone\ngone\n");
    rig.ends_clean();
}
