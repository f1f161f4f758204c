//! `referee doctor`.

use std::collections::BTreeMap;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use serde_json::json;

use super::{Refused, Status, exit, output};
use crate::languages::java::Jdk;
use crate::model::{Layer, Protection};
use crate::sandbox::{Isolation, WITHOUT, find_program};

const BOLD: Style = Style::new().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// What bundled assignments and examples call on, besides a JDK.
const TOOLS: [&str; 6] = ["checkstyle", "python3", "cc", "make", "ruby", "mono"];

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
    let jdk = Jdk::find();
    let java = jdk
        .as_ref()
        .map(|jdk| format!("{} ({})", jdk.java().display(), jdk.version))
        .map_err(ToString::to_string);
    let programs = TOOLS.map(|tool| (tool, find_program(tool)));
    // As for a submission that needs them all, so that the least is shown.
    let needed: Vec<_> = programs
        .iter()
        .filter_map(|(_, path)| path.clone())
        .chain(jdk.map(|jdk| jdk.java()))
        .collect();
    let isolation = Isolation::new(&needed, &[]).layers.protection();
    let others = programs.map(|(tool, path)| {
        (tool, path.map(|path| path.display().to_string()).ok_or("not found".into()))
    });
    let tools: Vec<(&str, Result<String, String>)> =
        [("java", java)].into_iter().chain(others).collect();
    output::print(&match args.format {
        Format::Pretty => describe(&tools, &isolation),
        Format::Json => {
            let toolchains: BTreeMap<_, _> =
                tools.into_iter().map(|(tool, found)| (tool, found.ok())).collect();
            format!(
                "{}\n",
                json!({"schema": 1, "referee": env!("CARGO_PKG_VERSION"), "toolchains": toolchains, "isolation": isolation})
            )
        }
    })
}

fn describe(tools: &[(&str, Result<String, String>)], isolation: &Protection) -> String {
    let mut out = format!("referee {}\n\n{BOLD}Toolchains{BOLD:#}\n", env!("CARGO_PKG_VERSION"));
    for (tool, Ok(said) | Err(said)) in tools {
        let _ = writeln!(out, "  {tool:<11} {said}");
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
