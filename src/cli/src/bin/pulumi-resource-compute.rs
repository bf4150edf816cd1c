//! The `compute` provider as a plugin, for plain `pulumi up`.

fn main() -> std::process::ExitCode {
    pulumi_coder_compute::main()
}
