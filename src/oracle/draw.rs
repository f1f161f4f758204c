//! Random arguments, within their domains and just outside them.

use serde_json::Value;

use super::domain::{SOME_NUMBERS, SOME_TEXTS};
use super::{Domain, Rule};
use crate::games::Choices;
use crate::model::{Call, Grid, as_key, number};

const MAX_LIST_LEN: usize = 5;
/// The most items of an outermost list, one time in a few.
const MAX_LONG_LIST_LEN: usize = 12;
/// The depth from which a list has at most one item, or a value would grow without bound.
const MAX_LIST_DEPTH: usize = 4;
/// The width of a range from which two of its numbers seldom meet by chance.
const WIDE_RANGE: i64 = 20;

pub(super) fn shuffle<T>(items: &mut [T], choices: &mut Choices) {
    for at in (1..items.len()).rev() {
        items.swap(at, choices.chance(at + 1));
    }
}

pub(crate) fn pick<'a, T>(among: &'a [T], choices: &mut Choices) -> Option<&'a T> {
    among.get(choices.chance(among.len()))
}

impl Rule {
    /// A call with random arguments.
    pub(super) fn draw(&self, choices: &mut Choices) -> Call {
        let mut draw = Draw::new(choices);
        Call::new(self.op.clone(), Vec::from_iter(self.domains.iter().map(|it| draw.value(it))))
    }

    /// A call with one argument just out of range, if any has a range.
    pub(super) fn draw_beyond(&self, choices: &mut Choices) -> Option<Call> {
        let args = Draw::new(choices).one_beyond(&self.domains)?;
        Some(Call::new(self.op.clone(), args))
    }
}

/// Draws the values of one call.
struct Draw<'a> {
    choices: &'a mut Choices,
    /// The numbers so far. Later ones are often equal or next to them, which is where faults are.
    numbers: Vec<i64>,
    /// How many lists the next value is inside.
    depth: usize,
}

impl<'a> Draw<'a> {
    fn new(choices: &'a mut Choices) -> Self {
        Self { choices, numbers: Vec::new(), depth: 0 }
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.choices.chance(times) == 0
    }

    fn value(&mut self, domain: &Domain) -> Value {
        match domain {
            Domain::Int => self.whole(SOME_NUMBERS.0.into(), SOME_NUMBERS.1.into()).into(),
            Domain::Text => pick(&SOME_TEXTS, self.choices).copied().into(),
            &Domain::Range(low, high) => self.whole(low.into(), high.into()).into(),
            Domain::Float(ends) => {
                let (low, high) = ends.unwrap_or((SOME_NUMBERS.0.into(), SOME_NUMBERS.1.into()));
                let share = self.whole(0, 100) as f64 / 100.0;
                let rounded = ((low + share * (high - low)) * 1e6).round() / 1e6;
                number(rounded.clamp(low, high)).unwrap_or_default()
            }
            Domain::OneOf(all) => pick(all, self.choices).cloned().into(),
            Domain::Shuffled(all) => {
                let mut all = all.clone();
                shuffle(&mut all, self.choices);
                all.into()
            }
            Domain::List { item, length, is_set } => self.list(item, *length, *is_set).into(),
            Domain::Tuple(all) => all.iter().map(|domain| self.value(domain)).collect(),
            Domain::Map(key, value) => {
                let keys = self.list(key, None, true);
                self.depth += 1;
                let map = keys.iter().map(|key| (as_key(key), self.value(value))).collect();
                self.depth -= 1;
                map
            }
            Domain::Optional(_) if self.one_in(6) => Value::Null,
            Domain::Optional(inner) => self.value(inner),
            Domain::Either(all) => pick(all, self.choices).map(|(_, it)| self.value(it)).into(),
            Domain::Grid { cells, rows, columns } => {
                let fullness = self.choices.chance(11);
                let mut cell = |_| match pick(&cells.words, self.choices) {
                    _ if self.choices.chance(10) >= fullness => Grid::EMPTY.into(),
                    Some(word) => word.to_string(),
                    None => self.whole(1, SOME_NUMBERS.1.into()).to_string(),
                };
                (0..*rows).map(|_| cells.row((0..*columns).map(&mut cell).collect())).collect()
            }
            // Half of the time each group is as likely as any other, so that rare ones come up.
            Domain::From(supply, _) if self.one_in(2) => pick(supply.groups(), self.choices)
                .and_then(|it| pick(it, self.choices))
                .cloned()
                .into(),
            Domain::From(supply, _) => {
                let at = self.choices.chance(supply.groups().iter().map(Vec::len).sum());
                supply.groups().iter().flatten().nth(at).cloned().into()
            }
            Domain::Unknown(_) => Value::Null,
        }
    }

