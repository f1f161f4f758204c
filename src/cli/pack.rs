//! `referee pack`, with a subcommand for each kind of package.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Refused, Status, check, output};
use crate::assignment::Scheme;
use crate::model::{TimeLimit, text};
use crate::pack::{self, Autograder, Package, Packed, Supply};
use crate::sandbox::Scratch;
use crate::yaml::{Problem, Problems};

#[derive(clap::Subcommand)]
pub(super) enum Kind {
    /// Write a kit for self-testing and student CI, with nothing hidden in it
    Student(Student),
    /// Write the autograder zip that Gradescope takes
    Gradescope(Gradescope),
}

#[derive(clap::Args)]
pub(super) struct Student {
    /// assignment.yaml, or its folder
    assignment: PathBuf,

    /// A new or empty folder
    dir: PathBuf,

    /// Put referee itself in the kit: this program, or the one that is named
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    binary: Option<Option<PathBuf>>,

    /// The wheel that students install: a file to put in the kit, or its address on the web
    #[arg(long, value_name = "WHEEL", conflicts_with = "binary")]
    wheel: Option<String>,
}

impl Student {
    fn supply(&self) -> Result<Supply, Refused> {
        let there = |path: PathBuf| match path.metadata() {
            Ok(about) if about.is_file() => Ok(path),
            Ok(_) => Err(Problem::error(format!("{} is no file", path.display()))
                .help("name the file itself")),
            Err(error) => Err(Problem::unreadable(&path, &error)),
        };
        Ok(match (&self.binary, &self.wheel) {
            (Some(binary), _) => Supply::Binary(there(binary_or_this(binary.as_deref()))?),
            (_, Some(address)) if address.contains("://") => Supply::Address(address.clone()),
            (_, Some(file)) if file.ends_with(".whl") => Supply::Wheel(there(file.into())?),
            (_, Some(other)) => {
                let help =
                    "name a file that ends in `.whl`, or an address that starts with `https://`";
                return Err(Refused::advising(format!("`{other}` is no wheel"), help));
            }
            (None, None) => Supply::Course,
        })
    }
}

fn binary_or_this(named: Option<&Path>) -> PathBuf {
    named.map(PathBuf::from).or_else(|| std::env::current_exe().ok()).unwrap_or_default()
}

#[derive(clap::Args)]
pub(super) struct Gradescope {
    /// assignment.yaml, or its folder
    assignment: PathBuf,

    /// The file to write, like `autograder.zip`
    #[arg(value_parser = zip_name)]
    zip: PathBuf,

    /// referee for x86-64 Linux, best the static build [default: this program]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,

    /// The autograder timeout that is set on Gradescope
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = platform_timeout)]
    platform_timeout: TimeLimit,

    /// An Ubuntu package that submissions need, such as `ruby`; repeatable
    #[arg(long, value_name = "NAME")]
    package: Vec<String>,
}

fn zip_name(text: &str) -> Result<PathBuf, &'static str> {
    text.ends_with(".zip").then(|| text.into()).ok_or("give it a name that ends in `.zip`")
}

fn platform_timeout(text: &str) -> Result<TimeLimit, String> {
    let limit: TimeLimit = text.parse()?;
    (limit.0.as_secs() >= 60).then_some(limit).ok_or_else(|| "allow at least `1m`".into())
}

pub(super) fn student(args: &Student) -> Result<Status, Refused> {
    let (scheme, dir) = (check::load_scheme(&args.assignment, true)?, &args.dir);
    let folder = dir.file_name().map_or("kit".into(), |name| name.to_string_lossy());
    let kit = pack::student_kit(&scheme, &args.supply()?, &folder)?;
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

pub(super) fn gradescope(args: &Gradescope) -> Result<Status, Refused> {
    let scheme = check::load_scheme(&args.assignment, true)?;
    let binary = &binary_or_this(args.binary.as_deref());
    let mut start = Vec::new();
    let read = fs::File::open(binary).and_then(|file| file.take(4).read_to_end(&mut start));
    read.map_err(|error| Problem::unreadable(binary, &error))?;
    if start != b"\x7fELF" {
        let title = format!("{} is not a Linux program", binary.display());
        return Err(Refused::advising(title, "give `--binary` referee's static Linux build"));
    }
    let autograder = Autograder { binary, timeout: args.platform_timeout, packages: &args.package };
    let (package, assignment) = autograder.package(&scheme)?;
    let (trial, mut problems) = (Scratch::new()?, Problems::default());
    write(&package, trial.path())?;
    if Scheme::load(&trial.path().join(assignment), &mut problems).is_none() {
        let problem = Problem::error("the packed assignment does not load, so nothing was written");
        problems.push(problem.help("keep the files of a game's reference in its folder"));
        return Err(Refused::input(problems));
    }
    let zip = pack::zipped(&package).and_then(|zip| fs::write(&args.zip, zip));
    zip.map_err(|error| output::unwritable(&args.zip, &error))?;
    let packages = autograder.packages(&scheme.assignment)?;
    output::print(&format!(
        "Wrote {} to {}. It holds the hidden scenarios, so keep it from students.\n\
         It installs: {}\n\
         On Gradescope, set the autograder's points to {} and its timeout to {} minutes.\n",
        text::count(package.len(), "file"),
        args.zip.display(),
        if packages.is_empty() { "nothing (see `--package`)".into() } else { packages.join(" ") },
        scheme.assignment.max(),
        args.platform_timeout.0.as_secs().div_ceil(60),
    ))
}

/// Writes a package to an empty folder. Files of an earlier one could hold what is now hidden.
fn write(package: &Package, dir: &Path) -> Result<(), Refused> {
    if fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some()) {
        let title = format!("{} is not empty", dir.display());
        return Err(Refused::advising(title, "name a new folder; nothing was written"));
    }
    for (path, packed) in package {
        let path = &dir.join(path);
        output::create(path, || match packed {
            Packed::Text(text) => fs::write(path, text),
            Packed::Copy(original) => fs::copy(original, path).map(drop),
        })?;
    }
    Ok(())
}
