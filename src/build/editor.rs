//! Builds a solution again with small changes, far more quickly than from the start.

use serde_json::Value;

use crate::model::{Remark, Stop};
use crate::subject::Hosted;

/// Works on one solution that has been built whole, from any thread.
pub(crate) trait Editor: Sync {
    /// The path and the text of each source that is the solution's own. Lines end in `\n`.
    fn sources(&self) -> Vec<(&str, &str)>;

    /// What starts the solution as it is.
    fn host(&self) -> &Hosted;

    /// Builds the changed solution under the new name `at`, where the host can read it. Gives the
    /// `hello` that has the host run it, or else its errors.
    fn rebuild(&self, edit: Edit, at: &str) -> Result<Rebuilt<Value>, Stop>;
}

/// What a build gave, or the errors in the changed texts.
pub(crate) type Rebuilt<T> = Result<T, Vec<Remark>>;

pub(crate) struct Edit {
    /// The new text of some sources, each with its index.
    pub texts: Vec<(usize, String)>,
    /// Whether only the insides of functions are changed, so that no other source is affected.
    pub is_in_functions: bool,
}
