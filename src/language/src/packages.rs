//! Generating a provider's crate, and making a project use it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use pulumi_coder_codegen::{Package, rust};
use pulumi_rpc_protos::{
    GeneratePackageRequest,
    codegen::{Diagnostic, DiagnosticSeverity},
};

use crate::{
    Error,
    project::{Project, run_cargo},
    sdk,
};

/// Writes the crate, or says what is wrong with the schema.
pub fn generate(request: GeneratePackageRequest) -> Result<Option<Diagnostic>, Error> {
    // Both `package add` (sdks/NAME) and `package gen-sdk` (sdk/rust) put the crate two levels into the project.
    let unpacked = format!("../../{}/pulumi-sdk", sdk::FOLDER);
    let core = request.local_dependencies.get("pulumi").unwrap_or(&unpacked);
    let files = match Package::parse(&request.schema).and_then(|package| rust::generate(&package, core)) {
        Ok(files) => files,
        Err(error) => {
            let severity = DiagnosticSeverity::DiagError.into();
            return Ok(Some(Diagnostic { severity, summary: error.to_string(), detail: String::new() }));
        }
    };
    for (name, bytes) in files.into_iter().map(|(name, text)| (name, text.into_bytes())).chain(request.extra_files) {
        let path = Path::new(&request.directory).join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::write(&path, bytes))
            .map_err(Error::at(&path))?;
    }
    Ok(None)
}

fn manifest(folder: &Path) -> Result<toml::Table, Error> {
    let path = folder.join("Cargo.toml");
    let text = fs::read_to_string(&path).map_err(Error::at(&path))?;
    text.parse().map_err(|cause| Error::at(&path)(io::Error::other(cause)))
}

fn text_of<'a>(manifest: &'a toml::Table, key: &str) -> &'a str {
    manifest.get("package").and_then(|package| package.get(key)?.as_str()).unwrap_or_default()
}

/// Adds the crate at `path` to the project's dependencies, and says how to use it.
pub async fn link(project: &Project, path: &str) -> Result<String, Error> {
    let folder = project.root.join(path);
    let (package, linked) = (project.package()?, manifest(&folder)?);
    let name = text_of(&linked, "name");
    // Adding it again could lose the features that the user chose, and Cargo would refuse while its folder is missing.
    let present = manifest(package)?.get("dependencies").is_some_and(|dependencies| dependencies.get(name).is_some());
    if !present {
        let unpacked = project.root.join(sdk::FOLDER);
        sdk::unpack(&unpacked).map_err(Error::at(unpacked))?;
        run_cargo(package, &["add", "--path", &folder.to_string_lossy()], &|_| ()).await?;
    }
    let library = name.replace('-', "_");
    let short = library.trim_start_matches("pulumi_").trim_end_matches("_sdk");
    let mut instructions = format!("Use it in your program with:\n\n    use {library} as {short};\n");
    let defaults = linked.get("features").and_then(|features| features.get("default")?.as_array());
    if defaults.is_some_and(Vec::is_empty) {
        instructions += &format!(
            "\nIt is large, so each module is a Cargo feature, listed in {path}/Cargo.toml. Turn on those you use:\n\n    \
             cargo add {name} --features MODULE\n"
        );
    }
    Ok(instructions)
}

/// Copies a crate into `destination`, where projects can depend on it by path.
pub fn pack(source: &Path, destination: &Path) -> Result<PathBuf, Error> {
    let packed = manifest(source)?;
    let artifact = destination.join(format!("{}-{}", text_of(&packed, "name"), text_of(&packed, "version")));
    copy(source, &artifact).map_err(Error::at(&artifact))?;
    Ok(artifact)
}

/// Keeps modification times, by which Cargo knows that it has compiled these files before.
fn copy(source: &Path, target: &Path) -> io::Result<()> {
    if source.is_file() {
        fs::copy(source, target)?;
        return fs::File::open(target)?.set_modified(source.metadata()?.modified()?);
    }
    fs::create_dir_all(target)?;
    for entry in fs::read_dir(source)? {
        let name = entry?.file_name();
        if name != "target" && name != ".git" {
            copy(&source.join(&name), &target.join(&name))?;
        }
    }
    Ok(())
}
