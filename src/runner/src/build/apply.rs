//! A build that changes a workspace.

use std::{collections::BTreeSet, path::Path, time::Instant};

use pulumi_coder_bridge::Converted;
use pulumi_coder_model::{PrebuildStage, Transition};
use pulumi_coder_protos::provisioner::ResourceReplacement;

use super::Build;
use crate::{
    Applied, Error, Job, Lock, Remembered, Result, Runner, State,
    engine::{Refusal, Rules},
    files::{self, Replacement},
    remote::Caller,
    state::read_bytes,
    takeover,
};

/// Enough for some hundreds of new resources.
const ROOM_TO_GROW: u64 = 256 << 10;

impl Build {
    /// Runs `job` on the state in `path`.
    pub async fn apply(runner: &Runner, job: &Job, previewed: bool, path: &Path, caller: Caller) -> Result<Applied> {
        let _lock = Lock::take(path)?;
        files::remove_partial_copies(path);
        let given = read_bytes(path)?;
        let prior = State::open(&given)?;
        Self::perform(runner, job, |build| Self { caller, ..build }.carry_out(given, prior, previewed, path)).await
    }

    async fn carry_out(
        mut self,
        given: Vec<u8>,
        prior: Option<State>,
        previewed: bool,
        path: &Path,
    ) -> Result<Applied> {
        let mut state = self.admit(prior).await?.succeeding(&given);
        // A step that ends after the disk has filled is known to this process alone, until the last save.
        let last_save = Replacement::with_room(path, 2 * given.len() as u64 + ROOM_TO_GROW)?;
        drop(given);
        self.name_interrupted(&state);
        self.remember(&mut state);
        self.confirm_takeover(&state).await?;
        let project = state.deployment.identity().map_or_else(|| self.project_name(), |(project, _)| project);

        let result = match self.context.transition {
            Transition::Destroy => self.delete(&mut state, path).await,
            _ => self.update(&mut state, path, previewed).await,
        };
        let mut since = Instant::now();
        if result.is_ok() && self.context.transition != Transition::Destroy {
            state.note_provider_variables(&self.values.all);
        }
        takeover::settle(&mut state);
        // The checkpoints were saved quickly. This is the same state, packed tightly and safe from a power cut.
        let saved = last_save.finish(&state.to_bytes(), true);
        if let (Err(_), Err(unsaved)) = (&result, &saved) {
            self.log.warn(&format!("The state is that of the last step that could be saved: {unsaved}"));
        }
        let result = result.and_then(|replacements| {
            saved?;
            let Converted { graph, declarations, .. } = self.convert(&state.deployment.stack()?)?;
            Ok(Applied { graph, declarations, replacements })
        });
        self.log.phase("save and report", &mut since);
        self.warm_up(&project).await?;
        result
    }

    /// Previews what is to be imported from Terraform, while a failure still leaves the state file as it is.
    async fn confirm_takeover(&self, state: &State) -> Result<()> {
        let imports = &state.header.pending_imports;
        if imports.is_empty() {
            return Ok(());
        }
        if self.context.transition == Transition::Destroy {
            self.log.warn(&format!("Never taken over from Terraform, and so not deleted: {}", imports.describe()));
            return Ok(());
        }
        self.log.info(&format!("Taking over from Terraform: {}", imports.describe()));
        let (quiet, report_after_all) = self.muted();
        quiet.preview(state, self.rules()).await.inspect_err(|_| report_after_all()).map(drop)
    }

    fn remember(&self, state: &mut State) {
        let context = self.context.clone();
        let declared = self.prepared.template.iter().flat_map(|template| &template.project.variables);
        let variables = declared.filter(|variable| !variable.secret).filter_map(|variable| {
            let value =
                self.values.all.get(&variable.name).filter(|&value| Some(value) != variable.default.as_ref())?;
            Some((variable.name.clone(), value.clone()))
        });
        state.header.workspace = Remembered {
            variables: variables.collect(),
            id: context.workspace.id,
            name: context.workspace.name,
            owner: context.owner.name,
            owner_id: context.owner.id,
            transition: context.transition,
            parameters: context.parameters,
        };
    }

    async fn update(&self, state: &mut State, path: &Path, previewed: bool) -> Result<Vec<ResourceReplacement>> {
        let protected = state.deployment.resources().filter(|resource| resource.is_real() && resource.is_protected());
        let unconfirmed: BTreeSet<_> = protected.map(|resource| resource.urn().to_owned()).collect();
        let rules = Rules { refuse_cost: !previewed, ..self.rules() };
        let mut outcome =
            self.run_refreshing(state, Some(path.to_owned()), Rules { unconfirmed, ..rules.clone() }).await?;
        if matches!(outcome.result, Err(Refusal::NeedsPreview)) {
            self.log.info("A protected resource is new, so a preview first makes sure that none would be lost.");
            let (quiet, report_after_all) = self.muted();
            quiet.preview(state, self.rules()).await.inspect_err(|_| report_after_all())?;
            let earlier = outcome.replacements;
            outcome = self.run(state, Some(path.to_owned()), rules, false, true).await?;
            outcome.replacements.extend(earlier);
        }
        state.header.has_cost |= matches!(outcome.result, Err(Refusal::Cost));
        outcome.result.map_err(Refusal::into_error)?;

        if self.context.prebuild == PrebuildStage::Claim {
            for ResourceReplacement { resource, paths } in &outcome.replacements {
                self.log
                    .warn(&format!("Claiming the prebuild replaced {resource}, because {} changed.", paths.join(", ")));
            }
        }
        Ok(outcome.replacements)
    }
}

impl Refusal {
    pub fn into_error(self) -> Error {
        match self {
            Self::Cost => Error::Build(
                "the template declared a daily cost that it did not declare at import, so the quota was not checked. Run the \
                 build again: it will be previewed and its cost committed first"
                    .into(),
            ),
            Self::NeedsPreview => Error::Build("a protected resource may have been renamed".into()),
            Self::Other(error) => error,
        }
    }
}
