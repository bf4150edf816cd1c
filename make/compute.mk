BENCH += bench-docker

.PHONY: bench-docker
bench-docker: build test-tools
	cargo run --locked --release -p pulumi-coder-tests --bin bench-docker
