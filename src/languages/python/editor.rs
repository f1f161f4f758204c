//! Surveys a solution again with changed sources, and has the host run that code.

use std::sync::Arc;

use serde_json::Value;

use super::find::Found;
use super::toolchain::PythonToolchain;
use crate::build::{Edit, Editor, Rebuilt};
use crate::model::Stop;
use crate::sandbox::Scratch;
use crate::subject::Hosted;

/// Work that compiled.
pub(super) struct Surveyed {
    pub toolchain: Arc<PythonToolchain>,
    pub found: Found,
    /// The indexes of the sources that the work needs.
    pub used: Vec<usize>,
    pub host: Hosted,
    /// The folder of the compiled code, and of that of changed copies.
    pub code: Scratch,
    /// The copy of the work that the host starts with.
    pub _copy: Option<Scratch>,
}

impl Editor for &Surveyed {
    fn sources(&self) -> Vec<(&str, &str)> {
        let used = self.used.iter().map(|&index| &self.found.sources[index]);
        used.map(|source| (&*source.path, &*source.text)).collect()
    }

    fn host(&self) -> &Hosted {
        &self.host
    }

    fn rebuild(&self, edit: Edit, at: &str) -> Result<Rebuilt<Value>, Stop> {
        let mut found = self.found.clone();
        for (index, text) in edit.texts {
            found.sources[self.used[index]].text = text;
        }
        if let Some(error) = self.toolchain.survey(&found, &self.code, at)?.error {
            return Ok(Err(vec![error]));
        }
        let mut hello = self.host.hello.clone();
        hello["code"] = self.code.path().join(at).to_string_lossy().into();
        Ok(Ok(hello))
    }
}
