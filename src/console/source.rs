//! Where the dialect of a program comes from.

use std::path::Path;
use std::sync::Arc;

use super::Inference;
use super::dialect::Dialect;

#[derive(Clone)]
pub(crate) enum DialectSource {
    /// Staff have written it, or checked it.
    Written(Arc<Dialect>),
    Inferred(Arc<Inference>),
}

impl DialectSource {
    /// The word that stands for a dialect file, to have the dialect inferred.
    pub const AUTO: &str = "auto";

    /// Whether a name in a folder asks for inference. A file of that name wins.
    pub fn is_auto(name: &Path, folder: &Path) -> bool {
        name == Self::AUTO && !folder.join(name).is_file()
    }

    pub fn written(&self) -> Option<&Dialect> {
        if let Self::Written(dialect) = self { Some(dialect) } else { None }
    }
}
