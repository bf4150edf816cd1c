//! An output without its type, so that this machinery is compiled once and not in every program.

use std::{any::Any, collections::BTreeMap, sync::Arc};

use futures_util::{
    FutureExt,
    future::{self, BoxFuture},
};

use crate::{
    Result, Value,
    tasks::{Promise, Tasks},
};

pub(crate) type Payload = Arc<dyn Any + Send + Sync>;

/// The payload of a value from the engine. It keeps its inner secrets and unknowns until a callback needs it.
pub(crate) struct Raw(pub Value);

/// URNs, each with whether that resource is still to be created.
pub(crate) type Dependencies = BTreeMap<String, bool>;

/// What an output comes to.
#[derive(Clone, Default)]
pub(crate) struct Settled {
    pub payload: Option<Payload>,
    pub unknown: bool,
    pub secret: bool,
    pub dependencies: Dependencies,
}

impl Settled {
    pub fn raw(value: Value, dependencies: Dependencies) -> Self {
        let (unknown, secret) = (value.has_unknown(), value.has_secret());
        Self { payload: Some(Arc::new(Raw(value))), unknown, secret, dependencies }
    }

    pub fn as_raw(&self) -> Option<&Value> {
        self.payload.as_ref()?.downcast_ref::<Raw>().map(|raw| &raw.0)
    }

    pub fn with_secrecy(self, secret: bool) -> Self {
        match self.as_raw().cloned() {
            Some(value) => Self::raw(if secret { value.secret() } else { value.revealed() }, self.dependencies),
            None => Self { secret, ..self },
        }
    }

    /// Takes on what a value inherits from one that it was made of.
    fn inherit(mut self, source: &Self) -> Self {
        self.dependencies.extend(source.dependencies.clone());
        if source.secret { self.with_secrecy(true) } else { self }
    }
}

/// The untyped part of an output.
#[derive(Clone)]
pub struct Node {
    pub(crate) promise: Promise<Settled>,
    /// Absent only when the promise is ready at once.
    pub(crate) tasks: Option<Tasks>,
}

/// Makes the next output from the known payloads of its sources.
pub(crate) type Step = Box<dyn FnOnce(&[Payload]) -> Result<Node> + Send>;

impl Node {
    pub(crate) fn ready(result: Result<Settled>) -> Self {
        Self { promise: future::ready(result).boxed().shared(), tasks: None }
    }

    pub(crate) fn known(payload: Payload) -> Self {
        Self::ready(Ok(Settled { payload: Some(payload), ..Settled::default() }))
    }

    /// An output whose work has no effect and is done only on demand.
    pub(crate) fn lazy(tasks: Option<Tasks>, work: BoxFuture<'static, Result<Settled>>) -> Self {
        Self { promise: work.shared(), tasks }
    }

    pub(crate) fn start(tasks: &Tasks, work: BoxFuture<'static, Result<Settled>>) -> Self {
        Self { promise: tasks.start(work), tasks: Some(tasks.clone()) }
    }

    pub(crate) fn with_secrecy(&self, secret: bool) -> Self {
        let promise = self.promise.clone();
        Self::lazy(self.tasks.clone(), Box::pin(async move { Ok(promise.await?.with_secrecy(secret)) }))
    }

    /// A field of a value from the engine.
    pub(crate) fn field(self, key: String) -> Self {
        let work = async move {
            let whole = self.promise.await?;
            Ok(Settled::raw(whole.as_raw().map(|value| value.field(&key)).unwrap_or_default(), whole.dependencies))
        };
        Self::lazy(self.tasks, Box::pin(work))
    }

    /// Runs `step` once all `sources` are known, even if nothing uses the result: it may declare resources.
    pub(crate) fn after(sources: Vec<Self>, step: Step) -> Self {
        let tasks = sources.iter().find_map(|source| source.tasks.clone());
        let mut next = Box::pin(Self::advance(sources, step));
        match tasks {
            Some(tasks) => Self::start(&tasks, Box::pin(async move { next.await?.promise.await })),
            None => match next.as_mut().now_or_never() {
                Some(Ok(node)) => node,
                // These outputs know no program to fail, and an error that nothing looks at must not pass for success.
                Some(Err(error)) => std::panic::resume_unwind(Box::new(error)),
                None => unreachable!("an output with no tasks is ready"),
            },
        }
    }

    async fn advance(sources: Vec<Self>, step: Step) -> Result<Self> {
        let mut joint = Settled::default();
        let mut payloads = Vec::new();
        for source in sources {
            let settled = source.promise.await?;
            joint = joint.inherit(&settled);
            joint.unknown |= settled.unknown;
            payloads.extend(settled.payload);
        }
        if joint.unknown {
            return Ok(Self::ready(Ok(joint)));
        }
        let Self { promise, tasks } = step(&payloads)?;
        Ok(Self::lazy(tasks, Box::pin(async move { Ok(promise.await?.inherit(&joint)) })))
    }
}
