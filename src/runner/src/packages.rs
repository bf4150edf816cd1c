//! The `packages:` block of `Pulumi.yaml`: SDKs that Pulumi generates from a provider's schema.

use std::path::PathBuf;

use serde_json::Value;

use crate::{
    Error, Result,
    cache::{Entry, Key},
    languages::Preparation,
};

/// Generates each package's SDK that the template does not carry, as `pulumi install` would.
/// Gives each with its place in the template, which is where the template's manifest points.
pub(crate) async fn generate(work: Preparation<'_>) -> Result<Vec<(PathBuf, Entry)>> {
    let (mut generated, runtime) = (Vec::new(), work.template.project.language.runtime());
    for (name, package) in work.template.project.block("packages").as_object().into_iter().flatten() {
        let place = PathBuf::from("sdks").join(name);
        if work.template.snapshot.paths().any(|path| path.starts_with(&place)) {
            continue;
        }
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let source = package.as_str().or(package["source"].as_str());
        let source =
            source.ok_or_else(|| Error::Template(format!("Pulumi.yaml: the package {name:?} has no `source`")))?;
        let is_local = source.starts_with(['.', '/']);
        let source = package
            .get("version")
            .filter(|_| !is_local)
            .map_or(source.to_owned(), |at| format!("{source}@{}", text(at)));
        let parameters: Vec<_> = package["parameters"].as_array().into_iter().flatten().map(text).collect();
        let key = Key::default().with(runtime).with(env!("CARGO_PKG_VERSION")).with(package.to_string());
        let key = if is_local { key.with(&work.template.snapshot.key) } else { key };

        let build = |folder: PathBuf| async move {
            work.log.info(&format!("Generating the SDK of the package {name}, once for this host"));
            let home = work.cache.scratch()?;
            work.cache.link_plugins_into(&home.path)?;
            // Our own language host lies beside this program.
            let beside =
                std::env::current_exe().ok().and_then(|own| own.parent().map(ToOwned::to_owned)).unwrap_or_default();
            let run = async |flags: &[&str]| {
                let mut command = work.host.command(work.host.pulumi()?);
                command.args(["package", "gen-sdk", "--non-interactive", "--language", runtime]).args(flags);
                command.arg("--out").arg(&folder).arg("--").arg(&source).args(&parameters);
                command.current_dir(&work.template.folder);
                command.env("PULUMI_HOME", &home.path).env("PULUMI_SKIP_UPDATE_CHECK", "true");
                command.env("PATH", format!("{}:{}", work.host.setting("PATH").unwrap_or_default(), beside.display()));
                work.run(&format!("generating the SDK of the package {name}"), command).await
            };
            match run(&["--local"]).await {
                // The oldest CLIs generate only one kind of SDK.
                Err(error) if error.to_string().contains("unknown flag: --local") => run(&[]).await,
                other => other,
            }
        };
        generated.push((place, work.entry("packages", key, build).await?));
    }
    Ok(generated)
}
