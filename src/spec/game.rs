//! The `game` key: the name of a bundled game, or the path of a game file.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::games::{self, Engine};
use crate::yaml::{Key, Node, Problems, Reader, Role, Shape};

pub(crate) const GAME: Key = Key::new("game", Shape::Other(game_schema), "").required("NAME");

/// The pattern by which a schema knows the path of a game file.
pub(crate) const GAME_PATH: &str = r"/|\.ya?ml$";

fn game_schema() -> Value {
    let names: Vec<_> = games::all().iter().map(|engine| &engine.vocabulary.name).collect();
    json!({"anyOf": [{"enum": names}, {"type": "string", "pattern": GAME_PATH}]})
}

/// Turns the path of a game file into its game.
pub(crate) trait GameLoader {
    /// Loads a game file. `None` after an error in the file.
    fn load(&mut self, path: &Path, problems: &mut Problems) -> Option<Arc<Engine>>;
}

/// A game stands for every game file, in a scenario file that is being read again.
impl GameLoader for Arc<Engine> {
    fn load(&mut self, _: &Path, _: &mut Problems) -> Option<Arc<Engine>> {
        Some(Arc::clone(self))
    }
}

/// Whether a game is named by a path, and not as a bundled one.
pub(crate) fn is_game_path(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains(['/', '\\']) || name.ends_with(".yaml") || name.ends_with(".yml")
}

pub(crate) fn read_game(
    reader: &mut Reader<'_>,
    node: &Node,
    loader: &mut dyn GameLoader,
) -> Option<Arc<Engine>> {
    let name = &*reader.scalar(node, "`game`")?.text;
    if is_game_path(name) {
        let name = reader.text(node, "`game`")?;
        let path = reader.path("game", Role::Game, name, node.span)?;
        return loader.load(&path, reader.problems);
    }
    games::named(name).map_or_else(|advice| reader.unknown(node.span, "game", name, advice), Some)
}

/// What a scenario file in this folder writes after `game:`.
pub(crate) fn game_name_in(game: &Engine, folder: &Path) -> String {
    let Some(file) = &game.origin else { return game.vocabulary.name.to_string() };
    let Ok(folder) = folder.join(".").canonicalize() else {
        return file.path.display().to_string();
    };
    let below = |(up, above): (usize, &Path)| Some((up, file.path.strip_prefix(above).ok()?));
    let (up, rest) = folder.ancestors().enumerate().find_map(below).unwrap_or((0, &file.path));
    let name = format!("{}{}", "../".repeat(up), rest.display());
    if is_game_path(&name) { name } else { format!("./{name}") }
}
