//! The access token of a linked account, which follows the build.

use pulumi_coder_model::{ExternalAuth, Rules};
use pulumi_coder_plugin::{Call, Check, Created, Diff, Map, Replace, Resource, Result, Secret, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Coder, plain::random_uuid};

pub(crate) struct ExternalAuthResource;

#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ExternalAuthOutputs {
    /// The owner's access token for this build. It is empty if they have not linked the account.
    access_token: Secret,
}

fn outputs(coder: &Coder, auth: &ExternalAuth) -> ExternalAuthOutputs {
    let access_token = coder.context().external_auth_tokens.remove(&auth.provider_id).unwrap_or_default();
    ExternalAuthOutputs { access_token }
}

impl Resource for ExternalAuthResource {
    type Provider = Coder;
    type Inputs = ExternalAuth;
    type Outputs = ExternalAuthOutputs;

    const NAME: &'static str = ExternalAuth::NAME;
    const NOUN: &'static str = ExternalAuth::NOUN;
    const REPLACE: Replace = Replace::Never;

    async fn check(
        _: &Coder,
        _: &Call,
        auth: &ExternalAuth,
        _: Option<&ExternalAuth>,
        check: &mut Check,
    ) -> Result<()> {
        auth.check(check);
        Ok(())
    }

    async fn diff(coder: &Coder, _: &Call, old: &State<Self>, auth: &ExternalAuth, diff: &mut Diff) -> Result<()> {
        if old.outputs != outputs(coder, auth) {
            diff.update("accessToken");
        }
        Ok(())
    }

    fn preview(coder: &Coder, call: &Call, auth: &ExternalAuth, _: Option<&State<Self>>) -> Map {
        let token = || ("accessToken".to_owned(), outputs(coder, auth).access_token.expose().as_str().into());
        call.is_known("providerId").then(token).into_iter().collect()
    }

    async fn create(coder: &Coder, _: &Call, auth: &ExternalAuth) -> Result<Created<ExternalAuthOutputs>> {
        Ok(Created::new(random_uuid(), outputs(coder, auth)))
    }

    async fn update(coder: &Coder, _: &Call, _: State<Self>, auth: &ExternalAuth, _: &Diff) -> Result<Self::Outputs> {
        Ok(outputs(coder, auth))
    }
}
