//! Which resource hosts an agent.

use pulumi_coder_bridge::convert;
use pulumi_coder_model::Transition;
use pulumi_coder_protos::provisioner::agent::Auth;
use serde_json::json;

use crate::{Program, named};

const MACHINE: &str = "cloud:index:Machine";
const COMMAND: &str = "compute:index:Command";
const FILE: &str = "compute:index:File";

fn host(program: &Program) -> String {
    let hosts = [program.start(), program.planned().start()].map(|converted| {
        let mut hosts = converted.graph.resources.into_iter().filter(|resource| !resource.agents.is_empty());
        let host = hosts.next().unwrap().name;
        assert!(hosts.next().is_none());
        host
    });
    assert_eq!(hosts[0], hosts[1], "the plan disagrees with the state");
    hosts[0].clone()
}

#[test]
fn the_nearest_dependant_hosts() {
    type Dependant = (&'static str, &'static str, &'static [&'static str]);
    let cases: [(&[Dependant], &str); 8] = [
        (&[(MACHINE, "b", &["main"]), (MACHINE, "a", &["b"])], "b"),
        (&[(MACHINE, "b", &["main"]), (MACHINE, "a", &["main"])], "a"),
        // The direct edge from `a` is implied by the longer chain.
        (&[(MACHINE, "b", &["main"]), (MACHINE, "a", &["main", "b"])], "b"),
        (&[("WorkspaceTags", "t", &["main"]), (MACHINE, "a", &["t"]), (MACHINE, "b", &["main"])], "b"),
        (&[(COMMAND, "a", &["main"])], "a"),
        (&[(COMMAND, "a", &["main"]), (MACHINE, "b", &["a"])], "b"),
        (&[(FILE, "a", &["main"]), (COMMAND, "b", &["a"])], "b"),
        (&[(FILE, "a", &["main"])], "a"),
    ];
    for (dependants, expected) in cases {
        let mut program = Program::default();
        program.agent("main");
        for (kind, name, after) in dependants {
            program.add(kind, name, json!({}), after);
        }
        assert_eq!(host(&program), expected, "{dependants:?}");
    }
}

#[test]
fn depending_on_a_component_is_depending_on_its_agent() {
    let mut program = Program::default();
    program.add("my:index:Part", "part", json!({}), &[]).custom = false;
    program.agent("main").parent = Some(program.urn("part"));
    program.machine("box", &["part"]);
    assert_eq!(host(&program), "box");
}

#[test]
fn an_agent_that_nothing_hosts_draws_a_warning_on_start_only() {
    let mut program = Program::default();
    program.agent("main");
    program.add("App", "a", json!({ "agentId": "id-main", "slug": "a" }), &[]);
    program.machine("disk", &[]);
    let warnings = program.start().warnings;
    assert!(
        warnings.len() == 1 && warnings[0].starts_with("agent \"main\": no resource depends on it"),
        "{warnings:?}"
    );
    assert_eq!(convert(&program.0, Transition::Stop).unwrap().warnings, [""; 0]);
}

#[test]
fn cloud_machines_give_their_size_and_instance_id() {
    let azure = json!({ "hardwareProfile": { "vmSize": "big" }, "vmId": "vm-1" });
    for (kind, properties, id) in [
        ("aws:ec2/instance:Instance", json!({ "instanceType": "big" }), "id-box"),
        (
            "aws:ec2/spotInstanceRequest:SpotInstanceRequest",
            json!({ "instanceType": "big", "spotInstanceId": "vm-1" }),
            "vm-1",
        ),
        ("gcp:compute/instance:Instance", json!({ "machineType": "big", "instanceId": "vm-1" }), "vm-1"),
        (
            "azure:compute/linuxVirtualMachine:LinuxVirtualMachine",
            json!({ "size": "big", "virtualMachineId": "vm-1" }),
            "vm-1",
        ),
        ("azure-native:compute:VirtualMachine", azure.clone(), "vm-1"),
        ("azure-native:compute/v20240301:VirtualMachine", azure, "vm-1"),
    ] {
        let mut program = Program::default();
        program.agent("main").outputs.insert("auth".into(), "aws-instance-identity".into());
        program.agent("plain");
        program.add(kind, "box", properties, &["main", "plain"]);
        let auth = |program: &Program| {
            let converted = program.start();
            assert_eq!(named(&converted, "box").instance_type, "big");
            named(&converted, "box").agents.iter().map(|agent| agent.auth.clone().unwrap()).collect::<Vec<_>>()
        };
        assert_eq!(auth(&program), [Auth::InstanceId(id.into()), Auth::Token("token-plain".into())]);
        for agent in ["id-main", "id-plain"] {
            program.add("AgentInstance", agent, json!({ "agentId": agent, "instanceId": "chosen" }), &[]);
        }
        assert_eq!(auth(&program), [Auth::InstanceId("chosen".into()), Auth::Token("token-plain".into())]);
    }
}

#[test]
fn a_thousand_resources_in_a_dense_chain_convert() {
    let mut program = Program::hosted();
    let names: Vec<_> = (0..1000).map(|index| format!("a{index}")).collect();
    for (index, name) in names.iter().enumerate() {
        // The number of paths doubles with each resource, so nothing may walk them all.
        let after = names[index.saturating_sub(2)..index].iter().map(String::as_str).chain(["main", "box"]);
        program.machine(name, &after.collect::<Vec<_>>());
    }
    assert_eq!(host(&program), "box");
}
