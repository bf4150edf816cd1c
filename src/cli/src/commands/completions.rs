//! `completions`: a completion script for a shell.

use clap::CommandFactory;
use clap_complete::Shell;

pub fn run(shell: Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::Cli::command(), "pulumi-coder", &mut script);
    // For Bash, clap_complete 4.6 spells the hyphen in our name in two ways, so that no command's options complete.
    crate::terminal::output(String::from_utf8(script)?.replace("pulumi__subcmd__coder", "pulumi__coder"))
}
