//! Where one provider instance learns about the build.

use std::collections::BTreeMap;

use pulumi_coder_model::{BuildContext, ProviderConfig};
use pulumi_coder_plugin::{Map, decode_config};
use tokio::sync::watch;

/// A configured instance of the provider.
pub(crate) struct Coder {
    context: watch::Receiver<BuildContext>,
    /// An explicit provider's own URL.
    url: Option<String>,
}

impl Coder {
    pub fn fixed(context: BuildContext) -> Self {
        Self::watching(watch::channel(context).1, None)
    }

    pub fn watching(context: watch::Receiver<BuildContext>, url: Option<String>) -> Self {
        Self { context, url: url.filter(|url| !url.is_empty()) }
    }

    pub fn context(&self) -> BuildContext {
        let mut context = self.context.borrow().clone();
        if let Some(url) = &self.url {
            context.url.clone_from(url);
        }
        context.with_defaults()
    }
}

/// The context in the stack's config, whose `coder:` keys the engine puts in a plugin's environment as JSON.
///
/// Only the default provider is configured with it. An explicit one would otherwise take every build for a start.
pub(crate) fn from_stack_config(json: Option<&str>) -> BuildContext {
    let config: BTreeMap<String, String> = json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
    let ours = config.into_iter().map(|(key, text)| (key, text.into()));
    let config = decode_config::<ProviderConfig>(&ours.collect::<Map>()).map(|decoded| decoded.value);
    config.unwrap_or_default().apply_to(BuildContext::default())
}
