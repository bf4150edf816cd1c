//! Completions, in a real shell.

use pulumi_coder_tests::{RunExt, Sandbox};

/// Calls the function that is registered for the command, as Bash does at a tab after the last argument.
const TAB: &str = r#"
source script.bash
read -ra registered <<<"$(complete -p pulumi-coder | sed 's/.*-F //')"
COMP_WORDS=("$0" "$@") COMP_CWORD=$#
"${registered[0]}" "$0" "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
echo "${COMPREPLY[@]}"
"#;

#[test]
fn bash_completes_commands_options_and_values() {
    let sandbox = Sandbox::default();
    sandbox.write("script.bash", sandbox.run(&["completions", "bash"]).ok().stdout);
    for (typed, offered) in [
        ("pulumi-coder sta", "start state"),
        ("pulumi-coder start --dr", "--dry-run"),
        ("pulumi-coder cache pr", "prune"),
        ("pulumi-coder cache prune --k", "--keep"),
        ("pulumi-coder new local --language ty", "typescript"),
    ] {
        let tab = sandbox.command("bash").args(["-c", TAB]).args(typed.split(' ')).run().ok();
        assert_eq!(tab.stdout.trim(), offered, "{typed}");
    }
}
