//! The gRPC service that the engine calls.

use std::{
    path::Path,
    result::Result,
    sync::{Mutex, PoisonError},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use pulumi_rpc_protos::{language_runtime_server::LanguageRuntime, *};
use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Request, Response, Status, codegen::BoxStream};

use crate::{
    Error,
    cargo::Plugin,
    packages, program,
    project::{Project, run_cargo},
};

type Answer<T> = Result<Response<T>, Status>;

pub struct Host {
    /// The engine's address: from the command line, or from the handshake of an attached host.
    engine: Mutex<String>,
}

impl Host {
    pub fn new(engine: String) -> Self {
        Self { engine: Mutex::new(engine) }
    }
}

async fn plugins(info: Option<ProgramInfo>) -> Result<impl Iterator<Item = Plugin>, Error> {
    Ok(Project::new(info)?.dependencies(&|_| ()).await?.into_iter().filter_map(|dependency| dependency.plugin))
}

#[tonic::async_trait]
impl LanguageRuntime for Host {
    async fn handshake(&self, request: Request<LanguageHandshakeRequest>) -> Answer<LanguageHandshakeResponse> {
        *self.engine.lock().unwrap_or_else(PoisonError::into_inner) = request.into_inner().engine_address;
        Ok(Response::new(LanguageHandshakeResponse {}))
    }

    async fn get_plugin_info(&self, _: Request<()>) -> Answer<PluginInfo> {
        Ok(Response::new(PluginInfo { version: env!("CARGO_PKG_VERSION").into() }))
    }

    async fn get_required_plugins(
        &self,
        request: Request<GetRequiredPluginsRequest>,
    ) -> Answer<GetRequiredPluginsResponse> {
        let dependency =
            |Plugin { name, version, server, .. }| PluginDependency { name, kind: "resource".into(), version, server };
        let plugins = plugins(request.into_inner().info).await?.map(dependency).collect();
        Ok(Response::new(GetRequiredPluginsResponse { plugins }))
    }

    async fn get_required_packages(
        &self,
        request: Request<GetRequiredPackagesRequest>,
    ) -> Answer<GetRequiredPackagesResponse> {
        let mut packages = Vec::new();
        for Plugin { name, version, server, parameterization } in plugins(request.into_inner().info).await? {
            let mut package =
                PackageDependency { name, kind: "resource".into(), version, server, ..Default::default() };
            if let Some(given) = parameterization {
                let fault = |_| {
                    Status::unknown(format!("the parameter of {} is not base64: generate its crate again", given.name))
                };
                let value = STANDARD.decode(&given.value).map_err(fault)?;
                package.parameterization =
                    Some(PackageParameterization { name: given.name, version: given.version, value });
            }
            packages.push(package);
        }
        Ok(Response::new(GetRequiredPackagesResponse { packages }))
    }

    async fn run(&self, request: Request<RunRequest>) -> Answer<RunResponse> {
        let engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Ok(Response::new(program::run(request.into_inner(), engine).await))
    }

    /// Fetches the dependencies. Compiling waits for the first run, so that a program that does not compile yet, for
    /// want of the very package being added, stops nothing.
    async fn install_dependencies(
        &self,
        request: Request<InstallDependenciesRequest>,
    ) -> Answer<BoxStream<InstallDependenciesResponse>> {
        let project = Project::new(request.into_inner().info)?;
        let (sender, receiver) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let progress = |line: &str| {
                sender.send(Ok(InstallDependenciesResponse { stdout: Vec::new(), stderr: line.into() })).ok();
            };
            if let Err(error) = project.dependencies(&progress).await {
                // What Cargo wrote has been passed on already.
                let text = error.to_string();
                sender.send(Err(Status::unknown(text.lines().next().unwrap_or_default().trim_end_matches(':')))).ok();
            }
        });
        Ok(Response::new(Box::pin(UnboundedReceiverStream::new(receiver))))
    }

    async fn runtime_options_prompts(&self, _: Request<RuntimeOptionsRequest>) -> Answer<RuntimeOptionsResponse> {
        Ok(Response::new(RuntimeOptionsResponse {}))
    }

    async fn template(&self, _: Request<TemplateRequest>) -> Answer<TemplateResponse> {
        Ok(Response::new(TemplateResponse {}))
    }

    async fn about(&self, request: Request<AboutRequest>) -> Answer<AboutResponse> {
        let project = Project::new(request.into_inner().info)?;
        if let Some(executable) = project.options.binary {
            return Ok(Response::new(AboutResponse { executable, version: "prebuilt".into(), ..Default::default() }));
        }
        // The project's folder decides which toolchain rustup picks.
        let text = run_cargo(project.package().unwrap_or(Path::new(".")), &["--version"], &|_| ()).await?;
        let version = text.split_whitespace().nth(1).unwrap_or_default().to_owned();
        Ok(Response::new(AboutResponse { executable: "cargo".into(), version, ..Default::default() }))
    }

    async fn get_program_dependencies(
        &self,
        request: Request<GetProgramDependenciesRequest>,
    ) -> Answer<GetProgramDependenciesResponse> {
        let request = request.into_inner();
        let all = Project::new(request.info)?.dependencies(&|_| ()).await?.into_iter();
        let wanted = all.filter(|dependency| dependency.direct || request.transitive_dependencies);
        let dependencies = wanted.map(|found| DependencyInfo { name: found.name, version: found.version }).collect();
        Ok(Response::new(GetProgramDependenciesResponse { dependencies }))
    }

    async fn generate_project(&self, _: Request<GenerateProjectRequest>) -> Answer<GenerateProjectResponse> {
        Err(Status::unimplemented("programs cannot be converted to Rust"))
    }

    async fn generate_package(&self, request: Request<GeneratePackageRequest>) -> Answer<GeneratePackageResponse> {
        let diagnostics = packages::generate(request.into_inner())?.into_iter().collect();
        Ok(Response::new(GeneratePackageResponse { diagnostics }))
    }

    async fn pack(&self, request: Request<PackRequest>) -> Answer<PackResponse> {
        let PackRequest { package_directory, destination_directory } = request.into_inner();
        let artifact = packages::pack(Path::new(&package_directory), Path::new(&destination_directory))?;
        Ok(Response::new(PackResponse { artifact_path: artifact.to_string_lossy().into_owned() }))
    }

    async fn link(&self, request: Request<LinkRequest>) -> Answer<LinkResponse> {
        let request = request.into_inner();
        let project = Project::new(request.info)?;
        let mut import_instructions = String::new();
        for package in request.packages {
            import_instructions += &packages::link(&project, &package.path).await?;
        }
        Ok(Response::new(LinkResponse { import_instructions }))
    }

    /// A running program ends when the engine drops its `Run` call.
    async fn cancel(&self, _: Request<()>) -> Answer<()> {
        Ok(Response::new(()))
    }
}
