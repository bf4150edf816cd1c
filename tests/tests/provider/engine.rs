//! The provider's binary under plain `pulumi`, with no runner around it.

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::fs::symlink,
    process::Stdio,
};

use pulumi_coder_plugin::{Map, to_struct};
use pulumi_coder_tests::{Cli, Run, RunExt, Sandbox, binary, checkout, skip, wait_until};
use pulumi_rpc_protos::{ConfigureRequest, CreateRequest, resource_provider_client::ResourceProviderClient};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

const PROGRAM: &str = r#"
import pulumi, pulumi_coder as coder
inside = coder.Provider("inside", url="http://inside.example.com")
agent = coder.Agent("main", os="linux", arch="amd64", opts=pulumi.ResourceOptions(provider=inside))
coder.CoderLogin("login", agent_id=agent.id, opts=pulumi.ResourceOptions(providers=[inside]))
coder.Parameter("key", secret=True, validation={"regex": "^ok", "error": "Start with ok."})
coder.App("app", agent_id=agent.id, slug=pulumi.Output.secret(pulumi.Config().get("slug") or "app"))
"#;

struct Project(Sandbox);

impl Project {
    fn new(cli: Cli) -> Option<Self> {
        let host = Cli::Oldest.path().with_file_name("pulumi-language-python");
        if !host.exists() {
            skip("the stock Python host is not installed");
            return None;
        }
        let project = Self(Sandbox::with_cli(cli));
        symlink(host, project.0.path("bin/pulumi-language-python")).unwrap();
        symlink(binary("pulumi-resource-coder"), project.0.path("bin/pulumi-resource-coder")).unwrap();
        project.0.python("template", PROGRAM);
        fs::create_dir(project.0.path("backend")).unwrap();
        project.pulumi(&["stack", "init", "dev"]).ok();
        Some(project)
    }

    fn pulumi(&self, arguments: &[&str]) -> Run {
        let mut command = self.0.command("pulumi");
        command.current_dir(self.0.path("template")).args(arguments).arg("--non-interactive");
        command.env("PULUMI_BACKEND_URL", format!("file://{}", self.0.path("backend").display()));
        command.env("PULUMI_CONFIG_PASSPHRASE", "test").env("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true");
        command.env("PYTHONPATH", checkout().join("sdk/python")).env("PYTHONDONTWRITEBYTECODE", "1").run()
    }

    fn up(&self, config: &[&str], flags: &[&str]) -> Run {
        let config = config.iter().flat_map(|setting| ["--config", setting]);
        self.pulumi(&[&["up", "--yes", "--skip-preview"], flags, &config.collect::<Vec<_>>()].concat())
    }

    /// The saved resource called `name`, with its secrets encrypted.
    fn saved(&self, name: &str) -> Value {
        let state: Value = serde_json::from_str(&self.0.read("backend/.pulumi/stacks/template/dev.json")).unwrap();
        let mut resources = state["checkpoint"]["latest"]["resources"].as_array().unwrap().iter();
        resources.find(|one| one["urn"].as_str().unwrap().ends_with(&format!("::{name}"))).unwrap().clone()
    }
}

#[test]
fn an_explicit_provider_has_its_own_url_and_follows_the_stacks_config() {
    for project in Cli::all().into_iter().filter_map(Project::new) {
        let refused = project.up(&[r#"coder:parameters={"key":"hunter2"}"#, "slug=Hunter3"], &[]).never_says("Hunter3");
        assert!(refused.text().contains("is [secret]; ") && refused.status != Some(0), "{}", refused.text());

        project.up(&[r#"coder:parameters={"key":"okay"}"#, "slug=app"], &[]).ok();
        let started = project.saved("main");
        assert!(started["outputs"]["initScript"].as_str().unwrap().contains("http://inside.example.com/"));
        assert_eq!(project.saved("login-url")["outputs"]["value"], "http://inside.example.com");
        for secret in [&started["outputs"]["token"], &project.saved("key")["outputs"]["value"]] {
            assert!(secret["ciphertext"].is_string(), "{secret}");
        }
        project.up(&[], &["--refresh", "--expect-no-changes"]).ok();

        project.up(&["coder:transition=stop", r#"coder:parameters={"key":"no longer allowed"}"#], &[]).ok();
        let stopped = project.saved("main");
        assert_eq!((&stopped["id"], &stopped["outputs"]["transition"]), (&started["id"], &json!("stop")));
    }
}

#[test]
fn an_idle_plugin_exits_when_interrupted() {
    let sandbox = Sandbox::default();
    let mut plugin = sandbox.command(binary("pulumi-resource-coder")).stdout(Stdio::piped()).spawn().unwrap();
    let port = BufReader::new(plugin.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let _connection = std::net::TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    kill_process(Pid::from_child(&plugin), Signal::INT).unwrap();
    assert_eq!(plugin.wait().unwrap().code(), Some(0));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_busy_plugin_answers_its_create_before_it_exits() {
    let sandbox = Sandbox::default();
    let mut plugin = sandbox.command(binary("pulumi-resource-compute")).stdout(Stdio::piped()).spawn().unwrap();
    let port = BufReader::new(plugin.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let mut client = ResourceProviderClient::connect(format!("http://127.0.0.1:{port}")).await.unwrap();
    client.configure(ConfigureRequest::default()).await.unwrap();
    let inputs = Map::from([("create".to_owned(), r#"touch "$SANDBOX/began"; sleep 600"#.into())]);
    let (urn, properties) = ("urn:pulumi:s::p::compute:index:Command::slow".to_owned(), Some(to_struct(&inputs)));
    let create =
        tokio::spawn(async move { client.create(CreateRequest { urn, properties, ..Default::default() }).await });
    wait_until("the command runs", || sandbox.path("began").exists());
    kill_process(Pid::from_child(&plugin), Signal::INT).unwrap();
    let status = create.await.unwrap().unwrap_err();
    assert!(status.message().contains("cancelled"), "{status}");
    assert_eq!(plugin.wait().unwrap().code(), Some(0));
}
