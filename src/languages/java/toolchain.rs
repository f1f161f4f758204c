//! What every Java submission shares: the JDK, the host, support types and the adapter.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::compiler::Compiler;
use super::recipe::JavaRecipe;
use super::{JavaFile, Jdk, host};
use crate::model::{Bytes, Stop};
use crate::sandbox::{Isolation, Launch, Limits, Scratch};
use crate::yaml::read_bytes;

/// The folder for the classes of a submission or a solution.
pub(super) const CLASSES: &str = "classes";
/// What a JVM uses besides its heap.
const JVM_OVERHEAD: Bytes = Bytes::mebi(96);
const MIN_MEMORY: Bytes = Bytes::mebi(128);

pub(crate) struct JavaToolchain {
    pub recipe: JavaRecipe,
    pub jdk: Jdk,
    /// An isolation that can read the toolchain, and no submission.
    pub isolation: Isolation,
    /// The jar of the host's classes.
    pub host: PathBuf,
    /// Jars and class folders, which students' code is compiled against.
    pub support: Vec<PathBuf>,
    /// The adapter's class folder and its full name.
    pub adapter: Option<(PathBuf, String)>,
    /// The full names of the types in `support`.
    pub supplied: BTreeSet<String>,
    pub compiler: Compiler,
    scratch: Scratch,
}

fn unreadable(path: &Path, error: impl ToString) -> Stop {
    Stop::BadInput(format!("cannot read {}: {}", path.display(), error.to_string()))
}

/// The files with this ending that are, or are inside, the paths.
pub(super) fn files_in(paths: &[PathBuf], ending: &str) -> Result<Vec<PathBuf>, Stop> {
    let mut files = Vec::new();
    for root in paths {
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
            let path = entry.map_err(|error| unreadable(root, error))?.into_path();
            let hidden =
                path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            if !hidden && path.extension().is_some_and(|found| found == ending) {
                files.push(path);
            }
        }
    }
    Ok(files)
}

pub(crate) fn sources_in(paths: &[PathBuf]) -> Result<Vec<JavaFile>, Stop> {
    let read = |path: PathBuf| {
        let bytes = read_bytes(&path).map_err(|problem| Stop::BadInput(problem.title))?;
        Ok(JavaFile::new(path.display().to_string(), &bytes))
    };
    files_in(paths, "java")?.into_iter().map(read).collect()
}

fn types_in_jar(jar: &Path) -> Result<Vec<String>, Stop> {
    let file = fs::File::open(jar).map_err(|error| unreadable(jar, error))?;
    let archive = zip::ZipArchive::new(std::io::BufReader::new(file));
    let mut archive = archive.map_err(|error| unreadable(jar, error))?;
    let names = (0..archive.len()).filter_map(|at| {
        let entry = archive.by_index_raw(at).ok()?;
        Some(str::from_utf8(entry.name_raw()).ok()?.strip_suffix(".class")?.replace('/', "."))
    });
    Ok(names.collect())
}

impl JavaToolchain {
    /// Compiles the assignment's own code. `isolation` must let programs use the JDK. `limits` are
    /// the compiler's.
    pub fn prepare(recipe: JavaRecipe, isolation: Isolation, limits: Limits) -> Result<Self, Stop> {
        let jdk = recipe.jdk()?;
        if let Some(release) = recipe.release.filter(|&release| release > jdk.feature) {
            return Err(Stop::Internal(format!(
                "the assignment is for Java {release}, but the JDK is {}: install a newer one",
                jdk.version
            )));
        }
        let scratch = Scratch::new()?;
        let isolation = isolation.reading(scratch.path());
        let host = scratch.path().join(host::JAR);
        let compiler = Compiler::new(&jdk, &host, limits, isolation.clone());
        host::install(&jdk, &compiler, &scratch)?;
        let (mut support, mut supplied) = (Vec::new(), BTreeSet::new());
        for (at, jar) in files_in(&recipe.support, "jar")?.iter().enumerate() {
            supplied.extend(types_in_jar(jar)?);
            support.push(scratch.copy_in(jar, format!("jars/{at}.jar"))?);
        }
        let sources = sources_in(&recipe.support)?;
        supplied.extend(sources.iter().map(|file| file.full_name(file.main_type())));
        // A course's jar may hold the starter too, which must not stand in for the student's class.
        if supplied.contains(&recipe.class) {
            return Err(Stop::BadInput(format!(
                "the assignment's `support` holds {}, which students are to write: remove it",
                recipe.class
            )));
        }
        let folder =
            compiler.compile_own(&sources, &support, recipe.release, &scratch, "support")?;
        support.extend(folder);
        let adapter = None;
        let bare =
            Self { recipe, jdk, isolation, host, support, adapter, supplied, compiler, scratch };
        Ok(Self { adapter: bare.compile_adapter()?, ..bare })
    }

