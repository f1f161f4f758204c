//! `referee doctor`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde_json::json;

use super::{Refused, Status, exit, output};
use crate::languages::{self, Tool};
use crate::model::{Layer, Protection};
use crate::report::style::{BOLD, YELLOW};
use crate::sandbox::{Isolation, WITHOUT};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Pretty,
    Json,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The format of standard output
    #[arg(long, value_enum, default_value_t = Format::Pretty)]
    format: Format,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    exit::catch_interrupts()?;
    let mut tools: Vec<Tool> = languages::ALL.iter().flat_map(|it| (it.tools)()).collect();
    let mut listed = BTreeSet::new();
    tools.retain(|tool| listed.insert(tool.name));
    // As for a submission that needs them all, so that the least is shown.
    let needed: Vec<_> = tools.iter().filter_map(|tool| tool.path.clone()).collect();
    let isolation = Isolation::new(&needed, &[]).layers.protection();
    output::print(&match args.format {
        Format::Pretty => describe(&tools, &isolation),
        Format::Json => {
            let found = |tool: Tool| (tool.name, tool.path.and(Some(tool.description)));
            let toolchains: BTreeMap<_, _> = tools.into_iter().map(found).collect();
            let report = json!({"schema": 1, "referee": env!("CARGO_PKG_VERSION"), "toolchains": toolchains, "isolation": isolation});
            format!("{report}\n")
        }
    })
}

fn describe(tools: &[Tool], isolation: &Protection) -> String {
    let mut out = format!("referee {}\n\n{BOLD}Toolchains{BOLD:#}\n", env!("CARGO_PKG_VERSION"));
    for Tool { name, description, .. } in tools {
        let _ = writeln!(out, "  {name:<11} {description}");
    }
    let _ = writeln!(out, "\n{BOLD}Isolation{BOLD:#}");
    for layer in Layer::ALL {
        let state = if isolation.layers.contains(&layer) { "on" } else { "off" };
        let _ = writeln!(out, "  {:<11} {state:<4} {}", layer.name(), layer.about());
    }
    if let Some(unwanted) = std::env::var(WITHOUT).ok().filter(|names| !names.is_empty()) {
        let _ = writeln!(out, "  {WITHOUT} turns off: {unwanted}");
    }
    let _ = match isolation.warning() {
        Some(warning) => writeln!(out, "\n{YELLOW}warning{YELLOW:#}: {warning}"),
        None => writeln!(out, "\nSubmissions are fully isolated here."),
    };
    out
}
