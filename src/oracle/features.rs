//! Describes what the reference does in coarse terms, so that the rare can be told from the usual
//! in a game of which nothing else is known.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;

use crate::games::Answer;
use crate::model::{Call, Field, Grid, State, Type, Vocabulary};

/// The numbers up to this one are told apart. Larger ones go by their size.
const MAX_EXACT: u64 = 8;

/// One thing that happened in a game, such as "it ended in a tie".
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Feature {
    /// The question that it answers, such as "how did it end?".
    pub family: u64,
    answer: u64,
}

impl Feature {
    fn new(family: impl Hash, answer: impl Hash) -> Self {
        fn hash(value: impl Hash) -> u64 {
            let mut hasher = DefaultHasher::new();
            value.hash(&mut hasher);
            hasher.finish()
        }
        Self { family: hash(family), answer: hash(answer) }
    }
}

fn size(number: u64) -> u64 {
    if number <= MAX_EXACT {
        number
    } else {
        number.checked_next_power_of_two().unwrap_or(u64::MAX)
    }
}

fn cells(value: &Value) -> Vec<String> {
    Grid::read(value).iter().flat_map(Grid::all_cells).map(String::from).collect()
}

/// What a value has in common with those that are likely to be treated alike.
pub(super) fn shape(of: &Type, value: &Value) -> String {
    match (of.core(), value) {
        (Type::Grid(_), Value::Array(_)) => {
            let empty = cells(value).iter().filter(|cell| *cell == Grid::EMPTY).count();
            format!("{empty} empty")
        }
        (Type::Either(all), _) if let Some(of) = all.iter().find(|of| of.holds(value)) => {
            shape(of, value)
        }
        (Type::Tuple(all), Value::Array(items)) => {
            Vec::from_iter(all.iter().zip(items).map(|(of, item)| shape(of, item))).join(",")
        }
        (_, Value::Array(items)) => {
            let blanks = items.iter().filter(|item| item.is_null() || **item == 0).count();
            let has_twins = (1..items.len()).any(|at| items[..at].contains(&items[at]));
            format!(
                "{} items, {} blank, {has_twins}",
                size(items.len() as u64),
                size(blanks as u64)
            )
        }
        (_, Value::Object(entries)) => format!("{} keys", size(entries.len() as u64)),
        (_, Value::Number(number)) => {
            let number = number.as_f64().unwrap_or_default();
            format!("{}{}", if number < 0.0 { "-" } else { "" }, size(number.abs().ceil() as u64))
        }
        (Type::Text | Type::Printed, Value::String(text)) => shape_of_text(text),
        _ => value.to_string(),
    }
}

/// A sentence stays as it is. Longer text is usually a picture, which is never the same twice.
fn shape_of_text(text: &str) -> String {
    match text.trim().lines().count() {
        ..=2 => text.into(),
        lines => format!("{lines} lines"),
    }
}

pub(super) fn shape_of_answer(returns: &Type, answer: &Answer) -> String {
    match answer {
        Answer::Returns(value) => shape(returns, value),
        Answer::ReturnsAny(all) => format!("{} fair", size(all.len() as u64)),
        Answer::Prints(answer, text) => shape_of_answer(returns, answer) + &shape_of_text(text),
        refusal => format!("{refusal:?}"),
    }
}

pub(super) fn shape_of_arguments(game: &Vocabulary, call: &Call) -> String {
    let parameters = game.operation(&call.op).into_iter().flat_map(|it| &it.parameters);
    Vec::from_iter(parameters.zip(&call.args).map(|((_, of), arg)| shape(of, arg))).join(";")
}

/// Whether values of this type say how a game stands, as a winner or a phase does.
fn is_verdict(of: &Type) -> bool {
    matches!(of.core(), Type::Bool | Type::Choice(_) | Type::Text)
}

/// A call that was made, with the states before and after it.
#[derive(Clone)]
pub(super) struct Change {
    pub call: Call,
    pub answer: Answer,
    pub before: State,
    pub after: State,
}

impl Change {
    /// For each field that is a grid or a list, the places that changed.
    fn places(&self, game: &Vocabulary) -> Vec<Vec<usize>> {
        let parts = |of: &Type, value: &Value| match value {
            _ if of.is_grid() => Vec::from_iter(cells(value).into_iter().map(Value::from)),
            _ => value.as_array().cloned().unwrap_or_default(),
        };
        let fields = game.values_in(&self.after).map(|(field, after)| {
            let before = parts(&field.of, self.before.get(&*field.name).unwrap_or_default());
            let after = parts(&field.of, after);
            (0..after.len()).filter(|&at| before.get(at) != after.get(at)).collect()
        });
        fields.collect()
    }

