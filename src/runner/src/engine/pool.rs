//! Engines and interpreters that were started ahead of their builds.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::{Engine, Launch};
use crate::{Error, Host, Result, lock};

/// What an engine and its interpreter are taken to need until they have loaded.
const EXPECTED_MEMORY: u64 = 200 << 20;
/// Lets the build that asks for a refill send its answer first.
const REFILL_DELAY: Duration = Duration::from_millis(20);

struct Parked {
    key: String,
    engine: Engine,
    since: Instant,
}

impl Parked {
    fn memory(&self) -> u64 {
        self.engine.memory().filter(|_| self.since.elapsed() > Duration::from_secs(5)).unwrap_or(EXPECTED_MEMORY)
    }
}

/// One parked engine for each template that was built lately, within a limit on memory.
pub(crate) struct Pool {
    parked: Mutex<Vec<Parked>>,
    memory: u64,
    idle: Duration,
    closed: CancellationToken,
}

impl Pool {
    pub fn new(host: &Host) -> Result<Self> {
        let seconds = host.setting("PULUMI_CODER_WARM_SECONDS").map_or(Ok(3600), |text| {
            text.trim()
                .parse()
                .map_err(|_| Error::Host(format!("PULUMI_CODER_WARM_SECONDS is {text:?}; give a whole number")))
        })?;
        let memory = host.mebibytes("PULUMI_CODER_WARM_MIB", 1024)?;
        Ok(Self {
            parked: Mutex::default(),
            memory,
            idle: Duration::from_secs(seconds),
            closed: CancellationToken::new(),
        })
    }

    /// A parked engine that was launched as `launch` would be.
    pub fn take(&self, launch: &Launch) -> Option<Engine> {
        let (mut parked, key) = (lock(&self.parked), launch.key());
        let position = parked.iter().position(|one| one.key == key)?;
        let mut engine = parked.remove(position).engine;
        engine.is_running().then_some(engine)
    }

    /// Parks an engine for the next build like this one, in the background.
    pub fn refill(self: &Arc<Self>, launch: Launch) {
        let (pool, key) = (self.clone(), launch.key());
        tokio::spawn(self.closed.clone().run_until_cancelled_owned(async move {
            sleep(REFILL_DELAY).await;
            if pool.memory < EXPECTED_MEMORY || lock(&pool.parked).iter().any(|one| one.key == key) {
                return;
            }
            // A failure here costs only speed: the build that finds no engine launches its own, and reports the cause.
            let Ok(engine) = launch.start().await else { return };
            drop(launch);
            let since = Instant::now();
            pool.park(Parked { key, engine, since });
            // Engines that were taken meanwhile are gone, so one timer at most is left for each that is parked.
            while lock(&pool.parked).iter().any(|one| one.since == since) {
                sleep(pool.idle.saturating_sub(since.elapsed()).min(Duration::from_secs(5))).await;
                lock(&pool.parked).retain(|one| one.since.elapsed() < pool.idle);
                pool.trim();
            }
        }));
    }

    fn park(&self, new: Parked) {
        let mut parked = lock(&self.parked);
        if !self.closed.is_cancelled() && !parked.iter().any(|one| one.key == new.key) {
            parked.push(new);
        }
        drop(parked);
        self.trim();
    }

    /// Ends the longest parked engines until the rest fit.
    fn trim(&self) {
        let mut parked = lock(&self.parked);
        while parked.iter().map(Parked::memory).sum::<u64>() > self.memory {
            parked.remove(0);
        }
    }

    /// Ends every parked engine, and parks no more.
    pub fn close(&self) {
        self.closed.cancel();
        lock(&self.parked).clear();
    }
}
