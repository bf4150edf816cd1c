//! The warning that a template and its state are outgrowing the one message that must carry both.

use std::{fs, path::Path};

use pulumi_coder_protos::MAX_MESSAGE_SIZE;

use crate::{job_folder::JobFolder, log::Log};

const WARN_FROM: u64 = MAX_MESSAGE_SIZE as u64 / 4 * 3;
const TAR_BLOCK: u64 = 512;

pub(crate) fn warn_if_near_limit(folder: &JobFolder, log: &Log) {
    let state = fs::metadata(folder.state_file()).map_or(0, |file| file.len());
    let archive = archive_size(folder.template());
    if archive + state >= WARN_FROM {
        log.warn(&format!(
            "The template's archive ({} KiB) and the workspace's state ({} KiB) are near Coder's limit of 4 MiB for the \
             two together. Past it the workspace cannot be started, stopped or even deleted. Take large files out of \
             the template, and large values out of its resources.",
            archive / 1024,
            state / 1024,
        ));
    }
}

/// The size of the tar that `folder` was unpacked from.
fn archive_size(folder: &Path) -> u64 {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| {
            let name = entry.file_name();
            name != ".terraform" && name != "terraform.tfplan" && name != "terraform.tfstate"
        })
        .filter_map(|entry| Some((entry.metadata().ok()?, entry.path())))
        .map(|(facts, path)| if facts.is_dir() { archive_size(&path) } else { facts.len().next_multiple_of(TAR_BLOCK) })
        .map(|size| TAR_BLOCK + size)
        .sum()
}
