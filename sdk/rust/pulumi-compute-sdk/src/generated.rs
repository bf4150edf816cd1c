// Generated from the schema of the Pulumi package "compute". Do not edit.

//! Commands, files, containers and volumes for workspaces.
#![allow(deprecated, missing_docs, clippy::all, rustdoc::all)]
#![cfg_attr(rustfmt, rustfmt_skip)]


#[allow(unused_imports)]
use {
    pulumi_sdk::{self as sdk, generated::{Given, Missing}},
    std::{collections::BTreeMap, marker::PhantomData},
};

/// Shell commands that run on the local machine, or inside a container, pod or instance, when this resource is created,
/// changed and deleted. A new instance of the target runs `create` again.
#[derive(Clone, Debug)]
pub struct Command(sdk::Resource);
sdk::resource_type!(Command);

impl Command {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "compute:index:Command",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> CommandBuilder {
        let inputs = sdk::generated::Properties::default();
        CommandBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The script that runs on creation. If it fails, nothing is recorded and the next build runs it again.
    pub fn create(&self) -> sdk::Output<Option<String>> {
        self.0.output("create")
    }
    /// The script that runs when it or `create`, `env`, `stdin`, `user`, `directory` or `shell` changes. Without it,
    /// such a change runs the old `delete` and then the new `create`.
    pub fn update(&self) -> sdk::Output<Option<String>> {
        self.0.output("update")
    }
    /// The script that runs on deletion, unless the target is gone or stopped. Like `update`, it finds the standard
    /// output of `create` in `PULUMI_COMMAND_STDOUT`.
    pub fn delete(&self) -> sdk::Output<Option<String>> {
        self.0.output("delete")
    }
    /// Values of any type. When one changes, `delete` runs and then `create`.
    pub fn triggers(&self) -> sdk::Output<Vec<sdk::Value>> {
        self.0.output("triggers")
    }
    /// Environment variables, added to the target's. This is the place for secrets.
    pub fn env(&self) -> sdk::Output<BTreeMap<String, String>> {
        self.0.output("env")
    }
    /// The standard input of each script, up to 4 MiB.
    pub fn stdin(&self) -> sdk::Output<Option<String>> {
        self.0.output("stdin")
    }
    /// The user to run as, by name or number. Defaults to the target's own.
    pub fn user(&self) -> sdk::Output<Option<String>> {
        self.0.output("user")
    }
    /// The working directory. Defaults to the target's own, and on the local machine to the template's folder.
    pub fn directory(&self) -> sdk::Output<Option<String>> {
        self.0.output("directory")
    }
    /// A POSIX shell, such as `bash`. Defaults to `/bin/sh`.
    pub fn shell(&self) -> sdk::Output<Option<String>> {
        self.0.output("shell")
    }
    /// Seconds after which a script and the processes it started are ended. There is no limit by default.
    pub fn timeout(&self) -> sdk::Output<Option<f64>> {
        self.0.output("timeout")
    }
    /// Where to run. Defaults to the local machine.
    pub fn target(&self) -> sdk::Output<Option<Target>> {
        self.0.output("target")
    }
    /// The last 64 KiB of the standard output of the latest `create` or `update`, without its final line breaks. It is
    /// secret if any input is.
    pub fn stdout(&self) -> sdk::Output<String> {
        self.0.output("stdout")
    }
    /// The same of its standard error.
    pub fn stderr(&self) -> sdk::Output<String> {
        self.0.output("stderr")
    }
    /// Its exit status. Any but 0 fails the build.
    pub fn exit_code(&self) -> sdk::Output<i64> {
        self.0.output("exitCode")
    }
    /// What `stdout` was after `create`.
    pub fn create_stdout(&self) -> sdk::Output<String> {
        self.0.output("createStdout")
    }
    /// The identity of the container, pod or instance that it ran in.
    pub fn instance(&self) -> sdk::Output<String> {
        self.0.output("instance")
    }
}

/// The inputs of a [`Command`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct CommandBuilder(sdk::Registration, PhantomData<()>);

impl CommandBuilder {
    /// The script that runs on creation. If it fails, nothing is recorded and the next build runs it again.
    pub fn create(self, value: impl sdk::Input<String>) -> Self {
        CommandBuilder(self.0.set("create", &value), PhantomData)
    }
    /// The script that runs when it or `create`, `env`, `stdin`, `user`, `directory` or `shell` changes. Without it,
    /// such a change runs the old `delete` and then the new `create`.
    pub fn update(self, value: impl sdk::Input<String>) -> Self {
        CommandBuilder(self.0.set("update", &value), PhantomData)
    }
    /// The script that runs on deletion, unless the target is gone or stopped. Like `update`, it finds the standard
    /// output of `create` in `PULUMI_COMMAND_STDOUT`.
    pub fn delete(self, value: impl sdk::Input<String>) -> Self {
        CommandBuilder(self.0.set("delete", &value), PhantomData)
    }
    /// Values of any type. When one changes, `delete` runs and then `create`.
    pub fn triggers(self, value: impl sdk::Input<Vec<sdk::Value>>) -> Self {
        CommandBuilder(self.0.set("triggers", &value), PhantomData)
    }
    /// Environment variables, added to the target's. This is the place for secrets.
    pub fn env(self, value: impl sdk::Input<BTreeMap<String, String>>) -> Self {
        CommandBuilder(self.0.set("env", &value), PhantomData)
    }
    /// The standard input of each script, up to 4 MiB.
    pub fn stdin(self, value: impl sdk::Input<String>) -> Self {
        CommandBuilder(self.0.set("stdin", &value), PhantomData)
    }
    /// The user to run as, by name or number. Defaults to the target's own.
    pub fn user(self, value: impl sdk::Input<String>) -> Self {
        CommandBuilder(self.0.set("user", &value), PhantomData)
    }
    /// The working directory. Defaults to the target's own, and on the local machine to the template's folder.
    pub fn directory(self, value: impl sdk::Input<String>) -> Self {
        CommandBuilder(self.0.set("directory", &value), PhantomData)
    }
    /// A POSIX shell, such as `bash`. Defaults to `/bin/sh`.
    pub fn shell(self, value: impl sdk::Input<String>) -> Self {
        CommandBuilder(self.0.set("shell", &value), PhantomData)
    }
    /// Seconds after which a script and the processes it started are ended. There is no limit by default.
    pub fn timeout(self, value: impl sdk::Input<f64>) -> Self {
        CommandBuilder(self.0.set("timeout", &value), PhantomData)
    }
    /// Where to run. Defaults to the local machine.
    pub fn target(self, value: impl sdk::Input<Target>) -> Self {
        CommandBuilder(self.0.set("target", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> Command {
        Command(self.0.register(ctx))
    }
}

/// A running Docker or Podman container. A change replaces it, the old one going first, and one that has stopped is
/// started again. Import one by its id or name.
#[derive(Clone, Debug)]
pub struct Container(sdk::Resource);
sdk::resource_type!(Container);

impl Container {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "compute:index:Container",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> ContainerBuilder {
        let inputs = sdk::generated::Properties::default();
        ContainerBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The image, by tag, digest or id. A tag that moves replaces nothing.
    pub fn image(&self) -> sdk::Output<String> {
        self.0.output("image")
    }
    /// When to pull the image, with the credentials of `docker login` or `podman login`, as the container is made. One of `missing`, `always`, `never`. Defaults to `missing`.
    pub fn pull(&self) -> sdk::Output<String> {
        self.0.output("pull")
    }
    /// The program and its arguments, in place of the image's.
    pub fn command(&self) -> sdk::Output<Option<Vec<String>>> {
        self.0.output("command")
    }
    /// The entry point, in place of the image's.
    pub fn entrypoint(&self) -> sdk::Output<Option<Vec<String>>> {
        self.0.output("entrypoint")
    }
    /// Environment variables.
    pub fn env(&self) -> sdk::Output<BTreeMap<String, String>> {
        self.0.output("env")
    }
    /// `user` or `user:group`, by name or number, in place of the image's.
    pub fn user(&self) -> sdk::Output<Option<String>> {
        self.0.output("user")
    }
    /// The working directory, in place of the image's.
    pub fn working_dir(&self) -> sdk::Output<Option<String>> {
        self.0.output("workingDir")
    }
    /// The host name inside.
    pub fn hostname(&self) -> sdk::Output<Option<String>> {
        self.0.output("hostname")
    }
    /// Labels.
    pub fn labels(&self) -> sdk::Output<BTreeMap<String, String>> {
        self.0.output("labels")
    }
    /// How many CPUs it may use, such as `2` or `0.5`.
    pub fn cpus(&self) -> sdk::Output<Option<f64>> {
        self.0.output("cpus")
    }
    /// How much memory it may use, in MiB.
    pub fn memory(&self) -> sdk::Output<Option<i64>> {
        self.0.output("memory")
    }
    /// Volumes and folders of the engine's host.
    pub fn mounts(&self) -> sdk::Output<Vec<Mount>> {
        self.0.output("mounts")
    }
    /// Ports to publish on the engine's host.
    pub fn ports(&self) -> sdk::Output<Vec<Port>> {
        self.0.output("ports")
    }
    /// A network's name, `host`, `none` or `container:NAME`. Defaults to the engine's bridge.
    pub fn network(&self) -> sdk::Output<Option<String>> {
        self.0.output("network")
    }
    /// Entries for `/etc/hosts`, from name to address. The address `host-gateway` is the engine's host.
    pub fn extra_hosts(&self) -> sdk::Output<BTreeMap<String, String>> {
        self.0.output("extraHosts")
    }
    /// Whether the engine's init runs as the first process, to reap orphans and pass on signals. Defaults to `false`.
    pub fn init(&self) -> sdk::Output<bool> {
        self.0.output("init")
    }
    /// Whether it gets every capability and device of the host. Defaults to `false`.
    pub fn privileged(&self) -> sdk::Output<bool> {
        self.0.output("privileged")
    }
    /// The OCI runtime, such as `sysbox-runc`.
    pub fn runtime(&self) -> sdk::Output<Option<String>> {
        self.0.output("runtime")
    }
    /// When the engine restarts it. One of `no`, `on-failure`, `always`, `unless-stopped`. Defaults to `no`.
    pub fn restart(&self) -> sdk::Output<String> {
        self.0.output("restart")
    }
    /// Seconds between SIGTERM and SIGKILL when it is deleted, up to 600. Defaults to `0`.
    pub fn destroy_grace_seconds(&self) -> sdk::Output<i64> {
        self.0.output("destroyGraceSeconds")
    }
    /// Any other part of the engine's `HostConfig`, under the engine's own names, such as `{"CapAdd": ["SYS_PTRACE"]}`.
    /// Its lists add to those that the other inputs make, and its other values win.
    pub fn host_config(&self) -> sdk::Output<BTreeMap<String, sdk::Value>> {
        self.0.output("hostConfig")
    }
    /// The container's name.
    pub fn name(&self) -> sdk::Output<String> {
        self.0.output("name")
    }
    /// The id of the image that it was made from.
    pub fn image_id(&self) -> sdk::Output<String> {
        self.0.output("imageId")
    }
    /// Its address, which is empty if it has no network of its own.
    pub fn ip_address(&self) -> sdk::Output<String> {
        self.0.output("ipAddress")
    }
    /// The host's port for each published one, by keys such as `8080/tcp`.
    pub fn published_ports(&self) -> sdk::Output<BTreeMap<String, i64>> {
        self.0.output("publishedPorts")
    }
    /// Whether it was running when last seen.
    pub fn running(&self) -> sdk::Output<bool> {
        self.0.output("running")
    }
}

/// The inputs of a [`Container`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct ContainerBuilder<R0 = Missing>(sdk::Registration, PhantomData<(R0,)>);

impl<R0> ContainerBuilder<R0> {
    /// The image, by tag, digest or id. A tag that moves replaces nothing.
    pub fn image(self, value: impl sdk::Input<String>) -> ContainerBuilder<Given> {
        ContainerBuilder(self.0.set("image", &value), PhantomData)
    }
    /// When to pull the image, with the credentials of `docker login` or `podman login`, as the container is made. One of `missing`, `always`, `never`. Defaults to `missing`.
    pub fn pull(self, value: impl sdk::Input<String>) -> Self {
        ContainerBuilder(self.0.set("pull", &value), PhantomData)
    }
    /// Defaults to `coder-WORKSPACE_ID-LOGICAL_NAME`.
    pub fn name(self, value: impl sdk::Input<String>) -> Self {
        ContainerBuilder(self.0.set("name", &value), PhantomData)
    }
    /// The program and its arguments, in place of the image's.
    pub fn command(self, value: impl sdk::Input<Vec<String>>) -> Self {
        ContainerBuilder(self.0.set("command", &value), PhantomData)
    }
    /// The entry point, in place of the image's.
    pub fn entrypoint(self, value: impl sdk::Input<Vec<String>>) -> Self {
        ContainerBuilder(self.0.set("entrypoint", &value), PhantomData)
    }
    /// Environment variables.
    pub fn env(self, value: impl sdk::Input<BTreeMap<String, String>>) -> Self {
        ContainerBuilder(self.0.set("env", &value), PhantomData)
    }
    /// `user` or `user:group`, by name or number, in place of the image's.
    pub fn user(self, value: impl sdk::Input<String>) -> Self {
        ContainerBuilder(self.0.set("user", &value), PhantomData)
    }
    /// The working directory, in place of the image's.
    pub fn working_dir(self, value: impl sdk::Input<String>) -> Self {
        ContainerBuilder(self.0.set("workingDir", &value), PhantomData)
    }
    /// The host name inside.
    pub fn hostname(self, value: impl sdk::Input<String>) -> Self {
        ContainerBuilder(self.0.set("hostname", &value), PhantomData)
    }
    /// Labels.
    pub fn labels(self, value: impl sdk::Input<BTreeMap<String, String>>) -> Self {
        ContainerBuilder(self.0.set("labels", &value), PhantomData)
    }
    /// How many CPUs it may use, such as `2` or `0.5`.
    pub fn cpus(self, value: impl sdk::Input<f64>) -> Self {
        ContainerBuilder(self.0.set("cpus", &value), PhantomData)
    }
    /// How much memory it may use, in MiB.
    pub fn memory(self, value: impl sdk::Input<i64>) -> Self {
        ContainerBuilder(self.0.set("memory", &value), PhantomData)
    }
    /// Volumes and folders of the engine's host.
    pub fn mounts(self, value: impl sdk::Input<Vec<Mount>>) -> Self {
        ContainerBuilder(self.0.set("mounts", &value), PhantomData)
    }
    /// Ports to publish on the engine's host.
    pub fn ports(self, value: impl sdk::Input<Vec<Port>>) -> Self {
        ContainerBuilder(self.0.set("ports", &value), PhantomData)
    }
    /// A network's name, `host`, `none` or `container:NAME`. Defaults to the engine's bridge.
    pub fn network(self, value: impl sdk::Input<String>) -> Self {
        ContainerBuilder(self.0.set("network", &value), PhantomData)
    }
    /// Entries for `/etc/hosts`, from name to address. The address `host-gateway` is the engine's host.
    pub fn extra_hosts(self, value: impl sdk::Input<BTreeMap<String, String>>) -> Self {
        ContainerBuilder(self.0.set("extraHosts", &value), PhantomData)
    }
    /// Whether the engine's init runs as the first process, to reap orphans and pass on signals. Defaults to `false`.
    pub fn init(self, value: impl sdk::Input<bool>) -> Self {
        ContainerBuilder(self.0.set("init", &value), PhantomData)
    }
    /// Whether it gets every capability and device of the host. Defaults to `false`.
    pub fn privileged(self, value: impl sdk::Input<bool>) -> Self {
        ContainerBuilder(self.0.set("privileged", &value), PhantomData)
    }
    /// The OCI runtime, such as `sysbox-runc`.
    pub fn runtime(self, value: impl sdk::Input<String>) -> Self {
        ContainerBuilder(self.0.set("runtime", &value), PhantomData)
    }
    /// When the engine restarts it. One of `no`, `on-failure`, `always`, `unless-stopped`. Defaults to `no`.
    pub fn restart(self, value: impl sdk::Input<String>) -> Self {
        ContainerBuilder(self.0.set("restart", &value), PhantomData)
    }
    /// Seconds between SIGTERM and SIGKILL when it is deleted, up to 600. Defaults to `0`.
    pub fn destroy_grace_seconds(self, value: impl sdk::Input<i64>) -> Self {
        ContainerBuilder(self.0.set("destroyGraceSeconds", &value), PhantomData)
    }
    /// Any other part of the engine's `HostConfig`, under the engine's own names, such as `{"CapAdd": ["SYS_PTRACE"]}`.
    /// Its lists add to those that the other inputs make, and its other values win.
    pub fn host_config(self, value: impl sdk::Input<BTreeMap<String, sdk::Value>>) -> Self {
        ContainerBuilder(self.0.set("hostConfig", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> Container where R0: crate::generated::required::image {
        Container(self.0.register(ctx))
    }
}

/// A file, or a folder of files, on the local machine or inside a container, pod or instance. It is written over what
/// is at its path, restored when a refresh finds it changed, and removed on deletion. Give exactly one of `content`,
/// `contentBase64` and `source`.
#[derive(Clone, Debug)]
pub struct File(sdk::Resource);
sdk::resource_type!(File);

impl File {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "compute:index:File",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> FileBuilder {
        let inputs = sdk::generated::Properties::default();
        FileBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The absolute path on the target. Missing folders are made.
    pub fn path(&self) -> sdk::Output<String> {
        self.0.output("path")
    }
    /// The text, up to 4 MiB.
    pub fn content(&self) -> sdk::Output<Option<String>> {
        self.0.output("content")
    }
    /// The bytes in base64, up to 4 MiB.
    pub fn content_base64(&self) -> sdk::Output<Option<String>> {
        self.0.output("contentBase64")
    }
    /// A local file or folder of any size, relative to the template. A folder's files are merged into `path`, and
    /// other files there are never touched.
    pub fn source(&self) -> sdk::Output<Option<String>> {
        self.0.output("source")
    }
    /// The permissions of each file, as octal text such as `0644`. Defaults to `0600` for secret content, `0755` for an
    /// executable source, and otherwise `0644`.
    pub fn mode(&self) -> sdk::Output<Option<String>> {
        self.0.output("mode")
    }
    /// `user` or `user:group`, by name or number, for the files and any folders made. Defaults to the target's own user.
    pub fn owner(&self) -> sdk::Output<Option<String>> {
        self.0.output("owner")
    }
    /// Where the file lives. Defaults to the local machine.
    pub fn target(&self) -> sdk::Output<Option<Target>> {
        self.0.output("target")
    }
    /// The SHA-256 of the content, or of a folder's names and contents. It suits a Command's `triggers`.
    pub fn sha256(&self) -> sdk::Output<String> {
        self.0.output("sha256")
    }
    /// The folder that `files` are relative to.
    pub fn folder(&self) -> sdk::Output<String> {
        self.0.output("folder")
    }
    /// The files that were written.
    pub fn files(&self) -> sdk::Output<Vec<String>> {
        self.0.output("files")
    }
    /// Those of them whose source is executable.
    pub fn executables(&self) -> sdk::Output<Vec<String>> {
        self.0.output("executables")
    }
    /// The folders that had to be made. Deletion removes those that are then empty.
    pub fn created_folders(&self) -> sdk::Output<Vec<String>> {
        self.0.output("createdFolders")
    }
    /// A hash of the contents, modes and owners as they were written.
    pub fn fingerprint(&self) -> sdk::Output<String> {
        self.0.output("fingerprint")
    }
    /// Whether the last refresh found them changed.
    pub fn drifted(&self) -> sdk::Output<bool> {
        self.0.output("drifted")
    }
    /// The identity of the container, pod or instance that holds them.
    pub fn instance(&self) -> sdk::Output<String> {
        self.0.output("instance")
    }
}

/// The inputs of a [`File`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct FileBuilder<R0 = Missing>(sdk::Registration, PhantomData<(R0,)>);

impl<R0> FileBuilder<R0> {
    /// The absolute path on the target. Missing folders are made.
    pub fn path(self, value: impl sdk::Input<String>) -> FileBuilder<Given> {
        FileBuilder(self.0.set("path", &value), PhantomData)
    }
    /// The text, up to 4 MiB.
    pub fn content(self, value: impl sdk::Input<String>) -> Self {
        FileBuilder(self.0.set("content", &value), PhantomData)
    }
    /// The bytes in base64, up to 4 MiB.
    pub fn content_base64(self, value: impl sdk::Input<String>) -> Self {
        FileBuilder(self.0.set("contentBase64", &value), PhantomData)
    }
    /// A local file or folder of any size, relative to the template. A folder's files are merged into `path`, and
    /// other files there are never touched.
    pub fn source(self, value: impl sdk::Input<String>) -> Self {
        FileBuilder(self.0.set("source", &value), PhantomData)
    }
    /// The permissions of each file, as octal text such as `0644`. Defaults to `0600` for secret content, `0755` for an
    /// executable source, and otherwise `0644`.
    pub fn mode(self, value: impl sdk::Input<String>) -> Self {
        FileBuilder(self.0.set("mode", &value), PhantomData)
    }
    /// `user` or `user:group`, by name or number, for the files and any folders made. Defaults to the target's own user.
    pub fn owner(self, value: impl sdk::Input<String>) -> Self {
        FileBuilder(self.0.set("owner", &value), PhantomData)
    }
    /// Where the file lives. Defaults to the local machine.
    pub fn target(self, value: impl sdk::Input<Target>) -> Self {
        FileBuilder(self.0.set("target", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> File where R0: crate::generated::required::path {
        File(self.0.register(ctx))
    }
}

/// A Docker or Podman volume, such as a workspace's home. Import one by its name.
#[derive(Clone, Debug)]
pub struct Volume(sdk::Resource);
sdk::resource_type!(Volume);

impl Volume {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "compute:index:Volume",
        kind: sdk::generated::Kind::Custom,
        secret_outputs: &[],
        replace_on_changes: &[],
        aliases: &[],
    };
    /// Starts declaring one with this logical name.
    pub fn builder(name: impl Into<String>) -> VolumeBuilder {
        let inputs = sdk::generated::Properties::default();
        VolumeBuilder(sdk::Registration::typed(&Self::TYPE, name.into(), inputs), PhantomData)
    }
    /// Starts reading one that something else manages.
    pub fn lookup(name: impl Into<String>, id: impl sdk::Input<String>) -> sdk::Lookup<Self> {
        sdk::Registration::typed(&Self::TYPE, name.into(), sdk::generated::Properties::default())
            .lookup(sdk::Encode::encode(&id), Self)
    }
    /// The driver's options.
    pub fn driver_opts(&self) -> sdk::Output<Option<BTreeMap<String, String>>> {
        self.0.output("driverOpts")
    }
    /// Labels, set when the volume is made. An engine cannot change them later, and a change never replaces the volume.
    pub fn labels(&self) -> sdk::Output<BTreeMap<String, String>> {
        self.0.output("labels")
    }
    /// The volume's name, for a container's `mounts`.
    pub fn name(&self) -> sdk::Output<String> {
        self.0.output("name")
    }
    /// Its driver.
    pub fn driver(&self) -> sdk::Output<String> {
        self.0.output("driver")
    }
    /// Where its files are on the engine's host.
    pub fn mountpoint(&self) -> sdk::Output<String> {
        self.0.output("mountpoint")
    }
    /// The workspace that made it. It is empty for a volume that was made by other means and imported.
    pub fn workspace(&self) -> sdk::Output<String> {
        self.0.output("workspace")
    }
}

/// The inputs of a [`Volume`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct VolumeBuilder(sdk::Registration, PhantomData<()>);

impl VolumeBuilder {
    /// Defaults to `coder-WORKSPACE_ID-LOGICAL_NAME`. Never build it from a name that a user can change.
    pub fn name(self, value: impl sdk::Input<String>) -> Self {
        VolumeBuilder(self.0.set("name", &value), PhantomData)
    }
    /// The volume driver. Defaults to the engine's own, `local`.
    pub fn driver(self, value: impl sdk::Input<String>) -> Self {
        VolumeBuilder(self.0.set("driver", &value), PhantomData)
    }
    /// The driver's options.
    pub fn driver_opts(self, value: impl sdk::Input<BTreeMap<String, String>>) -> Self {
        VolumeBuilder(self.0.set("driverOpts", &value), PhantomData)
    }
    /// Labels, set when the volume is made. An engine cannot change them later, and a change never replaces the volume.
    pub fn labels(self, value: impl sdk::Input<BTreeMap<String, String>>) -> Self {
        VolumeBuilder(self.0.set("labels", &value), PhantomData)
    }
    /// Sets the options.
    pub fn with(self, options: sdk::Options) -> Self {
        Self(self.0.with(options), PhantomData)
    }
    /// Declares the resource.
    pub fn register(self, ctx: &sdk::Context) -> Volume {
        Volume(self.0.register(ctx))
    }
}

/// Where the engines are. Each is contacted only when a resource needs it, and no setting replaces a resource.
#[derive(Clone, Debug)]
pub struct Provider(sdk::Resource);
sdk::resource_type!(Provider);

impl Provider {
    const TYPE: sdk::generated::ResourceType = sdk::generated::ResourceType {
        package: &crate::generated::PACKAGE,
        token: "pulumi:providers:compute",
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
    /// The Docker or Podman engine, as `unix://PATH` or `tcp://HOST:PORT`. Defaults to `DOCKER_HOST`,
    /// `CONTAINER_HOST`, the current Docker context, then the usual sockets.
    pub fn docker_host(self, value: impl sdk::Input<String>) -> Self {
        ProviderBuilder(self.0.set("dockerHost", &value), PhantomData)
    }
    /// A folder holding `ca.pem`, `cert.pem` and `key.pem`, to reach a `tcp://` engine with TLS. Defaults to
    /// `DOCKER_CERT_PATH` when `DOCKER_TLS_VERIFY` is set.
    pub fn docker_cert_path(self, value: impl sdk::Input<String>) -> Self {
        ProviderBuilder(self.0.set("dockerCertPath", &value), PhantomData)
    }
    /// The path of a kubeconfig file. Defaults to `KUBECONFIG`, `~/.kube/config`, then the pod's service account.
    pub fn kubeconfig(self, value: impl sdk::Input<String>) -> Self {
        ProviderBuilder(self.0.set("kubeconfig", &value), PhantomData)
    }
    /// The kubeconfig's context. Defaults to its current one.
    pub fn kube_context(self, value: impl sdk::Input<String>) -> Self {
        ProviderBuilder(self.0.set("kubeContext", &value), PhantomData)
    }
    /// The path of LXD's or Incus's socket. Defaults to `INCUS_SOCKET`, `LXD_SOCKET`, `INCUS_DIR`, `LXD_DIR`, then
    /// the usual sockets.
    pub fn lxd_socket(self, value: impl sdk::Input<String>) -> Self {
        ProviderBuilder(self.0.set("lxdSocket", &value), PhantomData)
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

/// A Docker or Podman container.
#[derive(Clone)]
pub struct DockerTarget {
    /// The container's id or name.
    pub container: String,
}
sdk::object_type!(DockerTarget ["container"] {
    container: set "container",
});

impl DockerTarget {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> DockerTargetBuilder {
        DockerTargetBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`DockerTarget`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct DockerTargetBuilder<R0 = Missing>(sdk::generated::Properties, PhantomData<(R0,)>);

impl<R0> DockerTargetBuilder<R0> {
    /// The container's id or name.
    pub fn container(self, value: impl sdk::Input<String>) -> DockerTargetBuilder<Given> {
        DockerTargetBuilder(self.0.set("container", &value), PhantomData)
    }
}
impl<R0> sdk::Encode for DockerTargetBuilder<R0> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::container> sdk::Input<DockerTarget> for DockerTargetBuilder<R0> {}
impl<R0: crate::generated::required::container> sdk::Input<sdk::Value> for DockerTargetBuilder<R0> {}

/// A container of a Kubernetes pod. Give `pod` or `selector`.
#[derive(Clone)]
pub struct KubernetesTarget {
    /// The pod's name.
    pub pod: Option<String>,
    /// A label selector such as `app=box`, for the pod of a Deployment. The newest pod that matches is used.
    pub selector: Option<String>,
    /// Defaults to the namespace of the kubeconfig's context.
    pub namespace: Option<String>,
    /// Defaults to the pod's default container, or else its first.
    pub container: Option<String>,
}
sdk::object_type!(KubernetesTarget [] {
    pod: set "pod",
    selector: set "selector",
    namespace: set "namespace",
    container: set "container",
});

impl KubernetesTarget {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> KubernetesTargetBuilder {
        KubernetesTargetBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`KubernetesTarget`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct KubernetesTargetBuilder(sdk::generated::Properties, PhantomData<()>);

impl KubernetesTargetBuilder {
    /// The pod's name.
    pub fn pod(self, value: impl sdk::Input<String>) -> Self {
        KubernetesTargetBuilder(self.0.set("pod", &value), PhantomData)
    }
    /// A label selector such as `app=box`, for the pod of a Deployment. The newest pod that matches is used.
    pub fn selector(self, value: impl sdk::Input<String>) -> Self {
        KubernetesTargetBuilder(self.0.set("selector", &value), PhantomData)
    }
    /// Defaults to the namespace of the kubeconfig's context.
    pub fn namespace(self, value: impl sdk::Input<String>) -> Self {
        KubernetesTargetBuilder(self.0.set("namespace", &value), PhantomData)
    }
    /// Defaults to the pod's default container, or else its first.
    pub fn container(self, value: impl sdk::Input<String>) -> Self {
        KubernetesTargetBuilder(self.0.set("container", &value), PhantomData)
    }
}
impl sdk::Encode for KubernetesTargetBuilder { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl sdk::Input<KubernetesTarget> for KubernetesTargetBuilder {}
impl sdk::Input<sdk::Value> for KubernetesTargetBuilder {}

/// An LXD or Incus instance.
#[derive(Clone)]
pub struct LxdTarget {
    /// The instance's name.
    pub instance: String,
    /// Defaults to the project `default`.
    pub project: Option<String>,
}
sdk::object_type!(LxdTarget ["instance"] {
    instance: set "instance",
    project: set "project",
});

impl LxdTarget {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> LxdTargetBuilder {
        LxdTargetBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`LxdTarget`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct LxdTargetBuilder<R0 = Missing>(sdk::generated::Properties, PhantomData<(R0,)>);

impl<R0> LxdTargetBuilder<R0> {
    /// The instance's name.
    pub fn instance(self, value: impl sdk::Input<String>) -> LxdTargetBuilder<Given> {
        LxdTargetBuilder(self.0.set("instance", &value), PhantomData)
    }
    /// Defaults to the project `default`.
    pub fn project(self, value: impl sdk::Input<String>) -> Self {
        LxdTargetBuilder(self.0.set("project", &value), PhantomData)
    }
}
impl<R0> sdk::Encode for LxdTargetBuilder<R0> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::instance> sdk::Input<LxdTarget> for LxdTargetBuilder<R0> {}
impl<R0: crate::generated::required::instance> sdk::Input<sdk::Value> for LxdTargetBuilder<R0> {}

/// Something mounted in a container. Give `volume` or `hostPath`.
#[derive(Clone)]
pub struct Mount {
    /// The name of a volume that exists.
    pub volume: Option<String>,
    /// An absolute path on the engine's host.
    pub host_path: Option<String>,
    /// The absolute path in the container.
    pub path: String,
    /// Whether the container may only read it. Defaults to `false`.
    pub read_only: Option<bool>,
}
sdk::object_type!(Mount ["path"] {
    volume: set "volume",
    host_path: set "hostPath",
    path: set "path",
    read_only: set "readOnly",
});

impl Mount {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> MountBuilder {
        MountBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`Mount`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct MountBuilder<R0 = Missing>(sdk::generated::Properties, PhantomData<(R0,)>);

impl<R0> MountBuilder<R0> {
    /// The name of a volume that exists.
    pub fn volume(self, value: impl sdk::Input<String>) -> Self {
        MountBuilder(self.0.set("volume", &value), PhantomData)
    }
    /// An absolute path on the engine's host.
    pub fn host_path(self, value: impl sdk::Input<String>) -> Self {
        MountBuilder(self.0.set("hostPath", &value), PhantomData)
    }
    /// The absolute path in the container.
    pub fn path(self, value: impl sdk::Input<String>) -> MountBuilder<Given> {
        MountBuilder(self.0.set("path", &value), PhantomData)
    }
    /// Whether the container may only read it. Defaults to `false`.
    pub fn read_only(self, value: impl sdk::Input<bool>) -> Self {
        MountBuilder(self.0.set("readOnly", &value), PhantomData)
    }
}
impl<R0> sdk::Encode for MountBuilder<R0> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::path> sdk::Input<Mount> for MountBuilder<R0> {}
impl<R0: crate::generated::required::path> sdk::Input<sdk::Value> for MountBuilder<R0> {}

/// A port of a container that is published on the engine's host.
#[derive(Clone)]
pub struct Port {
    /// The port in the container.
    pub internal: i64,
    /// The port on the host. Defaults to a free one.
    pub external: Option<i64>,
    /// The host's address to listen on. Give `0.0.0.0` to let other machines in. Defaults to `127.0.0.1`.
    pub ip: Option<String>,
    /// The protocol. One of `tcp`, `udp`, `sctp`. Defaults to `tcp`.
    pub protocol: Option<String>,
}
sdk::object_type!(Port ["internal"] {
    internal: set "internal",
    external: set "external",
    ip: set "ip",
    protocol: set "protocol",
});

impl Port {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> PortBuilder {
        PortBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`Port`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct PortBuilder<R0 = Missing>(sdk::generated::Properties, PhantomData<(R0,)>);

impl<R0> PortBuilder<R0> {
    /// The port in the container.
    pub fn internal(self, value: impl sdk::Input<i64>) -> PortBuilder<Given> {
        PortBuilder(self.0.set("internal", &value), PhantomData)
    }
    /// The port on the host. Defaults to a free one.
    pub fn external(self, value: impl sdk::Input<i64>) -> Self {
        PortBuilder(self.0.set("external", &value), PhantomData)
    }
    /// The host's address to listen on. Give `0.0.0.0` to let other machines in. Defaults to `127.0.0.1`.
    pub fn ip(self, value: impl sdk::Input<String>) -> Self {
        PortBuilder(self.0.set("ip", &value), PhantomData)
    }
    /// The protocol. One of `tcp`, `udp`, `sctp`. Defaults to `tcp`.
    pub fn protocol(self, value: impl sdk::Input<String>) -> Self {
        PortBuilder(self.0.set("protocol", &value), PhantomData)
    }
}
impl<R0> sdk::Encode for PortBuilder<R0> { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl<R0: crate::generated::required::internal> sdk::Input<Port> for PortBuilder<R0> {}
impl<R0: crate::generated::required::internal> sdk::Input<sdk::Value> for PortBuilder<R0> {}

/// Where a command runs or a file lives. Give exactly one.
#[derive(Clone)]
pub struct Target {
    /// A Docker or Podman container.
    pub docker: Option<DockerTarget>,
    /// A container of a Kubernetes pod.
    pub kubernetes: Option<KubernetesTarget>,
    /// An LXD or Incus instance.
    pub lxd: Option<LxdTarget>,
}
sdk::object_type!(Target [] {
    docker: set "docker",
    kubernetes: set "kubernetes",
    lxd: set "lxd",
});

impl Target {
    /// Starts one whose fields may be outputs.
    pub fn builder() -> TargetBuilder {
        TargetBuilder(sdk::generated::Properties::default(), PhantomData)
    }
}

/// The inputs of a [`Target`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is finished"]
pub struct TargetBuilder(sdk::generated::Properties, PhantomData<()>);

impl TargetBuilder {
    /// A Docker or Podman container.
    pub fn docker(self, value: impl sdk::Input<DockerTarget>) -> Self {
        TargetBuilder(self.0.set("docker", &value), PhantomData)
    }
    /// A container of a Kubernetes pod.
    pub fn kubernetes(self, value: impl sdk::Input<KubernetesTarget>) -> Self {
        TargetBuilder(self.0.set("kubernetes", &value), PhantomData)
    }
    /// An LXD or Incus instance.
    pub fn lxd(self, value: impl sdk::Input<LxdTarget>) -> Self {
        TargetBuilder(self.0.set("lxd", &value), PhantomData)
    }
}
impl sdk::Encode for TargetBuilder { fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) } }
impl sdk::Input<Target> for TargetBuilder {}
impl sdk::Input<sdk::Value> for TargetBuilder {}

static PACKAGE: sdk::generated::Package = sdk::generated::Package {
    plugin: "compute",
    version: "",
    download_url: "unpublished://pulumi-coder",
    parameterization: None,
};

#[doc(hidden)]
#[allow(non_camel_case_types)]
pub mod required {
    #[diagnostic::on_unimplemented(message = "the required input `container` is missing", label = "call `.container(..)` first")]
    pub trait container {}
    impl container for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `image` is missing", label = "call `.image(..)` first")]
    pub trait image {}
    impl image for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `instance` is missing", label = "call `.instance(..)` first")]
    pub trait instance {}
    impl instance for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `internal` is missing", label = "call `.internal(..)` first")]
    pub trait internal {}
    impl internal for pulumi_sdk::generated::Given {}
    #[diagnostic::on_unimplemented(message = "the required input `path` is missing", label = "call `.path(..)` first")]
    pub trait path {}
    impl path for pulumi_sdk::generated::Given {}
}
