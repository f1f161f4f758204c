//! Builds and starts the reference of a game file, isolated like a submission.

use std::sync::{Arc, Mutex, PoisonError};

use super::Builder;
use crate::games::own::{Instance, Solution};
use crate::model::{Call, Reply, Stop, text};
use crate::sandbox::Limits;
use crate::spec::game_file::{GameFile, Reference};
use crate::subject::{Launcher, Subject};
use crate::submission::{Submission, Unreadable};

static OPEN: Mutex<usize> = Mutex::new(0);

/// Lets references be built when they are first needed. When the last of these is dropped, their
/// processes end and their files go.
pub(crate) struct References(());

impl References {
    pub fn open() -> Self {
        GameFile::build_with(build);
        *OPEN.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        Self(())
    }
}

impl Drop for References {
    fn drop(&mut self) {
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        *open -= 1;
        if *open == 0 {
            GameFile::all()
                .iter()
                .filter_map(|file| file.engine.oracle)
                .for_each(|it| it.release());
        }
    }
}

fn build(file: &'static GameFile, reference: &Reference) -> Result<Solution, Stop> {
    let submission = Submission::open(&reference.dir).map_err(|unreadable| match unreadable {
        Unreadable::Theirs(_) => Stop::Unstartable("its `dir` holds no files to use".into()),
        Unreadable::Ours(stop) => stop,
    })?;
    let assignment = file.assignment().ok_or(Stop::Ours("there is no reference".into()))?;
    let limits = Limits { step: reference.timeout, ..Limits::DEFAULT };
    let built = Builder::new(Arc::new(assignment), limits, &[])?.build(submission, None, None)?;
    if let Some(remark) = built.errors.first().or(built.repairs.doubts.first()) {
        let quote = if built.java.is_some() { "" } else { &remark.quote };
        return Err(Stop::Unstartable(format!("{remark}{}", last_words(quote))));
    }
    Ok(Solution {
        forgets: built.abilities().forgets,
        launch: Box::new(move || Ok(Box::new(Running(built.launch(file.engine)?)))),
    })
}

/// The end of a program's output is where it says what went wrong.
fn last_words(output: &str) -> String {
    let last = output.lines().rfind(|line| !line.trim().is_empty());
    last.map(|line| format!("; its last line was `{}`", text::clip(line.trim())))
        .unwrap_or_default()
}

struct Running(Box<dyn Subject>);

impl Instance for Running {
    fn begin(&mut self) -> Result<(), Stop> {
        self.0.begin(0)
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        self.0.call(call).map_err(|stop| match stop {
            Stop::Fault(verdict, why) => Stop::Fault(verdict, why + &last_words(&self.0.output())),
            other => other,
        })
    }
}
