//! Drives a typed [`Resource`] from the engine's untyped requests.

use std::{any::Any, marker::PhantomData, sync::Arc};

use async_trait::async_trait;

use crate::{
    Call, Check, Decoded, Diff, Error, Map, Replace, Resource, Result, Severity, State, Value, decode, decode::encode,
    shape::Object,
};

/// A configured provider, whatever its type.
pub(crate) type AnyProvider = dyn Any + Send + Sync;

pub(crate) fn downcast<P: 'static>(provider: &AnyProvider) -> &P {
    provider.downcast_ref().expect("a package takes only members of its own provider type")
}

/// A resource as the engine holds it.
#[derive(Default)]
pub(crate) struct Stored {
    pub id: String,
    pub inputs: Map,
    pub outputs: Map,
}

/// A resource type with its Rust types erased.
#[async_trait]
pub(crate) trait Lifecycle: Send + Sync {
    fn shapes(&self) -> (Arc<Object>, Arc<Object>);
    fn replace(&self) -> Replace;
    /// The checked inputs, and the failures.
    async fn check(&self, provider: &AnyProvider, call: Call, old: Map, new: Map) -> Result<(Map, Vec<String>)>;
    async fn diff(&self, provider: &AnyProvider, call: Call, old: Stored, new: Map) -> Result<Diff>;
    fn preview(&self, provider: &AnyProvider, call: Call, old: Option<Stored>, new: Map) -> Result<Map>;
    async fn create(&self, provider: &AnyProvider, call: Call, new: Map) -> Result<(String, Map)>;
    async fn update(&self, provider: &AnyProvider, call: Call, old: Stored, new: Map) -> Result<Map>;
    async fn read(&self, provider: &AnyProvider, call: Call, old: Stored) -> Result<Option<Stored>>;
    async fn delete(&self, provider: &AnyProvider, call: Call, old: Stored) -> Result<()>;
}

pub(crate) struct Driver<R>(pub PhantomData<R>);

/// `agent "main"`: how messages name the resource of `call`.
pub(crate) fn subject(name: &str, noun: &str, call: &Call) -> String {
    let noun = if noun.is_empty() { name.to_lowercase() } else { noun.to_owned() };
    format!("{noun} {:?}", call.urn.name())
}

/// Decodes the inputs that `call` is about, and tells it which of them are unknown or secret.
pub(crate) fn take_inputs<T: crate::Typed>(call: &mut Call, inputs: &Map) -> Result<Decoded<T>> {
    let decoded = decode::<T>(inputs)?;
    call.marks = decoded.marks.clone();
    call.redactor.add_secrets_of_map(&decoded.normalized);
    Ok(decoded)
}

impl<R: Resource> Driver<R> {
    fn state(old: &Stored) -> Result<(State<R>, Map)> {
        let inputs = decode::<R::Inputs>(&old.inputs)?;
        let state = State { id: old.id.clone(), inputs: inputs.value, outputs: decode(&old.outputs)?.value };
        Ok((state, inputs.normalized))
    }

    /// All of a resource's outputs: its inputs, and over them what was computed.
    fn outputs(call: &Call, inputs: &Decoded<R::Inputs>, computed: Map) -> Map {
        let secret = R::secret_outputs(call, &inputs.value);
        let mut outputs = inputs.normalized.clone();
        for (name, value) in computed {
            let secret = secret.contains(&name.as_str()) || call.is_secret(&name);
            outputs.insert(name, value.secret_if(secret));
        }
        outputs
    }

    fn complete_partial(mut error: Error, call: &Call, inputs: &Decoded<R::Inputs>, new: Map) -> Error {
        if let Some(partial) = &mut error.partial {
            partial.outputs = Self::outputs(call, inputs, std::mem::take(&mut partial.outputs));
            partial.inputs = new;
        }
        error
    }

    async fn import(provider: &R::Provider, call: &Call, id: &str) -> Result<Option<Stored>> {
        let Some(found) = R::import(provider, call, id).await? else { return Ok(None) };
        let mut inputs = encode(&found.inputs)?;
        let outputs = inputs.clone().into_iter().chain(encode(&found.outputs)?).collect();
        let defaults = decode::<R::Inputs>(&Map::new()).map(|empty| empty.normalized).unwrap_or_default();
        inputs.retain(|name, value| defaults.get(name) != Some(value));
        Ok(Some(Stored { id: found.id, inputs, outputs }))
    }
}

/// The inputs whose value is the same but which became secret or stopped being so. State must be rewritten for those.
fn resealed<'a>(old: &'a Map, new: &'a Map, diff: &Diff) -> Vec<&'a str> {
    let differs =
        |name: &str, value: &Value| old.get(name).is_some_and(|old| old.contains_secret() != value.contains_secret());
    new.iter().filter(|(name, value)| !diff.changed(name) && differs(name, value)).map(|(name, _)| &**name).collect()
}

/// Writes into `stored` whatever differs between `before` and `after`, leaving the rest exactly as it was.
fn apply_drift(stored: &mut Map, before: &Map, after: &Map) {
    stored.retain(|name, _| after.contains_key(name) || !before.contains_key(name));
    for (name, value) in after.iter().filter(|(name, value)| before.get(*name) != Some(value)) {
        let secret = stored.get(name).is_some_and(Value::contains_secret);
        stored.insert(name.clone(), value.clone().secret_if(secret));
    }
}

#[async_trait]
impl<R: Resource> Lifecycle for Driver<R> {
    fn shapes(&self) -> (Arc<Object>, Arc<Object>) {
        (Object::of::<R::Inputs>(), Object::of::<R::Outputs>())
    }

    fn replace(&self) -> Replace {
        R::REPLACE
    }

