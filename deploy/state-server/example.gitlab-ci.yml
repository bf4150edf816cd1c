# Deploys six stacks in three waves. A wave's stacks go side by side, and a failure stops the waves after it.
include:
  - local: pulumi.gitlab-ci.yml

default:
  image: registry.example.com/platform/pulumi:latest

variables:
  PULUMI_BACKEND_URL: https://state.example.com
  STACK_DIR: infra

stages: [preview, wave-1, wave-2, wave-3]

preview:
  extends: .pulumi-preview
  stage: preview
  parallel:
    matrix:
      - STACK: [canary, eu-1, us-1, eu-2, us-2, ap-1]

wave-1:
  extends: .pulumi-up
  stage: wave-1
  variables:
    STACK: canary

wave-2:
  extends: .pulumi-up
  stage: wave-2
  parallel:
    matrix:
      - STACK: [eu-1, us-1]

wave-3:
  extends: .pulumi-up
  stage: wave-3
  parallel:
    matrix:
      - STACK: [eu-2, us-2, ap-1]
