name: local
description: A workspace on the provisioner's own machine
runtime: rust
config:
  home_root:
    type: string
    description: The folder that holds every workspace's home. An absolute path, or one that starts with ~/.
    default: ~/.local/share/coder-workspaces