    async fn check(
        &self,
        provider: &AnyProvider,
        mut call: Call,
        old: Map,
        mut new: Map,
    ) -> Result<(Map, Vec<String>)> {
        let inputs = take_inputs::<R::Inputs>(&mut call, &new)?;
        let old = if old.is_empty() { None } else { Some(decode::<R::Inputs>(&old)?.value) };
        let mut check = Check::new(inputs.marks, inputs.faults);
        R::check(downcast(provider), &call, &inputs.value, old.as_ref(), &mut check).await?;
        let subject = subject(R::NAME, R::NOUN, &call);
        for warning in &check.warnings {
            call.log(Severity::Warning, &format!("{subject}: {warning}")).await;
        }
        // Defaults stay out of the saved inputs, or `ignoreChanges` would hand them back as if they had been written.
        for (name, value) in &mut new {
            if matches!(inputs.normalized.get(name), Some(Value::Secret(_))) {
                *value = Value::secret(std::mem::take(value));
            }
        }
        new.extend(check.computed);
        new.retain(|_, value| !value.is_null());
        Ok((new, check.failures.iter().map(|failure| format!("{subject}: {failure}")).collect()))
    }

    async fn diff(&self, provider: &AnyProvider, mut call: Call, old: Stored, new: Map) -> Result<Diff> {
        let inputs = take_inputs::<R::Inputs>(&mut call, &new)?;
        let (state, old_inputs) = Self::state(&old)?;
        let mut diff = Diff::between(&old_inputs, &inputs.normalized, R::REPLACE);
        let resealed = resealed(&old_inputs, &inputs.normalized, &diff);
        R::diff(downcast(provider), &call, &state, &inputs.value, &mut diff).await?;
        if diff.is_empty() {
            resealed.into_iter().for_each(|name| diff.update(name));
        }
        Ok(diff)
    }

    fn preview(&self, provider: &AnyProvider, mut call: Call, old: Option<Stored>, new: Map) -> Result<Map> {
        let inputs = take_inputs::<R::Inputs>(&mut call, &new)?;
        let state = old.as_ref().map(Self::state).transpose()?.map(|(state, _)| state);
        let mut known = R::preview(downcast(provider), &call, &inputs.value, state.as_ref());
        let shape = Object::of::<R::Outputs>();
        let computed = shape.fields.iter().map(|field| {
            let stable = old.as_ref().filter(|_| R::STABLE.contains(&field.name.as_str()));
            let stable = stable.and_then(|old| old.outputs.get(&field.name)).cloned();
            let value = known.remove(&field.name).or(stable).unwrap_or(Value::Unknown);
            (field.name.clone(), value.secret_if(field.secret))
        });
        Ok(Self::outputs(&call, &inputs, computed.filter(|(_, value)| !value.is_null()).collect()))
    }

    async fn create(&self, provider: &AnyProvider, mut call: Call, new: Map) -> Result<(String, Map)> {
        let inputs = take_inputs::<R::Inputs>(&mut call, &new)?;
        match R::create(downcast(provider), &call, &inputs.value).await {
            Ok(created) => Ok((created.id, Self::outputs(&call, &inputs, encode(&created.outputs)?))),
            Err(error) => Err(Self::complete_partial(error, &call, &inputs, new)),
        }
    }

    async fn update(&self, provider: &AnyProvider, mut call: Call, old: Stored, new: Map) -> Result<Map> {
        let provider = downcast(provider);
        let inputs = take_inputs::<R::Inputs>(&mut call, &new)?;
        let (state, old_inputs) = Self::state(&old)?;
        let mut diff = Diff::between(&old_inputs, &inputs.normalized, R::REPLACE);
        let only_resealed = !resealed(&old_inputs, &inputs.normalized, &diff).is_empty();
        R::diff(provider, &call, &state, &inputs.value, &mut diff).await?;
        let outputs = if only_resealed && diff.is_empty() {
            Ok(state.outputs)
        } else {
            R::update(provider, &call, state, &inputs.value, &diff).await
        };
        let mut computed = encode(&outputs.map_err(|error| Self::complete_partial(error, &call, &inputs, new))?)?;
        // An output that was made from a secret stays secret for as long as it stays the same.
        for (name, value) in &mut computed {
            if let Some(kept @ Value::Secret(inner)) = old.outputs.get(name)
                && **inner == *value
            {
                *value = kept.clone();
            }
        }
        Ok(Self::outputs(&call, &inputs, computed))
    }

    async fn read(&self, provider: &AnyProvider, mut call: Call, mut old: Stored) -> Result<Option<Stored>> {
        let provider = downcast(provider);
        if old.inputs.is_empty() && old.outputs.is_empty() {
            return Self::import(provider, &call, &old.id).await;
        }
        take_inputs::<R::Inputs>(&mut call, &old.inputs)?;
        let (state, _) = Self::state(&old)?;
        let (inputs_before, computed_before) = (encode(&state.inputs)?, encode(&state.outputs)?);
        let Some(found) = R::read(provider, &call, state).await? else { return Ok(None) };
        let (inputs, computed) = (encode(&found.inputs)?, encode(&found.outputs)?);
        apply_drift(&mut old.inputs, &inputs_before, &inputs);
        let all = |inputs: Map, computed: Map| inputs.into_iter().chain(computed).collect::<Map>();
        apply_drift(&mut old.outputs, &all(inputs_before, computed_before), &all(inputs, computed));
        Ok(Some(Stored { id: found.id, ..old }))
    }

    async fn delete(&self, provider: &AnyProvider, mut call: Call, old: Stored) -> Result<()> {
        take_inputs::<R::Inputs>(&mut call, &old.inputs)?;
        R::delete(downcast(provider), &call, Self::state(&old)?.0).await
    }
}