    /// Compiles the adapter, if there is one, with the sources beside it.
    fn compile_adapter(&self) -> Result<Option<(PathBuf, String)>, Stop> {
        let Some(adapter) = &self.recipe.adapter else { return Ok(None) };
        let compile = |paths: &[PathBuf], class_path: &[PathBuf], at| {
            self.compiler.compile_own(&sources_in(paths)?, class_path, None, &self.scratch, at)
        };
        let mut class_path = self.support.clone();
        class_path.extend(compile(&self.recipe.stubs, &self.support, "stubs")?);
        class_path.push(self.host.clone());
        let beside = fs::read_dir(adapter.with_file_name("."));
        let beside = beside.map_err(|error| unreadable(adapter, error))?.flatten();
        let beside: Vec<_> = beside.map(|it| it.path()).filter(|path| path.is_file()).collect();
        let folder = compile(&beside, &class_path, "adapter")?;
        let name = sources_in(&[adapter.into()])?.first().map(|it| it.full_name(it.main_type()));
        folder
            .zip(name)
            .map(Some)
            .ok_or_else(|| unreadable(adapter, "an adapter is a `.java` file"))
    }

    /// Copies staff's classes to where the compiler can read them, as can all that this builds.
    pub fn show_compiler(&self, classes: &Path, name: &str) -> Result<PathBuf, Stop> {
        self.scratch.copy_in(classes, name)
    }

    /// A JVM for student code, with the host and `class_path`. `main` ends in the class to start.
    pub fn launch(
        &self,
        class_path: &[PathBuf],
        main: &[String],
        isolation: Isolation,
        limits: Limits,
    ) -> Result<Launch, Stop> {
        if limits.memory < MIN_MEMORY {
            return Err(Stop::Internal(format!(
                "Java cannot start in {}: raise the memory limit to {MIN_MEMORY} or more",
                limits.memory
            )));
        }
        // The heap fills before the limit is reached, so that Java can say where it happened.
        let heap = format!("-Xmx{}m", ((limits.memory.0 - JVM_OVERHEAD.0) >> 20) * 9 / 10);
        let flags = [
            &heap,
            "-Xms16m",
            "-XX:+UseG1GC",
            "-XX:MaxMetaspaceSize=64m",
            "-XX:-OmitStackTraceInFastThrow",
            "-Djava.io.tmpdir=.",
            // Faster reflection is generated for each method, and would not pay off in a short run.
            "-Dsun.reflect.inflationThreshold=2147483647",
            "-Djdk.reflect.useNativeAccessorOnly=true",
            "-cp",
        ];
        let unusable = |why| Stop::Internal(format!("Java cannot use the temporary folder: {why}"));
        let class_path = [&self.host].into_iter().chain(class_path);
        let class_path = std::env::join_paths(class_path).map_err(unusable)?;
        let words = flags.map(OsString::from).into_iter().chain([class_path]);
        let command = self.jdk.command(words.chain(main.iter().map(OsString::from)));
        let isolation = self.recipe.data.iter().fold(isolation, Isolation::supplying);
        Ok(Launch { command, limits, isolation: Some(Arc::new(isolation)) })
    }
}
