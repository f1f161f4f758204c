//! `referee pack`, with a subcommand for each kind of package.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Refused, Status, check, output};
use crate::grading::Scheme;
use crate::model::text;
use crate::pack::{self, Package, Packed};
use crate::spec::{Problem, Problems};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Write a kit for self-testing and student CI, with nothing hidden in it
    Student(Student),
}

#[derive(clap::Args)]
struct Student {
    /// assignment.yaml, or its folder
    assignment: PathBuf,

    /// A new or empty folder
    dir: PathBuf,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    match &args.kind {
        Kind::Student(args) => student(args),
    }
}

fn student(Student { assignment, dir }: &Student) -> Result<Status, Refused> {
    let scheme = check::load_scheme(assignment, true)?;
    let kit = pack::student_kit(&scheme).map_err(Refused::input)?;
    write(&kit, dir)?;
    let mut problems = Problems::default();
    let Some(packed) = Scheme::load(dir, &mut problems) else {
        let title = format!("the kit in {} does not load, so do not hand it out", dir.display());
        problems.push(Problem::error(title));
        return Err(Refused::input(problems));
    };
    let files: String = kit.keys().map(|path| format!("  {}\n", path.display())).collect();
    output::print(&format!(
        "Wrote {} of {} and {} of {} to {}:\n\n{files}\nRead these files before you hand them out.\n",
        packed.assignment.checks.len(),
        text::count(scheme.assignment.checks.len(), "check"),
        packed.suite.scenarios.len(),
        text::count(scheme.suite.scenarios.len(), "scenario"),
        dir.display(),
    ))
}

/// Files left from an earlier package could hold what has since been hidden.
fn write(package: &Package, dir: &Path) -> Result<(), Refused> {
    if fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some()) {
        let problem = Problem::error(format!("{} is not empty", dir.display()));
        return Err(Refused::input(problem.help("name a new folder; nothing was written")));
    }
    for (path, packed) in package {
        let path = dir.join(path);
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        let written = folder.and_then(|()| match packed {
            Packed::Text(text) => fs::write(&path, text),
            Packed::Copy(original) => fs::copy(original, &path).map(drop),
        });
        written.map_err(|error| output::unwritable(&path, &error))?;
    }
    Ok(())
}
