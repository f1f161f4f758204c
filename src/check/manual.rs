//! The `manual` check, whose mark a person gives: as one number, or by the items of a rubric.

use serde_json::json;

use super::{Check, CheckKind, Context, Examine, Examined, Nature};
use crate::build::Builder;
use crate::model::{Points, Stop, text};
use crate::yaml::{Entry, Key, Keys, Reader, Shape, schema};

const SHAPE: Shape = Shape::Other(|| {
    let points = schema::of(Shape::Points);
    let rubric = json!({"type": "object", "minProperties": 1, "additionalProperties": points});
    json!({"anyOf": [schema::of(Shape::Text), rubric]})
});

pub(super) const KIND: CheckKind = CheckKind {
    key: Key::new("manual", SHAPE, "What a person is to judge, or each item with its points."),
    rank: 100,
    read,
};

pub(crate) struct Manual {
    /// What a person is to judge.
    pub task: String,
    /// Each item with the most that it earns or deducts. Without any, the mark is one number.
    pub rubric: Vec<(String, Points)>,
}

fn read(reader: &mut Reader, row: Keys<'_>, _: &Context) -> Option<Box<dyn Check>> {
    if !row.has_map("manual") {
        let task = row.text(reader, "manual")?.into();
        return Some(Box::new(Manual { task, rubric: Vec::new() }));
    }
    let node = row.get("manual")?;
    let rubric: Vec<(String, Points)> =
        reader.each(node.entries(), |reader, Entry { key, value, .. }| {
            Some((key.to_string(), reader.parse(value, "an item's points")?))
        })?;
    if rubric.is_empty() || rubric.iter().any(|(item, _)| item.trim().is_empty()) {
        return reader.fail(node.span, "a rubric needs named items", "write `{Clear names: 2}`");
    }
    let sum: Points = rubric.iter().map(|(_, most)| *most).sum();
    let worth = row.get("points").and_then(|it| it.scalar()?.text.parse::<Points>().ok());
    if let Some(points) = worth.filter(|&points| points != sum) {
        let title = format!("these items add up to {sum}, but the check has {points} points");
        return reader.fail(node.span, title, "change the items or `points`");
    }
    Some(Box::new(Manual { task: text::all(rubric.iter().map(|(item, _)| item)), rubric }))
}

impl Manual {
    /// Why the check has no result yet.
    pub fn waits(&self) -> String {
        format!("a person gives this mark: {}", self.task)
    }
}

impl Check for Manual {
    fn prepare(&self, _: &Builder) -> Result<Examine<'_>, Stop> {
        Ok(Box::new(|_| Ok(Examined::Pending(self.waits()))))
    }

    fn nature(&self) -> Nature {
        // In a student kit it would leave every result provisional.
        Nature { is_for_staff: true, ..Nature::default() }
    }
}
