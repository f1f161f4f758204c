//! The Python on this machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::model::{Stop, text};
use crate::sandbox::{Launch, Limits, find_program, run_and_listen};

/// The oldest Python 3 that runs the host.
pub(super) const OLDEST: u32 = 9;

/// It must run on any version, and import nothing, since the current folder may be a student's.
const QUESTION: &str = "import sys
sys.stdout.write('\\0'.join(['', sys.version.split()[0], sys.executable] + sys.path + ['']))";

#[derive(Clone, Debug)]
pub(crate) struct Interpreter {
    /// The program itself. `python3` may be a version manager's script, which is slow to start.
    pub program: PathBuf,
    /// The full version, such as `3.11.2`.
    pub version: String,
    /// The folders of the standard library and of installed packages.
    pub path: Vec<String>,
}

impl Interpreter {
    /// Asks the `python3` on `PATH` about itself.
    pub fn find() -> Result<Self, Stop> {
        let missing = |why: &str| {
            Stop::Internal(format!(
                "{why}: install Python 3.{OLDEST} or newer, and put its `python3` first on PATH"
            ))
        };
        let found = find_program("python3").ok_or_else(|| missing("there is no `python3`"))?;
        let command = vec![found.clone().into(), "-E".into(), "-c".into(), QUESTION.into()];
        let (launch, mut said) =
            (Launch { command, limits: Limits::BUILD, isolation: None }, vec![]);
        let ran = run_and_listen(&launch, |bytes| said.extend_from_slice(bytes))?;
        let python = Self::read(&String::from_utf8_lossy(&said)).ok_or_else(|| {
            missing(&format!("{} does not work{}", found.display(), text::last_words(&ran.output)))
        })?;
        let numbers = python.version.split('.').map_while(|it| it.parse::<u32>().ok());
        if numbers.lt([3, OLDEST]) {
            return Err(missing(&format!("{} is Python {}", found.display(), python.version)));
        }
        Ok(python)
    }

    fn read(answer: &str) -> Option<Self> {
        let parts: Vec<&str> = answer.split('\0').collect();
        let [_, version, program, path @ .., _] = &parts[..] else { return None };
        let is_folder = |it: &&&str| it.starts_with('/') && Path::new(it).is_dir();
        let path = path.iter().filter(is_folder).map(|&it| it.into()).collect();
        Some(Self { program: program.into(), version: (*version).into(), path })
    }

    /// Runs `code` with the modules of `folder` in reach. `site` is left out, since it can take
    /// longer than all of a submission's scenarios.
    pub fn command(&self, folder: &Path, code: &str) -> Vec<OsString> {
        let code = format!("import sys; sys.path[0] = sys.argv[1]; {code}");
        let words = ["-S", "-X", "utf8", "-c", &code].map(OsString::from);
        [self.program.clone().into()].into_iter().chain(words).chain([folder.into()]).collect()
    }
}
