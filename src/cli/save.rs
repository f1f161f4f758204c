//! Adds scenarios to the file that `--save` names.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::{Refused, exit, output};
use crate::assignment::Games;
use crate::games::Engine;
use crate::model::Results;
use crate::model::text::count;
use crate::spec::rewrite::Collection;

/// Whether there is nothing to keep. That also holds for a pipe or a terminal.
fn is_new(path: &Path) -> bool {
    !path.metadata().is_ok_and(|about| about.len() > 0)
}

fn open(path: &Path, game: &Arc<Engine>) -> Result<Collection, Refused> {
    let collection = Collection::open(path, game, &mut Games::default()).map_err(Refused::input)?;
    collection.require_writable().map_err(|error| output::unwritable(path, &error))?;
    Ok(collection)
}

/// Refuses a file that scenarios of this game cannot be added to. Call it before the work, so that
/// none of that is lost.
pub(super) fn check(path: Option<&Path>, game: &Arc<Engine>) -> Result<(), Refused> {
    path.filter(|path| !is_new(path)).map_or(Ok(()), |path| open(path, game).map(drop))
}

/// Adds scenarios to a file, or makes the file, and says how many it did not have yet. Each is the
/// text of an item of `scenarios`, as a failure has it. With none to add, it writes nothing.
pub(super) fn add(path: &Path, game: &Arc<Engine>, scenarios: &[&str]) -> Result<usize, Refused> {
    if scenarios.is_empty() {
        return Ok(0);
    }
    let is_new = is_new(path);
    output::create(path, || Ok(()))?;
    let mut collection = if is_new { Collection::new(path, game) } else { open(path, game)? };
    let added = collection.add(scenarios).map_err(Refused::input)?;
    let written = match added {
        0 => Ok(()),
        _ if is_new => fs::write(path, collection.bytes()),
        _ => collection.save(),
    };
    written.map(|()| added).map_err(|error| output::unwritable(path, &error))
}

/// Adds the scenario of each failure that has one, and tells the user.
pub(super) fn failures(
    path: Option<&Path>,
    game: &Arc<Engine>,
    results: &Results,
) -> Result<(), Refused> {
    let failures = results.outcomes.iter().filter_map(|it| it.failure.as_ref());
    let scenarios: Vec<&str> = failures.filter_map(|it| it.scenario.as_deref()).collect();
    let Some(path) = path.filter(|_| !scenarios.is_empty()) else { return Ok(()) };
    let added = add(path, game, &scenarios)?;
    exit::note(&match added {
        0 => format!("{} already has all that was found", path.display()),
        _ => format!("added {} to {}", count(added, "scenario"), path.display()),
    });
    Ok(())
}
