//! The plugin that makes `runtime: rust` work.

fn main() -> std::process::ExitCode {
    pulumi_coder_language::main()
}
