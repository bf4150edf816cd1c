//! Deleting a workspace from its state alone, so that a broken template cannot make it stay.

use std::{collections::BTreeSet, path::Path};

use pulumi_coder_protos::provisioner::ResourceReplacement;

use super::Build;
use crate::{
    Preview, Result, State,
    engine::{Refusal, Rules},
    template::Template,
};

impl Build {
    pub(super) async fn delete(&mut self, state: &mut State, path: &Path) -> Result<Vec<ResourceReplacement>> {
        if state.is_empty() {
            return Ok(Vec::new());
        }
        let protected = state.deployment.resources().filter(|resource| resource.is_protected());
        let protected: BTreeSet<_> = protected.map(|resource| resource.urn().to_owned()).collect();
        state.deployment.release();
        let result = self.delete_with_retry(state, path).await;
        // What a failed delete leaves is still somebody's home.
        state.deployment.protect(|resource| protected.contains(resource.urn()));
        result.map(|()| Vec::new())
    }

    /// The settings in the state are tried first: they are known to point at the right account and region.
    async fn delete_with_retry(&mut self, state: &mut State, path: &Path) -> Result<()> {
        let first = self.run(state, Some(path.to_owned()), Rules::default(), self.refreshes(), false).await?;
        let Err(failure) = first.result else { return Ok(()) };
        let refresh_failed = self.refreshes() && !first.reached_program;
        if self.cancel.is_cancelled() || !(self.update_providers(state).await || refresh_failed) {
            return Err(failure.into_error());
        }
        self.log.warn("The delete failed. Trying again, with no refresh and with the providers' present settings.");
        self.run(state, Some(path.to_owned()), Rules::default(), false, false)
            .await?
            .result
            .map_err(Refusal::into_error)
    }

    /// Gives the providers in `state` their present settings, as far as those can be had. Returns whether any differ.
    async fn update_providers(&mut self, state: &mut State) -> bool {
        if !state.deployment.has_provider_settings() {
            return false;
        }
        let mut changed = state.rotate_variables(&self.values.all);
        let Ok(template) = Template::read(&self.folder) else { return changed };
        changed |= state.deployment.adopt_provider_config(&template.project.provider_config);
        // Only the program knows a setting that it derives from a variable or from the owner's tokens.
        if self.prepare(template, false).await.is_ok() {
            let (quiet, _) = self.muted();
            if let Ok(outcome) = quiet.run(&mut state.clone(), None, Rules::default(), false, true).await {
                changed |= state.deployment.adopt_provider_settings(&outcome.seen.stack);
            }
        }
        changed
    }

    pub(super) async fn preview_delete(&self, mut state: State) -> Result<Preview> {
        if !state.is_empty() {
            state.deployment.release();
            self.run(&mut state, None, Rules::default(), false, false).await?.result.map_err(Refusal::into_error)?;
        }
        Ok(Preview::default())
    }
}
