//! Inputs on their way to the engine: trees of values with outputs among the leaves.

use std::{collections::BTreeMap, fmt};

use futures_util::future::BoxFuture;

use crate::{
    Encode, Error, Object, Resource, Result, Value,
    node::{Dependencies, Node, Payload, Settled},
    tasks::Tasks,
};

/// An input without its type. To implement [`Encode`], return the encoding of a [`map!`](crate::map) or other input.
#[derive(Clone)]
pub enum Encoded {
    #[doc(hidden)]
    Value(Value),
    #[doc(hidden)]
    List(Vec<Encoded>),
    #[doc(hidden)]
    Map(BTreeMap<String, Encoded>),
    #[doc(hidden)]
    Properties(Properties),
    #[doc(hidden)]
    Secret(Box<Encoded>),
    #[doc(hidden)]
    Resource(Resource),
    #[doc(hidden)]
    Output(Node, fn(&Payload) -> Option<Encoded>),
}

/// Where an input came from.
#[derive(Default)]
pub(crate) struct Sources {
    /// The resources whose outputs it holds.
    pub outputs: Dependencies,
    /// The resources that it holds as values.
    pub references: Dependencies,
}

impl Encoded {
    pub(crate) fn resolve<'a>(&'a self, sources: &'a mut Sources) -> BoxFuture<'a, Result<Value>> {
        Box::pin(async move {
            Ok(match self {
                Self::Value(value) => value.clone(),
                Self::List(items) => {
                    let mut values = Vec::new();
                    for item in items {
                        values.push(item.resolve(sources).await?);
                    }
                    Value::Array(values)
                }
                Self::Map(entries) | Self::Properties(Properties(entries)) => {
                    let mut fields = Object::new();
                    for (key, entry) in entries {
                        fields.insert(key.clone(), entry.resolve(sources).await?);
                    }
                    self.object(fields)
                }
                Self::Secret(inner) => secret_unless_null(inner.resolve(sources).await?),
                Self::Resource(resource) => {
                    let reference = resource.reference().await?;
                    sources.references.insert(reference.urn.clone(), reference.id == Value::Unknown);
                    Value::Resource(Box::new(reference))
                }
                Self::Output(node, encode) => {
                    let settled = node.promise.clone().await?;
                    sources.outputs.extend(settled.dependencies.clone());
                    if let Some(value) = settled.as_raw() {
                        return Ok(value.clone());
                    }
                    let value = match settled.payload.as_ref().map(encode) {
                        Some(Some(inner)) => inner.resolve(sources).await?,
                        Some(None) => return Err(Error::new("an output holds another type than it declares")),
                        None => Value::Unknown,
                    };
                    if settled.secret { value.secret() } else { value }
                }
            })
        })
    }

    /// A property that is null is left out, while a map keeps its nulls.
    fn object(&self, mut fields: Object) -> Value {
        if matches!(self, Self::Properties(_)) {
            fields.retain(|_, field| !field.is_null());
        }
        Value::Object(fields)
    }

    /// The value as far as it is there now: outputs and resources read as unknown.
    pub(crate) fn plain(&self) -> Value {
        match self {
            Self::Value(value) => value.clone(),
            Self::List(items) => Value::Array(items.iter().map(Self::plain).collect()),
            Self::Map(entries) | Self::Properties(Properties(entries)) => {
                self.object(entries.iter().map(|(key, entry)| (key.clone(), entry.plain())).collect())
            }
            Self::Secret(inner) => secret_unless_null(inner.plain()),
            Self::Resource(_) | Self::Output(..) => Value::Unknown,
        }
    }

    fn tasks(&self) -> Option<Tasks> {
        match self {
            Self::Value(_) => None,
            Self::List(items) => items.iter().find_map(Self::tasks),
            Self::Map(entries) | Self::Properties(Properties(entries)) => entries.values().find_map(Self::tasks),
            Self::Secret(inner) => inner.tasks(),
            Self::Resource(resource) => Some(resource.context().tasks().clone()),
            Self::Output(node, encode) => node.tasks.clone().or_else(|| {
                // A ready output may itself hold outputs or resources.
                let settled = futures_util::FutureExt::now_or_never(node.promise.clone())?.ok()?;
                encode(settled.payload.as_ref()?)?.tasks()
            }),
        }
    }

    pub(crate) fn into_node(self) -> Node {
        let tasks = self.tasks();
        let work = async move {
            let mut sources = Sources::default();
            let value = self.resolve(&mut sources).await?;
            Ok(Settled::raw(value, sources.outputs))
        };
        Node::lazy(tasks, Box::pin(work))
    }
}

fn secret_unless_null(value: Value) -> Value {
    if value.is_null() { value } else { value.secret() }
}

impl fmt::Debug for Encoded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.plain().fmt(f)
    }
}

/// The inputs of a resource, a function or an object, by their names in the schema.
#[derive(Clone, Debug, Default)]
pub struct Properties(pub(crate) BTreeMap<String, Encoded>);

impl Properties {
    /// Sets a property.
    #[must_use]
    pub fn set(mut self, key: &str, value: &dyn Encode) -> Self {
        self.0.insert(key.to_owned(), value.encode());
        self
    }

    /// Sets a property that the schema calls secret.
    #[must_use]
    pub fn set_secret(self, key: &str, value: &dyn Encode) -> Self {
        self.set(key, &Encoded::Secret(Box::new(value.encode())))
    }

    /// Waits for every property. Those that are null are left out.
    pub(crate) async fn resolve(&self) -> Result<(Object, BTreeMap<String, Sources>)> {
        let (mut values, mut all_sources) = (Object::new(), BTreeMap::new());
        for (key, property) in &self.0 {
            let mut sources = Sources::default();
            let value = property.resolve(&mut sources).await?;
            if !value.is_null() {
                values.insert(key.clone(), value);
            }
            all_sources.insert(key.clone(), sources);
        }
        Ok((values, all_sources))
    }
}

impl Encode for Properties {
    fn encode(&self) -> Encoded {
        Encoded::Properties(self.clone())
    }
}
