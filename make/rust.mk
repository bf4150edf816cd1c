# The Rust language: Pulumi's conformance suite, outside schemas, and compile times.

LINT += lint-rust-programs
BENCH += bench-rust

.PHONY: conformance outside-schemas rust-host lint-rust-programs bench-rust

rust-host: test-tools
	cargo build -p pulumi-coder --bin pulumi-language-rust

conformance: rust-host
	cargo test -p pulumi-coder-tests --test rust -- --ignored --nocapture the_whole_suite

outside-schemas: rust-host
	SCHEMAS="$(abspath $(SCHEMAS))" cargo test -p pulumi-coder-tests --test rust -- --ignored --nocapture outside_schemas

# These belong to no crate of the workspace, so `cargo fmt` does not see them.
lint-rust-programs:
	rustfmt --check --edition 2024 examples/rust/*/src/main.rs sdk/rust/template/src/main.rs \
		tests/fixtures/bench/rust/src/main.rs tests/tests/rust/fixtures/*.rs tests/tests/rust/conformance/programs/*.rs

bench-rust: build test-tools
	cargo run --locked --release -p pulumi-coder-tests --bin bench-rust
