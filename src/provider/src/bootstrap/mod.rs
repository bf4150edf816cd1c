//! The scripts that download an agent and run it.
//!
//! They end up in machines' user data, where any change replaces the machine, so change them only to mend a fault.
//! They hold no single quote, since templates wrap them in those, and no `$$`, which Kubernetes would halve.

use pulumi_coder_model::{Arch, Auth, Os};
use pulumi_coder_plugin::{Error, Result};
use url::Url;

/// The `initScript` of an agent that reaches Coder at `access_url`.
pub fn init_script(access_url: &str, os: Os, arch: Arch, auth: Auth) -> Result<String> {
    let script = if os == Os::Windows { include_str!("agent.ps1") } else { include_str!("agent.sh") };
    let script = script.replace("@PLATFORM@", &format!("{os}-{arch}")).replace("@AUTH@", auth.as_str());
    Ok(script.replace("@URL@", &root(access_url)?))
}

/// Coder is always at the root of its host. The result needs no quoting in either language.
fn root(access_url: &str) -> Result<String> {
    let url = Url::parse(access_url).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    url.map(|url| url.origin().ascii_serialization() + "/")
        .filter(|root| root.chars().all(|c| c.is_ascii_alphanumeric() || "-._:/[]".contains(c)))
        // The text is left out, since a URL can hold a password.
        .ok_or_else(|| Error::new("Coder's URL (coder:url) is not valid; use one like https://coder.example.com"))
}
