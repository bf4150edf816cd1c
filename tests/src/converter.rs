//! The cases of Coder's converter, each of which is a program in `tests/tests/conformance/programs`.

use std::fs;

use crate::{Sandbox, checkout};

/// The text of the program `name`.
pub fn source(name: &str) -> String {
    fs::read_to_string(checkout().join(format!("tests/tests/conformance/programs/{name}.py")))
        .expect("the case has a program")
}

/// Writes `program` as a template in `folder`, with the parts that the cases share.
pub fn write(sandbox: &Sandbox, folder: &str, program: &str) {
    sandbox.python(folder, program);
    sandbox.write(format!("{folder}/parts.py"), source("parts"));
}

/// Makes a test for each case, which calls `$run` with the case's name and the flags that its start needs.
/// `CASES` lists the names.
#[macro_export]
macro_rules! converter_cases {
    ($run:ident) => {
        $crate::converter_cases! { $run:
            chaining_resources,
            conflicting_resources,
            devcontainer,
            external_auth_providers,
            instance_id,
            multiple_agents,
            multiple_agents_multiple_scripts,
            multiple_apps,
            presets,
            resource_metadata,
            rich_parameters "-p" "Example=first",
            rich_parameters_validation,
        }
    };
    ($run:ident: $($name:ident $($flag:literal)*,)+) => {
        #[allow(dead_code, reason = "not every user of the macro needs the list")]
        const CASES: &[&str] = &[$(stringify!($name)),+];
        $(
            #[test]
            fn $name() {
                $run(stringify!($name), &[$($flag),*]);
            }
        )+
    };
}
