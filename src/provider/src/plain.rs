//! The resources that compute nothing but an id.

use std::marker::PhantomData;

use pulumi_coder_model::Rules;
use pulumi_coder_plugin::{Call, Check, Created, Nothing, Replace, Resource, Result};
use uuid::Uuid;

use crate::Coder;

pub(crate) struct Plain<T>(PhantomData<T>);

/// An id or a token. Coder wants both to be UUIDs.
pub(crate) fn random_uuid() -> String {
    Uuid::new_v4().to_string()
}

impl<T: Rules> Resource for Plain<T> {
    type Provider = Coder;
    type Inputs = T;
    type Outputs = Nothing;

    const NAME: &'static str = T::NAME;
    const NOUN: &'static str = T::NOUN;
    const REPLACE: Replace = Replace::Never;

    async fn check(_: &Coder, _: &Call, inputs: &T, _: Option<&T>, check: &mut Check) -> Result<()> {
        inputs.check(check);
        Ok(())
    }

    async fn create(_: &Coder, _: &Call, _: &T) -> Result<Created<Nothing>> {
        Ok(Created::new(random_uuid(), Nothing {}))
    }
}
