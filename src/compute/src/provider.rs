//! One configured provider. Its clients are made at first use, so a template pays only for the engines it has.

use tokio::sync::{OnceCell, watch};

use crate::Settings;
use crate::config::Config;
use crate::docker::Engine;
use crate::error::Result;
use crate::target::Cluster;

pub(crate) struct Compute {
    pub config: Config,
    settings: watch::Receiver<Settings>,
    engine: OnceCell<Engine>,
    cluster: OnceCell<Cluster>,
}

impl Compute {
    pub(crate) fn new(config: Config, settings: watch::Receiver<Settings>) -> Self {
        Self { config, settings, engine: OnceCell::new(), cluster: OnceCell::new() }
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings.borrow().clone()
    }

    pub(crate) async fn engine(&self) -> Result<&Engine> {
        self.engine.get_or_try_init(|| async { Engine::connect(&self.config, &self.settings()) }).await
    }

    pub(crate) async fn cluster(&self) -> Result<&Cluster> {
        self.cluster.get_or_try_init(|| async { Cluster::connect(&self.config, &self.settings()).await }).await
    }
}
