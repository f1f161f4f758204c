//! Compiles a changed source against a solution's other classes, and has the host prefer the result.

use std::path::PathBuf;
use std::sync::OnceLock;

use serde_json::Value;

use super::compiler::Job;
use super::{Compiled, JavaFile, JavaToolchain};
use crate::build::{Edit, Editor, Rebuilt};
use crate::model::{Stop, text};
use crate::sandbox::Scratch;
use crate::subject::Hosted;

pub(super) struct JavaEditor<'a> {
    toolchain: &'a JavaToolchain,
    host: &'a Hosted,
    copies: &'a Scratch,
    /// The sources that compiled.
    files: Vec<&'a JavaFile>,
    texts: Vec<String>,
    classes: PathBuf,
    /// A copy of the classes that the compiler can read. Only staff's solution ever gets one.
    shown: OnceLock<Result<PathBuf, Stop>>,
}

impl<'a> JavaEditor<'a> {
    pub fn new(
        toolchain: &'a JavaToolchain,
        compiled: &'a Compiled,
        host: &'a Hosted,
        copies: &'a Scratch,
    ) -> Self {
        let sources = compiled.sources.iter().enumerate();
        let whole = sources.filter(|(at, _)| compiled.broken.iter().all(|it| it.source != *at));
        let files = Vec::from_iter(whole.map(|(_, file)| file));
        let texts = files.iter().map(|file| text::with_line_feeds(file.repaired())).collect();
        Self {
            toolchain,
            host,
            copies,
            files,
            texts,
            classes: compiled.classes(),
            shown: OnceLock::new(),
        }
    }
}

impl Editor for JavaEditor<'_> {
    fn sources(&self) -> Vec<(&str, &str)> {
        self.files.iter().zip(&self.texts).map(|(file, text)| (&*file.path, &**text)).collect()
    }

    fn host(&self) -> &Hosted {
        self.host
    }

    fn rebuild(&self, edit: Edit, at: &str) -> Result<Rebuilt<Value>, Stop> {
        // javac copies a constant into each class that uses it.
        let is_affected = |index: &usize| {
            !edit.is_in_functions && edit.texts.iter().all(|(changed, _)| changed != index)
        };
        let others = Vec::from_iter((0..self.files.len()).filter(is_affected));
        let changed = edit.texts.into_iter().map(|(index, text)| self.files[index].with_text(text));
        let changed = Vec::from_iter(changed);
        let sources = changed.iter().chain(others.iter().map(|&index| self.files[index]));
        let (sources, toolchain) = (Vec::from_iter(sources), self.toolchain);
        let mut class_path =
            [&toolchain.support[..], std::slice::from_ref(&toolchain.host)].concat();
        if sources.len() < self.files.len() {
            let shown =
                self.shown.get_or_init(|| toolchain.show_compiler(&self.classes, "solution"));
            class_path.push(shown.clone()?);
        }
        let (class_path, release) = (&class_path, toolchain.recipe.release);
        let errors = toolchain.compiler.compile(&Job {
            sources,
            class_path,
            release,
            into: self.copies,
            at,
            finds_all: true,
        })?;
        if !errors.is_empty() {
            return Ok(Err(errors.into_iter().map(|error| error.remark).collect()));
        }
        let mut hello = self.host.hello.clone();
        if let Value::Array(supplied) = &mut hello["supplied"] {
            supplied.insert(0, self.copies.path().join(at).to_string_lossy().into());
        }
        Ok(Ok(hello))
    }
}
