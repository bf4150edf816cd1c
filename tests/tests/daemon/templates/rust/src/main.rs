//! Two machines with an agent each, and a home. A machine is a file that holds its agent's token.

use std::process::ExitCode;

use pulumi_coder_sdk as coder;
use pulumi_compute_sdk as compute;
use pulumi_sdk::{Context, Result, map};

fn main() -> ExitCode {
    pulumi_sdk::run(program)
}

fn program(ctx: &Context) -> Result<()> {
    let workspace = coder::get_workspace(ctx)?;
    let size = coder::Parameter::builder("size").type_("number").default(1).mutable(true).register(ctx);
    let expiration = coder::WorkspacePresetExpirationPolicy::builder().ttl(3600);
    coder::WorkspacePreset::builder("large")
        .parameters(map! { "size" => "8" })
        .prebuilds(coder::WorkspacePresetPrebuilds::builder().instances(2).expiration_policy(expiration))
        .register(ctx);
    coder::WorkspaceTags::builder("route").tags(map! { "provisioner" => "pulumi" }).register(ctx);
    let region: String = ctx.config().require("region")?;
    println!("size {} in {region}", size.get_int()?);

    compute::Command::builder("home")
        .create(r#"echo made >> "$SANDBOX/home.log""#)
        .delete(r#"echo gone >> "$SANDBOX/home.log""#)
        .register(ctx);
    for name in ["main", "gpu"] {
        let agent = coder::Agent::builder(name).os("linux").arch("amd64").register(ctx);
        let slug = format!("{name}-editor");
        coder::App::builder(&slug).agent_id(agent.id()).slug(slug.clone()).url("http://localhost:8080").register(ctx);
        if workspace.is_starting() {
            compute::Command::builder(format!("{name}-machine"))
                .create(format!(
                    r#"printf %s "$TOKEN" | tee "$SANDBOX/{name}.token"; echo made >> "$SANDBOX/{name}.log""#
                ))
                .delete(format!(r#"rm "$SANDBOX/{name}.token""#))
                .env(map! { "TOKEN" => agent.token() })
                .register(ctx);
        }
    }
    Ok(())
}
