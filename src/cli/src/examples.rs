//! The examples at the end of each command's `--help`.

use clap::Command;

pub const OVERVIEW: &str = "Examples:
  pulumi-coder new docker my-template --language python
  pulumi-coder check my-template
  pulumi-coder start my-template -p cpus=4
  pulumi-coder push my-template

Each command's --help has more. Exit status: 0 done, 1 failed, 2 misuse.";

/// Paragraphs of a comment and its lines. Each is shown by the commands that it runs.
const EXAMPLES: &str = include_str!("examples.txt");

/// Gives every command below `parent` its examples.
pub fn attach(parent: Command) -> Command {
    let name = parent.get_name().to_owned();
    attach_below(parent, &name)
}

fn attach_below(parent: Command, path: &str) -> Command {
    parent.mut_subcommands(|command| {
        let path = format!("{path} {}", command.get_name());
        let runs_it = |example: &&str| example.split(&path).skip(1).any(|rest| !rest.starts_with(char::is_alphabetic));
        let examples: Vec<_> = EXAMPLES.trim_end().split("\n\n").filter(runs_it).collect();
        let help = format!("Examples:\n{}", examples.join("\n\n")).replace('\n', "\n  ").replace("  \n", "\n");
        attach_below(command, &path).after_help(help)
    })
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::*;
    use crate::Cli;

    /// The words of each `pulumi-coder` command in `help`, up to a pipe or a redirection.
    fn calls(help: &str) -> Vec<Vec<&str>> {
        let commands = help.lines().filter(|line| !line.trim().starts_with('#')).flat_map(|line| line.split('|'));
        let words = commands.map(|command| command.split_whitespace().take_while(|word| !word.starts_with('>')));
        words
            .map(|words| words.skip_while(|word| *word != "pulumi-coder").collect::<Vec<_>>())
            .filter(|words| !words.is_empty())
            .collect()
    }

    fn assert_shows_its_own_use(command: &Command, above: &[&str]) {
        let path = [above, &[command.get_name()]].concat();
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(calls(&help).iter().any(|words| words.starts_with(&path)), "add `{}` to examples.txt", path.join(" "));
        command.get_subcommands().for_each(|below| assert_shows_its_own_use(below, &path));
    }

    #[test]
    fn every_command_shows_an_example_of_itself() {
        assert_shows_its_own_use(&attach(Cli::command()), &[]);
    }

    #[test]
    fn every_example_parses_and_fits_a_terminal() {
        for example in EXAMPLES.split("\n\n").chain(OVERVIEW.split("\n\n").take(1)) {
            assert!(!calls(example).is_empty(), "no command shows this:\n{example}");
            assert!(example.lines().all(|line| line.len() <= 78), "this would be wrapped:\n{example}");
            for words in calls(&example.replace("\\\n", "")) {
                if let Err(error) = Cli::try_parse_from(&words) {
                    panic!("{}\n{error}", words.join(" "));
                }
            }
        }
    }
}
