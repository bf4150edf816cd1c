//! `pulumi-coder export`: a stack that plain Pulumi deployed, as Coder's provisioner messages.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use prost::Message;
use pulumi_coder_bridge::Stack;
use pulumi_coder_model::Transition;
use pulumi_coder_plugin::Redactor;
use pulumi_coder_text as text;

use crate::terminal;

/// The most that is read of an export or a state.
const MAX_MIB: u64 = 256;

#[derive(clap::Args)]
pub struct Args {
    /// The output of `pulumi stack export --show-secrets` [default: standard input]
    file: Option<PathBuf>,
    /// How to write the GraphComplete message, which holds the agents' tokens
    #[arg(long, value_enum, default_value = "json")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Protobuf's JSON form
    Json,
    /// Protobuf's bytes
    Proto,
}

pub fn run(args: Args) -> Result<()> {
    let stack = Stack::from_export(&read_input(args.file.as_deref())?)?;
    let redactor = Redactor::new();
    stack.resources.iter().for_each(|resource| redactor.add_secrets_of_map(&resource.outputs));
    let converted = pulumi_coder_bridge::convert(&stack, transition_of(&stack));
    let converted = converted.map_err(|error| anyhow::anyhow!(redactor.redact(&error.to_string())))?;
    converted.warnings.iter().for_each(|warning| terminal::warn(&redactor.redact(warning)));
    match args.format {
        Format::Json => terminal::output_json(&converted.graph),
        Format::Proto => terminal::output(converted.graph.encode_to_vec()),
    }
}

/// What the stack's config said when it was deployed.
fn transition_of(stack: &Stack) -> Transition {
    let mut providers = stack.resources.iter().filter(|resource| resource.r#type == "pulumi:providers:coder");
    let word = providers.find_map(|provider| provider.inputs.get("transition")?.exposed().as_str());
    word.and_then(|word| serde_json::from_value(word.into()).ok()).unwrap_or_default()
}

/// The text of `file`, or of standard input if that is absent or `-`.
pub fn read_input(file: Option<&Path>) -> Result<String> {
    match file.filter(|&file| file != Path::new("-")) {
        Some(file) => text::read(file, MAX_MIB).with_context(|| format!("cannot read {}", file.display())),
        None => text::read_from(io::stdin().lock(), MAX_MIB).context("cannot read standard input"),
    }
}
