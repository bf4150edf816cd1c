//! Running one build by a rig's route.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use pulumi_coder_tests::tools;
use serde_json::{Value, json};

use crate::{
    fault::{Build, Language, Route},
    processes::Process,
    rig::{CONTEXT, Rig, SECRET_PARAMETER, SECRET_VARIABLE},
};

/// A build that takes longer is taken to hang.
const PATIENCE: Duration = Duration::from_secs(180);
const OUTPUT: &str = "build.log";

/// The program that plays Coder's built-in provisioner.
pub fn driver() -> PathBuf {
    tools().join("bin/terraform-driver")
}

/// A build that is under way.
pub enum Running {
    Command(Child),
    Job(String),
}

/// What the user learns of a build.
pub struct Ended {
    succeeded: bool,
    pub log: String,
}

impl Ended {
    /// Whether it succeeded without having to run the engine again.
    pub fn went_well(&self) -> bool {
        self.succeeded && !["The refresh failed", "The delete failed"].iter().any(|words| self.log.contains(words))
    }
}

impl Rig {
    pub fn begin(&self, build: Build, language: Language) -> Running {
        let template = self.templates.join(language.files().0);
        let (verb, transition, image) = match build {
            Build::FirstStart => ("start", "start", "old"),
            Build::Restart => ("start", "start", "new"),
            Build::Stop => ("stop", "stop", "old"),
            Build::Delete => ("delete", "destroy", "old"),
        };
        if let Some(coder) = &self.coder {
            let parameters = json!({ "image": image, "password": SECRET_PARAMETER });
            let values = json!({ "parameters": parameters, "variables": { "key": SECRET_VARIABLE } });
            let id = coder.submit(verb, &template, values);
            pulumi_coder_tests::wait_until("the daemon takes the job", || coder.job(&id)["status"] != "pending");
            return Running::Job(id);
        }
        let mut command: Command;
        if matches!(self.route, Route::Terraform | Route::WarmTerraform) {
            command = self.sandbox.command(driver());
            command.args(["time", "-terraform", "bin/terraform", "-transition", transition, "-state"]);
            command.arg(self.state_file()).arg("-template");
        } else {
            command = self.sandbox.cli(&[verb, "--workspace", "dev", "--context", CONTEXT]);
        }
        command.arg(template).args(["--var", &format!("key={SECRET_VARIABLE}")]);
        command.args(["-p", &format!("image={image}"), "-p", &format!("password={SECRET_PARAMETER}")]);
        command.envs(self.socket().map(|socket| ("PULUMI_CODER_SOCKET", socket)));
        let output = self.sandbox.write(OUTPUT, "");
        let file = || File::options().append(true).open(&output).expect("the sandbox is writable");
        Running::Command(command.stdout(file()).stderr(file()).spawn().expect("the build starts"))
    }

    /// Our children that have a part in the build.
    pub fn roots(&self, running: &Running) -> Vec<Process> {
        let command = if let Running::Command(child) = running { Some(Process(child.id())) } else { None };
        command.into_iter().chain(self.server_process()).collect()
    }

    pub fn wait(&self, running: &mut Running) -> Result<(), String> {
        let deadline = Instant::now() + PATIENCE;
        while !self.has_ended(running) {
            if Instant::now() > deadline {
                return Err("the build hangs".into());
            }
            thread::sleep(Duration::from_millis(10));
        }
        Ok(())
    }

    fn has_ended(&self, running: &mut Running) -> bool {
        match running {
            Running::Command(child) => child.try_wait().expect("it is our child").is_some(),
            Running::Job(id) => {
                self.coder.as_ref().is_some_and(|coder| coder.job(id)["status"] != "running")
                    || !self.server_process().is_some_and(Process::is_alive)
            }
        }
    }

    /// Takes the result of a build that has ended.
    pub fn collect(&mut self, running: Running) -> Ended {
        let ended = match running {
            Running::Command(mut child) => {
                let text = fs::read_to_string(self.sandbox.path(OUTPUT)).unwrap_or_default();
                let log = serde_json::from_str(&text).map_or(text, |result| log_of(&result));
                Ended { succeeded: child.wait().expect("it is our child").success(), log }
            }
            Running::Job(id) => {
                let coder = self.coder.as_ref().expect("a job has a server");
                if coder.job(&id)["status"] == "running" {
                    coder.ask(json!({ "op": "reap", "id": id }));
                }
                let report = coder.wait(&id);
                self.secrets.extend(report["secrets"][0].as_str().map(str::to_owned));
                Ended { succeeded: report["status"] == "succeeded", log: report.text() }
            }
        };
        self.log += &format!("{}\n\n", ended.log);
        ended
    }

    /// Runs a build that must succeed. A server whose caller was killed may still be ending the one before.
    pub fn build(&mut self, build: Build, language: Language) -> Result<(), String> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let mut running = self.begin(build, language);
            self.wait(&mut running)?;
            let ended = self.collect(running);
            if ended.went_well() {
                return Ok(());
            } else if self.socket().is_none()
                || !ended.log.contains("another build is using")
                || Instant::now() > deadline
            {
                return Err(format!("a build with no fault failed ({})", build.name()));
            }
            thread::sleep(Duration::from_millis(50));
        }
    }
}

/// The log and the error in the Terraform driver's result.
fn log_of(result: &Value) -> String {
    let lines = result["logs"].as_array().into_iter().flatten().map(|line| &line["output"]);
    lines.chain([&result["error"]]).filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
}
