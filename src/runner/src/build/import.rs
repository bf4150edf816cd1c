//! Importing a template: what it declares, its two plans, and its mirror.

use std::{fs, io, time::Instant};

use pulumi_coder_model::{BuildContext, Declarations, Transition};

use super::Build;
use crate::{
    Deployment, Error, Import, Mirror, Preview, Result, State, drift, engine::Rules, error::Doing, files,
    prepared::Record, template::MIRROR,
};

impl Build {
    /// This build as Coder's import would have it: no workspace, no values, and an owner who is in no group of their own.
    pub(super) fn importing(&self, transition: Transition) -> Self {
        let mut context =
            BuildContext { url: self.context.url.clone(), transition, importing: true, ..BuildContext::default() };
        context.owner.groups = vec!["Everyone".to_owned()];
        Self { context, ..self.clone() }
    }

    /// The template's declarations. A host that has not recorded them previews a start to do so.
    pub async fn declare(&mut self) -> Result<Declarations> {
        if self.record.is_none() {
            let mut since = Instant::now();
            let (quiet, report_after_all) = self.muted();
            let (_, record) = quiet.record_start().await.inspect_err(|_| report_after_all())?;
            self.adopt(Some(record));
            self.log.phase("record declarations", &mut since);
        }
        Ok(self.record.iter().map(|record| record.declarations.clone()).next().unwrap_or_default())
    }

    async fn record_start(&self) -> Result<(Preview, Record)> {
        let (start, libraries) =
            self.importing(Transition::Start).preview(&State::new(Deployment::default()), Rules::default()).await?;
        let record = Record { declarations: start.declarations.clone(), has_cost: start.daily_cost != 0, libraries };
        record.store(&self.runner.cache()?, &self.prepared, &self.values).await?;
        Ok((start, record))
    }

    pub async fn import(mut self, mirror: Mirror) -> Result<Import> {
        let (start, mut record) = match self.record_start().await {
            Err(error @ Error::Build(_)) if mirror == Mirror::Write => {
                if self.muted().0.write_mirror_offline().await.is_ok() {
                    self.log.warn(&format!(
                        "{MIRROR} is up to date all the same: it was made without the other providers."
                    ));
                }
                return Err(error);
            }
            recorded => recorded?,
        };
        let (stop, _) =
            self.importing(Transition::Stop).preview(&State::new(Deployment::default()), Rules::default()).await?;
        drift::refuse_on_stop(&start.declarations, &stop.declarations)?;
        if stop.daily_cost != 0 && !record.has_cost {
            record.has_cost = true;
            record.store(&self.runner.cache()?, &self.prepared, &self.values).await?;
        }
        self.adopt(Some(record));
        self.settle_mirror(&start.declarations, mirror)?;
        self.warm_up(&self.project_name()).await?;
        Ok(Import { start, stop })
    }

    /// One of an import's two plans, or a dry run, for a door that is asked for them one at a time.
    pub(super) async fn plan_import(&mut self, state: &State) -> Result<Preview> {
        let declarations = self.declare().await?;
        self.settle_mirror(&declarations, Mirror::Verify)?;
        let (preview, _) = self.preview(state, self.rules()).await?;
        if self.context.transition == Transition::Stop {
            drift::refuse_on_stop(&declarations, &preview.declarations)?;
            self.warm_up(&self.project_name()).await?;
        }
        Ok(preview)
    }

    /// Writes the mirror from a rehearsal, which needs no engine, plugin or credential.
    pub async fn write_mirror_offline(&self) -> Result<Declarations> {
        let (_, seen) = self.importing(Transition::Start).rehearse().await?;
        let declarations =
            pulumi_coder_bridge::declarations(&seen.stack).map_err(|error| Error::Template(error.to_string()))?;
        self.settle_mirror(&declarations, Mirror::Write).map(|()| declarations)
    }

    pub(super) fn settle_mirror(&self, declarations: &Declarations, mirror: Mirror) -> Result<()> {
        let path = self.folder.join(MIRROR);
        let variables = self.prepared.template.as_ref().map_or(&[][..], |template| &template.project.variables);
        let stale = match fs::read(&path) {
            // Not decoded as other files are: Coder reads it as UTF-8, whatever it is.
            Ok(bytes) => match pulumi_coder_mirror::verify(&String::from_utf8_lossy(&bytes), declarations, variables) {
                Ok(()) => return Ok(()),
                Err(stale) => stale.to_string(),
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => format!(
                "{MIRROR} is missing, so Coder's form would be empty and every value dropped. Run `pulumi-coder check` to write it"
            ),
            Err(error) => return Err(error).on("read", &path),
        };
        if mirror == Mirror::Verify {
            let has_own_values =
                variables.iter().any(|variable| self.values.all.get(&variable.name) != variable.default.as_ref());
            let hint = if has_own_values { ". Declarations must not change with variables" } else { "" };
            return Err(Error::Template(format!("{stale}{hint}")));
        }
        let text =
            pulumi_coder_mirror::render(declarations, variables).map_err(|error| Error::Template(error.to_string()))?;
        files::write(&path, text)?;
        self.log.info(&format!("Wrote {MIRROR}"));
        Ok(())
    }
}
