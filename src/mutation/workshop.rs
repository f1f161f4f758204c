//! Builds changed copies of one solution, and says how to start each.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::build::{Edit, Editor, Rebuilt};
use crate::model::{Stop, TimeLimit};
use crate::sandbox::Scratch;
use crate::subject::{Hosted, Series};

pub(crate) struct Workshop<'a> {
    editor: &'a dyn Editor,
    /// What starts a copy, but for its `hello`.
    host: Hosted,
    scratch: Scratch,
    built: AtomicUsize,
}

impl<'a> Workshop<'a> {
    pub fn new(editor: &'a dyn Editor) -> Result<Self, Stop> {
        let (scratch, mut host) = (Scratch::new()?, editor.host().clone());
        let isolation = host.launch.isolation.as_deref().cloned();
        host.launch.isolation = isolation.map(|it| Arc::new(it.reading(scratch.path())));
        Ok(Self { editor, host, scratch, built: AtomicUsize::new(0) })
    }

    /// Has the copies that follow share their hosts, with this limit for every call.
    pub fn hurry(&mut self, limit: TimeLimit) {
        self.host.launch.limits.step = limit;
        self.host.series = Some(Arc::new(Series::new(self.host.abilities)));
    }

    /// The copy with this edit.
    pub fn build(&self, edit: Edit) -> Result<Rebuilt<Hosted>, Stop> {
        let at = self.built.fetch_add(1, Ordering::Relaxed).to_string();
        let hello = self.editor.rebuild(edit, &self.scratch, &at)?;
        Ok(hello.map(|hello| Hosted { hello, ..self.host.clone() }))
    }
}
