//! The file that `--gradescope-metadata` names.

use std::path::Path;

use super::Refused;
use crate::assignment::Assignment;
use crate::grading::Circumstances;
use crate::model::{Legacy, decode};
use crate::yaml::{Problem, read_bytes};

/// Reads the file, and adds its times to the circumstances.
pub(super) fn complete(
    circumstances: &mut Circumstances,
    assignment: &Assignment,
    file: &Path,
) -> Result<(), Refused> {
    let json = decode(&read_bytes(file).map_err(Refused::input)?, Legacy::Accepted).text;
    circumstances.add_gradescope(&json, assignment).map_err(|why| {
        let problem = Problem::error(format!("{}: {why}", file.display()));
        Refused::input(problem.help("name Gradescope's submission_metadata.json"))
    })
}
