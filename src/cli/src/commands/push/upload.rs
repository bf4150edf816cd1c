//! From an archive to the active version of a template.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, ensure};
use pulumi_coder_runner::{Job, yaml};
use pulumi_coder_text::read_lossy;
use reqwest::Url;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    client::{Client, Organization, Template},
    follow::follow,
    login::Login,
};
use crate::terminal::{note, warn};

#[derive(clap::Args)]
#[group(id = "version-flags")]
pub struct Flags {
    /// The new version's name [default: one that Coder makes up]
    #[arg(long)]
    name: Option<String>,
    /// What changed in this version
    #[arg(long, short, default_value = "Pushed by pulumi-coder")]
    message: String,
    /// Whether the new version becomes the active one
    #[arg(long, default_value_t = true, num_args = 0..=1, require_equals = true, default_missing_value = "true", action = clap::ArgAction::Set)]
    activate: bool,
    /// A tag that the provisioner must have, or `-` for none [default: the active version's]
    #[arg(long, value_name = "NAME=VALUE", allow_hyphen_values = true)]
    provisioner_tag: Vec<String>,
    /// A new template's display name [default: from the front matter of README.md]
    #[arg(long)]
    display_name: Option<String>,
    /// A new template's icon [default: from the front matter of README.md]
    #[arg(long)]
    icon: Option<String>,
}

/// A template on a server, which may not exist yet.
pub struct Destination {
    client: Client,
    url: Url,
    organization: Organization,
    name: String,
    existing: Option<Template>,
}

impl Destination {
    pub async fn find(login: &Login, name: String) -> Result<Self> {
        ensure!(
            crate::workspaces::is_name(&name),
            "Coder cannot call a template {name:?}; give a name of at most 32 letters, digits and single hyphens: \
             `pulumi-coder push NAME -d DIR`"
        );
        let client = Client::new(login)?;
        let organization = client.organization(login.organization.as_deref()).await?;
        let existing = client.template(&organization.id, &name).await?;
        Ok(Self { client, url: login.url.clone(), organization, name, existing })
    }

    pub fn is_new(&self) -> bool {
        self.existing.is_none()
    }

    pub async fn upload(&self, flags: &Flags, job: &Job, tar: Vec<u8>) -> Result<()> {
        let Job { template: folder, variables, cancel, .. } = job;
        let Self { client, url, organization, name, existing } = self;
        let tags = self.tags(flags, folder).await?;
        let request = without_nulls(json!({
            "name": flags.name,
            "message": flags.message,
            "template_id": existing.as_ref().map(|template| &template.id),
            "storage_method": "file",
            "file_id": cancel.run_until_cancelled(client.upload(tar)).await.context("the upload was cancelled")??,
            // The only kind that a server takes, whatever then builds the template.
            "provisioner": "terraform",
            "tags": tags,
            "user_variable_values": variables.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect::<Value>(),
        }));
        let version = client.create_version(&organization.id, &request).await?;
        if version.matched_provisioners.as_ref().is_some_and(|matched| matched.count == 0) {
            warn(
                "no provisioner has this version's tags, so its import waits for one. Coder's built-in provisioners \
                 take only templates with no tags: remove `WorkspaceTags`, and push with --provisioner-tag=-",
            );
        }
        follow(client, &version, cancel).await?;

        match existing {
            None => {
                let readme = front_matter(folder);
                let request = without_nulls(json!({
                    "name": name,
                    "template_version_id": version.id,
                    "display_name": flags.display_name.clone().or(readme.display_name),
                    // Coder refuses a longer one.
                    "description": readme.description.map(|text| text.chars().take(127).collect::<String>()),
                    "icon": flags.icon.clone().or(readme.icon),
                }));
                client.create_template(&organization.id, &request).await?;
                note(&format!("Created the template {name} with the version {}.", version.name));
            }
            Some(template) if flags.activate => {
                client.activate(&template.id, &version.id).await?;
                note(&format!("The version {} of {name} is now active.", version.name));
            }
            Some(_) => note(&format!("The version {} of {name} is imported, and not active.", version.name)),
        }
        if existing.is_some() && (flags.display_name.is_some() || flags.icon.is_some()) {
            warn("--display-name and --icon apply only to a new template; change this one with `coder templates edit`");
        }
        crate::terminal::output(format!("{}\n", url.join(&format!("/templates/{}/{name}", organization.name))?))
    }

    async fn tags(&self, flags: &Flags, folder: &Path) -> Result<BTreeMap<String, String>> {
        let pair = |tag: &String| {
            let (name, value) = tag.split_once('=').with_context(|| format!("the tag {tag:?} is not NAME=VALUE"))?;
            Ok((name.to_owned(), value.to_owned()))
        };
        let template = match (flags.provisioner_tag.as_slice(), &self.existing) {
            ([only], _) if only == "-" => return Ok(BTreeMap::new()),
            ([], Some(template)) => template,
            (given, _) => return given.iter().map(pair).collect(),
        };
        let mut tags = self.client.version(&template.active_version_id).await?.job.tags.unwrap_or_default();
        if tags.get("scope").is_some_and(|scope| scope == "organization") {
            tags.retain(|name, _| name != "scope" && name != "owner");
        }
        // A request's tags outrank the mirror's, so an old value sent again would hide the template's new one.
        let mirror = folder.join(pulumi_coder_mirror::FILE_NAME);
        let mirror = read_lossy(&mirror, 1).with_context(|| format!("cannot read {}", mirror.display()))?;
        if let Ok(mirror) = pulumi_coder_mirror::parse(&mirror) {
            mirror.tags().for_each(|(name, _)| drop(tags.remove(&name)));
        }
        if !tags.is_empty() {
            note(&format!("Keeping the active version's provisioner tags: {tags:?}. --provisioner-tag=- drops them."));
        }
        Ok(tags)
    }
}

fn without_nulls(mut request: Value) -> Value {
    if let Value::Object(fields) = &mut request {
        fields.retain(|_, value| !value.is_null());
    }
    request
}

#[derive(Default, Deserialize)]
struct FrontMatter {
    display_name: Option<String>,
    description: Option<String>,
    icon: Option<String>,
}

fn front_matter(folder: &Path) -> FrontMatter {
    let readme = read_lossy(&folder.join("README.md"), 1).unwrap_or_default();
    let block = readme.strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
    block.and_then(|(block, _)| yaml::parse(block).ok()).unwrap_or_default()
}
