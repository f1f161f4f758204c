//! A scenario file with only some of its scenarios.

use super::Scenario;
use crate::yaml::excerpt::{list, map, name_of, names, tree_of};
use crate::yaml::{Kind, Node, Scalar, emit};

/// The file of these scenarios, with no other in it. `stays` says which `needs` still exist.
/// `game` takes the place of the path of a game file.
pub(crate) fn scenario_file(
    kept: &[&Scenario],
    game: Option<&str>,
    stays: impl Fn(&str) -> bool,
) -> Option<String> {
    let linked = |key: &str, value: &Node| match key {
        "needs" => names(value, &stays),
        _ => Some(value.clone()),
    };
    let root = map(&tree_of(&kept.first()?.source)?, |key, value| match key {
        "game" if let Some(game) = game => {
            let moved = Scalar { quoted: true, ..Scalar::plain(game.into(), false) };
            Some(Node { span: value.span, kind: Kind::Scalar(moved) })
        }
        "scenarios" => list(value, |scenario| {
            let name = name_of(scenario)?;
            kept.iter().any(|kept| kept.name == name).then(|| map(scenario, linked))
        }),
        _ => linked(key, value),
    });
    Some(emit::to_text(&root))
}
