//! Taking over a workspace that real Terraform made.

use pulumi_coder_tests::{
    Cli, RunExt,
    docker::{IMAGE, TerraformWorkspace},
};

use crate::workspaces::Workspace;

const PROGRAM: &str = r#"import pulumi
import pulumi_coder as coder
import pulumi_compute as compute

gate = compute.Command("gate", create='test -e "$SANDBOX/open"')
home = compute.Volume("home", labels={"new": "label"}, opts=pulumi.ResourceOptions(depends_on=[gate]))
coder.Metadata("home", resource_id=home.id, hide=True)
if coder.get_workspace().start_count:
    compute.Container("box", image="IMAGE", network="none", mounts=[{"volume": home.name, "path": "/home/coder"}])
"#;

#[test]
fn a_volume_made_by_terraform_is_taken_over_with_its_files() {
    for cli in Cli::all() {
        let Some(workspace) = Workspace::new(cli) else { return };
        let sandbox = &workspace.sandbox;
        let Some(terraform) = TerraformWorkspace::new(sandbox, &workspace.docker, "old") else { return };
        let apply = |started: bool| {
            terraform.command(started, &["apply", "-auto-approve"]).run().ok();
            sandbox.write("state", sandbox.read("terraform/terraform.tfstate"));
        };
        let opt_in = |map: &str| {
            sandbox.write(
                "template/Pulumi.yaml",
                format!("name: template\nruntime: python\ntakeover:\n  import: {map}\n"),
            );
        };
        let is_refused = |verb: &str, words: &str| {
            let before = sandbox.read("state");
            workspace.build(verb, &[]).failed().says(words);
            assert_eq!(sandbox.read("state"), before, "a refusal leaves Terraform's state");
            assert_eq!(workspace.list(&["volume", "ls", "-q"]), ["terraform-old-home"]);
        };
        sandbox.python("template", &PROGRAM.replace("IMAGE", IMAGE));
        terraform.command(true, &["init"]).run().ok();
        apply(true);
        workspace.sh("echo precious >/home/coder/notes");

        is_refused("start", "the state is Terraform's");
        opt_in("{docker_volume.home_volume: home}");
        is_refused("start", "docker_container.workspace[0] is under neither");
        apply(false);
        is_refused("delete", "a delete imports nothing");
        opt_in("{docker_volume.home_volume: hmoe}");
        is_refused("start", "the program declares no such resource");

        // A build that fails before the import must not let the next one make an empty home.
        opt_in("{docker_volume.home_volume: home}");
        workspace.build("start", &[]).failed().says("gate");
        sandbox.write("open", "");
        workspace.build("start", &[]).ok();
        assert_eq!(workspace.sh("cat /home/coder/notes"), "precious\n");
        workspace.build("stop", &[]).ok();
        assert_eq!(workspace.list(&["volume", "ls", "-q"]), ["terraform-old-home"]);

        let recovered = sandbox.run(&["state", "export", "--terraform", "state"]).ok().stdout;
        assert_eq!(recovered.trim_end(), sandbox.read("terraform/terraform.tfstate").trim_end());
        sandbox.write("terraform/terraform.tfstate", recovered);
        terraform.command(false, &["plan", "-detailed-exitcode"]).run().ok();
        workspace.delete_leaves_nothing(&[]);
    }
}
