//! Rehearsals under other circumstances, which find at the author's desk what would otherwise fail a user's build.

use pulumi_coder_bridge::StackResource;
use pulumi_coder_model::{Declarations, Parameter, ParameterType, PrebuildStage, Transition, WorkspacePreset};
use pulumi_coder_plugin::{Map, Value};

use super::Build;
use crate::{
    Deployment, Error, PREBUILDS_OWNER, Result, State, drift,
    engine::{Rehearser, Rules, Seen},
};

impl Build {
    pub(super) async fn rehearse(&self) -> Result<(Rehearser, Seen)> {
        let mut rehearser = Rehearser::new(self.runner.host.clone(), self.prepared.clone()).await?;
        let seen =
            rehearser.run(&self.describe_run(&State::new(Deployment::default()), None, Rules::default())).await?;
        Ok((rehearser, seen))
    }

    /// Refuses declarations that change with values or the owner, and warns of what a prebuild's claim would replace.
    /// A program that cannot run without its providers is passed over: its builds are still held to both rules.
    pub async fn probe(mut self) -> Result<()> {
        let declarations = self.declare().await?;
        let (quiet, _) = self.muted();
        let (plain, mut varied) = (quiet.importing(Transition::Start), quiet.as_user());
        let values = declarations.parameters.iter().filter_map(|one| Some((one.name.clone(), another_value(one)?)));
        varied.context.parameters = values.collect();
        let declared =
            |rehearsed: Result<(Rehearser, Seen)>| pulumi_coder_bridge::declarations(&rehearsed.ok()?.1.stack).ok();
        let (plain, varied) = tokio::join!(plain.rehearse(), varied.rehearse());
        if let Some((plain, varied)) = declared(plain).zip(declared(varied)) {
            drift::refuse(&plain, &varied, "for another owner or other values")?;
        }
        for preset in declarations.presets.iter().filter(|preset| preset.prebuilds.is_some()) {
            for warning in quiet.rehearse_claim(preset, &declarations).await.unwrap_or_default() {
                self.log.warn(&warning);
            }
        }
        if self.cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    fn as_user(&self) -> Self {
        let mut build = self.importing(Transition::Start);
        let (owner, workspace) = (&mut build.context.owner, &mut build.context.workspace);
        (owner.id, workspace.name) = (uuid::Uuid::max().to_string(), "claimed".into());
        (owner.name, owner.full_name, owner.email) = ("user".into(), "A User".into(), "user@example.com".into());
        (owner.session_token, owner.ssh_public_key) =
            ("rehearsed-session-token".into(), "ssh-ed25519 rehearsed".into());
        owner.groups.push("rehearsed".into());
        build
    }

    async fn rehearse_claim(&self, preset: &WorkspacePreset, declarations: &Declarations) -> Result<Vec<String>> {
        let (mut prebuild, mut claim) = (self.importing(Transition::Start), self.as_user());
        (prebuild.context.owner.id, prebuild.context.owner.name) = (PREBUILDS_OWNER.0.into(), PREBUILDS_OWNER.1.into());
        for (build, stage) in [(&mut prebuild, PrebuildStage::Create), (&mut claim, PrebuildStage::Claim)] {
            (build.context.prebuild, build.context.parameters) = (stage, preset.parameters.clone());
            declarations.drop_hidden_values(&mut build.context);
        }
        let ((_, before), (rehearser, after)) = tokio::try_join!(prebuild.rehearse(), claim.rehearse())?;

        let mut warnings = Vec::new();
        let is_infrastructure =
            |it: &&StackResource| it.custom && !it.r#type.starts_with("coder:") && !it.r#type.starts_with("pulumi:");
        for old in before.stack.resources.iter().filter(is_infrastructure) {
            let subject = format!("{:?} ({})", old.urn.name(), old.r#type);
            let Some(new) = after.stack.resources.iter().find(|new| new.urn == old.urn) else {
                warnings.push(format!("Claiming a prebuild of {:?} would delete {subject}.", preset.name));
                continue;
            };
            let ignored = after.ignored.get(old.urn.as_str()).cloned().unwrap_or_default();
            let mut changed = Vec::new();
            differences("", &old.inputs, &new.inputs, &mut changed);
            changed.retain(|path| !ignored.iter().any(|ignored| covers(ignored, path)));
            let is_ours = old.r#type.starts_with("compute:") && !changed.is_empty();
            let forcing = if is_ours { rehearser.compute_replacements(old, &new.inputs).await } else { None };
            if let Some(forcing) = &forcing {
                changed.retain(|path| forcing.iter().any(|property| covers(property, path)));
            }
            if !changed.is_empty() {
                warnings.push(format!(
                    "Claiming a prebuild of {:?} {} replace {subject}, because {} changes with the owner or the workspace's \
                     name. Build it from the workspace's id, or list it in `ignore_changes`.",
                    preset.name,
                    if forcing.is_some() { "would" } else { "may" },
                    changed.join(", "),
                ));
            }
        }
        Ok(warnings)
    }
}

/// An allowed value other than the one that an import sees, where one is easily found.
fn another_value(parameter: &Parameter) -> Option<String> {
    let usual = parameter.default.clone().unwrap_or_else(|| parameter.placeholder());
    let bounds =
        parameter.validation.iter().flat_map(|rule| [rule.max, rule.min]).flatten().map(|bound| bound.to_string());
    let guesses: &[&str] = match parameter.r#type {
        ParameterType::Bool => &["true", "false"],
        _ => &["7", "[\"other\"]"],
    };
    let options = parameter.options.iter().rev().map(|option| option.value.clone());
    options.chain(bounds).chain(guesses.iter().map(|&guess| guess.to_owned())).find(|value| {
        let parameters = [(parameter.name.clone(), value.clone())].into();
        *value != usual
            && parameter.resolve(&pulumi_coder_model::BuildContext { parameters, ..Default::default() }).is_ok()
    })
}

/// Adds the path of each property that differs.
fn differences(prefix: &str, old: &Map, new: &Map, paths: &mut Vec<String>) {
    for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
        match (old.get(key).map(Value::exposed), new.get(key).map(Value::exposed)) {
            (Some(Value::Object(old)), Some(Value::Object(new))) => {
                differences(&format!("{prefix}{key}."), old, new, paths)
            }
            (old, new) if old != new => paths.push(format!("{prefix}{key}")),
            _ => {}
        }
    }
}

/// Whether `pattern`, a property path as `ignoreChanges` has them, includes `path` or lies inside the list at `path`.
fn covers(pattern: &str, path: &str) -> bool {
    let pattern = pattern.split(['.', '[', ']', '"']).filter(|part| !part.is_empty());
    pattern.zip(path.split('.')).all(|(wanted, part)| wanted == "*" || wanted == part)
}
