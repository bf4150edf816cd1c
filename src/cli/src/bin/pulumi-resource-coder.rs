//! The `coder` provider as a Pulumi plugin.

use std::process::ExitCode;

fn main() -> ExitCode {
    pulumi_coder_plugin::serve_plugin(pulumi_coder_provider::factory())
}
