name: docker
description: A workspace in a Docker or Podman container
runtime: rust
config:
  image:
    type: string
    description: The workspaces' image. Its user's home must be /home/coder.
    default: codercom/enterprise-base:ubuntu
  network:
    type: string
    description: The Docker network that workspaces join. Leave it empty for the engine's default.
    default: ""
