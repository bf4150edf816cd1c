//! A workspace on the provisioner's own machine: a home folder that survives stop, and an agent that does not.

use std::process::ExitCode;

use pulumi_coder_sdk::{self as coder, ParameterOption, ParameterValidation};
use pulumi_compute_sdk as compute;
use pulumi_sdk::{Context, Options, Result, map};

#[cfg(test)]
mod tests;

fn main() -> ExitCode {
    pulumi_sdk::run(program)
}

/// A line on the pipe ends the process group. A saved process id could be another program's after a reboot.
const RUN_AGENT: &str = r#"cd "$FOLDER/home" && rm -f ../stop && mkfifo ../stop && exec 3<>../stop || exit
{ HOME=$PWD sh "$SCRIPT" 3<&- & read -r _ <&3; kill 0; } </dev/null >../agent.log 2>&1 &"#;

fn program(ctx: &Context) -> Result<()> {
    let workspace = coder::get_workspace(ctx)?;
    let machine = coder::get_provisioner();

    let option = |name, value| ParameterOption::builder().name(name).value(value);
    let editor = coder::Parameter::builder("editor")
        .display_name("Editor")
        .default("nano")
        .mutable(true)
        .options([option("Nano", "nano"), option("Vim", "vim")])
        .register(ctx);
    let port = coder::Parameter::builder("port")
        .display_name("Preview port")
        .type_("number")
        .default(8080)
        .mutable(true)
        .validation(ParameterValidation::builder().min(1024).max(65535))
        .register(ctx);
    let expiration = coder::WorkspacePresetExpirationPolicy::builder().ttl(86400);
    coder::WorkspacePreset::builder("standard")
        .parameters(map! { "editor" => "vim", "port" => "8080" })
        .prebuilds(coder::WorkspacePresetPrebuilds::builder().instances(1).expiration_policy(expiration))
        .register(ctx);

    // Names can be edited, and a prebuild changes owner when it is claimed. The id never changes.
    let folder = format!("{}/{}", home_root(ctx)?, workspace.id);
    let home = compute::Command::builder("home")
        .create(r#"mkdir -p "$FOLDER/home" && chmod 700 "$FOLDER""#)
        .delete(r#"[ ! -d "$FOLDER" ] || { chmod -R u+w "$FOLDER"; rm -rf "$FOLDER"; }"#)
        .env(map! { "FOLDER" => folder })
        .with(Options::new().protect(true))
        .register(ctx);

    let agent = coder::Agent::builder("main")
        .os(machine.os)
        .arch(machine.arch)
        .env(map! { "EDITOR" => editor.value() })
        .register(ctx);
    let url = format!("http://localhost:{}", port.get_int()?);
    coder::App::builder("preview").agent_id(agent.id()).slug("preview").url(url).register(ctx);

    if workspace.is_starting() {
        let script = compute::File::builder("script")
            .path(format!("{folder}/agent.sh"))
            .content(agent.init_script())
            .with(Options::new().depends_on(&home))
            .register(ctx);
        compute::Command::builder("process")
            .create(RUN_AGENT)
            .delete(r#"[ ! -p "$FOLDER/stop" ] || echo 1<>"$FOLDER/stop""#)
            .env(map! { "FOLDER" => folder, "SCRIPT" => script.path(), "CODER_AGENT_TOKEN" => agent.token() })
            .with(Options::new().delete_before_replace(true))
            .register(ctx);
    }
    Ok(())
}

/// Each build runs in a throwaway copy of the template, so a relative path would lose the home.
fn home_root(ctx: &Context) -> Result<String> {
    let root: String = ctx.config().require("home_root")?;
    match (root.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => Ok(home.join(rest).display().to_string()),
        _ if root.starts_with('/') => Ok(root),
        _ => Err(format!("home_root is {root:?}; use an absolute path").into()),
    }
}
