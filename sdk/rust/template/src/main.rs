use std::process::ExitCode;

use pulumi_sdk::{Context, Result};

fn main() -> ExitCode {
    pulumi_sdk::run(program)
}

fn program(ctx: &Context) -> Result<()> {
    let name = ctx.config().get::<String>("name")?.unwrap_or_else(|| "world".into());
    ctx.export("greeting", format!("Hello, {name}"));
    Ok(())
}
