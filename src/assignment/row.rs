//! The `checks` key: the rows of the marking table.

use std::any::Any;

use serde_json::{Value, json};

use super::deadline::{self, OwnDue};
use crate::check::quiz::Quiz;
use crate::check::{self, Check, CheckKind, Command, Context, Manual, wrong_language};
use crate::languages::{self, Language};
use crate::model::{Percent, Points, Visibility, text};
use crate::spec::{VISIBILITY, read_visibility};
use crate::yaml::{Entry, Key, Keys, Kind, Node, Reader, Shape, Span, schema};

/// The keys that a row has whatever its kind.
#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::new("name", Shape::Text, "Its row in the marking table. Unique.").required("TEXT"),
    Key::new("points", Shape::Points, "What it earns.").one_of("worth"),
    Key::new("lose_each", Shape::Points, "What each fault costs, in place of a proportion."),
    Key::new("deduct", Shape::Or(&Shape::Text, EACH), "Points, or a percentage of the maximum.").one_of("worth"),
    Key::new("note", Shape::Other(|| json!({"const": true})), "Only staff are told.").one_of("worth"),
    Key::new("needs", Shape::TEXTS, "Earlier checks that must pass in full."),
    Key::new("due", deadline::OWN_DUE, "Its own deadline."),
    Key::new("visibility", VISIBILITY, "When students may see its details."),
    Key::new("hint", Shape::Text, "Advice shown beside its findings."),
];

const EACH: &[Key] = &[
    Key::new("each", Shape::Points, "For each fault.").required("5"),
    Key::new("max", Shape::Points, "The most in all."),
];

/// Every kind of check, with the language that it belongs to, if any.
fn kinds() -> Vec<(&'static CheckKind, Option<&'static str>)> {
    let own =
        languages::ALL.iter().flat_map(|it| it.checks.iter().map(|kind| (kind, Some(it.name))));
    let mut kinds: Vec<_> = check::KINDS.iter().map(|kind| (kind, None)).chain(own).collect();
    kinds.sort_by_key(|(kind, _)| kind.rank);
    kinds
}

fn table() -> Vec<Key> {
    KEYS.iter().copied().chain(kinds().iter().map(|(kind, _)| kind.key.one_of("kind"))).collect()
}

pub(super) fn schema() -> Value {
    schema::object(&table())
}

/// One row of the marking table: a check, and what it is worth.
pub(crate) struct CheckRow {
    pub name: String,
    pub span: Span,
    pub worth: Worth,
    /// Indexes of earlier checks that must pass in full.
    pub needs: Vec<usize>,
    pub due: Option<OwnDue>,
    pub visibility: Visibility,
    pub hint: Option<String>,
    pub kind: Box<dyn Check>,
}

impl CheckRow {
    /// Its quiz, if it is one. Staff may give answers too, so a quiz is marked with the arithmetic.
    pub fn quiz(&self) -> Option<&Quiz> {
        (&*self.kind as &dyn Any).downcast_ref()
    }

    /// Its command, if it is one.
    pub fn command(&self) -> Option<&Command> {
        (&*self.kind as &dyn Any).downcast_ref()
    }

    /// What a person is to judge, if it is a `manual` check.
    pub fn manual(&self) -> Option<&Manual> {
        (&*self.kind as &dyn Any).downcast_ref()
    }

    /// The parts that a person can mark one by one, each with its most points: the items of its
    /// rubric, or the questions of its quiz.
    pub fn items(&self) -> Vec<(&str, Points)> {
        let rubric = self.manual().into_iter().flat_map(|manual| &manual.rubric);
        let questions = self.quiz().into_iter().flat_map(|quiz| &quiz.questions);
        let rubric = rubric.map(|(item, most)| (&**item, *most));
        rubric.chain(questions.map(|question| (&*question.id, question.weight))).collect()
    }

    pub fn plays(&self) -> bool {
        self.kind.nature().plays
    }

