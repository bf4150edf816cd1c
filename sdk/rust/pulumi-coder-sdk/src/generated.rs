// Generated from the schema of the Pulumi package "coder". Do not edit.

//! The agents, apps, parameters and presets of a Coder workspace.
#![allow(deprecated, missing_docs, clippy::all, rustdoc::all)]
#![cfg_attr(rustfmt, rustfmt_skip)]


#[allow(unused_imports)]
use {
    pulumi_sdk::{self as sdk, generated::{Given, Missing}},
    std::{collections::BTreeMap, marker::PhantomData},
};

/// The process that connects a machine or container to Coder. Its name in Coder is its logical name.
///
/// Run `initScript` on the machine, with `token` in the variable `CODER_AGENT_TOKEN`. Coder shows the agent under the
/// nearest resource that depends on it.
#[derive(Clone, Debug)]
pub struct Agent(sdk::Resource);
sdk::resource_type!(Agent);

impl Agent {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:Agent",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &["token"],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> AgentBuilder {
        let inputs = sdk::generated::Properties::default();
        AgentBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The operating system of the machine. One of `linux`, `darwin`, `windows`.
    pub fn os(&self) -> sdk::Output<String> {
        self.0.output("os")
    }
    /// The processor architecture of the machine. One of `amd64`, `armv7`, `arm64`.
    pub fn arch(&self) -> sdk::Output<String> {
        self.0.output("arch")
    }
    /// How the agent proves who it is: by its token, or by the identity that a cloud gives the machine. One of `token`, `google-instance-identity`, `aws-instance-identity`, `azure-instance-identity`. Defaults to `token`.
    pub fn auth(&self) -> sdk::Output<String> {
        self.0.output("auth")
    }
    /// What the agent's token may do. `no_user_data` denies it the owner's external auth tokens and Git key. One of `all`, `no_user_data`. Defaults to `all`.
    pub fn api_key_scope(&self) -> sdk::Output<String> {
        self.0.output("apiKeyScope")
    }
    /// The folder in which shells start. It is the user's home if this is not set.
    #[deprecated = "Any folder but the home breaks Coder Desktop's file sync."]
    pub fn dir(&self) -> sdk::Output<String> {
        self.0.output("dir")
    }
    /// Environment variables for everything that the agent runs. They outrank those of `Env` resources.
    pub fn env(&self) -> sdk::Output<BTreeMap<String, String>> {
        self.0.output("env")
    }
    /// A script that runs when the agent starts.
    pub fn startup_script(&self) -> sdk::Output<String> {
        self.0.output("startupScript")
    }
    /// Whether users wait for the startup script to end before they can connect. One of `blocking`, `non-blocking`. Defaults to `non-blocking`.
    pub fn startup_script_behavior(&self) -> sdk::Output<String> {
        self.0.output("startupScriptBehavior")
    }
    /// A script that runs before the agent stops.
    pub fn shutdown_script(&self) -> sdk::Output<String> {
        self.0.output("shutdownScript")
    }
    /// Seconds until an agent that has not connected counts as timed out, or 0 for never. Defaults to `120`.
    pub fn connection_timeout(&self) -> sdk::Output<i64> {
        self.0.output("connectionTimeout")
    }
    /// A page that users are sent to when the agent does not connect.
    pub fn troubleshooting_url(&self) -> sdk::Output<String> {
        self.0.output("troubleshootingUrl")
    }
    /// A file in the workspace whose text greets users at login, such as `/etc/motd`.
    pub fn motd_file(&self) -> sdk::Output<String> {
        self.0.output("motdFile")
    }
    /// The agent's place in the dashboard, lowest first. Defaults to `0`.
    pub fn order(&self) -> sdk::Output<i64> {
        self.0.output("order")
    }
    /// Live figures that the dashboard shows beside the agent.
    pub fn metadata(&self) -> sdk::Output<Vec<AgentMetadata>> {
        self.0.output("metadata")
    }
    /// Which of Coder's own apps the dashboard offers.
    pub fn display_apps(&self) -> sdk::Output<AgentDisplayApps> {
        self.0.output("displayApps")
    }
    /// When to warn the owner that memory or disk space is running out.
    pub fn resources_monitoring(&self) -> sdk::Output<Option<AgentResourcesMonitoring>> {
        self.0.output("resourcesMonitoring")
    }
    /// What the agent signs in with: put it in `CODER_AGENT_TOKEN`. Each start but a prebuild's claim makes a new one.
    pub fn token(&self) -> sdk::Output<String> {
        self.0.output("token")
    }
    /// A script that downloads the agent and runs it: `sh`, or PowerShell on Windows. It holds no secret and no single
    /// quote.
    pub fn init_script(&self) -> sdk::Output<String> {
        self.0.output("initScript")
    }
    /// The id of the last build, by which a new start is told from a repeated `pulumi up`.
    pub fn build_id(&self) -> sdk::Output<String> {
        self.0.output("buildId")
    }
    /// What the last build did. One of `start`, `stop`, `destroy`.
    pub fn transition(&self) -> sdk::Output<String> {
        self.0.output("transition")
    }
}

/// The inputs of a [`Agent`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct AgentBuilder<R0 = Missing, R1 = Missing>(sdk::Registration, PhantomData<(R0,R1,)>);

