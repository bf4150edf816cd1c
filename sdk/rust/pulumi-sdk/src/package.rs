//! Which plugin, and which instance of it, serves a resource or a function.

use futures_util::FutureExt;

use crate::{
    Context, Options, Resource, Result, Value,
    rpc::{UNKNOWN, messages},
    tasks::lock,
};

/// What a generated crate knows about its plugin.
#[derive(Debug)]
pub struct Package {
    /// The plugin's name.
    pub plugin: &'static str,
    /// The plugin's version, or nothing.
    pub version: &'static str,
    /// Where the plugin is downloaded from, or nothing.
    pub download_url: &'static str,
    /// What turns the plugin into this package.
    pub parameterization: Option<Parameterization>,
}

/// A package that a general plugin serves once it is given `value`.
#[derive(Debug)]
pub struct Parameterization {
    /// The package's name.
    pub name: &'static str,
    /// The package's version.
    pub version: &'static str,
    /// What the plugin is given.
    pub value: &'static [u8],
    /// Whether the package adds to the plugin's own, and so shares its providers.
    pub extends: bool,
}

/// The choice of a provider, as the program made it.
#[derive(Clone, Default)]
pub(crate) struct Route {
    pub provider: Option<Resource>,
    package: Option<&'static Package>,
    pub version: String,
    pub download_url: String,
}

/// The package that a type or function token belongs to.
pub(crate) fn package_of(token: &str) -> &str {
    token.strip_prefix("pulumi:providers:").unwrap_or(token).split([':', '/']).next().unwrap_or_default()
}

impl Route {
    pub fn new(token: &str, package: Option<&'static Package>, options: &Options) -> Self {
        let extended = package.filter(|package| package.parameterization.as_ref().is_some_and(|p| p.extends));
        let name = extended.map_or(package_of(token), |package| package.plugin);
        let listed = || options.providers.iter().rfind(|provider| package_of(provider.type_token()) == name);
        let inherited = || options.parent.as_ref()?.0.providers.get(name);
        let chosen =
            |given: &Option<String>, default: Option<&str>| given.as_deref().or(default).unwrap_or("").to_owned();
        Self {
            provider: options.provider.as_ref().or_else(listed).or_else(inherited).cloned(),
            package,
            version: chosen(&options.version, package.map(|package| package.version)),
            download_url: chosen(&options.plugin_download_url, package.map(|package| package.download_url)),
        }
    }

    /// The provider as the engine names it, or nothing for the default one.
    pub async fn provider_reference(&self) -> Result<String> {
        match &self.provider {
            Some(provider) => provider_reference(provider).await,
            None => Ok(String::new()),
        }
    }

    /// The engine's name for a parameterized package, which is announced once; nothing for any other.
    pub async fn package_reference(&self, ctx: &Context) -> Result<String> {
        let Some(package @ Package { parameterization: Some(parameters), .. }) = self.package else {
            return Ok(String::new());
        };
        let announce = || {
            let given = messages::Parameterization {
                name: parameters.name.into(),
                version: parameters.version.into(),
                value: parameters.value.into(),
            };
            let request = messages::RegisterPackage {
                name: package.plugin.into(),
                version: package.version.into(),
                download_url: package.download_url.into(),
                extension: parameters.extends.then(|| given.clone()),
                parameterization: (!parameters.extends).then_some(given),
            };
            let engine = ctx.program.engine.clone();
            async move { Ok(engine.send(request).await?.reference) }.boxed().shared()
        };
        let key = (parameters.name, parameters.version);
        let promise = lock(&ctx.program.packages).entry(key).or_insert_with(announce).clone();
        promise.await
    }
}

pub(crate) async fn provider_reference(provider: &Resource) -> Result<String> {
    let reference = provider.reference().await?;
    let id = if let Value::String(id) = &reference.id { id } else { UNKNOWN };
    Ok(format!("{}::{id}", reference.urn))
}
