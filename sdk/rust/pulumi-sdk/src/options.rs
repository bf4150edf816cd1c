//! How the engine treats a resource or a function call.

use std::{collections::BTreeMap, time::Duration};

use crate::{Encoded, Input, Resource, Value};

/// Options of a resource. A function call heeds `parent`, `provider`, `depends_on`, `version` and
/// `plugin_download_url`. Property names are the schema's (`displayName`), and methods that take lists add to them.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) parent: Option<Resource>,
    pub(crate) provider: Option<Resource>,
    pub(crate) providers: Vec<Resource>,
    pub(crate) depends_on: Vec<Resource>,
    pub(crate) protect: Option<bool>,
    pub(crate) retain_on_delete: Option<bool>,
    pub(crate) delete_before_replace: Option<bool>,
    pub(crate) deleted_with: Option<Resource>,
    pub(crate) replace_with: Vec<Resource>,
    pub(crate) replacement_trigger: Option<Encoded>,
    pub(crate) ignore_changes: Vec<String>,
    pub(crate) replace_on_changes: Vec<String>,
    pub(crate) hide_diffs: Vec<String>,
    pub(crate) additional_secret_outputs: Vec<String>,
    pub(crate) aliases: Vec<Alias>,
    pub(crate) import: Option<String>,
    pub(crate) create_timeout: Option<Duration>,
    pub(crate) read_timeout: Option<Duration>,
    pub(crate) update_timeout: Option<Duration>,
    pub(crate) delete_timeout: Option<Duration>,
    pub(crate) version: Option<String>,
    pub(crate) plugin_download_url: Option<String>,
    pub(crate) env_var_mappings: BTreeMap<String, String>,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($type:ty),)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, value: $type) -> Self {
            self.$name = Some(value.into());
            self
        }
    )*};
}

macro_rules! path_lists {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, paths: impl IntoIterator<Item = impl Into<String>>) -> Self {
            self.$name.extend(paths.into_iter().map(Into::into));
            self
        }
    )*};
}

impl Options {
    /// No options.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The resource that this one belongs to, and inherits providers and protection from.
        parent(&Resource),
        /// An explicit provider in place of the default one.
        provider(&Resource),
        /// Whether deleting or replacing the resource is an error.
        protect(bool),
        /// Whether the real object is left alone when the resource is deleted.
        retain_on_delete(bool),
        /// Whether the old object goes before its replacement is made.
        delete_before_replace(bool),
        /// A resource whose deletion takes this one with it, so that no call is needed.
        deleted_with(&Resource),
        /// Takes over the existing object with this id instead of creating one.
        import(impl Into<String>),
        /// How long creating may take.
        create_timeout(Duration),
        /// How long reading may take.
        read_timeout(Duration),
        /// How long updating may take.
        update_timeout(Duration),
        /// How long deleting may take.
        delete_timeout(Duration),
        /// The version of the provider's plugin.
        version(impl Into<String>),
        /// Where the provider's plugin is downloaded from.
        plugin_download_url(impl Into<String>),
    }

    path_lists! {
        /// Inputs whose changes are ignored. `"*"` means all of them.
        ignore_changes,
        /// Inputs whose changes replace the resource.
        replace_on_changes,
        /// Properties whose changes are not spelled out.
        hide_diffs,
        /// Outputs to treat as secret.
        additional_secret_outputs,
    }

    /// Adds a resource that must exist first. For a component, that means the children it has by now.
    pub fn depends_on(mut self, resource: &Resource) -> Self {
        self.depends_on.push(resource.clone());
        self
    }

    /// Adds a provider for the children of a component.
    pub fn child_provider(mut self, provider: &Resource) -> Self {
        self.providers.push(provider.clone());
        self
    }

    /// Adds a resource whose replacement replaces this one too.
    pub fn replace_with(mut self, resource: &Resource) -> Self {
        self.replace_with.push(resource.clone());
        self
    }

    /// Replaces the resource whenever this value changes.
    pub fn replacement_trigger(mut self, value: impl Input<Value>) -> Self {
        self.replacement_trigger = Some(value.encode());
        self
    }

    /// Adds a former identity, so that renaming or moving the resource does not replace it.
    pub fn alias(mut self, alias: Alias) -> Self {
        self.aliases.push(alias);
        self
    }

    /// For a provider: gives its plugin the environment variable `source` under the name `target`.
    pub fn env_var_mapping(mut self, source: impl Into<String>, target: impl Into<String>) -> Self {
        self.env_var_mappings.insert(source.into(), target.into());
        self
    }
}

/// What a resource used to be. Parts that are not given are as they are now.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Alias {
    pub(crate) urn: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) type_token: Option<String>,
    pub(crate) project: Option<String>,
    pub(crate) stack: Option<String>,
    pub(crate) parent: Option<Resource>,
    pub(crate) no_parent: bool,
}

impl Alias {
    /// The resource as it is now.
    pub fn new() -> Self {
        Self::default()
    }

    /// A whole former URN.
    pub fn urn(urn: impl Into<String>) -> Self {
        Self { urn: Some(urn.into()), ..Self::default() }
    }

    setters! {
        /// Its former logical name.
        name(impl Into<String>),
        /// Its former type.
        type_token(impl Into<String>),
        /// Its former project.
        project(impl Into<String>),
        /// Its former stack.
        stack(impl Into<String>),
        /// Its former parent.
        parent(&Resource),
    }

    /// It used to have no parent.
    pub fn no_parent(self) -> Self {
        Self { no_parent: true, ..self }
    }
}
