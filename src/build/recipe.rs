//! The three stages that a language supplies: for an assignment, for a run, and for a submission.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Editor, Needs};
use crate::console::DialectSource;
use crate::model::{Remark, Repairs, Stop};
use crate::sandbox::{Isolation, Limits};
use crate::subject::Launcher;
use crate::submission::Submission;

/// What one assignment says of how its work is built and started.
pub(crate) trait Recipe: Send + Sync {
    /// Adds what it needs.
    fn needs(&self, needs: &mut Needs);

    /// The programs that building and playing start. Lacking one is never a student's fault.
    fn programs(&self) -> Result<Vec<PathBuf>, Stop>;

    /// The versions of the tools on which results depend, by name.
    fn versions(&self) -> BTreeMap<String, String> {
        BTreeMap::new()
    }

    /// The paths by which the work itself is known among all that was handed in.
    fn main_files(&self) -> Vec<String>;

    /// The paths by which the project's folder is known.
    fn project_files(&self) -> Vec<String> {
        self.main_files()
    }

    /// Does the work that all submissions share. `isolation` lets the `programs` run and can read
    /// no submission, and `limits` are those of a build.
    fn prepare(&self, isolation: Isolation, limits: Limits) -> Result<Arc<dyn Toolchain>, Stop>;

    fn is_console(&self) -> bool {
        false
    }

    /// The same recipe for a console game that talks in another dialect. `None` for any other work.
    fn speaking(&self, _dialect: &DialectSource) -> Option<Arc<dyn Recipe>> {
        None
    }
}

/// Builds any number of submissions of one assignment, from any thread.
pub(crate) trait Toolchain: Any + Send + Sync {
    /// Builds one submission, and notes each repair or doubt in `work`.
    ///
    /// It fails only for a fault that is not the student's. Work that does not build still gives a
    /// [`Build`], whose launcher says why.
    fn build(self: Arc<Self>, work: &mut Work) -> Result<Box<dyn Build>, Stop>;

    /// Ends the tools that are kept running for the next submission, to free their memory.
    fn shut_down_idle(&self) {}
}

/// A submission that is unpacked, and whose files have their own names again.
pub(crate) struct Work {
    pub submission: Submission,
    /// The folder in the submission that is the project's own: empty, or ending in `/`.
    pub root: String,
    /// The paths by which the work itself is known.
    pub main_files: Vec<String>,
    pub repairs: Repairs,
    /// The limits of its play, with the end of its own time.
    pub limits: Limits,
}

/// One built submission. Its temporary files last as long as it does.
pub(crate) trait Build: Any + Send + Sync {
    fn launcher(&self) -> &dyn Launcher;

    /// The compiler's errors, or how the build failed.
    fn errors(&self) -> &[Remark];

    /// The errors that have cost something so far, and that the student's machine may not give.
    fn excuses(&self) -> Vec<Remark> {
        Vec::new()
    }

    /// The repairs that rest on a guess. Each becomes a doubt if the work fails anything in play.
    fn guesses(&self) -> &[Remark] {
        &[]
    }

    /// Why a source, by its path in the submission, did not compile as it is.
    fn why_not_compiled(&self, _root: &str, _path: &str) -> Option<String> {
        None
    }

    /// The folder in which a `command` check starts, if not a fresh copy of the submission.
    fn folder(&self) -> Option<&Path> {
        None
    }

    /// The dialect file that was inferred for it, or the start of one if that failed.
    fn inferred_dialect(&self) -> Option<&str> {
        None
    }

    /// The shell lines that built and start it.
    fn commands(&self) -> &[String] {
        &[]
    }

    /// What builds it again with changes, if it runs in a host.
    fn editor(&self) -> Option<Box<dyn Editor + '_>> {
        None
    }

    /// Gives a `command` check what it needs to use the build.
    fn environment(&self, isolation: Isolation) -> Isolation {
        isolation
    }
}
