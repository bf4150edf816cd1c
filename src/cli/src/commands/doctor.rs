//! `doctor`: what a provisioner host lacks, and how to get it.

use std::{
    env,
    os::unix::net::UnixStream,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Result, ensure};
use pulumi_coder_runner::{Host, files};
use pulumi_coder_terraform::{NAME, real};

const OLDEST_PULUMI: Version = (3, 125);
const LOW_DISK: u64 = 1 << 30;

/// Major and minor.
type Version = (u32, u32);

#[derive(clap::Args)]
pub struct Args {
    /// Fail unless templates in this language can be built. Without it, any one language is enough
    #[arg(long, short, value_enum)]
    language: Vec<Language>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Language {
    Python,
    Typescript,
    Rust,
}

/// What was found, or else what is wrong and the way out.
type Finding = Result<String, String>;

#[derive(Default)]
struct Report {
    text: String,
    problems: usize,
}

impl Report {
    fn add(&mut self, subject: &str, needed: bool, finding: &Finding) {
        let (verdict, text) = match finding {
            Ok(text) => (console::style("ok").green(), text),
            Err(text) if needed => (console::style("MISSING").red(), text),
            Err(text) => (console::style("note").yellow(), text),
        };
        self.problems += usize::from(needed && finding.is_err());
        self.text += &format!("{verdict:<8} {subject:<11} {text}\n");
    }
}

pub fn run(args: Args) -> Result<()> {
    let (host, mut report) = (Host::from_env()?, Report::default());
    report.add("pulumi", true, &pulumi(&host));
    report.add("cache", true, &cache(&host.home));
    if let Some(finding) = disk(&host.home) {
        report.add("disk", false, &finding);
    }

    let languages = [
        (Language::Python, "Python", python(&host)),
        (Language::Typescript, "TypeScript", typescript(&host)),
        (Language::Rust, "Rust", rust(&host)),
    ];
    for (language, name, finding) in &languages {
        report.add(name, args.language.contains(language), finding);
    }
    if languages.iter().all(|(_, _, finding)| finding.is_err()) {
        report.add("languages", true, &Err("no language can be built here; install one of the three above".into()));
    }

    let path = env::split_paths(host.setting("PATH").unwrap_or_default());
    let all: Vec<_> = path.map(|folder| folder.join(NAME)).filter(|file| file.is_file()).collect();
    let stand_in = all.iter().find(|file| real::is_stand_in(file));
    let finding = match (stand_in, all.first()) {
        (Some(own), Some(first)) if own == first => Ok(own.display().to_string()),
        (Some(own), Some(first)) => {
            Err(format!("{} is on PATH, but {} comes before it; put its folder first", own.display(), first.display()))
        }
        _ => Err("not on PATH; Coder's built-in provisioner needs `pulumi-coder install --terraform DIR`".into()),
    };
    report.add("stand-in", stand_in.is_some(), &finding);
    if stand_in.is_some() {
        let advice = "none found; Terraform templates need one later on PATH, or named in PULUMI_CODER_TERRAFORM";
        let finding = real::find().map(|real| real.display().to_string()).ok_or(advice.to_owned());
        report.add("Terraform", host.setting("PULUMI_CODER_TERRAFORM").is_some(), &finding);
    }
    if let Some(socket) = host.setting("PULUMI_CODER_SOCKET") {
        let advice = |error| format!("{socket}: {error}; builds are slower until `pulumi-coder serve --listen` runs");
        report.add("warm builds", false, &UnixStream::connect(socket).map(|_| socket.to_owned()).map_err(advice));
    }

    crate::terminal::output(report.text)?;
    ensure!(report.problems == 0, "this host is not ready; see the lines marked MISSING");
    Ok(())
}

fn pulumi(host: &Host) -> Finding {
    let advice = "get the CLI from https://www.pulumi.com/docs/install/; it needs no account or login";
    let found = host.pulumi().map_err(|_| "not on PATH".to_owned());
    found.and_then(|path| version(&path, &["version"], OLDEST_PULUMI)).map_err(|fault| format!("{fault}; {advice}"))
}

fn cache(home: &Path) -> Finding {
    let probe = home.join(format!("doctor-{}", std::process::id()));
    let written = files::create_private_folder(home).and_then(|()| files::write_atomically(&probe, b""));
    let _ = std::fs::remove_file(probe);
    let advice = |error| format!("{error}; set PULUMI_CODER_HOME to a folder that this user can write to");
    written.map(|()| home.display().to_string()).map_err(advice)
}

fn disk(home: &Path) -> Option<Finding> {
    let free = rustix::fs::statvfs(home).map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize)).ok()?;
    let text = format!("{} MiB free", free >> 20);
    Some(if free < LOW_DISK { Err(format!("only {text}; make room, or see `pulumi-coder cache`")) } else { Ok(text) })
}

fn python(host: &Host) -> Finding {
    let found = tool(host, "python3", (3, 9)).and_then(|found| {
        let python = host.which("python3").unwrap_or_default();
        output(&python, &["-c", "import ensurepip, venv"])
            .map(|_| found)
            .map_err(|_| "python3 lacks venv or pip".into())
    });
    found.map_err(|fault| format!("{fault}; try `apt install python3-venv` or `apk add python3`"))
}

fn typescript(host: &Host) -> Finding {
    let found = tool(host, "node", (20, 0)).and_then(|node| tool(host, "npm", (7, 0)).map(|_| node));
    found.map_err(|fault| format!("{fault}; get both node and npm from https://nodejs.org, or `apk add nodejs npm`"))
}

fn rust(host: &Host) -> Finding {
    let cargo = tool(host, "cargo", (1, 88)).map_err(|fault| format!("{fault}; get it from https://rustup.rs"))?;
    let advice =
        "cc, which links Rust programs, is not on PATH; try `apt install build-essential` or `apk add build-base`";
    host.which("cc").map(|_| cargo).ok_or(advice.to_owned())
}

fn tool(host: &Host, name: &str, oldest: Version) -> Finding {
    version(&host.which(name).ok_or(format!("{name} is not on PATH"))?, &["--version"], oldest)
}

fn version(program: &Path, arguments: &[&str], oldest: Version) -> Finding {
    let said = output(program, arguments)?;
    let found = format!("{} ({})", said.lines().next().unwrap_or_default(), program.display());
    match parse_version(&said) {
        Some(version) if version < oldest => Err(format!("{found} is older than {}.{}", oldest.0, oldest.1)),
        _ => Ok(found),
    }
}

fn output(program: &Path, arguments: &[&str]) -> Finding {
    let mut command = Command::new(program);
    let output = command.args(arguments).env("PULUMI_SKIP_UPDATE_CHECK", "true").stdin(Stdio::null()).output();
    let output = output.map_err(|error| format!("{} does not run: {error}", program.display()))?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{} fails: {}", program.display(), complaint.lines().next().unwrap_or_default()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The first version in `text`, as in `Python 3.11.7` or `v20.1.0`.
fn parse_version(text: &str) -> Option<Version> {
    let mut numbers = text.trim_start_matches(|c: char| !c.is_ascii_digit()).split(|c: char| !c.is_ascii_digit());
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}
