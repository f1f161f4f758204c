//! What an assignment brings to every Java submission: the JDK, the host, support types, the adapter.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::compiler::{CompileError, Compiler, Job};
use super::recipe::JavaRecipe;
use super::{JavaFile, Jdk, host};
use crate::model::{Bytes, Stop};
use crate::sandbox::{Isolation, Launch, Limits, Scratch};
use crate::yaml::read_bytes;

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
    pub(super) supplied_types: BTreeSet<String>,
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
    let mut archive = zip::ZipArchive::new(std::io::BufReader::new(file))
        .map_err(|error| unreadable(jar, error))?;
    let entries = 0..archive.len();
    let name = |at| {
        Some(
            str::from_utf8(archive.by_index_raw(at).ok()?.name_raw())
                .ok()?
                .strip_suffix(".class")?
                .replace('/', "."),
        )
    };
    Ok(entries.filter_map(name).collect())
}

impl JavaToolchain {
    pub(super) const CLASSES: &str = "classes";

    /// Compiles the assignment's own code. `isolation` must let programs use the JDK. `limits` are the compiler's.
    pub fn prepare(
        recipe: &JavaRecipe,
        jdk: Jdk,
        isolation: Isolation,
        limits: Limits,
    ) -> Result<Self, Stop> {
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
        let mut toolchain = Self {
            compiler,
            recipe: recipe.clone(),
            support: Vec::new(),
            adapter: None,
            supplied_types: BTreeSet::new(),
            jdk,
            isolation,
            host,
            scratch,
        };
        for (at, jar) in files_in(&recipe.support, "jar")?.iter().enumerate() {
            toolchain.supplied_types.extend(types_in_jar(jar)?);
            toolchain.support.push(toolchain.scratch.copy_in(jar, format!("jars/{at}.jar"))?);
        }
        let support = sources_in(&recipe.support)?;
        toolchain
            .supplied_types
            .extend(support.iter().map(|file| file.full_name(file.main_type())));
        // A course's jar may hold the starter too, which must not stand in for the student's class.
        if toolchain.supplied_types.contains(&recipe.class) {
            return Err(Stop::BadInput(format!(
                "the assignment's `support` holds {}, which students are to write: remove it",
                recipe.class
            )));
        }
        let support =
            toolchain.compile_own(&support, &toolchain.support, recipe.release, "support")?;
        toolchain.support.extend(support);
        toolchain.adapter = recipe
            .adapter
            .as_ref()
            .map(|adapter| toolchain.compile_adapter(adapter))
            .transpose()?;
        Ok(toolchain)
    }

    fn compile_adapter(&self, adapter: &Path) -> Result<(PathBuf, String), Stop> {
        let stubs =
            self.compile_own(&sources_in(&self.recipe.stubs)?, &self.support, None, "stubs")?;
        let class_path: Vec<PathBuf> =
            self.support.iter().cloned().chain(stubs).chain([self.host.clone()]).collect();
        let beside = fs::read_dir(adapter.with_file_name("."))
            .map_err(|error| unreadable(adapter, error))?;
        let beside: Vec<PathBuf> =
            beside.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect();
        let folder = self.compile_own(&sources_in(&beside)?, &class_path, None, "adapter")?;
        let name =
            sources_in(&[adapter.into()])?.first().map(|file| file.full_name(file.main_type()));
        folder.zip(name).ok_or_else(|| unreadable(adapter, "an adapter is a `.java` file"))
    }

    fn compile_own(
        &self,
        sources: &[JavaFile],
        class_path: &[PathBuf],
        release: Option<u32>,
        at: &str,
    ) -> Result<Option<PathBuf>, Stop> {
        self.compiler.compile_own(sources, class_path, release, &self.scratch, at)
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
            // Faster reflection is generated for each method, and would not pay off in so short a run.
            "-Dsun.reflect.inflationThreshold=2147483647",
            "-Djdk.reflect.useNativeAccessorOnly=true",
            "-cp",
        ];
        let class_path =
            std::env::join_paths([&self.host].into_iter().chain(class_path)).map_err(|error| {
                Stop::Internal(format!("Java cannot use the temporary folder: {error}"))
            })?;
        let words = flags.map(OsString::from).into_iter().chain([class_path]);
        let command = self.jdk.command(words.chain(main.iter().map(OsString::from)));
        let isolation = self.recipe.data.iter().fold(isolation, Isolation::supplying);
        Ok(Launch { command, limits, isolation: Some(Arc::new(isolation)) })
    }

    pub(super) fn compile(
        &self,
        sources: &[&JavaFile],
        into: &Scratch,
    ) -> Result<Vec<CompileError>, Stop> {
        self.compiler.compile(
            &Job { sources, class_path: &self.support, release: self.recipe.release },
            into,
            Self::CLASSES,
        )
    }
}
