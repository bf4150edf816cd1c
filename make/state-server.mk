BENCH += bench-state-server

.PHONY: bench-state-server
bench-state-server: build
	cargo run --release -p pulumi-coder-tests --bin bench-state-server
