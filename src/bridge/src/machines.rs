//! Where the clouds' machine types keep their size and the id by which they prove who they are.

use crate::graph::Node;

/// The type token, the path of the size, and the property with the instance id.
const MACHINES: [(&str, &[&str], &str); 8] = [
    ("aws:ec2/instance:Instance", &["instanceType"], "id"),
    ("aws:ec2/spotInstanceRequest:SpotInstanceRequest", &["instanceType"], "spotInstanceId"),
    ("aws-native:ec2:Instance", &["instanceType"], "instanceId"),
    ("azure:compute/linuxVirtualMachine:LinuxVirtualMachine", &["size"], "virtualMachineId"),
    ("azure:compute/windowsVirtualMachine:WindowsVirtualMachine", &["size"], "virtualMachineId"),
    ("azure-native:compute:VirtualMachine", &["hardwareProfile", "vmSize"], "vmId"),
    ("gcp:compute/instance:Instance", &["machineType"], "instanceId"),
    ("gcp:compute/instanceFromTemplate:InstanceFromTemplate", &["machineType"], "instanceId"),
];

fn machine(node: &Node) -> Option<(&'static [&'static str], &'static str)> {
    let token = match node.resource.r#type.as_str() {
        // Azure Native also has one type for each version of the API.
        token if token.starts_with("azure-native:compute/v") && token.ends_with(":VirtualMachine") => {
            "azure-native:compute:VirtualMachine"
        }
        token => token,
    };
    MACHINES.iter().find(|(known, ..)| *known == token).map(|(_, size, id)| (*size, *id))
}

pub(crate) fn instance_type<'a>(node: &Node<'a>) -> Option<&'a str> {
    let (first, rest) = machine(node)?.0.split_first()?;
    let outer = node.property(first).filter(|value| !value.contains_secret())?;
    rest.iter().try_fold(outer, |value, key| value.get(key))?.as_str()
}

pub(crate) fn instance_id<'a>(node: &Node<'a>) -> Option<&'a str> {
    match machine(node)?.1 {
        "id" => node.id(),
        property => node.shown(property),
    }
}