    pub fn max(&self) -> Points {
        match self.worth {
            Worth::Earns { points, .. } => points,
            _ => Points::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Worth {
    /// It earns points in proportion to what passes, or less `lose_each` for each fault.
    Earns { points: Points, lose_each: Option<Points> },
    /// Faults take points from the total.
    Deducts(Deduction),
    /// Only staff are told.
    Note,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deduction {
    /// One amount, however many faults there are.
    Once(Points),
    /// A share of the assignment's maximum.
    Share(Percent),
    /// An amount for each fault, up to `most`.
    Each { each: Points, most: Option<Points> },
}

/// Reads every row. `language` is that of the submission, unless that key has an error.
pub(super) fn read_all(
    reader: &mut Reader,
    node: &Node,
    language: Option<&Language>,
    has_game: bool,
) -> Option<Vec<CheckRow>> {
    let nodes = reader.list(node, "`checks`")?;
    let (table, mut names) = (table(), Vec::new());
    let checks = reader
        .each(nodes, |reader, node| read(reader, node, &table, language, has_game, &mut names))?;
    // Staff give an answer by its question's id alone.
    let mut ids = Vec::new();
    for (check, quiz) in checks.iter().filter_map(|check| Some((check, check.quiz()?))) {
        if let Some(twice) = quiz.questions.iter().find(|one| ids.contains(&&one.id)) {
            let title = format!("an earlier quiz has a question `{}` too", twice.id);
            return reader.fail(check.span, title, "give each question its own id");
        }
        ids.extend(quiz.questions.iter().map(|question| &question.id));
    }
    Some(checks)
}

fn read<'n>(
    reader: &mut Reader,
    node: &'n Node,
    table: &'n [Key],
    language: Option<&Language>,
    has_game: bool,
    names: &mut Vec<&'n str>,
) -> Option<CheckRow> {
    let keys = Keys::read(reader, node, "a check", table)?;
    let mut name = keys.text(reader, "name");
    if let Some(taken) = name.take_if(|name| names.contains(name)) {
        let title = format!("two checks are named `{}`", text::clip(taken));
        reader.fail::<()>(keys.get("name")?.span, title, "give each its own name");
    }
    let needs = keys.texts(reader, "needs");
    let needs = reader.each(needs, |reader, (need, span)| {
        names.iter().position(|name| *name == need).or_else(|| {
            let advice = text::nearest(need, &*names)
                .unwrap_or_else(|| "name a check that is listed above this one".into());
            reader.unknown(span, "earlier check", need, advice)
        })
    });
    names.push(name.unwrap_or_default());
    let worth = read_worth(reader, keys);
    let kind = read_kind(reader, keys, language, has_game, worth);
    Some(CheckRow {
        span: node.span,
        due: deadline::own_due(reader, keys),
        visibility: read_visibility(reader, keys).unwrap_or_default(),
        hint: keys.text(reader, "hint").map(String::from),
        name: name?.into(),
        needs: needs?,
        worth: worth?,
        kind: kind?,
    })
}

fn read_worth(reader: &mut Reader, keys: Keys<'_>) -> Option<Worth> {
    let Entry { key, value: node, .. } = keys.one_of(reader, "a check", "worth")?;
    let key = &**key;
    if key != "points"
        && let Some(stray) = keys.entry("lose_each").or(keys.entry("due"))
    {
        let title = format!("`{}` goes with `points`", stray.key);
        return reader.fail(stray.key_span, title, "remove it, or give the check points");
    }
    match (key, &node.kind) {
        ("points", _) => Some(Worth::Earns {
            lose_each: keys.parse(reader, "lose_each"),
            points: reader.parse(node, "`points`")?,
        }),
        ("note", _) => reader.choice(node, "value of `note`:", &[("true", Worth::Note)]),
        (_, Kind::Map(_)) => {
            let keys = keys.map(reader, "deduct")?;
            let most = keys.parse(reader, "max");
            let each = keys.parse(reader, "each")?;
            Some(Worth::Deducts(Deduction::Each { each, most }))
        }
        (_, Kind::Scalar(scalar)) if scalar.text.ends_with('%') => {
            reader.parse(node, "`deduct`").map(Deduction::Share).map(Worth::Deducts)
        }
        _ => reader.parse(node, "`deduct`").map(Deduction::Once).map(Worth::Deducts),
    }
}

fn read_kind(
    reader: &mut Reader,
    keys: Keys<'_>,
    language: Option<&Language>,
    has_game: bool,
    worth: Option<Worth>,
) -> Option<Box<dyn Check>> {
    let entry = keys.one_of(reader, "a check", "kind")?;
    let (kind, owner) = kinds().into_iter().find(|(kind, _)| kind.key.name == &*entry.key)?;
    if let Some((owner, language)) = owner.zip(language)
        && owner != language.name
    {
        return wrong_language(reader, entry.value.span, owner);
    }
    let able = languages::ALL.iter().find(|it| it.compiles).map(|it| it.name);
    let compiling_language = language.filter(|own| !own.compiles).and(able);
    let earns = matches!(worth, Some(Worth::Earns { .. }));
    let check = (kind.read)(reader, keys, &Context { earns, has_game, compiling_language })?;
    if !has_game && (check.nature().generates_games || !check.scenarios().is_empty()) {
        return needs_a_game(reader, entry);
    }
    Some(check)
}

/// Refuses a key of an assignment that names no game.
pub(super) fn needs_a_game<T>(reader: &mut Reader, entry: &Entry) -> Option<T> {
    let title = format!("`game` is missing, and `{}` needs one", entry.key);
    reader.fail(entry.key_span, title, "add `game: NAME` at the top of the file")
}
