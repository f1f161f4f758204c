//! Scenario files, read and checked against their game. [`Suite`] is the main type.

pub(crate) mod bundled;
mod discover;
pub(crate) mod excerpt;
mod game;
mod needs;
pub(crate) mod rewrite;
mod scenario;
mod scenario_file;
pub(crate) mod schema;
mod step;
mod suite;
pub(crate) mod to_yaml;
mod value;

pub(crate) use game::{GAME, GAME_PATH, GameLoader, game_name_in, is_game_path, read_game};
pub(crate) use scenario::{Action, Expected, Prints, Scenario, Step, Wanted};
pub(crate) use scenario_file::{VISIBILITY, read_visibility};
pub(crate) use step::read_call;
pub(crate) use suite::Suite;
pub(crate) use value::read_value;
