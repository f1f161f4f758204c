//! A Python submission once it is surveyed: what starts the host on it, and what is in doubt.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::editor::Surveyed;
use super::find::{self, Found};
use super::toolchain::{CODE, PythonToolchain, Survey};
use crate::build::{Build, Editor, Toolchain, Work};
use crate::model::{Remark, Stop, text};
use crate::sandbox::Scratch;
use crate::subject::{Abilities, Hosted, Launcher, Pool, Unbuilt, ValueForm};
use crate::submission::names;

/// It quotes nothing of the failure, which may have been in a hidden scenario.
const NOT_LOADED: &str = "the code failed as it was imported, or needs a class, a library or a \
                          newer Python that is not here: it may run on the student's machine";

struct PythonBuild {
    surveyed: Result<Surveyed, Unbuilt>,
    errors: Vec<Remark>,
    guesses: Vec<Remark>,
    /// The host has said that something which the code needs did not load.
    was_not_loaded: Arc<AtomicBool>,
}

impl PythonBuild {
    fn failed(cause: String, errors: Vec<Remark>) -> Self {
        let (guesses, was_not_loaded) = Default::default();
        Self { surveyed: Err(Unbuilt(cause)), errors, guesses, was_not_loaded }
    }
}

impl Toolchain for PythonToolchain {
    fn build(self: Arc<Self>, work: &mut Work) -> Result<Box<dyn Build>, Stop> {
        let Some(found) = find::sources(work, &self.recipe, &self.supplied)? else {
            let cause = why_not_found(work, &self.recipe.file);
            work.repairs.doubts.push(Remark::new(&cause));
            return Ok(Box::new(PythonBuild::failed(cause, Vec::new())));
        };
        let code = Scratch::new()?;
        let mut survey = self.survey(&found, &code, CODE)?;
        if let Some(error) = survey.error {
            let excuse = survey.excuse.or_else(|| why_misread(&found, &error));
            let doubt = |why| Remark { message: why, ..error.clone() };
            work.repairs.doubts.extend(excuse.map(doubt));
            return Ok(Box::new(PythonBuild::failed(error.to_string(), vec![error])));
        }
        self.note_sources(&found, &survey, work);
        work.repairs.made.append(&mut survey.notes);
        Ok(Box::new(self.host(found, survey, code, work)?))
    }

    fn shut_down_idle(&self) {
        self.surveyor.shut_down_idle();
    }
}

impl PythonToolchain {
    fn note_sources(&self, found: &Found, survey: &Survey, work: &mut Work) {
        for source in &found.sources {
            let inner = source.path.strip_prefix(&found.root);
            let own = self.supplied.iter().find(|it| Some(&*it.path) == inner);
            let note = match (own, source.encoding) {
                (Some(own), _) if own.text != source.text => {
                    format!("was not used: the assignment supplies {}", own.path)
                }
                (_, Some(name)) if survey.used.contains(&source.path) => {
                    format!("was read as {name}")
                }
                _ => continue,
            };
            work.repairs.made.push(Remark::about(&source.path, note));
        }
    }

    fn host(
        self: Arc<Self>,
        found: Found,
        survey: Survey,
        code: Scratch,
        work: &mut Work,
    ) -> Result<PythonBuild, Stop> {
        let hello = json!({
            "class": self.recipe.class,
            "code": code.path().join(CODE).to_string_lossy(),
            "path": self.python.path,
        });
        let mut isolation = self.isolation.clone().reading(code.path());
        let mut held = None;
        // Code that can leave nothing behind opens no file either, and needs no copy of the work.
        if !survey.forgets {
            let copy = work.submission.copy(&found.root)?;
            work.repairs.made.extend(work.submission.make_portable(&found.root, &copy, &[])?);
            isolation = isolation.holding(copy.path(), "");
            held = Some(copy);
        }
        let was_not_loaded = Arc::<AtomicBool>::default();
        let flag = Arc::clone(&was_not_loaded);
        let abilities = Abilities { forgets: survey.forgets, ..Abilities::default() };
        let host = Hosted {
            name: "Python",
            launch: self.launch(isolation, work.limits),
            abilities,
            values: ValueForm::Dynamic,
            hello,
            missing: None,
            // This host's message is the whole reason.
            why_missing: Arc::new(move |why| {
                flag.store(true, Ordering::Relaxed);
                why.into()
            }),
            pool: Pool::new(abilities),
            hangs: Arc::default(),
            is_hurried: false,
        };
        let is_used = |at: &usize| survey.used.contains(&found.sources[*at].path);
        let used = (0..found.sources.len()).filter(is_used).collect();
        let surveyed = Ok(Surveyed { toolchain: self, found, used, host, code, _copy: held });
        Ok(PythonBuild { surveyed, errors: Vec::new(), guesses: survey.guesses, was_not_loaded })
    }
}

fn why_not_found(work: &Work, file: &str) -> String {
    let is_near = |path: &&str| matches!(&*names::ending(path), "py" | "ipynb" | "pyc");
    let near = work.submission.paths().filter(|path| !names::is_hidden(path)).find(is_near);
    let near = near.map(|path| format!("; there is {} instead", text::clip(path)));
    format!("the submission has no {file}{}", near.unwrap_or_default())
}

/// Why a syntax error may come from how the file was read, and not from what the student wrote.
fn why_misread(found: &Found, error: &Remark) -> Option<String> {
    let source = found.sources.iter().find(|it| Some(&it.path) == error.file.as_ref())?;
    let why = if !source.is_read_surely {
        "does not compile, and is not in UTF-8, so it may have been read wrongly"
    } else if names::ending(&source.path) != "py" || source.text.starts_with(['{', '<', '%']) {
        "does not compile, and may be a document or a notebook that holds the code"
    } else {
        return None;
    };
    Some(why.into())
}

impl Build for PythonBuild {
    fn launcher(&self) -> &dyn Launcher {
        match &self.surveyed {
            Ok(surveyed) => &surveyed.host,
            Err(unbuilt) => unbuilt,
        }
    }

    fn editor(&self) -> Option<Box<dyn Editor + '_>> {
        self.surveyed.as_ref().ok().map(|it| Box::new(it) as _)
    }

    fn errors(&self) -> &[Remark] {
        &self.errors
    }

    fn excuses(&self) -> Vec<Remark> {
        Vec::from_iter(self.was_not_loaded.load(Ordering::Relaxed).then(|| Remark::new(NOT_LOADED)))
    }

    fn guesses(&self) -> &[Remark] {
        &self.guesses
    }
}
