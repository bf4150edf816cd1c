BENCH += bench-docker

.PHONY: bench-docker
bench-docker: build
	bash tools/setup/compute.sh
	cargo run --release -p pulumi-coder-tests --bin bench-docker