    pub fn features(&self, game: &Vocabulary) -> Vec<Feature> {
        let (op, answer) = (&self.call.op, shape_of_answer(game.returns(&self.call), &self.answer));
        let changed = self.after.iter().map(|(name, value)| self.before.get(name) != Some(value));
        let counts = self.places(game).into_iter().map(|places| size(places.len() as u64));
        let fields = game.values_in(&self.after);
        let fields =
            fields.map(|(field, value)| Feature::new(&field.name, shape(&field.of, value)));
        let own = [
            Feature::new((op, "answer"), &answer),
            Feature::new((op, "call"), (&answer, shape_of_arguments(game, &self.call))),
            Feature::new((op, "fields"), Vec::from_iter(changed)),
            Feature::new((op, "places"), Vec::from_iter(counts)),
        ];
        fields.chain(own).collect()
    }

    /// For each grid, the edges at which its first changed cell lies, and the direction of the
    /// longest line of equal cells through that cell.
    fn last_lines(&self, game: &Vocabulary) -> impl Hash {
        let line = |((field, grid), places): ((&Field, &Value), Vec<usize>)| {
            let (cells, rows) =
                (cells(grid), grid.as_array().filter(|_| field.of.is_grid())?.len());
            let (at, width) = (*places.first()?, cells.len().checked_div(rows)?.max(1));
            let (row, column) = (at / width, at % width);
            let run = |down: isize, right: isize| {
                let cell = |step: isize| {
                    let column =
                        column.checked_add_signed(step * right).filter(|it| *it < width)?;
                    cells.get(row.checked_add_signed(step * down)? * width + column)
                };
                (1..).take_while(|&step| cell(step) == Some(&cells[at])).count()
            };
            let directions = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter();
            let longest =
                directions.max_by_key(|&(down, right)| run(down, right) + run(-down, -right));
            Some(([row == 0, row + 1 == rows, column == 0, column + 1 == width], longest))
        };
        game.values_in(&self.after).zip(self.places(game)).filter_map(line).collect::<Vec<_>>()
    }

    /// The features of a game that ended with this change. `said` is what its getters answer then.
    pub fn features_of_end(&self, game: &Vocabulary, said: &[(Call, Answer)]) -> Vec<Feature> {
        let last = [(self.call.clone(), self.answer.clone())];
        let answers = last.iter().chain(said).filter(|(call, _)| is_verdict(game.returns(call)));
        let answers = answers.map(|(call, answer)| shape_of_answer(game.returns(call), answer));
        let fields = game.values_in(&self.after).filter(|(field, _)| is_verdict(&field.of));
        let ending = Vec::from_iter(answers.chain(fields.map(|(it, value)| shape(&it.of, value))));

        let grids = game.values_in(&self.after).filter(|(field, _)| field.of.is_grid());
        let is_full = grids.map(|(_, grid)| cells(grid).iter().all(|cell| cell != Grid::EMPTY));
        let results = last.iter().chain(said).filter_map(|(_, answer)| match answer.split().0 {
            Answer::Returns(value) => Some(value),
            _ => None,
        });
        let (lists, single): (Vec<_>, Vec<_>) =
            self.after.values().chain(results).partition(|it| it.is_array());
        let lists = lists.iter().map(|list| list.as_array().into_iter().flatten().collect());
        let is_level = lists.chain([single]).map(is_level);
        let first_places = self.places(game).into_iter().map(|places| places.first().copied());
        vec![
            Feature::new("ending", &ending),
            Feature::new("full", (&ending, Vec::from_iter(is_full))),
            Feature::new("level", (&ending, Vec::from_iter(is_level))),
            Feature::new("line", (&ending, self.last_lines(game))),
            Feature::new("last move", (&ending, &self.call)),
            Feature::new("last place", (&ending, Vec::from_iter(first_places))),
        ]
    }
}

/// Whether the two greatest of the numbers are equal, as scores are in a tie.
fn is_level(values: Vec<&Value>) -> bool {
    let mut numbers = Vec::from_iter(values.into_iter().filter_map(Value::as_i64));
    numbers.sort_unstable();
    matches!(numbers[..], [.., second, first] if first == second)
}
