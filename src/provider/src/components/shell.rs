//! Hands a component's inputs to its script as data, never as code.

use pulumi_coder_plugin::{Error, Result};

/// `body` as a POSIX script in which each of `variables` is set, and `arguments` are `"$@"`.
pub(super) fn script(variables: &[(&str, &str)], arguments: &[String], body: &str) -> Result<String> {
    let mut script = "#!/bin/sh\nset -eu\n".to_owned();
    for (name, value) in variables {
        script += &format!("{name}={}\n", quote(value));
    }
    if !arguments.is_empty() {
        script += &format!("set -- {}\n", arguments.iter().map(|text| quote(text)).collect::<Vec<_>>().join(" "));
    }
    if script.contains('\0') {
        return Err(Error::new("an input holds a NUL character, which no shell can take; remove it"));
    }
    Ok(script + include_str!("prelude.sh") + body)
}

fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
