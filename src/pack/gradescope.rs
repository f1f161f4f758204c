//! The autograder that Gradescope takes: two scripts, referee, and the whole assignment.

use std::io::{self, Cursor, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::copy::{Copier, Package, Packed};
use crate::assignment::{Assignment, Scheme};
use crate::languages;
use crate::model::TimeLimit;
use crate::yaml::{NamedFile, Problem, Role};

pub(crate) struct Autograder<'a> {
    /// referee, built for Linux.
    pub binary: &'a Path,
    /// The timeout that is set on Gradescope.
    pub timeout: TimeLimit,
    /// Ubuntu packages, besides those that the assignment is known to need.
    pub packages: &'a [String],
}

/// A path made absolute, with no `..`, and with links left as they are named.
fn plain(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    whole.components().fold(PathBuf::new(), |mut plain, part| {
        match part {
            Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
        plain
    })
}

/// The assignment file first, and then all that it names. Nothing else of its folder comes along.
fn originals(scheme: &Scheme) -> Result<Vec<PathBuf>, Problem> {
    let assignment = &scheme.assignment;
    let mut copier = Copier { assignment, withheld: Vec::new(), package: Package::new() };
    let own = assignment.files.iter().filter(|it| it.role != Role::Machine);
    for NamedFile { key, role, path, .. } in own {
        let inner = path.strip_prefix(&assignment.folder).unwrap_or(path);
        if inner.is_absolute() {
            let title = format!("{} will not be at that path on Gradescope", path.display());
            return Err(Problem::error(title).help("name it relative to the assignment file"));
        }
        if *role != Role::Scenarios {
            copier.add(key, path)?;
        }
    }
    copier.add_companions(&assignment.needs(&assignment.checks).companions)?;
    if let Some(reference) = assignment.game_file.as_deref().and_then(|it| it.reference.as_ref()) {
        copier.add("reference", &reference.dir)?;
    }
    let copied = copier.package.into_values().filter_map(|packed| match packed {
        Packed::Copy(original) => Some(original),
        Packed::Text(_) => None,
    });
    let specs = [&*assignment.source.name].into_iter().chain(scheme.suite.files());
    Ok(specs.map(PathBuf::from).chain(copied).map(|path| plain(&path)).collect())
}

impl Autograder<'_> {
    /// The Ubuntu packages that it installs.
    pub fn packages(&self, assignment: &Assignment) -> Result<Vec<String>, Problem> {
        let (needs, mut packages) = (assignment.needs(&assignment.checks), Vec::new());
        for language in languages::ALL {
            packages.extend((language.packages)(&needs)?);
        }
        packages.extend(needs.packages.into_iter().map(String::from));
        Ok([packages, self.packages.to_vec()].concat())
    }

    /// Gives the package, and the place of the assignment file in it.
    ///
    /// The files keep their places relative to each other, so that none needs rewriting.
    pub fn package(&self, scheme: &Scheme) -> Result<(Package, PathBuf), Problem> {
        let originals = originals(scheme)?;
        let holds_all = |folder: &&Path| originals.iter().all(|file| file.starts_with(folder));
        let top = originals[0].ancestors().skip(1).find(holds_all).unwrap_or(Path::new("/"));
        let place =
            |file: &Path| Path::new("assignment").join(file.strip_prefix(top).unwrap_or(file));
        let mut package: Package =
            originals.iter().map(|file| (place(file), Packed::Copy(file.clone()))).collect();

        let words = |words: &[String]| {
            shlex::try_join(words.iter().map(String::as_str))
                .map_err(|error| Problem::error(error.to_string()))
        };
        let assignment = format!("source/{}", place(&originals[0]).display());
        let seconds = self.timeout.0.as_secs();
        let run = include_str!("gradescope/run_autograder.sh")
            .replace("BUDGET", &(seconds * 3 / 4).to_string())
            .replace("CUT_OFF", &(seconds * 9 / 10).to_string())
            .replace("ASSIGNMENT", &words(&[assignment])?);
        let setup = include_str!("gradescope/setup.sh")
            .replace("PACKAGES", &words(&self.packages(&scheme.assignment)?)?)
            .replace("ASSIGNMENT", &words(&[place(&originals[0]).display().to_string()])?);
        package.insert("run_autograder".into(), Packed::Text(run));
        package.insert("setup.sh".into(), Packed::Text(setup));
        package.insert("referee".into(), Packed::Copy(self.binary.into()));
        Ok((package, place(&originals[0])))
    }
}

/// A package as a zip. Its texts are scripts, and so are executable.
pub(crate) fn zipped(package: &Package) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, packed) in package {
        let (contents, is_program) = match packed {
            Packed::Text(text) => (text.replace('\r', "").into_bytes(), true),
            Packed::Copy(file) => (std::fs::read(file)?, file.metadata()?.mode() & 0o100 != 0),
        };
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Stored)
            .unix_permissions(if is_program { 0o755 } else { 0o644 });
        zip.start_file(path.to_string_lossy(), options)?;
        zip.write_all(&contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
