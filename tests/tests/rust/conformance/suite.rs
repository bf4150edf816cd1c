//! The suite's server and our host, as processes, and the three calls that drive them.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use prost::Message;
use pulumi_coder_tests::{binary, checkout};
use tokio::runtime::Runtime;
use tonic::{client::Grpc, transport::Channel};

#[derive(Message)]
struct Prepare {
    #[prost(string, tag = "1")]
    language: String,
    #[prost(string, tag = "2")]
    host: String,
    #[prost(string, tag = "3")]
    snapshot_directory: String,
    #[prost(string, tag = "4")]
    temporary_directory: String,
    #[prost(string, tag = "5")]
    core_sdk_directory: String,
    #[prost(string, tag = "6")]
    core_sdk_version: String,
    #[prost(btree_map = "string, message", tag = "9")]
    program_overrides: BTreeMap<String, Texts>,
}

/// An override's paths, the list of tests, or the token: each is field 1 of its message.
#[derive(PartialEq, Message)]
struct Texts {
    #[prost(string, repeated, tag = "1")]
    items: Vec<String>,
}

#[derive(Message)]
struct RunTest {
    #[prost(string, tag = "1")]
    token: String,
    #[prost(string, tag = "2")]
    test: String,
}

#[derive(Message)]
struct Verdict {
    #[prost(bool, tag = "1")]
    success: bool,
    #[prost(string, repeated, tag = "2")]
    messages: Vec<String>,
    #[prost(string, tag = "3")]
    stdout: String,
    #[prost(string, tag = "4")]
    stderr: String,
}

/// A process that has printed its port.
struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(command: &mut Command) -> Self {
        let mut process = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let port = lines.next().expect("it prints its port").unwrap();
        std::thread::spawn(move || lines.count());
        Self { process, address: format!("127.0.0.1:{}", port.rsplit(':').next().unwrap()) }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub struct Suite {
    runtime: Runtime,
    client: Grpc<Channel>,
    token: String,
    _servers: [Server; 2],
}

impl Suite {
    pub fn start(tester: &Path, folder: &Path, overrides: Vec<(String, Vec<PathBuf>)>) -> Self {
        // The suite compares each generated crate with a snapshot. Ours are judged by compiling and running them, so it
        // is told to write the snapshots, and uses them only to see that packing changes nothing.
        let mut command = Command::new(tester);
        command.env("PULUMI_ACCEPT", "true").env("PULUMI_HOME", folder.join("home")).current_dir(folder);
        let tester = Server::start(command.env("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true"));
        let host = Server::start(
            Command::new(binary("pulumi-language-rust")).arg(&tester.address).envs(crate::cargo_settings()),
        );
        let text = |path: PathBuf| path.to_str().unwrap().to_owned();
        let paths =
            |(test, paths): (String, Vec<PathBuf>)| (test, Texts { items: paths.into_iter().map(text).collect() });
        let request = Prepare {
            language: "rust".into(),
            host: host.address.clone(),
            snapshot_directory: text(folder.join("snapshots")),
            temporary_directory: text(folder.join("work")),
            core_sdk_directory: text(checkout().join("sdk/rust/pulumi-sdk")),
            core_sdk_version: env!("CARGO_PKG_VERSION").into(),
            program_overrides: overrides.into_iter().map(paths).collect(),
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let channel = runtime.block_on(Channel::from_shared(format!("http://{}", tester.address)).unwrap().connect());
        let client = Grpc::new(channel.unwrap()).max_decoding_message_size(usize::MAX);
        let mut suite = Self { runtime, client, token: String::new(), _servers: [tester, host] };
        suite.token = suite.call::<Texts>("PrepareLanguageTests", request).unwrap().items.remove(0);
        suite
    }

    pub fn tests(&mut self) -> Vec<String> {
        let mut tests = self.call::<Texts>("GetLanguageTests", ()).unwrap().items;
        tests.sort();
        tests
    }

    pub fn run(&mut self, test: &str) -> Result<(), String> {
        let verdict: Verdict =
            self.call("RunLanguageTest", RunTest { token: self.token.clone(), test: test.into() })?;
        let report = [verdict.messages.join("\n"), verdict.stdout, verdict.stderr];
        // One test's values are 100 MB long.
        let shortened = report.map(|part| part.chars().take(6000).collect::<String>());
        if verdict.success { Ok(()) } else { Err(shortened.join("\n")) }
    }

    fn call<R: Message + Default + 'static>(
        &mut self,
        method: &str,
        request: impl Message + 'static,
    ) -> Result<R, String> {
        let path = format!("/pulumirpc.testing.LanguageTest/{method}").parse().unwrap();
        self.runtime.block_on(async {
            self.client.ready().await.unwrap();
            let reply = self.client.unary(tonic::Request::new(request), path, tonic_prost::ProstCodec::default()).await;
            reply.map(tonic::Response::into_inner).map_err(|status| status.message().to_owned())
        })
    }
}
