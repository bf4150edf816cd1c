//! A workspace in a container, with a home volume that survives stop.

use std::process::ExitCode;

use pulumi_coder_sdk as coder;
use pulumi_compute_sdk as compute;
use pulumi_sdk::{Context, Options, Result, list, map};

#[cfg(test)]
mod tests;

fn main() -> ExitCode {
    pulumi_sdk::run(program)
}

fn program(ctx: &Context) -> Result<()> {
    let config = ctx.config();
    let (workspace, owner) = (coder::get_workspace(ctx)?, coder::get_workspace_owner(ctx)?);

    let number = |name, label, default, max| {
        let validation = coder::ParameterValidation::builder().min(1).max(max);
        coder::Parameter::builder(name).display_name(label).type_("number").default(default).validation(validation)
    };
    let cpus = number("cpus", "CPUs", 2, 16).mutable(true).register(ctx);
    let memory = number("memory", "Memory (GiB)", 4, 64).mutable(true).register(ctx);
    let expiration = coder::WorkspacePresetExpirationPolicy::builder().ttl(86400);
    coder::WorkspacePreset::builder("standard")
        .parameters(map! { "cpus" => "2", "memory" => "4" })
        .prebuilds(coder::WorkspacePresetPrebuilds::builder().instances(1).expiration_policy(expiration))
        .register(ctx);

    // What depends on the owner goes on the agent. On the container, it would replace a prebuild as it is claimed.
    let stat =
        |key, label, script| coder::AgentMetadata::builder().key(key).display_name(label).script(script).interval(10);
    let agent = coder::Agent::builder("main")
        .os("linux")
        .arch(coder::get_provisioner().arch)
        .env(map! {
            "GIT_AUTHOR_NAME" => owner.full_name,
            "GIT_AUTHOR_EMAIL" => owner.email,
            "GIT_COMMITTER_NAME" => owner.full_name,
            "GIT_COMMITTER_EMAIL" => owner.email,
        })
        .metadata([stat("cpu", "CPU", "coder stat cpu"), stat("memory", "Memory", "coder stat mem")])
        .register(ctx);
    coder::CodeServer::builder("code-server").agent_id(agent.id()).folder("/home/coder").register(ctx);

    let home = compute::Volume::builder("home").with(Options::new().protect(true)).register(ctx);

    if workspace.is_starting() {
        let network = config.get::<String>("network")?.filter(|name| !name.is_empty());
        // Outside the host's network, a Coder server on localhost goes by another name.
        let script = match network.as_deref() {
            Some("host") => agent.init_script(),
            _ => coder::rewrite_localhost(agent.init_script()),
        };
        compute::Container::builder("workspace")
            .image(config.require::<String>("image")?)
            .entrypoint(list!["sh", "-c", script])
            .env(map! { "CODER_AGENT_TOKEN" => agent.token() })
            .cpus(cpus.get_int()?)
            .memory(memory.get_int()? * 1024)
            .mounts([compute::Mount::builder().volume(home.name()).path("/home/coder")])
            .network(network)
            .extra_hosts(map! { "host.docker.internal" => "host-gateway" })
            .register(ctx);
    }
    Ok(())
}
