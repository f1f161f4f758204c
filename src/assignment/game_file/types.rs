//! The types that a game file can declare.

use serde_json::Value;

use crate::model::{Grid, Name, Type, text};
use crate::oracle::Domain;
use crate::yaml::{Kind, Node, Reader};

pub(super) const WORDS: [&str; 4] = ["int", "bool", "text", "grid"];
pub(super) const FORMS: [&str; 5] = ["list", "unordered", "optional", "shuffled", "grid"];
const MAX_SHUFFLED: usize = 1000;
const ADVICE: &str =
    "`int`, `bool`, `text`, `grid`, a range like `0..7`, or words like `[red, blue]`";

impl Reader<'_> {
    /// Only a whole state field may be a grid.
    pub(super) fn declared_type(&mut self, node: &Node, is_field: bool) -> Option<(Type, Domain)> {
        let declared = match &node.kind {
            Kind::Scalar(scalar) => match &*scalar.text {
                "int" => (Type::Int, Domain::Int),
                "bool" => (Type::Bool, Domain::OneOf(vec![false.into(), true.into()])),
                "text" => (Type::Text, Domain::Text),
                "grid" => (Type::Grid(Vec::new()), Domain::Text),
                word if word.starts_with(|c: char| c.is_numeric() || c == '-') => {
                    self.range(node).map(|(low, high)| (Type::Int, Domain::Range(low, high)))?
                }
                word => {
                    let advice = text::nearest(word, WORDS).unwrap_or(format!("write {ADVICE}"));
                    return self.unknown(node.span, "type", word, advice);
                }
            },
            Kind::List(_) => self.members(node).map(|(of, all)| (of, Domain::OneOf(all)))?,
            Kind::Map(_) => self.compound(node, is_field)?,
            _ => return self.misshapen(node, "the type", ADVICE),
        };
        if matches!(declared.0, Type::Grid(_)) && !is_field {
            return self.fail(
                node.span,
                "only a state field can be a grid",
                "write `{list: text}`",
            );
        }
        Some(declared)
    }

    fn compound(&mut self, node: &Node, is_field: bool) -> Option<(Type, Domain)> {
        let keys = self.keys(node, "the type", &FORMS)?;
        let (form, inner) = self.one_of(keys, "a type", &FORMS)?;
        if form == "shuffled" {
            let (of, all) = self.members(inner)?;
            return Some((of.list(), Domain::Shuffled(all)));
        }
        if form == "grid" {
            let cells = self.list(inner, "`grid`")?;
            let cells = self.each(cells, |reader, cell| match reader.text(cell, "a cell")? {
                word if word.is_empty() || word == Grid::ANYTHING || word.contains(' ') => {
                    reader.invalid(cell.span, word, "a cell", "write a word other than `?`")
                }
                word => Some(Name::from(word.to_owned())),
            })?;
            return Some((Type::Grid(cells), Domain::Text));
        }
        let (of, domain) = self.declared_type(inner, is_field && form == "optional")?;
        Some(match form {
            "list" => (of.list(), Domain::List(domain.into())),
            "unordered" => (of.bag(), Domain::List(domain.into())),
            _ => (of.or_null(), Domain::Optional(domain.into())),
        })
    }

    fn range(&mut self, node: &Node) -> Option<(i32, i32)> {
        let word = &*self.scalar(node, "the range")?.text;
        let ends = word.split_once("..").and_then(|(low, high)| {
            low.trim().parse().ok().zip(high.trim().parse().ok()).filter(|(low, high)| low <= high)
        });
        let advice = "write the lowest and the highest whole number, like `0..7`";
        ends.or_else(|| self.invalid(node.span, word, "a range", advice))
    }

    /// A range, or a list. Its items are numbers if all are written as plain ones.
    fn members(&mut self, node: &Node) -> Option<(Type, Vec<Value>)> {
        if matches!(node.kind, Kind::Scalar(_)) {
            let (low, high) = self.range(node)?;
            if high.abs_diff(low) as usize >= MAX_SHUFFLED {
                let title = format!("a shuffle has at most {MAX_SHUFFLED} items");
                return self.fail(node.span, title, "narrow the range");
            }
            return Some((Type::Int, (low..=high).map(Value::from).collect()));
        }
        let items = self.list(node, "the type")?;
        let words = self.each(items, |reader, item| reader.scalar(item, "a word of the type"))?;
        let numbers = words.iter().map(|word| {
            let number = word.text.parse::<i32>().ok();
            number.filter(|it| !word.quoted && it.to_string() == *word.text).map(Value::from)
        });
        if let Some(numbers) = numbers.collect() {
            return Some((Type::Int, numbers));
        }
        if let [only] = &words[..]
            && (WORDS.contains(&&*only.text) || only.text.contains(".."))
        {
            let help = format!("for a list, write `{{list: {}}}`", only.text);
            return self.fail(node.span, "brackets list the words that a value may be", help);
        }
        let mut names: Vec<Name> = Vec::new();
        let mut seen = std::collections::HashSet::new();
        names.extend(
            words.iter().filter(|it| seen.insert(&it.text)).map(|it| it.text.to_string().into()),
        );
        Some((Type::Choice(names), words.iter().map(|word| Value::from(&*word.text)).collect()))
    }
}
