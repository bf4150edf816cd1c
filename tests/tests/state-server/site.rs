//! One installation: a database, and the servers and commands that use it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, net::TcpListener};

use pulumi_coder_tests::{Cli, Run, RunExt, Sandbox, binary, tools};
use sqlx::{AnyConnection, Connection, Executor};

use crate::client::{Client, block};
use crate::postgres::Postgres;

pub const ADMIN: &str = "the-admin-token";

/// A port from below the range that the system hands out, so that it is still free when a server restarts on it.
pub fn free_port() -> u16 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    let mut ports = std::iter::repeat_with(|| {
        20000 + ((std::process::id() * 211 + NEXT.fetch_add(1, Ordering::Relaxed)) % 12000) as u16
    });
    ports.find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}

pub struct Site {
    pub sandbox: Sandbox,
    pub postgres: Option<Postgres>,
}

impl Site {
    pub fn sqlite() -> Self {
        Self { sandbox: Sandbox::with_empty_cache(Cli::any()), postgres: None }
    }

    pub fn postgres() -> Option<Self> {
        let site = Self { postgres: Some(Postgres::start()?), ..Self::sqlite() };
        site.add_key();
        Some(site)
    }

    /// The master keys' file. With SQLite the server makes it.
    pub fn key_file(&self) -> &'static str {
        "my dåta?/key"
    }

    pub fn add_key(&self) {
        let old = fs::read_to_string(self.sandbox.path(self.key_file())).unwrap_or_default();
        self.sandbox.write(self.key_file(), old + &self.run(&["key", "new"]).ok().stdout);
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.sandbox.command(binary("pulumi-state-server"));
        command
            .args(arguments)
            .env("PULUMI_STATE_SERVER_DATA", "my dåta?")
            .env("PULUMI_STATE_SERVER_ADMIN_TOKEN", ADMIN);
        if let Some(postgres) = &self.postgres {
            command
                .env("PULUMI_STATE_SERVER_DATABASE", &postgres.url)
                .env("PULUMI_STATE_SERVER_KEY_FILE", self.key_file());
        }
        command.env("NO_PROXY", "*");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.command(arguments).run()
    }

    pub fn serve(&self, arguments: &[&str]) -> Server {
        Server::start(self.command(arguments), free_port())
    }

    /// Changes the database behind the servers' backs.
    pub fn sql(&self, statement: &'static str) {
        sqlx::any::install_default_drivers();
        let file = format!("sqlite:{}", self.sandbox.path("my dåta%3F/state.db").display());
        let url = self.postgres.as_ref().map_or(&file, |postgres| &postgres.url);
        block(async { AnyConnection::connect(url).await.unwrap().execute(statement).await.unwrap() });
    }

    /// Whether any of the database's files, its log included, holds `text`.
    pub fn database_holds(&self, text: &str) -> bool {
        match &self.postgres {
            Some(postgres) => {
                self.sql("CHECKPOINT");
                holds(postgres.folder(), text)
            }
            None => holds(&self.sandbox.path("my dåta?"), text),
        }
    }

    /// Gives `command` what the Pulumi CLI needs to run Python programs against `url`.
    pub fn with_pulumi(&self, mut command: Command, cli: Cli, url: &str, token: &str) -> Command {
        let own = [cli.path(), binary("pulumi-state-server")].map(|path| path.parent().unwrap().to_owned());
        let folders = [tools().join("venv/bin")].into_iter().chain(own).chain([tools().join("pulumi-oldest/bin")]);
        let path = std::env::join_paths(folders.chain(["/usr/bin".into(), "/bin".into()])).unwrap();
        command.env("PATH", path).env("PULUMI_BACKEND_URL", url).env("PULUMI_ACCESS_TOKEN", token).env("NO_PROXY", "*");
        // Old CLIs prefer a stored token to the variable.
        command.env("PULUMI_HOME", self.sandbox.path(format!("pulumi-{}", &token[token.len().saturating_sub(12)..])));
        command.env("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true");
        command
    }

    /// `pulumi` in the sandbox's folder `project`, with arguments that are split at spaces.
    pub fn pulumi(&self, cli: Cli, url: &str, token: &str, project: &str, arguments: &str) -> Command {
        let mut command = self.with_pulumi(self.sandbox.command(cli.path()), cli, url, token);
        command.current_dir(self.sandbox.path(project)).args(arguments.split(' ')).arg("--non-interactive");
        command
    }
}

fn holds(path: &Path, text: &str) -> bool {
    let mut grep = Command::new("grep");
    grep.env("LC_ALL", "C").args(["-r", "-q", "-F", text]).arg(path).run().status == Some(0)
}

/// A running server. Dropping it sends SIGKILL.
pub struct Server {
    pub url: String,
    pub port: u16,
    /// What it printed before it began to listen.
    pub greeting: String,
    pub process: Child,
}

impl Server {
    pub fn start(mut command: Command, port: u16) -> Self {
        let url = format!("http://127.0.0.1:{port}");
        let mut process = command.args(["--listen", &url[7..], "--url", &url]).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let greeting = lines.take_while(|line| !line.starts_with("Listening on")).collect::<Vec<_>>().join("\n");
        assert!(process.try_wait().unwrap().is_none(), "the server did not start");
        Self { url, port, greeting, process }
    }

    pub fn client(&self, token: &str) -> Client {
        Client { base: format!("{}/api", self.url), authorization: format!("token {token}") }
    }

    /// Makes a stack as the admin, and gives the admin's client for it.
    pub fn create(&self, name: &str) -> Client {
        self.client(ADMIN).create(name).ok();
        self.client(ADMIN).stack(name)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
