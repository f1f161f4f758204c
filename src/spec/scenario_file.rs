//! Reads a file of scenarios.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::json;

use super::{Action, Expected, GAME, GameLoader, Scenario, Step, Wanted, read_game, step};
use crate::games::Engine;
use crate::model::{Field, Points, Visibility, text};
use crate::yaml::{Key, Keys, Kind, Node, Problem, Reader, Shape, Span, schema};

#[rustfmt::skip]
pub(super) const FILE: &[Key] = &[
    GAME,
    Key::new("needs", Shape::TEXTS, "What every scenario in this file needs."),
    Key::new("setup", Shape::Other(|| json!({"type": "array"})), "Steps that open every scenario in this file."),
    Key::new("visibility", VISIBILITY, "When students may see the scenarios that do not say."),
    Key::new("scenarios", Shape::List(&Shape::Map(SCENARIO)), "The scenarios.").required("[...]"),
];

#[rustfmt::skip]
const SCENARIO: &[Key] = &[
    Key::new("name", Shape::Text, "What the scenario shows. Unique in its file.").required("TEXT"),
    Key::new("steps", Shape::List(&STEP), "The steps, in order.").required("[...]"),
    Key::new("points", Shape::Points, "Its weight. It is 1 by default."),
    Key::new("tags", Shape::TEXTS, "Words for `--filter`."),
    Key::new("hint", Shape::Text, "Advice shown beside a failure."),
    Key::new("needs", Shape::TEXTS, "Scenarios that must pass first."),
    Key::new("repeat", Shape::Whole(1, 1000), "Every run must pass."),
    Key::new("varies", Shape::Text, "A state field that must not end the same on all `repeat` runs."),
    Key::new("judged", Shape::Switch, "The rules judge every call, besides any written expectation."),
    Key::new("visibility", VISIBILITY, "When students may see it."),
    Key::new("void", Shape::Text, "Why everyone gets the credit."),
    Key::new("overrides_reference", Shape::Text, "Why the instructor rules otherwise than the reference."),
];

/// A step. What it may hold depends on the game, so the schema says more of it for each game.
const STEP: Shape = Shape::Other(|| json!({"type": "object"}));
pub(crate) const VISIBILITY: Shape = Shape::Other(|| schema::choice(&Visibility::NAMES));

/// A scenario whose `needs` are still names.
pub(super) struct Unlinked {
    pub scenario: Scenario,
    pub needs: Vec<(String, Span)>,
}

/// What the scenarios of one file share.
struct Shared {
    game: Arc<Engine>,
    /// `setup`, after the default `new` if it has none of its own.
    opening: Arc<[Step]>,
    has_setup: bool,
    needs: Vec<(String, Span)>,
    visibility: Visibility,
}

/// The place of each name that the file has given to a scenario so far.
type Names<'n> = HashMap<&'n str, Span>;

/// Reads a whole file, and gives the scenarios that have no error of their own.
pub(super) fn read(
    reader: &mut Reader,
    root: &Node,
    loader: &mut dyn GameLoader,
) -> Option<Vec<Unlinked>> {
    let keys = Keys::read(reader, root, "the file", FILE)?;
    let game = keys.get("game").and_then(|node| read_game(reader, node, loader));
    let scenarios = keys.list(reader, "scenarios");
    let game = game?;

    let setup = match keys.get("setup") {
        Some(Node { kind: Kind::List(steps), .. }) if steps.is_empty() => Some(Vec::new()),
        Some(node) => read_steps(reader, node, "`setup`", &game),
        None => Some(Vec::new()),
    };
    let setup_is_whole = setup.is_some();
    let mut opening = setup.unwrap_or_default();
    let has_setup = !opening.is_empty();
    if !opening.first().is_some_and(Step::is_new) {
        let action = Action::Do(game.vocabulary.opening());
        opening.insert(0, Step { span: Span::default(), action, fair: vec![Expected::default()] });
    }
    let needs = read_needs(reader, keys);
    let visibility = read_visibility(reader, keys).unwrap_or_default();
    let shared = Shared { game, opening: opening.into(), has_setup, needs, visibility };

    let mut names = HashMap::new();
    let read =
        scenarios?.iter().filter_map(|node| read_scenario(reader, node, &shared, &mut names));
    setup_is_whole.then_some(read.collect())
}

fn read_steps(reader: &mut Reader, node: &Node, what: &str, game: &Engine) -> Option<Vec<Step>> {
    let nodes = reader.list(node, what)?;
    let steps = reader.each(nodes, |reader, node| step::read(reader, node, &game.vocabulary))?;
    for (at, step) in steps.iter().enumerate() {
        check_refused_new(reader, step, steps.get(at + 1));
    }
    Some(steps)
}

/// Refuses anything but `new` after a refused `new`. A constructor that throws leaves no object, so
/// there is nothing to call or look at.
fn check_refused_new(reader: &mut Reader, step: &Step, next: Option<&Step>) {
    let mut refusals = step.fair.iter().filter(|one| step.is_new() && one.answer.is_error());
    let culprit = match next {
        _ if refusals.clone().any(|one| !one.state.is_empty()) => step,
        Some(next) if !next.is_new() && refusals.next().is_some() => next,
        _ => return,
    };
    let title = "after a refused `new`, only `new` may follow";
    reader.fail::<()>(culprit.span, title, "there is no game to call or to `expect` anything of");
}

