//! An agent's token and bootstrap script.

use pulumi_coder_model::{AGENT_NAME_RULE, Agent, BuildContext, PrebuildStage, Rules, Transition, is_agent_name};
use pulumi_coder_plugin::{Call, Check, Created, Diff, Map, Replace, Resource, Result, Secret, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Coder, init_script, plain::random_uuid};

pub(crate) struct AgentResource;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AgentOutputs {
    /// What the agent signs in with: put it in `CODER_AGENT_TOKEN`. Each start but a prebuild's claim makes a new one.
    token: Secret,
    /// A script that downloads the agent and runs it: `sh`, or PowerShell on Windows. It holds no secret and no single
    /// quote.
    init_script: String,
    /// The id of the last build, by which a new start is told from a repeated `pulumi up`.
    build_id: String,
    /// What the last build did.
    transition: Transition,
}

impl AgentOutputs {
    /// The token that the build `context` keeps, if it does not make a new one.
    fn kept_token(&self, context: &BuildContext) -> Option<&Secret> {
        let new_start = context.transition == Transition::Start
            && (self.transition != Transition::Start || self.build_id != context.workspace.build_id);
        // A claim must leave the running agent, and so whatever holds its token, untouched.
        let rotates = new_start && context.prebuild != PrebuildStage::Claim;
        Some(&self.token).filter(|token| !rotates && !token.expose().is_empty())
    }

    fn new(context: BuildContext, agent: &Agent, old: Option<&Self>) -> Result<Self> {
        Ok(Self {
            token: old.and_then(|old| old.kept_token(&context)).cloned().unwrap_or_else(|| random_uuid().into()),
            init_script: script(&context, agent)?,
            build_id: context.workspace.build_id,
            transition: context.transition,
        })
    }
}

fn script(context: &BuildContext, agent: &Agent) -> Result<String> {
    init_script(&context.url, agent.os, agent.arch, agent.auth)
}

impl Resource for AgentResource {
    type Provider = Coder;
    type Inputs = Agent;
    type Outputs = AgentOutputs;

    const NAME: &'static str = Agent::NAME;
    const NOUN: &'static str = Agent::NOUN;
    const REPLACE: Replace = Replace::Never;

    async fn check(coder: &Coder, call: &Call, agent: &Agent, _: Option<&Agent>, check: &mut Check) -> Result<()> {
        if !is_agent_name(call.urn().name()) {
            check.fail("", format!("Coder does not take that name; use {AGENT_NAME_RULE}"));
        }
        if let Err(error) = script(&coder.context(), agent) {
            check.fail("", error);
        }
        agent.check(check);
        Ok(())
    }

    async fn diff(coder: &Coder, _: &Call, old: &State<Self>, agent: &Agent, diff: &mut Diff) -> Result<()> {
        let (context, old) = (coder.context(), &old.outputs);
        for (name, changes) in [
            ("token", old.kept_token(&context).is_none()),
            ("initScript", old.init_script != script(&context, agent)?),
            ("buildId", old.build_id != context.workspace.build_id),
            ("transition", old.transition != context.transition),
        ] {
            if changes {
                diff.update(name);
            }
        }
        Ok(())
    }

    fn preview(coder: &Coder, call: &Call, agent: &Agent, old: Option<&State<Self>>) -> Map {
        let context = coder.context();
        let settled = ["os", "arch", "auth"].iter().all(|path| call.is_known(path));
        let known = [
            ("token", old.and_then(|old| old.outputs.kept_token(&context)).map(|token| token.expose().clone())),
            ("initScript", script(&context, agent).ok().filter(|_| settled)),
            ("buildId", Some(context.workspace.build_id)),
            ("transition", Some(context.transition.to_string())),
        ];
        known.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?.into()))).collect()
    }

    async fn create(coder: &Coder, _: &Call, agent: &Agent) -> Result<Created<AgentOutputs>> {
        Ok(Created::new(random_uuid(), AgentOutputs::new(coder.context(), agent, None)?))
    }

    async fn update(coder: &Coder, _: &Call, old: State<Self>, agent: &Agent, _: &Diff) -> Result<AgentOutputs> {
        AgentOutputs::new(coder.context(), agent, Some(&old.outputs))
    }
}
