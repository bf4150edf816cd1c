//! The commands that Coder sends, from Terraform's style of arguments.

use std::{collections::BTreeMap, ffi::OsString, path::PathBuf};

#[derive(PartialEq, Eq)]
#[cfg_attr(test, derive(Debug))]
pub(crate) enum Command {
    /// `version -json`.
    Version,
    Init {
        json: bool,
    },
    Plan(PlanRequest),
    Apply {
        plan: Option<PathBuf>,
    },
    Show {
        json: bool,
        plan: Option<PathBuf>,
    },
    Graph,
}

#[derive(Default, PartialEq, Eq)]
#[cfg_attr(test, derive(Debug))]
pub(crate) struct PlanRequest {
    pub out: Option<PathBuf>,
    pub destroy: bool,
    pub variables: BTreeMap<String, String>,
    /// A flag that asks for a kind of plan that a Pulumi template does not have.
    pub unsupported: Option<String>,
}

/// Other unknown flags are passed over, so that a new cosmetic one from Coder does not stop every build.
const UNSUPPORTED: [&str; 5] = ["target", "replace", "refresh-only", "var-file", "state"];

impl Command {
    /// `None` for anything that only the real Terraform can answer.
    pub fn parse(arguments: &[OsString]) -> Option<Self> {
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
        let (name, rest) = arguments.split_first()?;
        let mut rest = rest.iter().map(AsRef::as_ref);
        let (mut json, mut file, mut request) = (false, None, PlanRequest::default());
        while let Some(argument) = rest.next() {
            let Some(flag) = str::strip_prefix(argument, '-') else {
                file = Some(PathBuf::from(argument));
                continue;
            };
            let flag = flag.trim_start_matches('-');
            let (flag, value) = flag.split_once('=').map_or((flag, None), |(flag, value)| (flag, Some(value)));
            match flag {
                "help" | "h" => return None,
                "json" => json = true,
                "destroy" => request.destroy = value != Some("false"),
                "out" => request.out = value.or_else(|| rest.next()).map(PathBuf::from),
                "var" => {
                    let (name, value) = value.or_else(|| rest.next())?.split_once('=')?;
                    request.variables.insert(name.to_owned(), value.to_owned());
                }
                flag if UNSUPPORTED.contains(&flag) => request.unsupported = Some(format!("-{flag}")),
                _ => {}
            }
        }
        match name.as_ref() {
            "version" if json => Some(Self::Version),
            "init" => Some(Self::Init { json }),
            "plan" => Some(Self::Plan(request)),
            "apply" => Some(Self::Apply { plan: file }),
            "show" => Some(Self::Show { json, plan: file }),
            "graph" => Some(Self::Graph),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(arguments: &[&str]) -> Option<Command> {
        Command::parse(&arguments.iter().map(OsString::from).collect::<Vec<_>>())
    }

    #[test]
    fn a_variable_keeps_text_that_looks_like_flags() {
        let arguments = ["plan", "-json", "-out=/a b/p", "-var", "a=-destroy", "-var", "b=x=y\nz", "-var=c=", "-new"];
        let variables = [("a", "-destroy"), ("b", "x=y\nz"), ("c", "")].map(|(k, v)| (k.into(), v.into())).into();
        let expected = PlanRequest { out: Some("/a b/p".into()), variables, ..PlanRequest::default() };
        assert_eq!(parse(&arguments), Some(Command::Plan(expected)));
    }

    #[test]
    fn other_commands_are_left_to_terraform() {
        for arguments in [&[][..], &["fmt"], &["version"], &["-chdir=x", "plan"], &["plan", "-help"]] {
            assert_eq!(parse(arguments), None, "{arguments:?}");
        }
    }
}
