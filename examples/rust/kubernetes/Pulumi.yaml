name: kubernetes-workspace
description: A workspace in a Kubernetes pod
runtime: rust
config:
  image:
    type: string
    description: The workspaces' image. Its user must have the id 1000 and the home /home/coder.
    default: codercom/enterprise-base:ubuntu
  namespace:
    type: string
    description: The namespace of every workspace. It must exist, and cannot change once it holds a home.
    default: coder
