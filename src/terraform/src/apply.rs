//! `apply`: the one run of the program in an ordinary build.

use std::path::Path;

use pulumi_coder_runner::Job;

use crate::{
    error::{Error, Result},
    job_folder::JobFolder,
    log::Log,
    plan_file::PlanFile,
    session, show, size,
};

pub(crate) fn run(folder: &JobFolder, plan: Option<&Path>, log: &Log) -> Result<()> {
    let build = PlanFile::read(plan.ok_or(Error::NotCoder)?)?.build.ok_or(Error::NotABuild)?;
    let mut job = Job::new(folder.template().to_owned(), build.context);
    job.variables = build.variables;
    let applied = session::run(job, log, async |runner, job| {
        Ok(runner.apply(job, build.previewed, &folder.state_file()).await?)
    });
    size::warn_if_near_limit(folder, log);
    show::save_state(folder, &applied?.graph).map(drop)
}
