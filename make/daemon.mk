BENCH += bench-daemon

.PHONY: bench-daemon
bench-daemon: build
	bash tools/setup/daemon.sh
	cargo run --release -p pulumi-coder-tests --bin bench-daemon
