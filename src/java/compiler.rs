//! Compiles in isolated JVMs that stay warm from one submission to the next.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;
use serde_json::json;

use super::{JavaFile, Jdk};
use crate::model::{Call, Remark, Stop};
use crate::sandbox::{Isolation, Launch, Limits, Scratch, no_scratch};
use crate::wire::Conversation;

pub(super) struct Compiler {
    launch: Launch,
    idle: Mutex<Vec<Conversation>>,
}

pub(super) struct Job<'a> {
    pub sources: &'a [&'a JavaFile],
    pub class_path: &'a [PathBuf],
    pub release: Option<u32>,
}

pub(super) struct CompileError {
    /// An index into the job's sources; `None` when the compiler as a whole gave up.
    pub source: Option<usize>,
    pub remark: Remark,
}

impl Compiler {
    /// `isolation` must let it read `host` and every class path that it will be given.
    pub fn new(jdk: &Jdk, host: &Path, limits: Limits, isolation: Isolation) -> Self {
        let flags = [
            "-Xmx600m",
            "-Xms32m",
            "-Xss8m",
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-cp",
        ];
        let command = jdk
            .command(flags.map(Path::new).into_iter().chain([host, Path::new("referee.Compiler")]));
        Self {
            launch: Launch { command, limits, isolation: Some(Arc::new(isolation)) },
            idle: Mutex::default(),
        }
    }

    /// With no errors, the classes are in the folder `at` of `into`.
    pub fn compile(
        &self,
        job: &Job<'_>,
        into: &Scratch,
        at: &str,
    ) -> Result<Vec<CompileError>, Stop> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        // What stops a used compiler may be the doing of earlier sources.
        let tried = idle.map(|compiler| self.compile_with(compiler, job, into, at));
        let result = match tried {
            None | Some(Err(Stop::Fault(..))) => {
                let compiler = Conversation::greet(
                    &self.launch,
                    &Call::new("@hello", []),
                    "the Java compiler",
                )?;
                self.compile_with(compiler, job, into, at)
            }
            Some(result) => result,
        };
        match result {
            Err(Stop::Fault(verdict, _)) => {
                let remark =
                    Remark::new(format!("the compiler could not finish these sources ({verdict})"));
                Ok(vec![CompileError { source: None, remark }])
            }
            other => other,
        }
    }

    /// Compiles sources of the assignment's, where an error is the instructor's. Gives their folder.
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
        let job = Job { sources: &sources.iter().collect::<Vec<_>>(), class_path, release };
        match self.compile(&job, into, at)?.first() {
            Some(error) => Err(Stop::Unstartable(format!(
                "the assignment's own Java does not compile: {}",
                error.remark
            ))),
            None => Ok(Some(into.path().join(at))),
        }
    }

    fn compile_with(
        &self,
        mut compiler: Conversation,
        job: &Job<'_>,
        into: &Scratch,
        at: &str,
    ) -> Result<Vec<CompileError>, Stop> {
        let sources: Vec<_> =
            job.sources.iter().map(|file| [file.compiled_name(), file.repaired().into()]).collect();
        let class_path: Vec<_> = job.class_path.iter().map(|path| path.to_string_lossy()).collect();
        let request = json!({"sources": sources, "class_path": class_path, "release": job.release, "out": "classes"});
        let answer = compiler.call(&Call::new("compile", [request]))?.answer.ok();
        let errors = answer.and_then(|answer| Vec::<(i64, i64, String)>::deserialize(answer).ok());
        let (errors, out) = errors
            .zip(compiler.folder())
            .ok_or_else(|| Stop::Ours("the Java compiler gave no answer".into()))?;
        let out = out.join("classes");
        if errors.is_empty() {
            into.copy_in(&out, at)?;
        }
        fs::remove_dir_all(out).map_err(no_scratch)?;
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(compiler);
        let error = |(source, line, message): (i64, i64, String)| {
            let source = usize::try_from(source).ok().filter(|&at| at < job.sources.len());
            let message =
                message.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
            let message = message.collect::<Vec<_>>().join("; ");
            let remark = match source {
                Some(at) => job.sources[at].remark(usize::try_from(line).ok(), message),
                None => Remark::new(message),
            };
            CompileError { source, remark }
        };
        Ok(errors.into_iter().map(error).collect())
    }
}
