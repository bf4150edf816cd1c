name: ${PROJECT}
description: ${DESCRIPTION}
runtime: rust
template:
  description: A minimal Pulumi program in Rust
