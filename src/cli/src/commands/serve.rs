//! `pulumi-coder serve`: the provisioner daemon.

use anyhow::Result;
use pulumi_coder_daemon::Error;
pub use pulumi_coder_daemon::Options as Args;

use crate::Misuse;

pub async fn run(args: Args) -> Result<()> {
    pulumi_coder_daemon::serve(args).await.map_err(|error| match error {
        Error::Usage(message) => Misuse(message).into(),
        error => error.into(),
    })
}
