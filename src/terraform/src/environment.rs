//! The build context, from the variables that Coder sets for `plan`.

use std::{collections::BTreeMap, env, fs, path::Path};

use pulumi_coder_model::{BuildContext, Owner, PrebuildStage, Transition, Workspace};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};

/// Coder never says which kind of job it is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Import,
    DryRun,
    Build,
}

/// The `CODER_` variables, without that prefix.
pub(crate) struct Environment(BTreeMap<String, String>);

impl Environment {
    pub fn of_process() -> Self {
        let ours = env::vars_os().filter_map(|(name, value)| {
            Some((name.to_str()?.strip_prefix("CODER_")?.to_owned(), value.to_string_lossy().into_owned()))
        });
        Self(ours.collect())
    }

    pub fn kind(&self) -> Kind {
        // Releases that send no build id at all leave a dry run looking like a build, which is the safe mistake.
        match (self.0.get("WORKSPACE_BUILD_ID").map(String::is_empty), self.text("WORKSPACE_ID").is_empty()) {
            (Some(false), _) | (None, false) => Kind::Build,
            (_, true) if self.with_prefix("PARAMETER_").next().is_none() => Kind::Import,
            _ => Kind::DryRun,
        }
    }

    pub fn context(&self, destroy: bool, template: &Path) -> Result<BuildContext> {
        let transition = match self.0.get("WORKSPACE_TRANSITION").map(String::as_str) {
            None => return Err(Error::NotCoder),
            Some("start") if !destroy => Transition::Start,
            Some("stop") if !destroy => Transition::Stop,
            Some("destroy") if destroy => Transition::Destroy,
            Some(_) => {
                let expected = "start or stop, or destroy together with the flag -destroy";
                return Err(Error::Environment { name: "CODER_WORKSPACE_TRANSITION".into(), expected });
            }
        };
        let names = parameter_names(template);
        let values = |prefix: &str| {
            let value = |name: &String| self.0.get(&format!("{prefix}{}", hex::encode(Sha256::digest(name))));
            names.iter().filter_map(|name| Some((name.clone(), value(name)?.clone()))).collect()
        };
        let secrets = |prefix| self.with_prefix(prefix).map(|(id, token)| (id.to_owned(), token.into())).collect();
        let workspace = |name: &str| self.text(&format!("WORKSPACE_{name}")).to_owned();
        let context = BuildContext {
            url: self.text("AGENT_URL").to_owned(),
            transition,
            importing: self.kind() != Kind::Build,
            workspace: Workspace {
                id: workspace("ID"),
                name: workspace("NAME"),
                build_id: workspace("BUILD_ID"),
                template_id: workspace("TEMPLATE_ID"),
                template_name: workspace("TEMPLATE_NAME"),
                template_version: workspace("TEMPLATE_VERSION"),
            },
            owner: Owner {
                id: workspace("OWNER_ID"),
                name: workspace("OWNER"),
                full_name: workspace("OWNER_NAME"),
                email: workspace("OWNER_EMAIL"),
                ssh_public_key: workspace("OWNER_SSH_PUBLIC_KEY"),
                ssh_private_key: workspace("OWNER_SSH_PRIVATE_KEY").as_str().into(),
                session_token: workspace("OWNER_SESSION_TOKEN").as_str().into(),
                oidc_access_token: workspace("OWNER_OIDC_ACCESS_TOKEN").as_str().into(),
                login_type: workspace("OWNER_LOGIN_TYPE"),
                groups: self.list("WORKSPACE_OWNER_GROUPS")?,
                rbac_roles: self.list("WORKSPACE_OWNER_RBAC_ROLES")?,
            },
            parameters: values("PARAMETER_"),
            previous_parameters: values("PARAMETER_PREVIOUS_"),
            external_auth_tokens: secrets("EXTERNAL_AUTH_ACCESS_TOKEN_"),
            prebuild: match ["IS_PREBUILD_CLAIM", "IS_PREBUILD"]
                .map(|name| workspace(name).eq_ignore_ascii_case("true"))
            {
                [true, _] => PrebuildStage::Claim,
                [false, true] => PrebuildStage::Create,
                [false, false] => PrebuildStage::None,
            },
            // The keys are hashes of ids that only the server knows. Each agent recognises its own token.
            running_agent_tokens: secrets("RUNNING_WORKSPACE_AGENT_TOKEN_"),
        };
        Ok(context.with_defaults())
    }

    fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    fn with_prefix(&self, prefix: &'static str) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?, value.as_str())))
    }

    /// An empty list arrives as `null`.
    fn list<T: DeserializeOwned>(&self, name: &str) -> Result<Vec<T>> {
        let text = Some(self.text(name)).filter(|text| !text.is_empty()).unwrap_or("null");
        let list = serde_json::from_str::<Option<_>>(text).map(Option::unwrap_or_default);
        list.map_err(|_| Error::Environment { name: format!("CODER_{name}"), expected: "a JSON list" })
    }
}

/// Coder sends only the hashes of names. The mirror has the names even when the program is broken, and an import
/// has made sure that it is there and whole.
fn parameter_names(template: &Path) -> Vec<String> {
    let text = fs::read(template.join(pulumi_coder_mirror::FILE_NAME)).unwrap_or_default();
    let mirror = pulumi_coder_mirror::parse(&String::from_utf8_lossy(&text));
    mirror.map(|mirror| mirror.parameter_names().map(str::to_owned).collect()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};

    use super::*;

    fn environment(variables: &[(&str, &str)]) -> Environment {
        Environment(variables.iter().map(|&(name, value)| (name.into(), value.into())).collect())
    }

    #[test]
    fn the_kind_of_job_is_told_from_its_ids() {
        for (variables, kind) in [
            (&[("WORKSPACE_BUILD_ID", ""), ("WORKSPACE_ID", "")][..], Kind::Import),
            (&[("WORKSPACE_ID", "")], Kind::Import),
            (&[("WORKSPACE_BUILD_ID", ""), ("WORKSPACE_ID", "w")], Kind::DryRun),
            (&[("WORKSPACE_BUILD_ID", ""), ("PARAMETER_0a", "")], Kind::DryRun),
            (&[("WORKSPACE_BUILD_ID", "b"), ("WORKSPACE_ID", "w")], Kind::Build),
            (&[("WORKSPACE_ID", "w")], Kind::Build),
        ] {
            assert_eq!(environment(variables).kind(), kind, "{variables:?}");
        }
    }

    #[test]
    fn a_delete_needs_both_the_flag_and_the_variable() {
        for (transition, destroy) in [("start", true), ("destroy", false), ("hibernate", false)] {
            assert!(environment(&[("WORKSPACE_TRANSITION", transition)]).context(destroy, Path::new("")).is_err());
        }
    }

    proptest! {
        #[test]
        fn fuzz_environment(
            transition in prop_oneof![Just("start".to_owned()), mutate::text([SECRET])],
            roles in mutate::json_text([serde_json::json!([{ "name": SECRET, "org_id": "" }])]),
        ) {
            let given = environment(&[("WORKSPACE_TRANSITION", &transition), ("WORKSPACE_OWNER_RBAC_ROLES", &roles)]);
            if let Err(error) = given.context(false, Path::new("")) {
                prop_assert!(!error.to_string().contains(SECRET), "{error}");
            }
        }
    }
}
