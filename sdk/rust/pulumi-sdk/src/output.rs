//! Values that resources will have.

use std::{fmt, sync::Arc};

use crate::{
    Decode, Encode, Encoded, Error, Result, Value,
    node::{Node, Payload, Raw, Settled},
};

/// A value that arrives later, may be unknown in a preview, may be secret, and knows which resources it came from.
/// All three survive every method here. Cloning is cheap.
///
/// Callbacks run as soon as their values are known, whether or not the result is used, and not at all for an unknown.
pub struct Output<T> {
    pub(crate) node: Node,
    read: fn(&Payload) -> Result<T>,
}

fn read_native<T: Clone + 'static>(payload: &Payload) -> Result<T> {
    payload.downcast_ref::<T>().cloned().ok_or_else(|| Error::new("an output holds another type than it declares"))
}

fn read_raw<T: Decode>(payload: &Payload) -> Result<T> {
    let Some(Raw(value)) = payload.downcast_ref() else { return read_native(payload) };
    let read = if value.has_secret() { T::decode(&value.clone().revealed()) } else { T::decode(value) };
    read.map_err(|error| error.context(format_args!("reading an output as {}", std::any::type_name::<T>())))
}

impl<T: Decode> Output<T> {
    pub(crate) fn raw(node: Node) -> Self {
        Self { node, read: read_raw }
    }
}

impl<T: Clone + Send + Sync + 'static> Output<T> {
    pub(crate) fn native(node: Node) -> Self {
        Self { node, read: read_native }
    }

    /// A value that is already there.
    pub fn known(value: T) -> Self {
        Self::native(Node::known(Arc::new(value)))
    }

    /// A value that a preview cannot know.
    pub fn unknown() -> Self {
        Self::native(Node::ready(Ok(Settled { unknown: true, ..Settled::default() })))
    }

    /// The same value, encrypted in state and masked in output, as is everything made from it.
    #[must_use]
    pub fn secret(&self) -> Self {
        Self { node: self.node.with_secrecy(true), read: self.read }
    }

    /// The same value, no longer secret.
    #[must_use]
    pub fn unsecret(&self) -> Self {
        Self { node: self.node.with_secrecy(false), read: self.read }
    }

    /// Transforms the value.
    pub fn map<U: Clone + Send + Sync + 'static>(&self, transform: impl FnOnce(T) -> U + Send + 'static) -> Output<U> {
        self.try_map(|value| Ok(transform(value)))
    }

    /// Transforms the value. An error fails the program.
    pub fn try_map<U: Clone + Send + Sync + 'static>(
        &self,
        transform: impl FnOnce(T) -> Result<U> + Send + 'static,
    ) -> Output<U> {
        let read = self.read;
        Output::join(vec![self.node.clone()], move |payloads| transform(read(&payloads[0])?))
    }

    /// Continues with another output, such as a property of the resource that this one holds.
    pub fn and_then<U: Decode>(&self, next: impl FnOnce(T) -> Output<U> + Send + 'static) -> Output<U> {
        let read = self.read;
        let step = move |payloads: &[Payload]| Ok(next(read(&payloads[0])?).node);
        Output::raw(Node::after(vec![self.node.clone()], Box::new(step)))
    }

    /// Both values.
    pub fn zip<U: Clone + Send + Sync + 'static>(&self, other: &Output<U>) -> Output<(T, U)> {
        let (left, right) = (self.read, other.read);
        Output::join(vec![self.node.clone(), other.node.clone()], move |both| Ok((left(&both[0])?, right(&both[1])?)))
    }

    /// All the values, in order.
    pub fn all(outputs: impl IntoIterator<Item = Self>) -> Output<Vec<T>> {
        let (nodes, readers): (_, Vec<_>) = outputs.into_iter().map(|output| (output.node, output.read)).unzip();
        Output::join(nodes, move |payloads| readers.iter().zip(payloads).map(|(read, payload)| read(payload)).collect())
    }

    /// Waits for the plain value, which is `None` if unknown. Secrecy and dependencies are lost: prefer [`Self::map`].
    pub async fn resolve(&self) -> Result<Option<T>> {
        let settled = self.node.promise.clone().await?;
        settled.payload.filter(|_| !settled.unknown).as_ref().map(self.read).transpose()
    }

    #[doc(hidden)]
    pub fn join(sources: Vec<Node>, combine: impl FnOnce(&[Payload]) -> Result<T> + Send + 'static) -> Self {
        Self::native(Node::after(sources, Box::new(|payloads| Ok(Node::known(Arc::new(combine(payloads)?))))))
    }

    #[doc(hidden)]
    pub fn format_argument(&self) -> (Node, fn(&Payload) -> Result<T>) {
        (self.node.clone(), self.read)
    }
}

impl<T: Decode> Output<T> {
    /// Gathers anything that may hold outputs, such as a [`map!`](crate::map) or a builder, into one output.
    pub fn gather(input: impl crate::Input<T>) -> Self {
        Self::raw(input.encode().into_node())
    }
}

impl<T: Encode + 'static> Output<T> {
    /// The same value, read as another type. A value that does not fit fails the program when a callback needs it.
    pub fn cast<U: Decode>(&self) -> Output<U> {
        Output::raw(self.encode().into_node())
    }

    /// One field of an object or a map. Unlike with `map`, it is not unknown or secret because another field is.
    pub fn field<U: Decode>(&self, key: &str) -> Output<U> {
        Output::raw(self.encode().into_node().field(key.to_owned()))
    }

    /// The value as JSON text.
    pub fn to_json(&self) -> Output<String> {
        self.cast::<Value>().try_map(|value| Ok(value.to_json()?.to_string()))
    }
}

impl<T: Encode + 'static> Encode for Output<T> {
    fn encode(&self) -> Encoded {
        Encoded::Output(self.node.clone(), |payload| payload.downcast_ref::<T>().map(Encode::encode))
    }
}

impl<T> Clone for Output<T> {
    fn clone(&self) -> Self {
        Self { node: self.node.clone(), read: self.read }
    }
}

/// Never shows the value, which may turn out to be secret.
impl<T> fmt::Debug for Output<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Output<{}>", std::any::type_name::<T>())
    }
}
