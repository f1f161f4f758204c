//! Compiles in isolated JVMs that stay warm from one submission to the next.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use super::{JavaFile, Jdk};
use crate::languages::warm::Warm;
use crate::model::{Call, Remark, Stop};
use crate::sandbox::{Isolation, Launch, Limits, Scratch, no_scratch};
use crate::wire::Conversation;

/// The JVM's flags, with room for several compilations between two collections.
const FLAGS: [&str; 6] = [
    "-Xmx600m",
    "-Xms96m",
    "-XX:NewSize=64m",
    "-Xss8m",
    "-XX:+UseSerialGC",
    "-XX:+ExitOnOutOfMemoryError",
];

pub(super) struct Compiler {
    /// `java` and its flags.
    java: Launch,
    warm: Warm,
}

pub(super) struct Job<'a> {
    pub sources: Vec<&'a JavaFile>,
    pub class_path: &'a [PathBuf],
    pub release: Option<u32>,
    pub into: &'a Scratch,
    /// The folder of `into` that gets the classes, if there is no error.
    pub at: &'a str,
    /// Whether to go on after errors, so as to find those of the flow too.
    pub finds_all: bool,
}

/// An error as the host tells it: the source's index, the line, javac's code and the message.
type Reported = (i64, i64, String, String);

pub(super) struct CompileError {
    /// An index into the job's sources; `None` when the compiler as a whole gave up.
    pub source: Option<usize>,
    /// javac's name for the kind of error, such as `compiler.err.doesnt.exist`.
    pub code: String,
    pub remark: Remark,
}

impl Compiler {
    /// A compiler. `isolation` must let it read `host` and every class path that it will be given.
    pub fn new(jdk: &Jdk, host: &Path, limits: Limits, isolation: Isolation) -> Self {
        let command = jdk.command(FLAGS);
        let java = Launch { command, limits, isolation: Some(Arc::new(isolation)) };
        let mut launch = java.clone();
        launch.command.extend(["-cp".into(), host.into(), "referee.Compiler".into()]);
        Self { java, warm: Warm::new(launch, "the Java compiler") }
    }

    /// Starts the first JVM with these words, for when there is no host yet. Gives its folder.
    pub fn start_with(&self, words: &[PathBuf]) -> Result<PathBuf, Stop> {
        let mut launch = self.java.clone();
        launch.command.extend(words.iter().map(Into::into));
        let folder = self.warm.start_as(&launch)?;
        folder.ok_or_else(|| Stop::Internal("the Java compiler has no folder".into()))
    }

    /// Frees the memory of the JVMs that are not at work.
    pub fn shut_down_idle(&self) {
        self.warm.shut_down_idle();
    }

    /// Compiles, and gives the errors.
    pub fn compile(&self, job: &Job<'_>) -> Result<Vec<CompileError>, Stop> {
        match self.warm.serve(|jvm| Self::compile_in(jvm, job)) {
            Err(Stop::Fault(verdict, _)) => {
                let why = format!("the compiler could not finish these sources ({verdict})");
                Ok(vec![CompileError {
                    source: None,
                    code: String::new(),
                    remark: Remark::new(why),
                }])
            }
            other => other,
        }
    }

    /// Compiles the assignment's sources, and gives their folder. An error is the instructor's.
    pub fn compile_own(
        &self,
        sources: &[JavaFile],
        class_path: &[PathBuf],
        release: Option<u32>,
        into: &Scratch,
        at: &str,
    ) -> Result<Option<PathBuf>, Stop> {
        if sources.is_empty() {
            return Ok(None);
        }
        let job = Job {
            sources: sources.iter().collect(),
            class_path,
            release,
            into,
            at,
            finds_all: false,
        };
        if let Some(CompileError { remark, .. }) = self.compile(&job)?.first() {
            let why = format!("the assignment's own Java does not compile: {remark}");
            return Err(Stop::BadInput(why));
        }
        Ok(Some(into.path().join(at)))
    }

    fn compile_in(jvm: &mut Conversation, job: &Job<'_>) -> Result<Vec<CompileError>, Stop> {
        let sources: Vec<_> =
            job.sources.iter().map(|file| [file.compiled_name(), file.repaired().into()]).collect();
        let class_path: Vec<_> = job.class_path.iter().map(|path| path.to_string_lossy()).collect();
        let request = json!({"sources": sources, "class_path": class_path, "release": job.release, "out": "classes", "finds_all": job.finds_all});
        let answer = jvm.call(&Call::new("compile", [request]))?.answer.ok();
        let errors = answer.and_then(|answer| Vec::<Reported>::deserialize(answer).ok());
        let (Some(errors), Some(out)) = (errors, jvm.folder()) else {
            return Err(Stop::Internal("the Java compiler gave no answer".into()));
        };
        let out = out.join("classes");
        if errors.is_empty() {
            job.into.copy_in(&out, job.at)?;
        }
        fs::remove_dir_all(out).map_err(no_scratch)?;
        if let Some((.., why)) = errors.iter().find(|(_, _, code, _)| code.contains("cant.write")) {
            return Err(no_scratch(std::io::Error::other(why.clone())));
        }
        let error = |(source, line, code, message): Reported| {
            let source = usize::try_from(source).ok().filter(|&at| at < job.sources.len());
            let message =
                message.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
            let message = message.collect::<Vec<_>>().join("; ");
            let remark = match source {
                Some(at) => job.sources[at].remark(usize::try_from(line).ok(), message),
                None => Remark::new(message),
            };
            CompileError { source, code, remark }
        };
        Ok(errors.into_iter().map(error).collect())
    }
}
