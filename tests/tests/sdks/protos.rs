//! Our `.proto` files for Pulumi, against the descriptors inside its Python package.

use std::collections::BTreeSet;

use prost::Message;
use prost_types::{DescriptorProto, EnumDescriptorProto, FileDescriptorSet};
use pulumi_coder_tests::{Sandbox, skip, tools};

const DUMP: &str = "
import importlib, pathlib, sys
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from pulumi.runtime import proto
root, files = pathlib.Path(proto.__file__).parent, FileDescriptorSet()
for path in root.rglob('*_pb2.py'):
    name = '.'.join([proto.__name__, *path.relative_to(root).with_suffix('').parts])
    importlib.import_module(name).DESCRIPTOR.CopyToProto(files.file.add())
sys.stdout.buffer.write(files.SerializeToString())
";

/// One line for each field, enum value and method, with all that the wire depends on.
fn facts(descriptors: &[u8]) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    let files = FileDescriptorSet::decode(descriptors).unwrap().file;
    for file in files.iter().filter(|file| !file.package().starts_with("google.")) {
        add_types(&mut facts, file.package(), &file.message_type, &file.enum_type);
        for service in &file.service {
            facts.extend(service.method.iter().map(|method| {
                let streams = (method.client_streaming(), method.server_streaming());
                let name = [file.package(), service.name(), method.name()].join(".");
                format!("{name}({}) -> {} {streams:?}", method.input_type(), method.output_type())
            }));
        }
    }
    facts
}

fn add_types(facts: &mut BTreeSet<String>, scope: &str, messages: &[DescriptorProto], enums: &[EnumDescriptorProto]) {
    for choices in enums {
        let values = choices.value.iter();
        facts.extend(values.map(|value| format!("{scope}.{}.{} = {}", choices.name(), value.name(), value.number())));
    }
    for message in messages {
        let scope = format!("{scope}.{}", message.name());
        for field in &message.field {
            // Upstream mixes camelCase and snake_case, which the wire does not see.
            let name = field.name().replace('_', "").to_lowercase();
            let kind = (field.label(), field.r#type(), field.type_name(), field.proto3_optional());
            facts.insert(format!("{scope}.{name} = {} {kind:?}", field.number()));
        }
        add_types(facts, &scope, &message.nested_type, &message.enum_type);
    }
}

/// Each fact must hold in one of the two ends of the supported range, since Pulumi renames and removes things.
#[test]
fn every_field_and_method_of_ours_is_pulumis() {
    let mut theirs = BTreeSet::new();
    for python in ["python-oldest", "venv"].map(|environment| tools().join(environment).join("bin/python")) {
        if !python.exists() {
            return skip(&format!("{} is not installed", python.display()));
        }
        let dump = Sandbox::default().command(python).args(["-c", DUMP]).output().unwrap();
        assert!(dump.status.success(), "{}", String::from_utf8_lossy(&dump.stderr));
        theirs.extend(facts(&dump.stdout));
    }
    let ours = facts(pulumi_rpc_protos::DESCRIPTORS);
    assert!(ours.iter().any(|fact| fact.starts_with("pulumirpc.ResourceProvider.Create(")), "{ours:#?}");
    let differing: Vec<_> = ours.difference(&theirs).collect();
    assert!(differing.is_empty(), "Pulumi has none of {differing:#?}");
}
