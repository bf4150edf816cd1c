//! Protobuf's JSON form of a build's result.

use std::sync::LazyLock;

use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor, SerializeOptions};

use crate::provisioner::GraphComplete;

static DESCRIPTOR: LazyLock<MessageDescriptor> = LazyLock::new(|| {
    DescriptorPool::decode(include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin")).as_slice())
        .ok()
        .and_then(|pool| pool.get_message_by_name("provisioner.GraphComplete"))
        .expect("the build script wrote this message's descriptor")
});

/// `graph` in protobuf's JSON form, with the field names of the `.proto` file.
pub fn to_json(graph: &GraphComplete) -> serde_json::Value {
    DynamicMessage::decode(DESCRIPTOR.clone(), graph.encode_to_vec().as_slice())
        .expect("the message and its descriptor come from one file")
        .serialize_with_options(serde_json::value::Serializer, &SerializeOptions::new().use_proto_field_name(true))
        .expect("every protobuf value has a JSON form")
}