    /// A whole number, which is often an end of its range.
    fn whole(&mut self, low: i64, high: i64) -> i64 {
        let is_wide = high - low >= WIDE_RANGE;
        let drawn = match pick(&self.numbers, self.choices).copied() {
            Some(earlier) if is_wide && self.one_in(2) => {
                (earlier + [-1, 0, 0, 1][self.choices.chance(4)]).clamp(low, high)
            }
            _ if is_wide && self.one_in(8) => 0.clamp(low, high),
            _ if self.one_in(3) => [low, high][self.choices.chance(2)],
            _ => low + self.choices.chance((high - low + 1) as usize) as i64,
        };
        self.numbers.push(drawn);
        drawn
    }

    fn length(&mut self, declared: Option<(usize, usize)>) -> usize {
        let is_long = self.one_in(6);
        let (low, high) = declared.unwrap_or(match self.depth {
            0 if is_long => (0, MAX_LONG_LIST_LEN),
            ..MAX_LIST_DEPTH => (0, MAX_LIST_LEN),
            _ => (0, 1),
        });
        low + self.choices.chance(high - low + 1)
    }

    fn list(&mut self, item: &Domain, length: Option<(usize, usize)>, is_set: bool) -> Vec<Value> {
        let length = self.length(length);
        self.depth += 1;
        let mut item = item.clone();
        // A list of lists is usually a table, so its rows are of one length unless it says otherwise.
        if let Domain::List { length: free @ None, .. } = &mut item {
            let width = self.length(None);
            *free = Some((width, width));
        }
        let mut items = Vec::new();
        for _ in 0..length * 8 {
            let value = self.value(&item);
            if !(is_set && items.contains(&value)) {
                items.push(value);
            }
            if items.len() == length {
                break;
            }
        }
        self.depth -= 1;
        if self.one_in(3) {
            items.sort_by_key(Value::as_i64);
        }
        items
    }

    /// One value of each domain, of which one is just outside it.
    fn one_beyond(&mut self, domains: &[Domain]) -> Option<Vec<Value>> {
        let mut values = Vec::from_iter(domains.iter().map(|domain| self.value(domain)));
        let mut places = Vec::from_iter(0..domains.len());
        shuffle(&mut places, self.choices);
        let (at, beyond) =
            places.into_iter().find_map(|at| Some((at, self.beyond(&domains[at])?)))?;
        values[at] = beyond;
        Some(values)
    }

    /// A value of the right type that is just outside the domain, if there is one.
    fn beyond(&mut self, domain: &Domain) -> Option<Value> {
        match domain {
            Domain::Range(low, high) => {
                [low.checked_sub(1), high.checked_add(1)][self.choices.chance(2)].map(Value::from)
            }
            Domain::Float(Some((low, high))) => {
                number([low - 1.0, high + 1.0][self.choices.chance(2)])
            }
            Domain::Shuffled(all) => Some(all.split_last()?.1.into()),
            Domain::List { item, length, is_set } => {
                let mut items = length.map_or(Vec::new(), |_| self.list(item, *length, *is_set));
                items.pop();
                items.push(self.beyond(item)?);
                Some(items.into())
            }
            Domain::Tuple(all) => self.one_beyond(all).map(Value::from),
            Domain::Optional(inner) => self.beyond(inner),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(item: Domain, length: Option<(usize, usize)>, is_set: bool) -> Domain {
        Domain::List { item: item.into(), length, is_set }
    }

    fn calls(domain: Domain) -> impl Iterator<Item = (Value, Option<bool>)> {
        let rule = Rule { domains: vec![domain], ..Rule::default() };
        (0..200).map(move |seed| {
            let choices = &mut Choices::random(seed);
            let within = rule.draw(choices);
            assert!(rule.covers(&within), "{within}");
            (within.args[0].clone(), rule.draw_beyond(choices).map(|call| rule.covers(&call)))
        })
    }

    #[test]
    fn a_drawn_value_is_within_its_domain_and_one_beyond_is_not() {
        let cell = || Domain::Tuple(vec![Domain::Range(0, 2), Domain::Range(-50, 50)]);
        for domain in [
            cell(),
            list(cell(), Some((2, 3)), true),
            list(Domain::Float(Some((0.5, 0.75))), None, false),
            Domain::Optional(Domain::Shuffled(vec![1.into(), 1.into(), 2.into()]).into()),
        ] {
            assert!(calls(domain).all(|(_, is_covered)| is_covered == Some(false)));
        }
    }

    #[test]
    fn the_rows_of_a_table_are_of_one_length() {
        for (table, _) in calls(list(list(Domain::Int, None, false), None, false)) {
            let widths = table.as_array().unwrap().iter().map(|row| row.as_array().unwrap().len());
            assert_eq!(widths.clone().min(), widths.max(), "{table}");
        }
    }
}
