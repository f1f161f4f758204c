//! Builds changed copies of one solution, and says how to start each.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::build::{Edit, Editor, Rebuilt};
use crate::model::{Stop, TimeLimit};
use crate::subject::{Hosted, Pool};

pub(crate) struct Workshop<'a> {
    editor: &'a dyn Editor,
    /// What starts a copy, but for its `hello`.
    host: Hosted,
    built: AtomicUsize,
}

impl<'a> Workshop<'a> {
    pub fn new(editor: &'a dyn Editor) -> Self {
        Self { editor, host: editor.host().clone(), built: AtomicUsize::new(0) }
    }

    /// Gives the copies that follow this limit for every call.
    pub fn hurry(&mut self, limit: TimeLimit) {
        let host = &mut self.host;
        (host.launch.limits.step, host.is_hurried) = (limit, true);
        host.pool = Pool::new(host.abilities);
    }

    /// The copy with this edit.
    pub fn build(&self, edit: Edit) -> Result<Rebuilt<Hosted>, Stop> {
        let at = self.built.fetch_add(1, Ordering::Relaxed).to_string();
        let hello = self.editor.rebuild(edit, &at)?;
        Ok(hello.map(|hello| Hosted { hello, hangs: Arc::default(), ..self.host.clone() }))
    }
}
