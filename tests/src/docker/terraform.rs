//! A Docker workspace for real Terraform and its real Docker provider.

use std::process::Command;

use super::{Docker, IMAGE};
use crate::{Sandbox, skip, tools};

const TEMPLATE: &str = r#"terraform {
  required_providers {
    docker = { source = "hashicorp/docker" }
  }
}
variable "workspace" {}
variable "start_count" {}

resource "terraform_data" "agent" {
  input = "token"
}
resource "docker_volume" "home_volume" {
  name = "terraform-${var.workspace}-home"
  labels {
    label = "coder.owner"
    value = "dev"
  }
}
resource "docker_container" "workspace" {
  count        = var.start_count
  name         = "terraform-${var.workspace}"
  image        = "IMAGE"
  command      = ["sleep", "600"]
  env          = ["CODER_AGENT_TOKEN=${terraform_data.agent.output}"]
  network_mode = "none"
  volumes {
    volume_name    = docker_volume.home_volume.name
    container_path = "/home/coder"
  }
}
"#;

/// The template, in the folder `terraform` of a sandbox. Coder's own provider is not installed, so a built-in
/// resource stands for the agent.
pub struct TerraformWorkspace<'a> {
    sandbox: &'a Sandbox,
    docker: &'a Docker,
    name: &'a str,
}

impl<'a> TerraformWorkspace<'a> {
    /// Writes the template, or gives `None` with a reported skip. Its container is `terraform-NAME`.
    pub fn new(sandbox: &'a Sandbox, docker: &'a Docker, name: &'a str) -> Option<Self> {
        let plugins = tools().join("terraform/plugins");
        if !plugins.join("registry.terraform.io/hashicorp/docker").exists() {
            skip("Terraform's Docker provider is not installed");
            return None;
        }
        sandbox.write("terraform/main.tf", TEMPLATE.replace("IMAGE", IMAGE));
        sandbox.write(
            "terraformrc",
            format!("provider_installation {{\n filesystem_mirror {{ path = {plugins:?} }}\n}}\n"),
        );
        Some(Self { sandbox, docker, name })
    }

    /// `terraform` for a build that starts the workspace, or for one that stops it.
    pub fn command(&self, started: bool, arguments: &[&str]) -> Command {
        let mut command = self.sandbox.command(tools().join("terraform/bin/terraform"));
        self.docker.point(&mut command).current_dir(self.sandbox.path("terraform")).args(arguments);
        command.env("TF_CLI_CONFIG_FILE", self.sandbox.path("terraformrc")).env("CHECKPOINT_DISABLE", "1");
        command.env("TF_VAR_workspace", self.name).env("TF_VAR_start_count", u8::from(started).to_string());
        command
    }
}
