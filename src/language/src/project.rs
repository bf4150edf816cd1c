//! A Rust project, and Cargo run in it.

use std::{
    fs, io,
    path::{Path, PathBuf},
    process::Stdio,
};

use prost_types::value::Kind;
use pulumi_rpc_protos::ProgramInfo;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, BufReader},
    process::Command,
};

use crate::{
    Error,
    cargo::{self, Dependency, Options},
    sdk,
};

pub struct Project {
    /// The folder of `Pulumi.yaml`.
    pub root: PathBuf,
    /// The folder that the program runs in, which differs when `main` is set.
    pub directory: PathBuf,
    pub options: Options,
}

/// Takes each line that Cargo writes for people.
pub type Progress<'a> = &'a (dyn Fn(&str) + Sync);

impl Project {
    pub fn new(info: Option<ProgramInfo>) -> Result<Self, Error> {
        let info = info.unwrap_or_default();
        let given = info.options.iter().flat_map(|options| &options.fields).map(|(name, value)| match &value.kind {
            Some(Kind::StringValue(text)) => (name.as_str(), Some(text.as_str())),
            _ => (name.as_str(), None),
        });
        let options = Options::parse(given)?;
        Ok(Self { root: info.root_directory.into(), directory: info.program_directory.into(), options })
    }

    /// The folder of the `Cargo.toml` nearest to the program, within the project.
    pub fn package(&self) -> Result<&Path, Error> {
        let above = self.directory.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.root));
        let found =
            [self.directory.as_path()].into_iter().chain(above).find(|folder| folder.join("Cargo.toml").is_file());
        found.ok_or_else(|| Error::NoManifest(self.directory.clone()))
    }

    /// Puts the SDK's crates where the project looks for them, if it does.
    pub fn unpack_sdk(&self) -> Result<(), Error> {
        let manifest = self.package()?.join("Cargo.toml");
        let text = fs::read(&manifest).map_err(Error::at(&manifest))?;
        if !String::from_utf8_lossy(&text).contains(sdk::FOLDER) {
            return Ok(());
        }
        let folder = self.root.join(sdk::FOLDER);
        sdk::unpack(&folder).map_err(Error::at(&folder))?;
        let ignore = folder.with_file_name(".gitignore");
        if ignore.exists() { Ok(()) } else { fs::write(&ignore, "*\n").map_err(Error::at(&ignore)) }
    }

    /// The program, compiled if need be.
    pub async fn executable(&self, progress: Progress<'_>) -> Result<PathBuf, Error> {
        if let Some(binary) = &self.options.binary {
            return Ok(self.root.join(binary));
        }
        self.unpack_sdk()?;
        let mut arguments = self.options.build_arguments();
        arguments.push("--quiet");
        cargo::executable(&run_cargo(self.package()?, &arguments, progress).await?)
    }

    /// What the program is made of. A prebuilt one cannot say; the engine then fetches plugins as they are needed.
    pub async fn dependencies(&self, progress: Progress<'_>) -> Result<Vec<Dependency>, Error> {
        if self.options.binary.is_some() {
            return Ok(Vec::new());
        }
        self.unpack_sdk()?;
        let package = self.package()?;
        let version = run_cargo(package, &["-vV"], &|_| ()).await?;
        cargo::dependencies(&run_cargo(package, &cargo::metadata_arguments(&version), progress).await?)
    }
}

/// Runs Cargo and gives its standard output.
pub async fn run_cargo(folder: &Path, arguments: &[&str], progress: Progress<'_>) -> Result<String, Error> {
    let mut command = Command::new("cargo");
    command.args(arguments).current_dir(folder).kill_on_drop(true);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::NoCargo,
        _ => Error::at("cargo")(cause),
    })?;
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
    let (mut answer, mut output) = (Vec::new(), String::new());
    let read_answer =
        async { if let Some(mut stdout) = stdout { stdout.read_to_end(&mut answer).await } else { Ok(0) } };
    let read_output = async {
        let Some(stderr) = stderr else { return Ok(()) };
        let mut lines = BufReader::new(stderr).split(b'\n');
        while let Some(line) = lines.next_segment().await? {
            let line = String::from_utf8_lossy(&line) + "\n";
            progress(&line);
            output += &line;
        }
        Ok(())
    };
    let (_, (), status) = tokio::try_join!(read_answer, read_output, child.wait()).map_err(Error::at("cargo"))?;
    if !status.success() {
        return Err(Error::Cargo { command: arguments[0].to_owned(), output: output.trim_end().to_owned() });
    }
    Ok(String::from_utf8_lossy(&answer).into_owned())
}
