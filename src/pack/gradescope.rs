//! The autograder that Gradescope takes: two scripts, referee, and the whole assignment.

use std::io::{self, Cursor, Write};
use std::path::{Component, Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::copy::Copier;
use super::{Package, Packed, jdk_for};
use crate::assignment::{Assignment, CheckKind, Scheme};
use crate::model::TimeLimit;
use crate::yaml::Problem;

pub(crate) struct Autograder<'a> {
    /// referee, built for Linux.
    pub binary: &'a Path,
    /// The timeout that is set on Gradescope.
    pub timeout: TimeLimit,
    /// Ubuntu packages, besides those that the assignment is known to need.
    pub packages: &'a [String],
}

/// Absolute, with no `..`, and with links left as they are named.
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
    let assignment = &*scheme.assignment;
    let mut named: Vec<(String, PathBuf)> = Vec::new();
    assignment.excerpt(&|_| true, &mut |key, path| {
        named.push((key.into(), path.into()));
        None
    });
    let mut copier = Copier { assignment, withheld: Vec::new(), package: Package::new() };
    for (key, path) in &named {
        let inner = path.strip_prefix(&assignment.folder).unwrap_or(path);
        if inner.is_absolute() {
            let title = format!("{} will not be at that path on Gradescope", path.display());
            return Err(Problem::error(title).help("name it relative to the assignment file"));
        }
        match key.as_str() {
            "scenarios" => {}
            // Under its own key it would be rewritten for students.
            "dialect" => copier.add("file", path)?,
            key => copier.add(key, path)?,
        }
    }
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

/// The JDKs with long-term support, which are those that Ubuntu keeps for its own such releases.
const JDKS: [u32; 3] = [17, 21, 25];

fn known_packages(assignment: &Assignment) -> Result<Vec<String>, Problem> {
    let jdk = jdk_for(assignment).map(|least| {
        let version = JDKS.into_iter().find(|&version| version >= least).ok_or_else(|| {
            Problem::error(format!("Gradescope's Ubuntu has no JDK for Java {least}"))
                .help(format!("set `release` to {} or lower", JDKS[JDKS.len() - 1]))
        });
        version.map(|version| format!("openjdk-{version}-jdk-headless"))
    });
    let jdk = jdk.transpose()?;
    let mut packages = Vec::from_iter(jdk.as_deref());
    let kinds = || assignment.checks.iter().map(|check| &check.kind);
    if kinds().any(|kind| matches!(kind, CheckKind::Checkstyle(style) if style.jar.is_none())) {
        packages.push("checkstyle");
    }
    if kinds().any(|kind| matches!(kind, CheckKind::Junit(junit) if junit.jars.is_empty())) {
        packages.extend(["junit4", "junit5"]);
    }
    Ok(packages.into_iter().map(String::from).collect())
}

impl Autograder<'_> {
    pub fn packages(&self, assignment: &Assignment) -> Result<Vec<String>, Problem> {
        Ok([known_packages(assignment)?, self.packages.to_vec()].concat())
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

/// Texts are scripts, and so are executable.
pub(crate) fn zipped(package: &Package) -> io::Result<Vec<u8>> {
    use std::os::unix::fs::PermissionsExt;

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, packed) in package {
        let (contents, is_program) = match packed {
            Packed::Text(text) => (text.replace('\r', "").into_bytes(), true),
            Packed::Copy(file) => {
                (std::fs::read(file)?, file.metadata()?.permissions().mode() & 0o100 != 0)
            }
        };
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Stored)
            .unix_permissions(if is_program { 0o755 } else { 0o644 });
        zip.start_file(path.to_string_lossy(), options)?;
        zip.write_all(&contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
