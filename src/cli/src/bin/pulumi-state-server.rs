//! A Pulumi state server with GitLab's permissions.

fn main() -> std::process::ExitCode {
    pulumi_coder_state_server::main()
}
