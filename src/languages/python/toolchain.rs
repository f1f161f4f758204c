//! What every Python submission shares: the interpreter, the host, the survey and supplied code.

use std::path::Path;
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::json;

use super::find::Found;
use super::interpreter::Interpreter;
use super::recipe::PythonRecipe;
use super::source::{self, Source};
use crate::languages::warm::Warm;
use crate::model::{Call, Remark, Stop};
use crate::sandbox::{Isolation, Launch, Limits, Scratch, run_to_end};
use crate::wire::Conversation;

static HOST: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/languages/python/host");
static SURVEY: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/languages/python/survey");

/// The file of a submission's compiled modules, which the survey writes and the host reads.
pub(super) const CODE: &str = "code";

/// Any user must be able to read what it writes, whatever the umask.
const COMPILE_HOST: &str = "import posix; posix.umask(0o22); sys.dont_write_bytecode = False; \
                            sys.pycache_prefix = None; import serve";

/// The same order of sets in every run, and libraries that start no window and no threads.
const VARIABLES: [(&str, &str); 5] = [
    ("PYTHONHASHSEED", "0"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("MPLBACKEND", "Agg"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("OMP_NUM_THREADS", "1"),
];

pub(super) struct PythonToolchain {
    pub recipe: PythonRecipe,
    pub python: Interpreter,
    /// An isolation that can read the toolchain, and no submission.
    pub isolation: Isolation,
    pub supplied: Vec<Source>,
    pub surveyor: Warm,
    scratch: Scratch,
}

/// What the survey says of a submission.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Survey {
    /// Why a module that the work needs does not compile.
    pub error: Option<Remark>,
    /// Why that module may compile on the student's machine.
    pub excuse: Option<String>,
    /// That module is the assignment's own.
    is_supplied: bool,
    /// The paths of the student's files that the work needs.
    pub used: Vec<String>,
    /// The code can leave nothing behind but its own variables.
    pub forgets: bool,
    pub notes: Vec<Remark>,
    pub guesses: Vec<Remark>,
}

impl PythonToolchain {
    /// `isolation` must let programs use the interpreter. `limits` are the survey's.
    pub fn prepare(
        recipe: PythonRecipe,
        isolation: Isolation,
        limits: Limits,
    ) -> Result<Self, Stop> {
        let (python, scratch) = (recipe.interpreter()?, Scratch::new()?);
        let supplied = source::supplied(&recipe.support)?;
        if supplied.iter().any(|it| it.path == recipe.file) {
            return Err(Stop::BadInput(format!(
                "the assignment's `support` holds {}, which students are to write: remove it",
                recipe.file
            )));
        }
        for (folder, sources) in [("host", &HOST), ("survey", &SURVEY)] {
            for file in sources.files() {
                scratch.write(Path::new(folder).join(file.path()), file.contents())?;
            }
        }
        // Importing the host leaves it compiled. Without that, each start only takes longer.
        let command = python.command(&scratch.path().join("host"), COMPILE_HOST);
        run_to_end(&Launch { command, limits, isolation: None }).map_err(Stop::blaming_us)?;

        let isolation = VARIABLES
            .into_iter()
            .fold(isolation.reading(scratch.path()), |all, it| all.with_variable(it.0, it.1));
        let command =
            python.command(&scratch.path().join("survey"), "import survey; survey.main()");
        let launch = Launch { command, limits, isolation: Some(Arc::new(isolation.clone())) };
        let surveyor = Warm::new(launch, "Python");
        Ok(Self { recipe, python, isolation, supplied, surveyor, scratch })
    }

    /// Surveys the work. Unless that finds an error, its [`CODE`] is then `at` in `into`.
    pub fn survey(&self, found: &Found, into: &Scratch, at: &str) -> Result<Survey, Stop> {
        let PythonRecipe { file, class, operations, fields, .. } = &self.recipe;
        let functions = operations.iter().flatten().chain(fields).collect();
        let names: Vec<&String> = class.as_ref().map_or(functions, |class| vec![class]);
        let job = json!({
            "sources": found.sources,
            "root": found.root,
            "file": file,
            "supplied": self.supplied,
            "operations": operations,
            "names": names,
            "path": self.python.path,
        });
        let call = Call::new("survey", [job]);
        match self.surveyor.serve(|process| Self::ask(process, &call, into, at)) {
            Ok(Survey { error: Some(error), is_supplied: true, .. }) => Err(Stop::BadInput(
                format!("the assignment's own Python does not compile: {error}"),
            )),
            Err(Stop::Fault(verdict, _)) => Ok(Survey {
                error: Some(Remark::new(format!("Python could not read the sources ({verdict})"))),
                excuse: Some("the sources were not compiled, since Python gave up".into()),
                ..Survey::default()
            }),
            other => other,
        }
    }

    fn ask(
        process: &mut Conversation,
        call: &Call,
        into: &Scratch,
        at: &str,
    ) -> Result<Survey, Stop> {
        let failed = |why: String| Stop::Internal(format!("Python's survey failed: {why}"));
        let answer = process.call(call)?.answer;
        let answer = answer.map_err(|refusal| failed(refusal.message.unwrap_or_default()))?;
        let survey = Survey::deserialize(answer).map_err(|why| failed(why.to_string()))?;
        if survey.error.is_none() {
            let folder = process.folder().ok_or_else(|| failed("it has no folder".into()))?;
            into.copy_in(&folder.join(CODE), at)?;
        }
        Ok(survey)
    }

    /// The host, which runs student code.
    pub fn launch(&self, isolation: Isolation, limits: Limits) -> Launch {
        let command =
            self.python.command(&self.scratch.path().join("host"), "import serve; serve.main()");
        let isolation = self.recipe.data.iter().fold(isolation, Isolation::supplying);
        Launch { command, limits, isolation: Some(Arc::new(isolation)) }
    }
}
