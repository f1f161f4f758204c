//! The `game` key: the name of a bundled game, or the path of a game file.

use std::path::Path;
use std::sync::Arc;

use crate::games::{self, Engine};
use crate::yaml::{Entry, Keys, Kind, Node, Problems, Reader};

/// Turns the path of a game file into its game.
pub(crate) trait GameLoader {
    /// `None` after an error in the file.
    fn load(&mut self, path: &Path, problems: &mut Problems) -> Option<Arc<Engine>>;
}

/// For a file that is read again, and whose game is known.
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
    let scalar = reader.scalar(node, "`game`")?;
    let name = &scalar.text;
    if is_game_path(name) {
        scalar.is_path.set(true);
        let entry = Entry { key: "game".into(), key_span: node.span, value: node.clone() };
        let alone = Node { span: node.span, kind: Kind::Map([entry].into()) };
        let path =
            reader.path(Keys::of(&alone), "game", Path::new(&reader.source.name).parent()?)?;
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
