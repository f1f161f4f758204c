//! `referee completions`.

use super::{Refused, Status, output};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub(super) fn main(args: &Args, mut command: clap::Command) -> Result<Status, Refused> {
    // The generator panics on a write error, so it gets a buffer that has none.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "referee", &mut script);
    output::print(&String::from_utf8_lossy(&script))
}