fn read_scenario<'n>(
    reader: &mut Reader,
    node: &'n Node,
    shared: &Shared,
    names: &mut Names<'n>,
) -> Option<Unlinked> {
    let before = reader.problems.len();
    let keys = Keys::read(reader, node, "a scenario", SCENARIO)?;
    let name = keys.get("name").and_then(|node| read_name(reader, node, names));
    let steps = keys.get("steps");
    let mut own_steps = steps.and_then(|node| read_steps(reader, node, "`steps`", &shared.game));
    let first = own_steps.as_ref().and_then(|steps| steps.first());
    if let (Some(last), Some(_)) = (shared.opening.last(), first) {
        check_refused_new(reader, last, first);
    }
    let opens_itself = !shared.has_setup && first.is_some_and(Step::is_new);

    let tags = keys.texts(reader, "tags").into_iter().map(|(tag, _)| tag.into()).collect();
    // What a whole file needs may be one of its own scenarios, which cannot need itself.
    let is_needed = shared.needs.iter().any(|(needed, _)| Some(&**needed) == name);
    let of_file = shared.needs.iter().filter(|_| !is_needed).cloned();
    let needs = of_file.chain(read_needs(reader, keys)).collect();
    let judged = keys.switch(reader, "judged");
    let steps = own_steps.iter_mut().flatten().filter(|step| judged && step.call().is_some());
    let outcomes = steps.flat_map(|step| &mut step.fair);
    for expected in outcomes.filter(|one| one.answer == Wanted::Success) {
        expected.answer = Wanted::Anything;
    }
    let scenario = Scenario {
        judged,
        source: Arc::clone(reader.source),
        span: node.span,
        game: Arc::clone(&shared.game),
        opening: if opens_itself { Arc::default() } else { Arc::clone(&shared.opening) },
        points: keys.parse(reader, "points").unwrap_or(Points::ONE),
        tags,
        hint: keys.text(reader, "hint").map(String::from),
        needs: Vec::new(),
        wave: 0,
        repeat: keys.whole(reader, "repeat").unwrap_or(1),
        varies: varies(reader, keys, &shared.game),
        visibility: read_visibility(reader, keys).unwrap_or(shared.visibility),
        void: reason(reader, keys, "void"),
        overrides_reference: reason(reader, keys, "overrides_reference"),
        name: name?.into(),
        own_steps: own_steps?,
    };
    (!reader.problems.has_error_since(before)).then_some(Unlinked { scenario, needs })
}

fn read_name<'n>(reader: &mut Reader, node: &'n Node, names: &mut Names<'n>) -> Option<&'n str> {
    let name = reader.text(node, "`name`")?;
    if name.trim().is_empty() {
        return reader.fail(node.span, "`name` is empty", "say what the scenario shows");
    }
    if let Some(first) = names.insert(name, node.span) {
        let problem = Problem::error(format!("two scenarios are named `{}`", text::clip(name)))
            .also(reader.source, first, "first used here")
            .help("give each scenario of a file its own name");
        reader.report(node.span, problem);
    }
    Some(name)
}

fn varies(reader: &mut Reader, keys: Keys<'_>, game: &Arc<Engine>) -> Option<Arc<Field>> {
    let (node, vocabulary) = (keys.get("varies")?, &game.vocabulary);
    let name = &*reader.scalar(node, "`varies`")?.text;
    if keys.get("repeat").is_none() {
        let help = "add `repeat: 40`, after which a fair toss has all but surely varied";
        return reader.fail(node.span, "`varies` compares runs, so it needs `repeat`", help);
    }
    vocabulary.field(name).cloned().or_else(|| {
        let advice = text::suggest(name, vocabulary.fields.iter().map(|field| &field.name));
        reader.unknown(node.span, "state field", name, advice)
    })
}

fn read_needs(reader: &mut Reader, keys: Keys<'_>) -> Vec<(String, Span)> {
    keys.texts(reader, "needs").into_iter().map(|(name, span)| (name.into(), span)).collect()
}

pub(crate) fn read_visibility(reader: &mut Reader, keys: Keys<'_>) -> Option<Visibility> {
    reader.choice(keys.get("visibility")?, "visibility", &Visibility::NAMES)
}

/// Reads a reason. It has to be words, since `void: false` must not void a scenario.
fn reason(reader: &mut Reader, keys: Keys<'_>, key: &str) -> Option<String> {
    let node = keys.get(key)?;
    let reason = reader.text(node, &format!("`{key}`"))?;
    let switches = ["", "true", "false", "yes", "no", "on", "off", "null", "~", "0", "1"];
    if switches.contains(&&*reason.trim().to_lowercase()) {
        let help = "write why, in a few words, or remove the key";
        return reader.fail(node.span, format!("`{key}` takes a reason"), help);
    }
    Some(reason.into())
}