impl<R0, R1> AgentBuilder<R0, R1> {
    /// The operating system of the machine. One of `linux`, `darwin`, `windows`.
    pub fn os(self, value: impl sdk::Input<String>) -> AgentBuilder<Given, R1> {
        AgentBuilder(self.0.set("os", &value), PhantomData)
    }
    /// The processor architecture of the machine. One of `amd64`, `armv7`, `arm64`.
    pub fn arch(self, value: impl sdk::Input<String>) -> AgentBuilder<R0, Given> {
        AgentBuilder(self.0.set("arch", &value), PhantomData)
    }
    /// How the agent proves who it is: by its token, or by the identity that a cloud gives the machine. One of `token`, `google-instance-identity`, `aws-instance-identity`, `azure-instance-identity`. Defaults to `token`.
    pub fn auth(self, value: impl sdk::Input<String>) -> Self {
        AgentBuilder(self.0.set("auth", &value), PhantomData)
    }
    /// What the agent's token may do. `no_user_data` denies it the owner's external auth tokens and Git key. One of `all`, `no_user_data`. Defaults to `all`.
    pub fn api_key_scope(self, value: impl sdk::Input<String>) -> Self {
        AgentBuilder(self.0.set("apiKeyScope", &value), PhantomData)
    }
    /// The folder in which shells start. It is the user's home if this is not set.
    #[deprecated = "Any folder but the home breaks Coder Desktop's file sync."]
    pub fn dir(self, value: impl sdk::Input<String>) -> Self {
        AgentBuilder(self.0.set("dir", &value), PhantomData)
    }
    /// Environment variables for everything that the agent runs. They outrank those of `Env` resources.
    pub fn env(self, value: impl sdk::Input<BTreeMap<String, String>>) -> Self {
        AgentBuilder(self.0.set("env", &value), PhantomData)
    }
    /// A script that runs when the agent starts.
    pub fn startup_script(self, value: impl sdk::Input<String>) -> Self {
        AgentBuilder(self.0.set("startupScript", &value), PhantomData)
    }
    /// Whether users wait for the startup script to end before they can connect. One of `blocking`, `non-blocking`. Defaults to `non-blocking`.
    pub fn startup_script_behavior(self, value: impl sdk::Input<String>) -> Self {
        AgentBuilder(self.0.set("startupScriptBehavior", &value), PhantomData)
    }
    /// A script that runs before the agent stops.
    pub fn shutdown_script(self, value: impl sdk::Input<String>) -> Self {
        AgentBuilder(self.0.set("shutdownScript", &value), PhantomData)
    }
    /// Seconds until an agent that has not connected counts as timed out, or 0 for never. Defaults to `120`.
    pub fn connection_timeout(self, value: impl sdk::Input<i64>) -> Self {
        AgentBuilder(self.0.set("connectionTimeout", &value), PhantomData)
    }
    /// A page that users are sent to when the agent does not connect.
    pub fn troubleshooting_url(self, value: impl sdk::Input<String>) -> Self {
        AgentBuilder(self.0.set("troubleshootingUrl", &value), PhantomData)
    }
    /// A file in the workspace whose text greets users at login, such as `/etc/motd`.
    pub fn motd_file(self, value: impl sdk::Input<String>) -> Self {
        AgentBuilder(self.0.set("motdFile", &value), PhantomData)
    }
    /// The agent's place in the dashboard, lowest first. Defaults to `0`.
    pub fn order(self, value: impl sdk::Input<i64>) -> Self {
        AgentBuilder(self.0.set("order", &value), PhantomData)
    }
    /// Live figures that the dashboard shows beside the agent.
    pub fn metadata(self, value: impl sdk::Input<Vec<AgentMetadata>>) -> Self {
        AgentBuilder(self.0.set("metadata", &value), PhantomData)
    }
    /// Which of Coder's own apps the dashboard offers.
    pub fn display_apps(self, value: impl sdk::Input<AgentDisplayApps>) -> Self {
        AgentBuilder(self.0.set("displayApps", &value), PhantomData)
    }
    /// When to warn the owner that memory or disk space is running out.
    pub fn resources_monitoring(self, value: impl sdk::Input<AgentResourcesMonitoring>) -> Self {
        AgentBuilder(self.0.set("resourcesMonitoring", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> Agent where R0: crate::generated::required::os, R1: crate::generated::required::arch {
        Agent(self.0.register(ctx))
    }
}

/// Tells Coder which cloud instance an agent runs on, for an agent whose `auth` is an instance identity.
///
/// It is not needed when the agent's host is an AWS, Google Cloud or Azure machine.
#[derive(Clone, Debug)]
pub struct AgentInstance(sdk::Resource);
sdk::resource_type!(AgentInstance);

impl AgentInstance {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:AgentInstance",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> AgentInstanceBuilder {
        let inputs = sdk::generated::Properties::default();
        AgentInstanceBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The agent's `id`.
    pub fn agent_id(&self) -> sdk::Output<String> {
        self.0.output("agentId")
    }
    /// The cloud's id for the machine.
    pub fn instance_id(&self) -> sdk::Output<String> {
        self.0.output("instanceId")
    }
}

/// The inputs of a [`AgentInstance`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct AgentInstanceBuilder<R0 = Missing, R1 = Missing>(sdk::Registration, PhantomData<(R0,R1,)>);

impl<R0, R1> AgentInstanceBuilder<R0, R1> {
    /// The agent's `id`.
    pub fn agent_id(self, value: impl sdk::Input<String>) -> AgentInstanceBuilder<Given, R1> {
        AgentInstanceBuilder(self.0.set("agentId", &value), PhantomData)
    }
    /// The cloud's id for the machine.
    pub fn instance_id(self, value: impl sdk::Input<String>) -> AgentInstanceBuilder<R0, Given> {
        AgentInstanceBuilder(self.0.set("instanceId", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> AgentInstance where R0: crate::generated::required::agent_id, R1: crate::generated::required::instance_id {
        AgentInstance(self.0.register(ctx))
    }
}

/// A button in the dashboard that opens a web app in the workspace, a command in a terminal, or an outside link.
#[derive(Clone, Debug)]
pub struct App(sdk::Resource);
sdk::resource_type!(App);

impl App {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:App",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> AppBuilder {
        let inputs = sdk::generated::Properties::default();
        AppBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// An agent's `id`, or a dev container's `subagentId`.
    pub fn agent_id(&self) -> sdk::Output<String> {
        self.0.output("agentId")
    }
    /// The app's name in URLs, unique in the template: lower-case letters and digits, with single hyphens between them.
    pub fn slug(&self) -> sdk::Output<String> {
        self.0.output("slug")
    }
    /// The label, of at most 64 bytes. It is the slug if this is not set.
    pub fn display_name(&self) -> sdk::Output<String> {
        self.0.output("displayName")
    }
    /// What the app opens, as the agent reaches it: `http://localhost:8080`. It conflicts with `command`.
    pub fn url(&self) -> sdk::Output<String> {
        self.0.output("url")
    }
    /// A command to run in a terminal. It conflicts with `url`, `subdomain`, `healthcheck` and `external`.
    pub fn command(&self) -> sdk::Output<String> {
        self.0.output("command")
    }
    /// Opens `url` on the user's own machine, not through Coder. It conflicts with `subdomain`, `share` and `healthcheck`. Defaults to `false`.
    pub fn external(&self) -> sdk::Output<bool> {
        self.0.output("external")
    }
    /// Serves the app on a subdomain of its own rather than under a path. Coder needs a wildcard domain for that. Defaults to `false`.
    pub fn subdomain(&self) -> sdk::Output<bool> {
        self.0.output("subdomain")
    }
    /// Who may open the app. One of `owner`, `authenticated`, `public`. Defaults to `owner`.
    pub fn share(&self) -> sdk::Output<String> {
        self.0.output("share")
    }
    /// Where the app opens. One of `slim-window`, `tab`. Defaults to `slim-window`.
    pub fn open_in(&self) -> sdk::Output<String> {
        self.0.output("openIn")
    }
    /// An icon's URL, or the path of one of Coder's own: `/icon/code.svg`.
    pub fn icon(&self) -> sdk::Output<String> {
        self.0.output("icon")
    }
    /// The name of a menu that holds the app, of at most 64 bytes.
    pub fn group(&self) -> sdk::Output<String> {
        self.0.output("group")
    }
    /// Markdown that shows on hovering, of at most 2048 bytes.
    pub fn tooltip(&self) -> sdk::Output<String> {
        self.0.output("tooltip")
    }
    /// The app's place in the dashboard, lowest first. Defaults to `0`.
    pub fn order(&self) -> sdk::Output<i64> {
        self.0.output("order")
    }
    /// Leaves the app out of the dashboard. Its URL still works. Defaults to `false`.
    pub fn hidden(&self) -> sdk::Output<bool> {
        self.0.output("hidden")
    }
    /// How the agent tells that the app is ready.
    pub fn healthcheck(&self) -> sdk::Output<Option<AppHealthcheck>> {
        self.0.output("healthcheck")
    }
}

/// The inputs of a [`App`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct AppBuilder<R0 = Missing, R1 = Missing>(sdk::Registration, PhantomData<(R0,R1,)>);

impl<R0, R1> AppBuilder<R0, R1> {
    /// An agent's `id`, or a dev container's `subagentId`.
    pub fn agent_id(self, value: impl sdk::Input<String>) -> AppBuilder<Given, R1> {
        AppBuilder(self.0.set("agentId", &value), PhantomData)
    }
    /// The app's name in URLs, unique in the template: lower-case letters and digits, with single hyphens between them.
    pub fn slug(self, value: impl sdk::Input<String>) -> AppBuilder<R0, Given> {
        AppBuilder(self.0.set("slug", &value), PhantomData)
    }
    /// The label, of at most 64 bytes. It is the slug if this is not set.
    pub fn display_name(self, value: impl sdk::Input<String>) -> Self {
        AppBuilder(self.0.set("displayName", &value), PhantomData)
    }
    /// What the app opens, as the agent reaches it: `http://localhost:8080`. It conflicts with `command`.
    pub fn url(self, value: impl sdk::Input<String>) -> Self {
        AppBuilder(self.0.set("url", &value), PhantomData)
    }
    /// A command to run in a terminal. It conflicts with `url`, `subdomain`, `healthcheck` and `external`.
    pub fn command(self, value: impl sdk::Input<String>) -> Self {
        AppBuilder(self.0.set("command", &value), PhantomData)
    }
    /// Opens `url` on the user's own machine, not through Coder. It conflicts with `subdomain`, `share` and `healthcheck`. Defaults to `false`.
    pub fn external(self, value: impl sdk::Input<bool>) -> Self {
        AppBuilder(self.0.set("external", &value), PhantomData)
    }
    /// Serves the app on a subdomain of its own rather than under a path. Coder needs a wildcard domain for that. Defaults to `false`.
    pub fn subdomain(self, value: impl sdk::Input<bool>) -> Self {
        AppBuilder(self.0.set("subdomain", &value), PhantomData)
    }
    /// Who may open the app. One of `owner`, `authenticated`, `public`. Defaults to `owner`.
    pub fn share(self, value: impl sdk::Input<String>) -> Self {
        AppBuilder(self.0.set("share", &value), PhantomData)
    }
    /// Where the app opens. One of `slim-window`, `tab`. Defaults to `slim-window`.
    pub fn open_in(self, value: impl sdk::Input<String>) -> Self {
        AppBuilder(self.0.set("openIn", &value), PhantomData)
    }
    /// An icon's URL, or the path of one of Coder's own: `/icon/code.svg`.
    pub fn icon(self, value: impl sdk::Input<String>) -> Self {
        AppBuilder(self.0.set("icon", &value), PhantomData)
    }
    /// The name of a menu that holds the app, of at most 64 bytes.
    pub fn group(self, value: impl sdk::Input<String>) -> Self {
        AppBuilder(self.0.set("group", &value), PhantomData)
    }
    /// Markdown that shows on hovering, of at most 2048 bytes.
    pub fn tooltip(self, value: impl sdk::Input<String>) -> Self {
        AppBuilder(self.0.set("tooltip", &value), PhantomData)
    }
    /// The app's place in the dashboard, lowest first. Defaults to `0`.
    pub fn order(self, value: impl sdk::Input<i64>) -> Self {
        AppBuilder(self.0.set("order", &value), PhantomData)
    }
    /// Leaves the app out of the dashboard. Its URL still works. Defaults to `false`.
    pub fn hidden(self, value: impl sdk::Input<bool>) -> Self {
        AppBuilder(self.0.set("hidden", &value), PhantomData)
    }
    /// How the agent tells that the app is ready.
    pub fn healthcheck(self, value: impl sdk::Input<AppHealthcheck>) -> Self {
        AppBuilder(self.0.set("healthcheck", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> App where R0: crate::generated::required::agent_id, R1: crate::generated::required::slug {
        App(self.0.register(ctx))
    }
}

/// VS Code in the browser: a script that installs and starts code-server, and the app that opens it.
#[derive(Clone, Debug)]
pub struct CodeServer(sdk::Resource);
sdk::resource_type!(CodeServer);

impl CodeServer {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:CodeServer",
        kind: sdk::generated::Kind::Remote,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> CodeServerBuilder {
        let inputs = sdk::generated::Properties::default();
        CodeServerBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Where code-server is inside the workspace.
    pub fn url(&self) -> sdk::Output<String> {
        self.0.output("url")
    }
}

/// The inputs of a [`CodeServer`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct CodeServerBuilder<R0 = Missing>(sdk::Registration, PhantomData<(R0,)>);

impl<R0> CodeServerBuilder<R0> {
    /// An agent's `id`, or a dev container's `subagentId`.
    pub fn agent_id(self, value: impl sdk::Input<String>) -> CodeServerBuilder<Given> {
        CodeServerBuilder(self.0.set("agentId", &value), PhantomData)
    }
    /// The absolute path of the folder to open.
    pub fn folder(self, value: impl sdk::Input<String>) -> Self {
        CodeServerBuilder(self.0.set("folder", &value), PhantomData)
    }
    /// The port that it listens on inside the workspace. Defaults to `13337`.
    pub fn port(self, value: impl sdk::Input<i64>) -> Self {
        CodeServerBuilder(self.0.set("port", &value), PhantomData)
    }
    /// The release to install. Without this, a `code-server` in the image is used, or else 4.108.2 is installed.
    pub fn version(self, value: impl sdk::Input<String>) -> Self {
        CodeServerBuilder(self.0.set("version", &value), PhantomData)
    }
    /// Where releases are: the script fetches `vVERSION/code-server-VERSION-OS-ARCH.tar.gz` under this URL. Defaults to `https://github.com/coder/code-server/releases/download`.
    pub fn download_url(self, value: impl sdk::Input<String>) -> Self {
        CodeServerBuilder(self.0.set("downloadUrl", &value), PhantomData)
    }
    /// The folder that keeps releases and the log. On a home that survives, each release is downloaded once. Defaults to `~/.cache/code-server-releases`.
    pub fn install_dir(self, value: impl sdk::Input<String>) -> Self {
        CodeServerBuilder(self.0.set("installDir", &value), PhantomData)
    }
    /// The ids of extensions to install, such as `ms-python.python`.
    pub fn extensions(self, value: impl sdk::Input<Vec<String>>) -> Self {
        CodeServerBuilder(self.0.set("extensions", &value), PhantomData)
    }
    /// The user's first `settings.json`. One that exists is never touched.
    pub fn settings(self, value: impl sdk::Input<BTreeMap<String, sdk::Value>>) -> Self {
        CodeServerBuilder(self.0.set("settings", &value), PhantomData)
    }
    /// The app's name in URLs. Defaults to `code-server`.
    pub fn slug(self, value: impl sdk::Input<String>) -> Self {
        CodeServerBuilder(self.0.set("slug", &value), PhantomData)
    }
    /// The app's label. Defaults to `code-server`.
    pub fn display_name(self, value: impl sdk::Input<String>) -> Self {
        CodeServerBuilder(self.0.set("displayName", &value), PhantomData)
    }
    /// Who may open the app. One of `owner`, `authenticated`, `public`. Defaults to `owner`.
    pub fn share(self, value: impl sdk::Input<String>) -> Self {
        CodeServerBuilder(self.0.set("share", &value), PhantomData)
    }
    /// Serves the app on a subdomain of its own rather than under a path. Defaults to `false`.
    pub fn subdomain(self, value: impl sdk::Input<bool>) -> Self {
        CodeServerBuilder(self.0.set("subdomain", &value), PhantomData)
    }
    /// Where the app opens. One of `slim-window`, `tab`. Defaults to `slim-window`.
    pub fn open_in(self, value: impl sdk::Input<String>) -> Self {
        CodeServerBuilder(self.0.set("openIn", &value), PhantomData)
    }
    /// The name of a menu that holds the app.
    pub fn group(self, value: impl sdk::Input<String>) -> Self {
        CodeServerBuilder(self.0.set("group", &value), PhantomData)
    }
    /// The app's place in the dashboard, lowest first.
    pub fn order(self, value: impl sdk::Input<i64>) -> Self {
        CodeServerBuilder(self.0.set("order", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> CodeServer where R0: crate::generated::required::agent_id {
        CodeServer(self.0.register(ctx))
    }
}

/// Signs the `coder` command in as the workspace's owner, by setting `CODER_URL` and `CODER_SESSION_TOKEN`.
///
/// Everything that runs in the workspace can then act as its owner.
#[derive(Clone, Debug)]
pub struct CoderLogin(sdk::Resource);
sdk::resource_type!(CoderLogin);

impl CoderLogin {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:CoderLogin",
        kind: sdk::generated::Kind::Remote,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> CoderLoginBuilder {
        let inputs = sdk::generated::Properties::default();
        CoderLoginBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
}

/// The inputs of a [`CoderLogin`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct CoderLoginBuilder<R0 = Missing>(sdk::Registration, PhantomData<(R0,)>);

impl<R0> CoderLoginBuilder<R0> {
    /// An agent's `id`, or a dev container's `subagentId`.
    pub fn agent_id(self, value: impl sdk::Input<String>) -> CoderLoginBuilder<Given> {
        CoderLoginBuilder(self.0.set("agentId", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> CoderLogin where R0: crate::generated::required::agent_id {
        CoderLogin(self.0.register(ctx))
    }
}

/// A dev container that an agent builds and starts. Its name in Coder is its logical name.
#[derive(Clone, Debug)]
pub struct Devcontainer(sdk::Resource);
sdk::resource_type!(Devcontainer);

impl Devcontainer {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:Devcontainer",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> DevcontainerBuilder {
        let inputs = sdk::generated::Properties::default();
        DevcontainerBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The agent's `id`.
    pub fn agent_id(&self) -> sdk::Output<String> {
        self.0.output("agentId")
    }
    /// The project's folder in the workspace.
    pub fn workspace_folder(&self) -> sdk::Output<String> {
        self.0.output("workspaceFolder")
    }
    /// The path of `devcontainer.json`, if it is not in a usual place.
    pub fn config_path(&self) -> sdk::Output<String> {
        self.0.output("configPath")
    }
    /// The `agentId` for apps, scripts and variables that belong inside the dev container.
    pub fn subagent_id(&self) -> sdk::Output<String> {
        self.0.output("subagentId")
    }
}

/// The inputs of a [`Devcontainer`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct DevcontainerBuilder<R0 = Missing, R1 = Missing>(sdk::Registration, PhantomData<(R0,R1,)>);

impl<R0, R1> DevcontainerBuilder<R0, R1> {
    /// The agent's `id`.
    pub fn agent_id(self, value: impl sdk::Input<String>) -> DevcontainerBuilder<Given, R1> {
        DevcontainerBuilder(self.0.set("agentId", &value), PhantomData)
    }
    /// The project's folder in the workspace.
    pub fn workspace_folder(self, value: impl sdk::Input<String>) -> DevcontainerBuilder<R0, Given> {
        DevcontainerBuilder(self.0.set("workspaceFolder", &value), PhantomData)
    }
    /// The path of `devcontainer.json`, if it is not in a usual place.
    pub fn config_path(self, value: impl sdk::Input<String>) -> Self {
        DevcontainerBuilder(self.0.set("configPath", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> Devcontainer where R0: crate::generated::required::agent_id, R1: crate::generated::required::workspace_folder {
        Devcontainer(self.0.register(ctx))
    }
}

/// Applies a dotfiles repository at each start, with `coder dotfiles`. Unless `url` is set, each user names their own.
#[derive(Clone, Debug)]
pub struct Dotfiles(sdk::Resource);
sdk::resource_type!(Dotfiles);

impl Dotfiles {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:Dotfiles",
        kind: sdk::generated::Kind::Remote,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> DotfilesBuilder {
        let inputs = sdk::generated::Properties::default();
        DotfilesBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// The repository in this build, which is empty if there is none.
    pub fn url(&self) -> sdk::Output<String> {
        self.0.output("url")
    }
}

/// The inputs of a [`Dotfiles`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct DotfilesBuilder<R0 = Missing>(sdk::Registration, PhantomData<(R0,)>);

impl<R0> DotfilesBuilder<R0> {
    /// An agent's `id`, or a dev container's `subagentId`.
    pub fn agent_id(self, value: impl sdk::Input<String>) -> DotfilesBuilder<Given> {
        DotfilesBuilder(self.0.set("agentId", &value), PhantomData)
    }
    /// The repository for all users. With this, they are not asked.
    pub fn url(self, value: impl sdk::Input<String>) -> Self {
        DotfilesBuilder(self.0.set("url", &value), PhantomData)
    }
    /// The repository that the form suggests.
    pub fn default_url(self, value: impl sdk::Input<String>) -> Self {
        DotfilesBuilder(self.0.set("defaultUrl", &value), PhantomData)
    }
    /// The branch to use, if not the repository's default one.
    pub fn branch(self, value: impl sdk::Input<String>) -> Self {
        DotfilesBuilder(self.0.set("branch", &value), PhantomData)
    }
    /// The name of the parameter that asks for the repository. Defaults to `dotfiles_uri`.
    pub fn parameter_name(self, value: impl sdk::Input<String>) -> Self {
        DotfilesBuilder(self.0.set("parameterName", &value), PhantomData)
    }
    /// The parameter's place in the form, lowest first. Defaults to `0`.
    pub fn parameter_order(self, value: impl sdk::Input<i64>) -> Self {
        DotfilesBuilder(self.0.set("parameterOrder", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> Dotfiles where R0: crate::generated::required::agent_id {
        Dotfiles(self.0.register(ctx))
    }
}

/// An environment variable for everything that an agent runs.
///
/// Several with one name are merged in the order of their parents' logical names, and then their own.
#[derive(Clone, Debug)]
pub struct Env(sdk::Resource);
sdk::resource_type!(Env);

impl Env {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:Env",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> EnvBuilder {
        let inputs = sdk::generated::Properties::default();
        EnvBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// An agent's `id`, or a dev container's `subagentId`.
    pub fn agent_id(&self) -> sdk::Output<String> {
        self.0.output("agentId")
    }
    /// The variable's name.
    pub fn name(&self) -> sdk::Output<String> {
        self.0.output("name")
    }
    /// Its value.
    pub fn value(&self) -> sdk::Output<String> {
        self.0.output("value")
    }
    /// What happens when an earlier `Env` has the same name. `append` and `prepend` join the values with a colon. One of `replace`, `append`, `prepend`, `error`. Defaults to `replace`.
    pub fn merge_strategy(&self) -> sdk::Output<String> {
        self.0.output("mergeStrategy")
    }
}

/// The inputs of a [`Env`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct EnvBuilder<R0 = Missing, R1 = Missing>(sdk::Registration, PhantomData<(R0,R1,)>);

impl<R0, R1> EnvBuilder<R0, R1> {
    /// An agent's `id`, or a dev container's `subagentId`.
    pub fn agent_id(self, value: impl sdk::Input<String>) -> EnvBuilder<Given, R1> {
        EnvBuilder(self.0.set("agentId", &value), PhantomData)
    }
    /// The variable's name.
    pub fn name(self, value: impl sdk::Input<String>) -> EnvBuilder<R0, Given> {
        EnvBuilder(self.0.set("name", &value), PhantomData)
    }
    /// Its value.
    pub fn value(self, value: impl sdk::Input<String>) -> Self {
        EnvBuilder(self.0.set("value", &value), PhantomData)
    }
    /// What happens when an earlier `Env` has the same name. `append` and `prepend` join the values with a colon. One of `replace`, `append`, `prepend`, `error`. Defaults to `replace`.
    pub fn merge_strategy(self, value: impl sdk::Input<String>) -> Self {
        EnvBuilder(self.0.set("mergeStrategy", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> Env where R0: crate::generated::required::agent_id, R1: crate::generated::required::name {
        Env(self.0.register(ctx))
    }
}

/// Hosts an agent on a machine that the template does not manage. Coder needs a Premium licence for it.
#[derive(Clone, Debug)]
pub struct ExternalAgent(sdk::Resource);
sdk::resource_type!(ExternalAgent);

impl ExternalAgent {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:ExternalAgent",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> ExternalAgentBuilder {
        let inputs = sdk::generated::Properties::default();
        ExternalAgentBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The agent's `id`.
    pub fn agent_id(&self) -> sdk::Output<String> {
        self.0.output("agentId")
    }
}

/// The inputs of a [`ExternalAgent`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ExternalAgentBuilder<R0 = Missing>(sdk::Registration, PhantomData<(R0,)>);

impl<R0> ExternalAgentBuilder<R0> {
    /// The agent's `id`.
    pub fn agent_id(self, value: impl sdk::Input<String>) -> ExternalAgentBuilder<Given> {
        ExternalAgentBuilder(self.0.set("agentId", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> ExternalAgent where R0: crate::generated::required::agent_id {
        ExternalAgent(self.0.register(ctx))
    }
}

/// Has users link an outside account, such as GitHub, before they create a workspace.
#[derive(Clone, Debug)]
pub struct ExternalAuth(sdk::Resource);
sdk::resource_type!(ExternalAuth);

impl ExternalAuth {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:ExternalAuth",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &["accessToken"],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> ExternalAuthBuilder {
        let inputs = sdk::generated::Properties::default();
        ExternalAuthBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The id of an external auth provider that is set up in the Coder deployment.
    pub fn provider_id(&self) -> sdk::Output<String> {
        self.0.output("providerId")
    }
    /// Lets users skip it. Defaults to `false`.
    pub fn optional(&self) -> sdk::Output<bool> {
        self.0.output("optional")
    }
    /// The owner's access token for this build. It is empty if they have not linked the account.
    pub fn access_token(&self) -> sdk::Output<String> {
        self.0.output("accessToken")
    }
}

/// The inputs of a [`ExternalAuth`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ExternalAuthBuilder<R0 = Missing>(sdk::Registration, PhantomData<(R0,)>);

impl<R0> ExternalAuthBuilder<R0> {
    /// The id of an external auth provider that is set up in the Coder deployment.
    pub fn provider_id(self, value: impl sdk::Input<String>) -> ExternalAuthBuilder<Given> {
        ExternalAuthBuilder(self.0.set("providerId", &value), PhantomData)
    }
    /// Lets users skip it. Defaults to `false`.
    pub fn optional(self, value: impl sdk::Input<bool>) -> Self {
        ExternalAuthBuilder(self.0.set("optional", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> ExternalAuth where R0: crate::generated::required::provider_id {
        ExternalAuth(self.0.register(ctx))
    }
}

/// Clones a Git repository at the first start. A folder that has anything in it is never touched.
#[derive(Clone, Debug)]
pub struct GitClone(sdk::Resource);
sdk::resource_type!(GitClone);

impl GitClone {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:GitClone",
        kind: sdk::generated::Kind::Remote,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> GitCloneBuilder {
        let inputs = sdk::generated::Properties::default();
        GitCloneBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// The name of the clone's folder.
    pub fn folder_name(&self) -> sdk::Output<String> {
        self.0.output("folderName")
    }
    /// The clone's path: `baseDir` and then `folderName`.
    pub fn repo_dir(&self) -> sdk::Output<String> {
        self.0.output("repoDir")
    }
}

/// The inputs of a [`GitClone`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct GitCloneBuilder<R0 = Missing, R1 = Missing>(sdk::Registration, PhantomData<(R0,R1,)>);

impl<R0, R1> GitCloneBuilder<R0, R1> {
    /// An agent's `id`, or a dev container's `subagentId`.
    pub fn agent_id(self, value: impl sdk::Input<String>) -> GitCloneBuilder<Given, R1> {
        GitCloneBuilder(self.0.set("agentId", &value), PhantomData)
    }
    /// The repository, as `git clone` takes it. If this is empty, nothing is cloned.
    pub fn url(self, value: impl sdk::Input<String>) -> GitCloneBuilder<R0, Given> {
        GitCloneBuilder(self.0.set("url", &value), PhantomData)
    }
    /// The folder to clone under. Defaults to `~`.
    pub fn base_dir(self, value: impl sdk::Input<String>) -> Self {
        GitCloneBuilder(self.0.set("baseDir", &value), PhantomData)
    }
    /// The name of the clone's folder. It is the repository's name if this is not set.
    pub fn folder_name(self, value: impl sdk::Input<String>) -> Self {
        GitCloneBuilder(self.0.set("folderName", &value), PhantomData)
    }
    /// The branch or tag to check out, if not the repository's default one.
    pub fn branch(self, value: impl sdk::Input<String>) -> Self {
        GitCloneBuilder(self.0.set("branch", &value), PhantomData)
    }
    /// How many commits to fetch, if not all.
    pub fn depth(self, value: impl sdk::Input<i64>) -> Self {
        GitCloneBuilder(self.0.set("depth", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> GitClone where R0: crate::generated::required::agent_id, R1: crate::generated::required::url {
        GitClone(self.0.register(ctx))
    }
}

/// Apps that open the workspace in JetBrains IDEs, through Toolbox on the user's machine. Unless `ides` is set, each
/// user picks their own.
#[derive(Clone, Debug)]
pub struct JetBrains(sdk::Resource);
sdk::resource_type!(JetBrains);

impl JetBrains {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:JetBrains",
        kind: sdk::generated::Kind::Remote,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> JetBrainsBuilder {
        let inputs = sdk::generated::Properties::default();
        JetBrainsBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// The product codes of the IDEs in this build.
    pub fn ides(&self) -> sdk::Output<Vec<String>> {
        self.0.output("ides")
    }
}

/// The inputs of a [`JetBrains`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct JetBrainsBuilder<R0 = Missing, R1 = Missing>(sdk::Registration, PhantomData<(R0,R1,)>);

impl<R0, R1> JetBrainsBuilder<R0, R1> {
    /// An agent's `id`, or a dev container's `subagentId`.
    pub fn agent_id(self, value: impl sdk::Input<String>) -> JetBrainsBuilder<Given, R1> {
        JetBrainsBuilder(self.0.set("agentId", &value), PhantomData)
    }
    /// The absolute path of the project to open.
    pub fn folder(self, value: impl sdk::Input<String>) -> JetBrainsBuilder<R0, Given> {
        JetBrainsBuilder(self.0.set("folder", &value), PhantomData)
    }
    /// The IDEs for all users, by product code: `CL`, `GO`, `IU`, `PS`, `PY`, `RD`, `RM`, `RR` or `WS`.
    pub fn ides(self, value: impl sdk::Input<Vec<String>>) -> Self {
        JetBrainsBuilder(self.0.set("ides", &value), PhantomData)
    }
    /// Build numbers by product code, such as `253.28294.334`. For any other IDE, Toolbox takes the latest release.
    pub fn builds(self, value: impl sdk::Input<BTreeMap<String, String>>) -> Self {
        JetBrainsBuilder(self.0.set("builds", &value), PhantomData)
    }
    /// The agent's logical name, which Toolbox needs if the workspace has several agents.
    pub fn agent_name(self, value: impl sdk::Input<String>) -> Self {
        JetBrainsBuilder(self.0.set("agentName", &value), PhantomData)
    }
    /// The name of the parameter that asks for the IDEs. Defaults to `jetbrains_ides`.
    pub fn parameter_name(self, value: impl sdk::Input<String>) -> Self {
        JetBrainsBuilder(self.0.set("parameterName", &value), PhantomData)
    }
    /// The parameter's place in the form, lowest first. Defaults to `0`.
    pub fn parameter_order(self, value: impl sdk::Input<i64>) -> Self {
        JetBrainsBuilder(self.0.set("parameterOrder", &value), PhantomData)
    }
    /// The name of a menu that holds the apps.
    pub fn group(self, value: impl sdk::Input<String>) -> Self {
        JetBrainsBuilder(self.0.set("group", &value), PhantomData)
    }
    /// The apps' place in the dashboard, lowest first.
    pub fn order(self, value: impl sdk::Input<i64>) -> Self {
        JetBrainsBuilder(self.0.set("order", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> JetBrains where R0: crate::generated::required::agent_id, R1: crate::generated::required::folder {
        JetBrains(self.0.register(ctx))
    }
}

/// What the dashboard says about one resource, and what that resource costs.
#[derive(Clone, Debug)]
pub struct Metadata(sdk::Resource);
sdk::resource_type!(Metadata);

impl Metadata {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:Metadata",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> MetadataBuilder {
        let inputs = sdk::generated::Properties::default();
        MetadataBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The resource's `id`. An agent's `id` stands for the resource that hosts it.
    pub fn resource_id(&self) -> sdk::Output<String> {
        self.0.output("resourceId")
    }
    /// Leaves the resource out of the dashboard. Defaults to `false`.
    pub fn hide(&self) -> sdk::Output<bool> {
        self.0.output("hide")
    }
    /// An icon's URL, or the path of one of Coder's own: `/icon/database.svg`.
    pub fn icon(&self) -> sdk::Output<String> {
        self.0.output("icon")
    }
    /// The credits that the resource takes from its owner's quota. Defaults to `0`.
    pub fn daily_cost(&self) -> sdk::Output<i64> {
        self.0.output("dailyCost")
    }
    /// The facts to show, in order.
    pub fn items(&self) -> sdk::Output<Vec<MetadataItem>> {
        self.0.output("items")
    }
}

/// The inputs of a [`Metadata`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct MetadataBuilder<R0 = Missing>(sdk::Registration, PhantomData<(R0,)>);

impl<R0> MetadataBuilder<R0> {
    /// The resource's `id`. An agent's `id` stands for the resource that hosts it.
    pub fn resource_id(self, value: impl sdk::Input<String>) -> MetadataBuilder<Given> {
        MetadataBuilder(self.0.set("resourceId", &value), PhantomData)
    }
    /// Leaves the resource out of the dashboard. Defaults to `false`.
    pub fn hide(self, value: impl sdk::Input<bool>) -> Self {
        MetadataBuilder(self.0.set("hide", &value), PhantomData)
    }
    /// An icon's URL, or the path of one of Coder's own: `/icon/database.svg`.
    pub fn icon(self, value: impl sdk::Input<String>) -> Self {
        MetadataBuilder(self.0.set("icon", &value), PhantomData)
    }
    /// The credits that the resource takes from its owner's quota. Defaults to `0`.
    pub fn daily_cost(self, value: impl sdk::Input<i64>) -> Self {
        MetadataBuilder(self.0.set("dailyCost", &value), PhantomData)
    }
    /// The facts to show, in order.
    pub fn items(self, value: impl sdk::Input<Vec<MetadataItem>>) -> Self {
        MetadataBuilder(self.0.set("items", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> Metadata where R0: crate::generated::required::resource_id {
        Metadata(self.0.register(ctx))
    }
}

/// A question that users answer when they create or update a workspace.
#[derive(Clone, Debug)]
pub struct Parameter(sdk::Resource);
sdk::resource_type!(Parameter);

impl Parameter {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:Parameter",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> ParameterBuilder {
        let inputs = sdk::generated::Properties::default();
        ParameterBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The name under which Coder stores the value. It is the logical name if this is not set.
    pub fn name(&self) -> sdk::Output<String> {
        self.0.output("name")
    }
    /// The label in the form.
    pub fn display_name(&self) -> sdk::Output<String> {
        self.0.output("displayName")
    }
    /// Markdown under the label.
    pub fn description(&self) -> sdk::Output<String> {
        self.0.output("description")
    }
    /// What the value's text must parse as. A list is a JSON array of strings. One of `string`, `number`, `bool`, `list(string)`. Defaults to `string`.
    pub fn type_(&self) -> sdk::Output<String> {
        self.0.output("type")
    }
    /// Settings for the control, as JSON: `{"placeholder": "...", "disabled": true}`. Defaults to `{}`.
    pub fn styling(&self) -> sdk::Output<String> {
        self.0.output("styling")
    }
    /// Lets users change the value after the workspace is created. Defaults to `false`.
    pub fn mutable(&self) -> sdk::Output<bool> {
        self.0.output("mutable")
    }
    /// Returns the value to its default at each build. It needs `mutable` and `default`. Defaults to `false`.
    pub fn ephemeral(&self) -> sdk::Output<bool> {
        self.0.output("ephemeral")
    }
    /// An icon's URL, or the path of one of Coder's own: `/icon/memory.svg`.
    pub fn icon(&self) -> sdk::Output<String> {
        self.0.output("icon")
    }
    /// The parameter's place in the form, lowest first. Defaults to `0`.
    pub fn order(&self) -> sdk::Output<i64> {
        self.0.output("order")
    }
    /// The only values allowed.
    pub fn options(&self) -> sdk::Output<Vec<ParameterOption>> {
        self.0.output("options")
    }
    /// Rules that the value must meet.
    pub fn validation(&self) -> sdk::Output<Option<ParameterValidation>> {
        self.0.output("validation")
    }
    /// Masks the value in the form and in logs, and makes `value` a secret. Coder itself stores it as plain text. Defaults to `false`.
    pub fn secret(&self) -> sdk::Output<bool> {
        self.0.output("secret")
    }
    /// Shows the parameter only when this holds. Otherwise it reads as its default, or as a placeholder.
    pub fn when(&self) -> sdk::Output<Option<ParameterWhen>> {
        self.0.output("when")
    }
    /// The value in this build, as text whatever the type.
    pub fn value(&self) -> sdk::Output<String> {
        self.0.output("value")
    }
    /// Whether the parameter has a default.
    pub fn optional(&self) -> sdk::Output<bool> {
        self.0.output("optional")
    }
    /// The default, as text.
    pub fn default(&self) -> sdk::Output<Option<String>> {
        self.0.output("default")
    }
    /// The control in the form. One of `radio`, `dropdown`, `input`, `textarea`, `slider`, `checkbox`, `switch`, `tag-select`, `multi-select`.
    pub fn form_type(&self) -> sdk::Output<String> {
        self.0.output("formType")
    }
}

/// One of several types, any of which can be given as it is.
#[derive(Clone, Debug)]
pub enum BoolOrOthers {
    Bool(bool),
    StringList(Vec<String>),
    String(String),
    Number(f64),
    /// A value that is none of these.
    Other(sdk::Value),
}
sdk::union_type!(BoolOrOthers {
    Bool(bool),
    StringList(Vec<String>),
    String(String),
    Number(f64),
});
impl sdk::Input<BoolOrOthers> for bool {}
impl sdk::Input<BoolOrOthers> for sdk::List<String> {}
impl<V: sdk::Input<String>> sdk::Input<BoolOrOthers> for Vec<V> {}
impl<V: sdk::Input<String>, const N: usize> sdk::Input<BoolOrOthers> for [V; N] {}
impl sdk::Input<BoolOrOthers> for str {}
impl sdk::Input<BoolOrOthers> for String {}
impl sdk::Input<BoolOrOthers> for i32 {}
impl sdk::Input<BoolOrOthers> for i64 {}
impl sdk::Input<BoolOrOthers> for u16 {}
impl sdk::Input<BoolOrOthers> for u32 {}
impl sdk::Input<BoolOrOthers> for u64 {}
impl sdk::Input<BoolOrOthers> for usize {}
impl sdk::Input<BoolOrOthers> for f64 {}

/// The inputs of a [`Parameter`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ParameterBuilder(sdk::Registration, PhantomData<()>);

impl ParameterBuilder {
    /// The name under which Coder stores the value. It is the logical name if this is not set.
    pub fn name(self, value: impl sdk::Input<String>) -> Self {
        ParameterBuilder(self.0.set("name", &value), PhantomData)
    }
    /// The label in the form.
    pub fn display_name(self, value: impl sdk::Input<String>) -> Self {
        ParameterBuilder(self.0.set("displayName", &value), PhantomData)
    }
    /// Markdown under the label.
    pub fn description(self, value: impl sdk::Input<String>) -> Self {
        ParameterBuilder(self.0.set("description", &value), PhantomData)
    }
    /// What the value's text must parse as. A list is a JSON array of strings. One of `string`, `number`, `bool`, `list(string)`. Defaults to `string`.
    pub fn type_(self, value: impl sdk::Input<String>) -> Self {
        ParameterBuilder(self.0.set("type", &value), PhantomData)
    }
    /// The control in the form. It must suit `type`, and whether there are `options`. One of `radio`, `dropdown`, `input`, `textarea`, `slider`, `checkbox`, `switch`, `tag-select`, `multi-select`.
    pub fn form_type(self, value: impl sdk::Input<String>) -> Self {
        ParameterBuilder(self.0.set("formType", &value), PhantomData)
    }
    /// Settings for the control, as JSON: `{"placeholder": "...", "disabled": true}`. Defaults to `{}`.
    pub fn styling(self, value: impl sdk::Input<String>) -> Self {
        ParameterBuilder(self.0.set("styling", &value), PhantomData)
    }
    /// Lets users change the value after the workspace is created. Defaults to `false`.
    pub fn mutable(self, value: impl sdk::Input<bool>) -> Self {
        ParameterBuilder(self.0.set("mutable", &value), PhantomData)
    }
    /// Returns the value to its default at each build. It needs `mutable` and `default`. Defaults to `false`.
    pub fn ephemeral(self, value: impl sdk::Input<bool>) -> Self {
        ParameterBuilder(self.0.set("ephemeral", &value), PhantomData)
    }
    /// The value when none is given, as text or as a number, boolean or list. Without one, the parameter is required.
    pub fn default(self, value: impl sdk::Input<BoolOrOthers>) -> Self {
        ParameterBuilder(self.0.set("default", &value), PhantomData)
    }
    /// An icon's URL, or the path of one of Coder's own: `/icon/memory.svg`.
    pub fn icon(self, value: impl sdk::Input<String>) -> Self {
        ParameterBuilder(self.0.set("icon", &value), PhantomData)
    }
    /// The parameter's place in the form, lowest first. Defaults to `0`.
    pub fn order(self, value: impl sdk::Input<i64>) -> Self {
        ParameterBuilder(self.0.set("order", &value), PhantomData)
    }
    /// The only values allowed.
    pub fn options(self, value: impl sdk::Input<Vec<ParameterOption>>) -> Self {
        ParameterBuilder(self.0.set("options", &value), PhantomData)
    }
    /// Rules that the value must meet.
    pub fn validation(self, value: impl sdk::Input<ParameterValidation>) -> Self {
        ParameterBuilder(self.0.set("validation", &value), PhantomData)
    }
    /// Masks the value in the form and in logs, and makes `value` a secret. Coder itself stores it as plain text. Defaults to `false`.
    pub fn secret(self, value: impl sdk::Input<bool>) -> Self {
        ParameterBuilder(self.0.set("secret", &value), PhantomData)
    }
    /// Shows the parameter only when this holds. Otherwise it reads as its default, or as a placeholder.
    pub fn when(self, value: impl sdk::Input<ParameterWhen>) -> Self {
        ParameterBuilder(self.0.set("when", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> Parameter {
        Parameter(self.0.register(ctx))
    }
}

/// A script that an agent runs at start, at stop or on a schedule. An agent's scripts run side by side.
#[derive(Clone, Debug)]
pub struct Script(sdk::Resource);
sdk::resource_type!(Script);

impl Script {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:Script",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> ScriptBuilder {
        let inputs = sdk::generated::Properties::default();
        ScriptBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// An agent's `id`, or a dev container's `subagentId`.
    pub fn agent_id(&self) -> sdk::Output<String> {
        self.0.output("agentId")
    }
    /// The label of the script's log.
    pub fn display_name(&self) -> sdk::Output<String> {
        self.0.output("displayName")
    }
    /// The script's text.
    pub fn script(&self) -> sdk::Output<String> {
        self.0.output("script")
    }
    /// An icon's URL, or the path of one of Coder's own: `/icon/git.svg`.
    pub fn icon(&self) -> sdk::Output<String> {
        self.0.output("icon")
    }
    /// A file in the workspace for the script's output. A relative path is under the agent's log folder.
    pub fn log_path(&self) -> sdk::Output<String> {
        self.0.output("logPath")
    }
    /// Runs the script when the agent starts. Defaults to `false`.
    pub fn run_on_start(&self) -> sdk::Output<bool> {
        self.0.output("runOnStart")
    }
    /// Runs the script before the agent stops. Defaults to `false`.
    pub fn run_on_stop(&self) -> sdk::Output<bool> {
        self.0.output("runOnStop")
    }
    /// Has users wait for the script to end before they can connect. It needs `runOnStart`. Defaults to `false`.
    pub fn start_blocks_login(&self) -> sdk::Output<bool> {
        self.0.output("startBlocksLogin")
    }
    /// Runs the script on a schedule of six fields, **seconds first**: `0 0 22 * * *` is ten at night.
    pub fn cron(&self) -> sdk::Output<String> {
        self.0.output("cron")
    }
    /// Seconds that the script may take, at least 1. There is no limit if this is not set.
    pub fn timeout(&self) -> sdk::Output<Option<i64>> {
        self.0.output("timeout")
    }
}

/// The inputs of a [`Script`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ScriptBuilder<R0 = Missing, R1 = Missing, R2 = Missing>(sdk::Registration, PhantomData<(R0,R1,R2,)>);

impl<R0, R1, R2> ScriptBuilder<R0, R1, R2> {
    /// An agent's `id`, or a dev container's `subagentId`.
    pub fn agent_id(self, value: impl sdk::Input<String>) -> ScriptBuilder<Given, R1, R2> {
        ScriptBuilder(self.0.set("agentId", &value), PhantomData)
    }
    /// The label of the script's log.
    pub fn display_name(self, value: impl sdk::Input<String>) -> ScriptBuilder<R0, Given, R2> {
        ScriptBuilder(self.0.set("displayName", &value), PhantomData)
    }
    /// The script's text.
    pub fn script(self, value: impl sdk::Input<String>) -> ScriptBuilder<R0, R1, Given> {
        ScriptBuilder(self.0.set("script", &value), PhantomData)
    }
    /// An icon's URL, or the path of one of Coder's own: `/icon/git.svg`.
    pub fn icon(self, value: impl sdk::Input<String>) -> Self {
        ScriptBuilder(self.0.set("icon", &value), PhantomData)
    }
    /// A file in the workspace for the script's output. A relative path is under the agent's log folder.
    pub fn log_path(self, value: impl sdk::Input<String>) -> Self {
        ScriptBuilder(self.0.set("logPath", &value), PhantomData)
    }
    /// Runs the script when the agent starts. Defaults to `false`.
    pub fn run_on_start(self, value: impl sdk::Input<bool>) -> Self {
        ScriptBuilder(self.0.set("runOnStart", &value), PhantomData)
    }
    /// Runs the script before the agent stops. Defaults to `false`.
    pub fn run_on_stop(self, value: impl sdk::Input<bool>) -> Self {
        ScriptBuilder(self.0.set("runOnStop", &value), PhantomData)
    }
    /// Has users wait for the script to end before they can connect. It needs `runOnStart`. Defaults to `false`.
    pub fn start_blocks_login(self, value: impl sdk::Input<bool>) -> Self {
        ScriptBuilder(self.0.set("startBlocksLogin", &value), PhantomData)
    }
    /// Runs the script on a schedule of six fields, **seconds first**: `0 0 22 * * *` is ten at night.
    pub fn cron(self, value: impl sdk::Input<String>) -> Self {
        ScriptBuilder(self.0.set("cron", &value), PhantomData)
    }
    /// Seconds that the script may take, at least 1. There is no limit if this is not set.
    pub fn timeout(self, value: impl sdk::Input<i64>) -> Self {
        ScriptBuilder(self.0.set("timeout", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> Script where R0: crate::generated::required::agent_id, R1: crate::generated::required::display_name, R2: crate::generated::required::script {
        Script(self.0.register(ctx))
    }
}

/// A named set of parameter values that users can pick, and for which Coder can keep workspaces built ahead.
#[derive(Clone, Debug)]
pub struct WorkspacePreset(sdk::Resource);
sdk::resource_type!(WorkspacePreset);

impl WorkspacePreset {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:WorkspacePreset",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> WorkspacePresetBuilder {
        let inputs = sdk::generated::Properties::default();
        WorkspacePresetBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The name that users see. It is the logical name if this is not set.
    pub fn name(&self) -> sdk::Output<String> {
        self.0.output("name")
    }
    /// What the preset is for, in at most 128 bytes.
    pub fn description(&self) -> sdk::Output<String> {
        self.0.output("description")
    }
    /// An icon's URL, or the path of one of Coder's own: `/emojis/1f680.png`.
    pub fn icon(&self) -> sdk::Output<String> {
        self.0.output("icon")
    }
    /// Selects the preset when the form opens. At most one preset can be the default. Defaults to `false`.
    pub fn default(&self) -> sdk::Output<bool> {
        self.0.output("default")
    }
    /// Keeps workspaces built ahead. Coder needs a Premium licence for it.
    pub fn prebuilds(&self) -> sdk::Output<Option<WorkspacePresetPrebuilds>> {
        self.0.output("prebuilds")
    }
    /// Values by parameter name, as text.
    pub fn parameters(&self) -> sdk::Output<BTreeMap<String, String>> {
        self.0.output("parameters")
    }
}

/// The inputs of a [`WorkspacePreset`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct WorkspacePresetBuilder(sdk::Registration, PhantomData<()>);

impl WorkspacePresetBuilder {
    /// The name that users see. It is the logical name if this is not set.
    pub fn name(self, value: impl sdk::Input<String>) -> Self {
        WorkspacePresetBuilder(self.0.set("name", &value), PhantomData)
    }
    /// What the preset is for, in at most 128 bytes.
    pub fn description(self, value: impl sdk::Input<String>) -> Self {
        WorkspacePresetBuilder(self.0.set("description", &value), PhantomData)
    }
    /// An icon's URL, or the path of one of Coder's own: `/emojis/1f680.png`.
    pub fn icon(self, value: impl sdk::Input<String>) -> Self {
        WorkspacePresetBuilder(self.0.set("icon", &value), PhantomData)
    }
    /// Selects the preset when the form opens. At most one preset can be the default. Defaults to `false`.
    pub fn default(self, value: impl sdk::Input<bool>) -> Self {
        WorkspacePresetBuilder(self.0.set("default", &value), PhantomData)
    }
    /// Values by parameter name. Each must be one that its parameter allows.
    pub fn parameters(self, value: impl sdk::Input<BTreeMap<String, BoolOrOthers>>) -> Self {
        WorkspacePresetBuilder(self.0.set("parameters", &value), PhantomData)
    }
    /// Keeps workspaces built ahead. Coder needs a Premium licence for it.
    pub fn prebuilds(self, value: impl sdk::Input<WorkspacePresetPrebuilds>) -> Self {
        WorkspacePresetBuilder(self.0.set("prebuilds", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> WorkspacePreset {
        WorkspacePreset(self.0.register(ctx))
    }
}

/// Tags that a provisioner must have to build the template's workspaces.
#[derive(Clone, Debug)]
pub struct WorkspaceTags(sdk::Resource);
sdk::resource_type!(WorkspaceTags);

impl WorkspaceTags {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "coder:index:WorkspaceTags",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> WorkspaceTagsBuilder {
        let inputs = sdk::generated::Properties::default();
        WorkspaceTagsBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The tags' values, by name.
    pub fn tags(&self) -> sdk::Output<BTreeMap<String, String>> {
        self.0.output("tags")
    }
}

/// The inputs of a [`WorkspaceTags`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct WorkspaceTagsBuilder(sdk::Registration, PhantomData<()>);

impl WorkspaceTagsBuilder {
    /// The tags' values, by name.
    pub fn tags(self, value: impl sdk::Input<BTreeMap<String, String>>) -> Self {
        WorkspaceTagsBuilder(self.0.set("tags", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> WorkspaceTags {
        WorkspaceTags(self.0.register(ctx))
    }
}

/// The build that the provider serves. `pulumi-coder` supplies it; under plain `pulumi up` it is the stack's config.
#[derive(Clone, Debug)]
pub struct Provider(sdk::Resource);
sdk::resource_type!(Provider);

impl Provider {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "pulumi:providers:coder",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> ProviderBuilder {
        let inputs = sdk::generated::Properties::default();
        ProviderBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
}

/// The inputs of a [`Provider`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ProviderBuilder(sdk::Registration, PhantomData<()>);

impl ProviderBuilder {
    /// The URL at which agents reach Coder. Set it on an explicit provider when that is not the access URL.
    pub fn url(self, value: impl sdk::Input<String>) -> Self {
        ProviderBuilder(self.0.set("url", &value), PhantomData)
    }
    /// What the build does. It is a start if this is not set. One of `start`, `stop`, `destroy`.
    pub fn transition(self, value: impl sdk::Input<String>) -> Self {
        ProviderBuilder(self.0.set("transition", &value), PhantomData)
    }
    /// Whether this is a template import, in which a required parameter reads as a placeholder.
    pub fn importing(self, value: impl sdk::Input<bool>) -> Self {
        ProviderBuilder(self.0.set("importing", &value), PhantomData)
    }
    /// Parameter values, by name.
    pub fn parameters(self, value: impl sdk::Input<BTreeMap<String, BoolOrOthers>>) -> Self {
        ProviderBuilder(self.0.set("parameters", &value), PhantomData)
    }
    /// The preceding build's parameter values, for `validation.monotonic`.
    pub fn previous_parameters(self, value: impl sdk::Input<BTreeMap<String, BoolOrOthers>>) -> Self {
        ProviderBuilder(self.0.set("previousParameters", &value), PhantomData)
    }
    /// The workspace and its template.
    pub fn workspace(self, value: impl sdk::Input<ProviderWorkspace>) -> Self {
        ProviderBuilder(self.0.set("workspace", &value), PhantomData)
    }
    /// The workspace's owner.
    pub fn owner(self, value: impl sdk::Input<ProviderOwner>) -> Self {
        ProviderBuilder(self.0.set("owner", &value), PhantomData)
    }
    /// The owner's access tokens, by the id of the external auth provider.
    pub fn external_auth_tokens(self, value: impl sdk::Input<BTreeMap<String, String>>) -> Self {
        ProviderBuilder(self.0.set_secret("externalAuthTokens", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> Provider {
        Provider(self.0.register(ctx))
    }
}

/// Which of Coder's own apps the dashboard offers.
#[derive(Clone)]
pub struct AgentDisplayApps {
    /// VS Code Desktop. Defaults to `true`.
    pub vscode: Option<bool>,
    /// VS Code Insiders. Defaults to `false`.
    pub vscode_insiders: Option<bool>,
    /// The terminal in the browser. Defaults to `true`.
    pub web_terminal: Option<bool>,
    /// The instructions for SSH. Defaults to `true`.
    pub ssh_helper: Option<bool>,
    /// The list of open ports. Defaults to `true`.
    pub port_forwarding_helper: Option<bool>,
}
sdk::object_type!(AgentDisplayApps [] {
    vscode: set "vscode",
    vscode_insiders: set "vscodeInsiders",
    web_terminal: set "webTerminal",
    ssh_helper: set "sshHelper",
    port_forwarding_helper: set "portForwardingHelper",
});

impl AgentDisplayApps {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> AgentDisplayAppsBuilder {
        AgentDisplayAppsBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`AgentDisplayApps`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct AgentDisplayAppsBuilder(sdk::generated::Properties, PhantomData<()>);

impl AgentDisplayAppsBuilder {
    /// VS Code Desktop. Defaults to `true`.
    pub fn vscode(self, value: impl sdk::Input<bool>) -> Self {
        AgentDisplayAppsBuilder(self.0.set("vscode", &value), PhantomData)
    }
    /// VS Code Insiders. Defaults to `false`.
    pub fn vscode_insiders(self, value: impl sdk::Input<bool>) -> Self {
        AgentDisplayAppsBuilder(self.0.set("vscodeInsiders", &value), PhantomData)
    }
    /// The terminal in the browser. Defaults to `true`.
    pub fn web_terminal(self, value: impl sdk::Input<bool>) -> Self {
        AgentDisplayAppsBuilder(self.0.set("webTerminal", &value), PhantomData)
    }
    /// The instructions for SSH. Defaults to `true`.
    pub fn ssh_helper(self, value: impl sdk::Input<bool>) -> Self {
        AgentDisplayAppsBuilder(self.0.set("sshHelper", &value), PhantomData)
    }
    /// The list of open ports. Defaults to `true`.
    pub fn port_forwarding_helper(self, value: impl sdk::Input<bool>) -> Self {
        AgentDisplayAppsBuilder(self.0.set("portForwardingHelper", &value), PhantomData)
    }
}
impl sdk::Encode for AgentDisplayAppsBuilder { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl sdk::Input<AgentDisplayApps> for AgentDisplayAppsBuilder {}
impl sdk::Input<sdk::Value> for AgentDisplayAppsBuilder {}

/// Watches the workspace's memory.
#[derive(Clone)]
pub struct AgentMemoryMonitor {
    /// Whether it is on.
    pub enabled: bool,
    /// The percentage in use, from 0 to 100, at which it warns.
    pub threshold: i64,
}
sdk::object_type!(AgentMemoryMonitor ["enabled", "threshold"] {
    enabled: set "enabled",
    threshold: set "threshold",
});

impl AgentMemoryMonitor {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> AgentMemoryMonitorBuilder {
        AgentMemoryMonitorBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`AgentMemoryMonitor`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct AgentMemoryMonitorBuilder<R0 = Missing, R1 = Missing>(sdk::generated::Properties, PhantomData<(R0,R1,)>);

impl<R0, R1> AgentMemoryMonitorBuilder<R0, R1> {
    /// Whether it is on.
    pub fn enabled(self, value: impl sdk::Input<bool>) -> AgentMemoryMonitorBuilder<Given, R1> {
        AgentMemoryMonitorBuilder(self.0.set("enabled", &value), PhantomData)
    }
    /// The percentage in use, from 0 to 100, at which it warns.
    pub fn threshold(self, value: impl sdk::Input<i64>) -> AgentMemoryMonitorBuilder<R0, Given> {
        AgentMemoryMonitorBuilder(self.0.set("threshold", &value), PhantomData)
    }
}
impl<R0, R1> sdk::Encode for AgentMemoryMonitorBuilder<R0, R1> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::enabled, R1: crate::generated::required::threshold> sdk::Input<AgentMemoryMonitor> for AgentMemoryMonitorBuilder<R0, R1> {}
impl<R0: crate::generated::required::enabled, R1: crate::generated::required::threshold> sdk::Input<sdk::Value> for AgentMemoryMonitorBuilder<R0, R1> {}

/// A figure that the agent measures by running a script.
#[derive(Clone)]
pub struct AgentMetadata {
    /// Identifies the figure within the agent.
    pub key: String,
    /// The script, whose output is shown.
    pub script: String,
    /// Seconds between runs.
    pub interval: i64,
    /// The label in the dashboard.
    pub display_name: Option<String>,
    /// Seconds that one run may take. Defaults to `0`.
    pub timeout: Option<i64>,
    /// The figure's place in the dashboard, lowest first. Defaults to `0`.
    pub order: Option<i64>,
}
sdk::object_type!(AgentMetadata ["key", "script", "interval"] {
    key: set "key",
    script: set "script",
    interval: set "interval",
    display_name: set "displayName",
    timeout: set "timeout",
    order: set "order",
});

impl AgentMetadata {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> AgentMetadataBuilder {
        AgentMetadataBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`AgentMetadata`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct AgentMetadataBuilder<R0 = Missing, R1 = Missing, R2 = Missing>(sdk::generated::Properties, PhantomData<(R0,R1,R2,)>);

impl<R0, R1, R2> AgentMetadataBuilder<R0, R1, R2> {
    /// Identifies the figure within the agent.
    pub fn key(self, value: impl sdk::Input<String>) -> AgentMetadataBuilder<Given, R1, R2> {
        AgentMetadataBuilder(self.0.set("key", &value), PhantomData)
    }
    /// The script, whose output is shown.
    pub fn script(self, value: impl sdk::Input<String>) -> AgentMetadataBuilder<R0, Given, R2> {
        AgentMetadataBuilder(self.0.set("script", &value), PhantomData)
    }
    /// Seconds between runs.
    pub fn interval(self, value: impl sdk::Input<i64>) -> AgentMetadataBuilder<R0, R1, Given> {
        AgentMetadataBuilder(self.0.set("interval", &value), PhantomData)
    }
    /// The label in the dashboard.
    pub fn display_name(self, value: impl sdk::Input<String>) -> Self {
        AgentMetadataBuilder(self.0.set("displayName", &value), PhantomData)
    }
    /// Seconds that one run may take. Defaults to `0`.
    pub fn timeout(self, value: impl sdk::Input<i64>) -> Self {
        AgentMetadataBuilder(self.0.set("timeout", &value), PhantomData)
    }
    /// The figure's place in the dashboard, lowest first. Defaults to `0`.
    pub fn order(self, value: impl sdk::Input<i64>) -> Self {
        AgentMetadataBuilder(self.0.set("order", &value), PhantomData)
    }
}
impl<R0, R1, R2> sdk::Encode for AgentMetadataBuilder<R0, R1, R2> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::key, R1: crate::generated::required::script, R2: crate::generated::required::interval> sdk::Input<AgentMetadata> for AgentMetadataBuilder<R0, R1, R2> {}
impl<R0: crate::generated::required::key, R1: crate::generated::required::script, R2: crate::generated::required::interval> sdk::Input<sdk::Value> for AgentMetadataBuilder<R0, R1, R2> {}

/// When to warn the owner that memory or disk space is running out. Give at least one monitor.
#[derive(Clone)]
pub struct AgentResourcesMonitoring {
    /// Watches memory.
    pub memory: Option<AgentMemoryMonitor>,
    /// Each watches one file system.
    pub volumes: Option<Vec<AgentVolumeMonitor>>,
}
sdk::object_type!(AgentResourcesMonitoring [] {
    memory: set "memory",
    volumes: set "volumes",
});

impl AgentResourcesMonitoring {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> AgentResourcesMonitoringBuilder {
        AgentResourcesMonitoringBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`AgentResourcesMonitoring`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct AgentResourcesMonitoringBuilder(sdk::generated::Properties, PhantomData<()>);

impl AgentResourcesMonitoringBuilder {
    /// Watches memory.
    pub fn memory(self, value: impl sdk::Input<AgentMemoryMonitor>) -> Self {
        AgentResourcesMonitoringBuilder(self.0.set("memory", &value), PhantomData)
    }
    /// Each watches one file system.
    pub fn volumes(self, value: impl sdk::Input<Vec<AgentVolumeMonitor>>) -> Self {
        AgentResourcesMonitoringBuilder(self.0.set("volumes", &value), PhantomData)
    }
}
impl sdk::Encode for AgentResourcesMonitoringBuilder { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl sdk::Input<AgentResourcesMonitoring> for AgentResourcesMonitoringBuilder {}
impl sdk::Input<sdk::Value> for AgentResourcesMonitoringBuilder {}

/// Watches one file system in the workspace.
#[derive(Clone)]
pub struct AgentVolumeMonitor {
    /// An absolute path on that file system.
    pub path: String,
    /// Whether it is on.
    pub enabled: bool,
    /// The percentage in use, from 0 to 100, at which it warns.
    pub threshold: i64,
}
sdk::object_type!(AgentVolumeMonitor ["path", "enabled", "threshold"] {
    path: set "path",
    enabled: set "enabled",
    threshold: set "threshold",
});

impl AgentVolumeMonitor {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> AgentVolumeMonitorBuilder {
        AgentVolumeMonitorBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`AgentVolumeMonitor`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct AgentVolumeMonitorBuilder<R0 = Missing, R1 = Missing, R2 = Missing>(sdk::generated::Properties, PhantomData<(R0,R1,R2,)>);

impl<R0, R1, R2> AgentVolumeMonitorBuilder<R0, R1, R2> {
    /// An absolute path on that file system.
    pub fn path(self, value: impl sdk::Input<String>) -> AgentVolumeMonitorBuilder<Given, R1, R2> {
        AgentVolumeMonitorBuilder(self.0.set("path", &value), PhantomData)
    }
    /// Whether it is on.
    pub fn enabled(self, value: impl sdk::Input<bool>) -> AgentVolumeMonitorBuilder<R0, Given, R2> {
        AgentVolumeMonitorBuilder(self.0.set("enabled", &value), PhantomData)
    }
    /// The percentage in use, from 0 to 100, at which it warns.
    pub fn threshold(self, value: impl sdk::Input<i64>) -> AgentVolumeMonitorBuilder<R0, R1, Given> {
        AgentVolumeMonitorBuilder(self.0.set("threshold", &value), PhantomData)
    }
}
impl<R0, R1, R2> sdk::Encode for AgentVolumeMonitorBuilder<R0, R1, R2> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::path, R1: crate::generated::required::enabled, R2: crate::generated::required::threshold> sdk::Input<AgentVolumeMonitor> for AgentVolumeMonitorBuilder<R0, R1, R2> {}
impl<R0: crate::generated::required::path, R1: crate::generated::required::enabled, R2: crate::generated::required::threshold> sdk::Input<sdk::Value> for AgentVolumeMonitorBuilder<R0, R1, R2> {}

/// How the agent tells that an app is ready.
#[derive(Clone)]
pub struct AppHealthcheck {
    /// What the agent requests.
    pub url: String,
    /// Seconds between requests.
    pub interval: i64,
    /// How many failures in a row make the app unhealthy.
    pub threshold: i64,
}
sdk::object_type!(AppHealthcheck ["url", "interval", "threshold"] {
    url: set "url",
    interval: set "interval",
    threshold: set "threshold",
});

impl AppHealthcheck {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> AppHealthcheckBuilder {
        AppHealthcheckBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`AppHealthcheck`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct AppHealthcheckBuilder<R0 = Missing, R1 = Missing, R2 = Missing>(sdk::generated::Properties, PhantomData<(R0,R1,R2,)>);

impl<R0, R1, R2> AppHealthcheckBuilder<R0, R1, R2> {
    /// What the agent requests.
    pub fn url(self, value: impl sdk::Input<String>) -> AppHealthcheckBuilder<Given, R1, R2> {
        AppHealthcheckBuilder(self.0.set("url", &value), PhantomData)
    }
    /// Seconds between requests.
    pub fn interval(self, value: impl sdk::Input<i64>) -> AppHealthcheckBuilder<R0, Given, R2> {
        AppHealthcheckBuilder(self.0.set("interval", &value), PhantomData)
    }
    /// How many failures in a row make the app unhealthy.
    pub fn threshold(self, value: impl sdk::Input<i64>) -> AppHealthcheckBuilder<R0, R1, Given> {
        AppHealthcheckBuilder(self.0.set("threshold", &value), PhantomData)
    }
}
impl<R0, R1, R2> sdk::Encode for AppHealthcheckBuilder<R0, R1, R2> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::url, R1: crate::generated::required::interval, R2: crate::generated::required::threshold> sdk::Input<AppHealthcheck> for AppHealthcheckBuilder<R0, R1, R2> {}
impl<R0: crate::generated::required::url, R1: crate::generated::required::interval, R2: crate::generated::required::threshold> sdk::Input<sdk::Value> for AppHealthcheckBuilder<R0, R1, R2> {}

/// One fact about a resource.
#[derive(Clone)]
pub struct MetadataItem {
    /// Its label, unique within the resource.
    pub key: String,
    /// Its text. Coder leaves out an item that has none.
    pub value: Option<String>,
    /// Hides the text until the user asks for it. A secret value is always hidden. Defaults to `false`.
    pub sensitive: Option<bool>,
}
sdk::object_type!(MetadataItem ["key"] {
    key: set "key",
    value: set "value",
    sensitive: set "sensitive",
});

impl MetadataItem {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> MetadataItemBuilder {
        MetadataItemBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`MetadataItem`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct MetadataItemBuilder<R0 = Missing>(sdk::generated::Properties, PhantomData<(R0,)>);

impl<R0> MetadataItemBuilder<R0> {
    /// Its label, unique within the resource.
    pub fn key(self, value: impl sdk::Input<String>) -> MetadataItemBuilder<Given> {
        MetadataItemBuilder(self.0.set("key", &value), PhantomData)
    }
    /// Its text. Coder leaves out an item that has none.
    pub fn value(self, value: impl sdk::Input<String>) -> Self {
        MetadataItemBuilder(self.0.set("value", &value), PhantomData)
    }
    /// Hides the text until the user asks for it. A secret value is always hidden. Defaults to `false`.
    pub fn sensitive(self, value: impl sdk::Input<bool>) -> Self {
        MetadataItemBuilder(self.0.set("sensitive", &value), PhantomData)
    }
}
impl<R0> sdk::Encode for MetadataItemBuilder<R0> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::key> sdk::Input<MetadataItem> for MetadataItemBuilder<R0> {}
impl<R0: crate::generated::required::key> sdk::Input<sdk::Value> for MetadataItemBuilder<R0> {}

/// One value that a parameter allows.
#[derive(Clone)]
pub struct ParameterOption {
    /// The label in the form.
    pub name: String,
    /// The value, as text.
    pub value: String,
    /// More about the option.
    pub description: Option<String>,
    /// An icon's URL, or the path of one of Coder's own.
    pub icon: Option<String>,
    /// Offers the option only when this holds.
    pub when: Option<ParameterWhen>,
}
sdk::object_type!(ParameterOption ["name", "value"] {
    name: set "name",
    value: set "value",
    description: set "description",
    icon: set "icon",
    when: set "when",
});

impl ParameterOption {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> ParameterOptionBuilder {
        ParameterOptionBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`ParameterOption`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ParameterOptionBuilder<R0 = Missing, R1 = Missing>(sdk::generated::Properties, PhantomData<(R0,R1,)>);

impl<R0, R1> ParameterOptionBuilder<R0, R1> {
    /// The label in the form.
    pub fn name(self, value: impl sdk::Input<String>) -> ParameterOptionBuilder<Given, R1> {
        ParameterOptionBuilder(self.0.set("name", &value), PhantomData)
    }
    /// The value, as text.
    pub fn value(self, value: impl sdk::Input<String>) -> ParameterOptionBuilder<R0, Given> {
        ParameterOptionBuilder(self.0.set("value", &value), PhantomData)
    }
    /// More about the option.
    pub fn description(self, value: impl sdk::Input<String>) -> Self {
        ParameterOptionBuilder(self.0.set("description", &value), PhantomData)
    }
    /// An icon's URL, or the path of one of Coder's own.
    pub fn icon(self, value: impl sdk::Input<String>) -> Self {
        ParameterOptionBuilder(self.0.set("icon", &value), PhantomData)
    }
    /// Offers the option only when this holds.
    pub fn when(self, value: impl sdk::Input<ParameterWhen>) -> Self {
        ParameterOptionBuilder(self.0.set("when", &value), PhantomData)
    }
}
impl<R0, R1> sdk::Encode for ParameterOptionBuilder<R0, R1> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::name, R1: crate::generated::required::value> sdk::Input<ParameterOption> for ParameterOptionBuilder<R0, R1> {}
impl<R0: crate::generated::required::name, R1: crate::generated::required::value> sdk::Input<sdk::Value> for ParameterOptionBuilder<R0, R1> {}

/// Rules that a parameter's value must meet. With any of them, a number must be whole.
#[derive(Clone)]
pub struct ParameterValidation {
    /// The lowest number allowed.
    pub min: Option<i64>,
    /// The highest number allowed.
    pub max: Option<i64>,
    /// The one direction in which a number may move between builds. One of `increasing`, `decreasing`.
    pub monotonic: Option<String>,
    /// A pattern in Go's syntax that must match somewhere in a string. It needs `error`.
    pub regex: Option<String>,
    /// What users are told about a bad value. For a number, `{min}`, `{max}` and `{value}` are filled in.
    pub error: Option<String>,
}
sdk::object_type!(ParameterValidation [] {
    min: set "min",
    max: set "max",
    monotonic: set "monotonic",
    regex: set "regex",
    error: set "error",
});

impl ParameterValidation {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> ParameterValidationBuilder {
        ParameterValidationBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`ParameterValidation`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ParameterValidationBuilder(sdk::generated::Properties, PhantomData<()>);

impl ParameterValidationBuilder {
    /// The lowest number allowed.
    pub fn min(self, value: impl sdk::Input<i64>) -> Self {
        ParameterValidationBuilder(self.0.set("min", &value), PhantomData)
    }
    /// The highest number allowed.
    pub fn max(self, value: impl sdk::Input<i64>) -> Self {
        ParameterValidationBuilder(self.0.set("max", &value), PhantomData)
    }
    /// The one direction in which a number may move between builds. One of `increasing`, `decreasing`.
    pub fn monotonic(self, value: impl sdk::Input<String>) -> Self {
        ParameterValidationBuilder(self.0.set("monotonic", &value), PhantomData)
    }
    /// A pattern in Go's syntax that must match somewhere in a string. It needs `error`.
    pub fn regex(self, value: impl sdk::Input<String>) -> Self {
        ParameterValidationBuilder(self.0.set("regex", &value), PhantomData)
    }
    /// What users are told about a bad value. For a number, `{min}`, `{max}` and `{value}` are filled in.
    pub fn error(self, value: impl sdk::Input<String>) -> Self {
        ParameterValidationBuilder(self.0.set("error", &value), PhantomData)
    }
}
impl sdk::Encode for ParameterValidationBuilder { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl sdk::Input<ParameterValidation> for ParameterValidationBuilder {}
impl sdk::Input<sdk::Value> for ParameterValidationBuilder {}

/// A condition on another parameter's value, on the owner's groups, or on both. All parts that are given must hold.
#[derive(Clone)]
pub struct ParameterWhen {
    /// The name of another parameter. It needs `equals` or `oneOf`.
    pub parameter: Option<String>,
    /// The value that it must have, compared as text.
    pub equals: Option<BoolOrOthers>,
    /// The values of which it must have one, compared as text.
    pub one_of: Option<Vec<BoolOrOthers>>,
    /// A group that the workspace's owner must be in.
    pub group: Option<String>,
}
sdk::object_type!(ParameterWhen [] {
    parameter: set "parameter",
    equals: set "equals",
    one_of: set "oneOf",
    group: set "group",
});

impl ParameterWhen {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> ParameterWhenBuilder {
        ParameterWhenBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`ParameterWhen`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ParameterWhenBuilder(sdk::generated::Properties, PhantomData<()>);

impl ParameterWhenBuilder {
    /// The name of another parameter. It needs `equals` or `oneOf`.
    pub fn parameter(self, value: impl sdk::Input<String>) -> Self {
        ParameterWhenBuilder(self.0.set("parameter", &value), PhantomData)
    }
    /// The value that it must have, compared as text.
    pub fn equals(self, value: impl sdk::Input<BoolOrOthers>) -> Self {
        ParameterWhenBuilder(self.0.set("equals", &value), PhantomData)
    }
    /// The values of which it must have one, compared as text.
    pub fn one_of(self, value: impl sdk::Input<Vec<BoolOrOthers>>) -> Self {
        ParameterWhenBuilder(self.0.set("oneOf", &value), PhantomData)
    }
    /// A group that the workspace's owner must be in.
    pub fn group(self, value: impl sdk::Input<String>) -> Self {
        ParameterWhenBuilder(self.0.set("group", &value), PhantomData)
    }
}
impl sdk::Encode for ParameterWhenBuilder { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl sdk::Input<ParameterWhen> for ParameterWhenBuilder {}
impl sdk::Input<sdk::Value> for ParameterWhenBuilder {}

/// The user who owns the workspace.
#[derive(Clone)]
pub struct ProviderOwner {
    /// The user's id. Defaults to `00000000-0000-0000-0000-000000000000`.
    pub id: Option<String>,
    /// The username. Defaults to `default`.
    pub name: Option<String>,
    /// The user's full name. Defaults to `default`.
    pub full_name: Option<String>,
    /// The user's email address. Defaults to `default@example.com`.
    pub email: Option<String>,
    /// The public half of the SSH key that Coder made for the user.
    pub ssh_public_key: Option<String>,
    /// The private half of that key.
    pub ssh_private_key: Option<String>,
    /// A token for Coder's API, which is renewed at each start.
    pub session_token: Option<String>,
    /// The user's OpenID Connect access token, if they signed in that way.
    pub oidc_access_token: Option<String>,
    /// How the user signs in.
    pub login_type: Option<String>,
    /// The names of the user's groups.
    pub groups: Option<Vec<String>>,
    /// The user's roles.
    pub rbac_roles: Option<Vec<ProviderOwnerRole>>,
}
sdk::object_type!(ProviderOwner [] {
    id: set "id",
    name: set "name",
    full_name: set "full_name",
    email: set "email",
    ssh_public_key: set "ssh_public_key",
    ssh_private_key: set_secret "ssh_private_key",
    session_token: set_secret "session_token",
    oidc_access_token: set_secret "oidc_access_token",
    login_type: set "login_type",
    groups: set "groups",
    rbac_roles: set "rbac_roles",
});

impl ProviderOwner {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> ProviderOwnerBuilder {
        ProviderOwnerBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`ProviderOwner`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ProviderOwnerBuilder(sdk::generated::Properties, PhantomData<()>);

impl ProviderOwnerBuilder {
    /// The user's id. Defaults to `00000000-0000-0000-0000-000000000000`.
    pub fn id(self, value: impl sdk::Input<String>) -> Self {
        ProviderOwnerBuilder(self.0.set("id", &value), PhantomData)
    }
    /// The username. Defaults to `default`.
    pub fn name(self, value: impl sdk::Input<String>) -> Self {
        ProviderOwnerBuilder(self.0.set("name", &value), PhantomData)
    }
    /// The user's full name. Defaults to `default`.
    pub fn full_name(self, value: impl sdk::Input<String>) -> Self {
        ProviderOwnerBuilder(self.0.set("full_name", &value), PhantomData)
    }
    /// The user's email address. Defaults to `default@example.com`.
    pub fn email(self, value: impl sdk::Input<String>) -> Self {
        ProviderOwnerBuilder(self.0.set("email", &value), PhantomData)
    }
    /// The public half of the SSH key that Coder made for the user.
    pub fn ssh_public_key(self, value: impl sdk::Input<String>) -> Self {
        ProviderOwnerBuilder(self.0.set("ssh_public_key", &value), PhantomData)
    }
    /// The private half of that key.
    pub fn ssh_private_key(self, value: impl sdk::Input<String>) -> Self {
        ProviderOwnerBuilder(self.0.set_secret("ssh_private_key", &value), PhantomData)
    }
    /// A token for Coder's API, which is renewed at each start.
    pub fn session_token(self, value: impl sdk::Input<String>) -> Self {
        ProviderOwnerBuilder(self.0.set_secret("session_token", &value), PhantomData)
    }
    /// The user's OpenID Connect access token, if they signed in that way.
    pub fn oidc_access_token(self, value: impl sdk::Input<String>) -> Self {
        ProviderOwnerBuilder(self.0.set_secret("oidc_access_token", &value), PhantomData)
    }
    /// How the user signs in.
    pub fn login_type(self, value: impl sdk::Input<String>) -> Self {
        ProviderOwnerBuilder(self.0.set("login_type", &value), PhantomData)
    }
    /// The names of the user's groups.
    pub fn groups(self, value: impl sdk::Input<Vec<String>>) -> Self {
        ProviderOwnerBuilder(self.0.set("groups", &value), PhantomData)
    }
    /// The user's roles.
    pub fn rbac_roles(self, value: impl sdk::Input<Vec<ProviderOwnerRole>>) -> Self {
        ProviderOwnerBuilder(self.0.set("rbac_roles", &value), PhantomData)
    }
}
impl sdk::Encode for ProviderOwnerBuilder { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl sdk::Input<ProviderOwner> for ProviderOwnerBuilder {}
impl sdk::Input<sdk::Value> for ProviderOwnerBuilder {}

/// One of a user's roles.
#[derive(Clone)]
pub struct ProviderOwnerRole {
    /// The role's name.
    pub name: Option<String>,
    /// The organization in which it applies, or empty for the whole deployment.
    pub org_id: Option<String>,
}
sdk::object_type!(ProviderOwnerRole [] {
    name: set "name",
    org_id: set "org_id",
});

impl ProviderOwnerRole {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> ProviderOwnerRoleBuilder {
        ProviderOwnerRoleBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`ProviderOwnerRole`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ProviderOwnerRoleBuilder(sdk::generated::Properties, PhantomData<()>);

impl ProviderOwnerRoleBuilder {
    /// The role's name.
    pub fn name(self, value: impl sdk::Input<String>) -> Self {
        ProviderOwnerRoleBuilder(self.0.set("name", &value), PhantomData)
    }
    /// The organization in which it applies, or empty for the whole deployment.
    pub fn org_id(self, value: impl sdk::Input<String>) -> Self {
        ProviderOwnerRoleBuilder(self.0.set("org_id", &value), PhantomData)
    }
}
impl sdk::Encode for ProviderOwnerRoleBuilder { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl sdk::Input<ProviderOwnerRole> for ProviderOwnerRoleBuilder {}
impl sdk::Input<sdk::Value> for ProviderOwnerRoleBuilder {}

/// The workspace that is being built.
#[derive(Clone)]
pub struct ProviderWorkspace {
    /// Its id. It is the nil UUID if this is not set.
    pub id: Option<String>,
    /// Its name. It is `default` if this is not set.
    pub name: Option<String>,
    /// The id of this build. A start with a new one gives agents new tokens.
    pub build_id: Option<String>,
    /// The template's id.
    pub template_id: Option<String>,
    /// The template's name.
    pub template_name: Option<String>,
    /// The name of the template's version.
    pub template_version: Option<String>,
    /// Whether this builds a prebuilt workspace that nobody has claimed. Defaults to `false`.
    pub is_prebuild: Option<bool>,
    /// Whether this hands a prebuilt workspace to its owner. Defaults to `false`.
    pub is_prebuild_claim: Option<bool>,
}
sdk::object_type!(ProviderWorkspace [] {
    id: set "id",
    name: set "name",
    build_id: set "build_id",
    template_id: set "template_id",
    template_name: set "template_name",
    template_version: set "template_version",
    is_prebuild: set "is_prebuild",
    is_prebuild_claim: set "is_prebuild_claim",
});

impl ProviderWorkspace {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> ProviderWorkspaceBuilder {
        ProviderWorkspaceBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`ProviderWorkspace`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ProviderWorkspaceBuilder(sdk::generated::Properties, PhantomData<()>);

impl ProviderWorkspaceBuilder {
    /// Its id. It is the nil UUID if this is not set.
    pub fn id(self, value: impl sdk::Input<String>) -> Self {
        ProviderWorkspaceBuilder(self.0.set("id", &value), PhantomData)
    }
    /// Its name. It is `default` if this is not set.
    pub fn name(self, value: impl sdk::Input<String>) -> Self {
        ProviderWorkspaceBuilder(self.0.set("name", &value), PhantomData)
    }
    /// The id of this build. A start with a new one gives agents new tokens.
    pub fn build_id(self, value: impl sdk::Input<String>) -> Self {
        ProviderWorkspaceBuilder(self.0.set("build_id", &value), PhantomData)
    }
    /// The template's id.
    pub fn template_id(self, value: impl sdk::Input<String>) -> Self {
        ProviderWorkspaceBuilder(self.0.set("template_id", &value), PhantomData)
    }
    /// The template's name.
    pub fn template_name(self, value: impl sdk::Input<String>) -> Self {
        ProviderWorkspaceBuilder(self.0.set("template_name", &value), PhantomData)
    }
    /// The name of the template's version.
    pub fn template_version(self, value: impl sdk::Input<String>) -> Self {
        ProviderWorkspaceBuilder(self.0.set("template_version", &value), PhantomData)
    }
    /// Whether this builds a prebuilt workspace that nobody has claimed. Defaults to `false`.
    pub fn is_prebuild(self, value: impl sdk::Input<bool>) -> Self {
        ProviderWorkspaceBuilder(self.0.set("is_prebuild", &value), PhantomData)
    }
    /// Whether this hands a prebuilt workspace to its owner. Defaults to `false`.
    pub fn is_prebuild_claim(self, value: impl sdk::Input<bool>) -> Self {
        ProviderWorkspaceBuilder(self.0.set("is_prebuild_claim", &value), PhantomData)
    }
}
impl sdk::Encode for ProviderWorkspaceBuilder { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl sdk::Input<ProviderWorkspace> for ProviderWorkspaceBuilder {}
impl sdk::Input<sdk::Value> for ProviderWorkspaceBuilder {}

/// One of a user's roles.
#[derive(Clone)]
pub struct WorkspaceOwnerRole {
    /// The role's name.
    pub name: String,
    /// The organization in which it applies, or empty for the whole deployment.
    pub org_id: String,
}
sdk::object_type!(WorkspaceOwnerRole ["name", "orgId"] {
    name: set "name",
    org_id: set "orgId",
});

/// When an unclaimed prebuilt workspace is built anew.
#[derive(Clone)]
pub struct WorkspacePresetExpirationPolicy {
    /// Its greatest age in seconds, from 3600 (an hour) to 31536000 (a year), or 0 for no limit.
    pub ttl: i64,
}
sdk::object_type!(WorkspacePresetExpirationPolicy ["ttl"] {
    ttl: set "ttl",
});

impl WorkspacePresetExpirationPolicy {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> WorkspacePresetExpirationPolicyBuilder {
        WorkspacePresetExpirationPolicyBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`WorkspacePresetExpirationPolicy`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct WorkspacePresetExpirationPolicyBuilder<R0 = Missing>(sdk::generated::Properties, PhantomData<(R0,)>);

impl<R0> WorkspacePresetExpirationPolicyBuilder<R0> {
    /// Its greatest age in seconds, from 3600 (an hour) to 31536000 (a year), or 0 for no limit.
    pub fn ttl(self, value: impl sdk::Input<i64>) -> WorkspacePresetExpirationPolicyBuilder<Given> {
        WorkspacePresetExpirationPolicyBuilder(self.0.set("ttl", &value), PhantomData)
    }
}
impl<R0> sdk::Encode for WorkspacePresetExpirationPolicyBuilder<R0> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::ttl> sdk::Input<WorkspacePresetExpirationPolicy> for WorkspacePresetExpirationPolicyBuilder<R0> {}
impl<R0: crate::generated::required::ttl> sdk::Input<sdk::Value> for WorkspacePresetExpirationPolicyBuilder<R0> {}

/// A preset's pool of prebuilt workspaces.
#[derive(Clone)]
pub struct WorkspacePresetPrebuilds {
    /// How many to keep, outside the hours of any schedule.
    pub instances: i64,
    /// When an unclaimed one is built anew.
    pub expiration_policy: Option<WorkspacePresetExpirationPolicy>,
    /// Other numbers for certain hours.
    pub scheduling: Option<WorkspacePresetScheduling>,
}
sdk::object_type!(WorkspacePresetPrebuilds ["instances"] {
    instances: set "instances",
    expiration_policy: set "expirationPolicy",
    scheduling: set "scheduling",
});

impl WorkspacePresetPrebuilds {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> WorkspacePresetPrebuildsBuilder {
        WorkspacePresetPrebuildsBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`WorkspacePresetPrebuilds`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct WorkspacePresetPrebuildsBuilder<R0 = Missing>(sdk::generated::Properties, PhantomData<(R0,)>);

impl<R0> WorkspacePresetPrebuildsBuilder<R0> {
    /// How many to keep, outside the hours of any schedule.
    pub fn instances(self, value: impl sdk::Input<i64>) -> WorkspacePresetPrebuildsBuilder<Given> {
        WorkspacePresetPrebuildsBuilder(self.0.set("instances", &value), PhantomData)
    }
    /// When an unclaimed one is built anew.
    pub fn expiration_policy(self, value: impl sdk::Input<WorkspacePresetExpirationPolicy>) -> Self {
        WorkspacePresetPrebuildsBuilder(self.0.set("expirationPolicy", &value), PhantomData)
    }
    /// Other numbers for certain hours.
    pub fn scheduling(self, value: impl sdk::Input<WorkspacePresetScheduling>) -> Self {
        WorkspacePresetPrebuildsBuilder(self.0.set("scheduling", &value), PhantomData)
    }
}
impl<R0> sdk::Encode for WorkspacePresetPrebuildsBuilder<R0> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::instances> sdk::Input<WorkspacePresetPrebuilds> for WorkspacePresetPrebuildsBuilder<R0> {}
impl<R0: crate::generated::required::instances> sdk::Input<sdk::Value> for WorkspacePresetPrebuildsBuilder<R0> {}

/// The size of a pool during certain hours.
#[derive(Clone)]
pub struct WorkspacePresetSchedule {
    /// The hours, as five cron fields of which the first is `*`: `* 8-18 * * 1-5`.
    pub cron: String,
    /// How many to keep during them.
    pub instances: i64,
}
sdk::object_type!(WorkspacePresetSchedule ["cron", "instances"] {
    cron: set "cron",
    instances: set "instances",
});

impl WorkspacePresetSchedule {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> WorkspacePresetScheduleBuilder {
        WorkspacePresetScheduleBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`WorkspacePresetSchedule`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct WorkspacePresetScheduleBuilder<R0 = Missing, R1 = Missing>(sdk::generated::Properties, PhantomData<(R0,R1,)>);

impl<R0, R1> WorkspacePresetScheduleBuilder<R0, R1> {
    /// The hours, as five cron fields of which the first is `*`: `* 8-18 * * 1-5`.
    pub fn cron(self, value: impl sdk::Input<String>) -> WorkspacePresetScheduleBuilder<Given, R1> {
        WorkspacePresetScheduleBuilder(self.0.set("cron", &value), PhantomData)
    }
    /// How many to keep during them.
    pub fn instances(self, value: impl sdk::Input<i64>) -> WorkspacePresetScheduleBuilder<R0, Given> {
        WorkspacePresetScheduleBuilder(self.0.set("instances", &value), PhantomData)
    }
}
impl<R0, R1> sdk::Encode for WorkspacePresetScheduleBuilder<R0, R1> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::cron, R1: crate::generated::required::instances> sdk::Input<WorkspacePresetSchedule> for WorkspacePresetScheduleBuilder<R0, R1> {}
impl<R0: crate::generated::required::cron, R1: crate::generated::required::instances> sdk::Input<sdk::Value> for WorkspacePresetScheduleBuilder<R0, R1> {}

/// The size of a pool by the hour.
#[derive(Clone)]
pub struct WorkspacePresetScheduling {
    /// The IANA time zone of the schedules, such as `Europe/Paris` or `UTC`.
    pub timezone: String,
    /// At least one. No two may share an hour.
    pub schedules: Vec<WorkspacePresetSchedule>,
}
sdk::object_type!(WorkspacePresetScheduling ["timezone", "schedules"] {
    timezone: set "timezone",
    schedules: set "schedules",
});

impl WorkspacePresetScheduling {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> WorkspacePresetSchedulingBuilder {
        WorkspacePresetSchedulingBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`WorkspacePresetScheduling`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct WorkspacePresetSchedulingBuilder<R0 = Missing, R1 = Missing>(sdk::generated::Properties, PhantomData<(R0,R1,)>);

impl<R0, R1> WorkspacePresetSchedulingBuilder<R0, R1> {
    /// The IANA time zone of the schedules, such as `Europe/Paris` or `UTC`.
    pub fn timezone(self, value: impl sdk::Input<String>) -> WorkspacePresetSchedulingBuilder<Given, R1> {
        WorkspacePresetSchedulingBuilder(self.0.set("timezone", &value), PhantomData)
    }
    /// At least one. No two may share an hour.
    pub fn schedules(self, value: impl sdk::Input<Vec<WorkspacePresetSchedule>>) -> WorkspacePresetSchedulingBuilder<R0, Given> {
        WorkspacePresetSchedulingBuilder(self.0.set("schedules", &value), PhantomData)
    }
}
impl<R0, R1> sdk::Encode for WorkspacePresetSchedulingBuilder<R0, R1> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::timezone, R1: crate::generated::required::schedules> sdk::Input<WorkspacePresetScheduling> for WorkspacePresetSchedulingBuilder<R0, R1> {}
impl<R0: crate::generated::required::timezone, R1: crate::generated::required::schedules> sdk::Input<sdk::Value> for WorkspacePresetSchedulingBuilder<R0, R1> {}

static PACKAGE: sdk::generated::Package = sdk::generated::Package {
    plugin: "coder",
    version: "",
    download_url: "unpublished://pulumi-coder",
    parameterization: None,
};

#[doc(hidden)]
#[allow(non_camel_case_types)]
pub mod required {
    #[diagnostic::on_unimplemented(message = "the required input `agent_id` is missing", label = "call `.agent_id(..)` first")]
    pub trait agent_id {}
    impl agent_id for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `arch` is missing", label = "call `.arch(..)` first")]
    pub trait arch {}
    impl arch for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `cron` is missing", label = "call `.cron(..)` first")]
    pub trait cron {}
    impl cron for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `display_name` is missing", label = "call `.display_name(..)` first")]
    pub trait display_name {}
    impl display_name for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `enabled` is missing", label = "call `.enabled(..)` first")]
    pub trait enabled {}
    impl enabled for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `folder` is missing", label = "call `.folder(..)` first")]
    pub trait folder {}
    impl folder for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `instance_id` is missing", label = "call `.instance_id(..)` first")]
    pub trait instance_id {}
    impl instance_id for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `instances` is missing", label = "call `.instances(..)` first")]
    pub trait instances {}
    impl instances for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `interval` is missing", label = "call `.interval(..)` first")]
    pub trait interval {}
    impl interval for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `key` is missing", label = "call `.key(..)` first")]
    pub trait key {}
    impl key for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `name` is missing", label = "call `.name(..)` first")]
    pub trait name {}
    impl name for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `os` is missing", label = "call `.os(..)` first")]
    pub trait os {}
    impl os for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `path` is missing", label = "call `.path(..)` first")]
    pub trait path {}
    impl path for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `provider_id` is missing", label = "call `.provider_id(..)` first")]
    pub trait provider_id {}
    impl provider_id for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `resource_id` is missing", label = "call `.resource_id(..)` first")]
    pub trait resource_id {}
    impl resource_id for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `schedules` is missing", label = "call `.schedules(..)` first")]
    pub trait schedules {}
    impl schedules for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `script` is missing", label = "call `.script(..)` first")]
    pub trait script {}
    impl script for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `slug` is missing", label = "call `.slug(..)` first")]
    pub trait slug {}
    impl slug for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `threshold` is missing", label = "call `.threshold(..)` first")]
    pub trait threshold {}
    impl threshold for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `timezone` is missing", label = "call `.timezone(..)` first")]
    pub trait timezone {}
    impl timezone for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `ttl` is missing", label = "call `.ttl(..)` first")]
    pub trait ttl {}
    impl ttl for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `url` is missing", label = "call `.url(..)` first")]
    pub trait url {}
    impl url for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `value` is missing", label = "call `.value(..)` first")]
    pub trait value {}
    impl value for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `workspace_folder` is missing", label = "call `.workspace_folder(..)` first")]
    pub trait workspace_folder {}
    impl workspace_folder for pulumi_sdk::generated::Given {}
}
