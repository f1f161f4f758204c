//! The types that a game file can declare.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Value, json};

use super::words::{self, HELPER, RANGE, SPAN, literal, range};
use crate::model::{Cells, Grid, Name, Type, text};
use crate::oracle::{Domain, Supply};
use crate::spec::read_value;
use crate::yaml::{Entry, Key, Keys, Kind, Node, Problem, Reader, Scalar, Shape, schema};

const WORDS: [&str; 7] = ["int", "long", "float", "bool", "text", "grid", "object"];

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    Key::new("list", TYPE, "").one_of("form"),
    Key::new("unordered", TYPE, "").one_of("form"),
    Key::new("set", TYPE, "").one_of("form"),
    Key::new("tuple", Shape::Several(&TYPE), "The type of each item, or one type for a tuple of any length.").one_of("form"),
    Key::new("map", Shape::List(&TYPE), "The type of the keys, and that of the values.").one_of("form"),
    Key::new("optional", TYPE, "").one_of("form"),
    Key::new("either", Shape::List(&TYPE), "").one_of("form"),
    Key::new("shuffled", Shape::Other(|| json!({"anyOf": [schema::of(RANGE), schema::of(MEMBERS)]})), "").one_of("form"),
    Key::new("grid", Shape::Other(|| json!({"anyOf": [{"const": "int"}, schema::of(RANGE), schema::of(MEMBERS)]})), "").one_of("form"),
    Key::new("float", Shape::Text, "The lowest and the highest value, like `0..1.5`.").one_of("form"),
    Key::new("type", TYPE, "Any type, so that further keys can go with it.").one_of("form"),
    Key::new("length", SPAN, "How many items it has."),
    Key::new("rows", SPAN, "How many rows a grid has, or the numbers that `call` takes for them."),
    Key::new("cols", SPAN, "The same for its columns."),
    Key::new("empty", Shape::Other(|| json!({})), "What the code has in an empty cell."),
    Key::new("within", Shape::Other(|| json!({"type": "number"})), "How far off a `float` may be."),
    Key::new("class", Shape::Text, "The class that the code has for a tuple, or its enum for a choice."),
    Key::new("from", Shape::Other(|| json!({"anyOf": [schema::of(HELPER), {"type": "array"}]})), "The values to try, or the helper that gives them."),
    Key::new("call", Shape::Text, "For a state field: the call that gives it, like `tile(col, row)`."),
    Key::new("prints", Shape::Text, "For a state field: the call that prints it."),
    Key::new("index", SPAN, "For a state field that is a list: the numbers that `call` takes."),
];
/// The keys that say how a state field is read.
const FIELD_KEYS: [&str; 3] = ["call", "prints", "index"];

pub(super) const TYPE: Shape = Shape::Other(|| json!({"$ref": "#/definitions/type"}));
const MEMBERS: Shape = Shape::List(&Shape::Text);
const MAX_SHUFFLED: usize = 1000;
/// The most single values that one value of a type may hold.
const MAX_SIZE: usize = 100_000;
/// The most named types that may be inside one another.
const MAX_NESTING: usize = 16;
const ADVICE: &str =
    "`int`, `bool`, `text`, `grid`, a range like `0..7`, or words like `[red, blue]`";

/// The definition to which [`TYPE`] refers.
pub(super) fn schema() -> Value {
    let named = json!({"type": ["string", "boolean"], "pattern": words::NAME_PATTERN});
    json!({"anyOf": [{"enum": WORDS}, named, schema::of(RANGE), schema::of(MEMBERS), schema::object(KEYS)]})
}

/// A type, with the values that generated games try for it.
#[derive(Clone)]
pub(super) struct Declared {
    pub of: Type,
    pub domain: Domain,
    /// About how many single values one of its values holds.
    size: usize,
}

impl Declared {
    fn new(of: Type, domain: Domain) -> Self {
        Self { of, domain, size: 1 }
    }
}

/// Reads the types of one file.
#[derive(Default)]
pub(super) struct Types<'n> {
    /// The entries of `types`.
    named: &'n [Entry],
    /// Those that have been read. One that has an error is `None`.
    known: HashMap<Rc<str>, Option<Declared>>,
    /// Those that are being read, outermost first.
    open: Vec<Rc<str>>,
    pub supplies: Vec<Arc<Supply>>,
}

impl<'n> Types<'n> {
    pub fn new(reader: &mut Reader, named: &'n [Entry]) -> Self {
        let mut types = Self { named, ..Self::default() };
        for entry in named {
            words::name(reader, &entry.key, entry.key_span, &WORDS);
            types.named(reader, entry);
        }
        types
    }

    fn named(&mut self, reader: &mut Reader, entry: &Entry) -> Option<Declared> {
        if let Some(known) = self.known.get(&entry.key) {
            return known.clone();
        }
        if self.open.contains(&entry.key) || self.open.len() == MAX_NESTING {
            let title =
                format!("the type `{}` is inside itself, or inside too many others", entry.key);
            return reader.fail(entry.key_span, title, "write it out to the depth that it has");
        }
        self.open.push(Rc::clone(&entry.key));
        let declared = self.read(reader, &entry.value);
        self.open.pop();
        self.known.insert(Rc::clone(&entry.key), declared.clone());
        declared
    }

    pub fn read(&mut self, reader: &mut Reader, node: &Node) -> Option<Declared> {
        let is_fields = |entry: &&Entry| FIELD_KEYS.contains(&&*entry.key);
        if let Some(entry) = node.entries().iter().find(is_fields) {
            let title = format!("only a state field can have `{}`", entry.key);
            return reader.fail(entry.key_span, title, "write it under `state`");
        }
        self.read_field(reader, node)
    }

    /// Reads the type of a state field, and leaves the keys that say how to read it.
    pub fn read_field(&mut self, reader: &mut Reader, node: &Node) -> Option<Declared> {
        let declared = match &node.kind {
            Kind::Scalar(scalar) => self.word(reader, node, &scalar.text)?,
            Kind::List(_) => {
                let (of, all) = self.members(reader, node)?;
                Declared::new(of, Domain::OneOf(all))
            }
            Kind::Map(_) => {
                let keys = Keys::read(reader, node, "the type", KEYS)?;
                let plain = self.form(reader, keys)?;
                self.refined(reader, keys, plain)?
            }
            _ => return reader.misshapen(node, "the type", ADVICE),
        };
        if declared.size > MAX_SIZE {
            let title = format!("a value of this type would hold more than {MAX_SIZE} others");
            return reader.fail(node.span, title, "make it smaller");
        }
        Some(declared)
    }

    fn word(&mut self, reader: &mut Reader, node: &Node, word: &str) -> Option<Declared> {
        let (of, domain) = match word {
            "int" => (Type::Int, Domain::Int),
            "long" => (Type::Long, Domain::Int),
            "float" => (Type::Float(Type::ROUNDING), Domain::Float(None)),
            "bool" => (Type::Bool, Domain::OneOf(vec![false.into(), true.into()])),
            _ if let Ok(only) = Type::Bool.read(word, false) => {
                (Type::Bool, Domain::OneOf(vec![only]))
            }
            "text" => (Type::Text, Domain::Text),
            "grid" => (Type::grid(Vec::new()), NO_GRID),
            "object" => (Type::Object, NO_OBJECT),
            _ if word.starts_with(|c: char| c.is_numeric() || c == '-') => {
                range(reader, node).map(|(low, high)| (Type::Int, Domain::Range(low, high)))?
            }
            _ if let Some(entry) = self.named.iter().find(|entry| *entry.key == *word) => {
                return self.named(reader, entry);
            }
            _ => {
                let known = WORDS.into_iter().chain(self.named.iter().map(|entry| &*entry.key));
                let advice = text::nearest(word, known).unwrap_or(format!("write {ADVICE}"));
                return reader.unknown(node.span, "type", word, advice);
            }
        };
        Some(Declared::new(of, domain))
    }

    /// The types of a list, with the sum of their sizes.
    fn several(
        &mut self,
        reader: &mut Reader,
        entry: &Entry,
    ) -> Option<(Vec<Type>, Vec<Domain>, usize)> {
        let nodes = reader.list(&entry.value, &format!("`{}`", entry.key))?;
        let mut size = 0;
        let all = reader.each(nodes, |reader, node| {
            // What is too large already is not built any further.
            let read = self.read(reader, node)?;
            size += read.size;
            Some((size <= MAX_SIZE).then_some((read.of, read.domain)))
        })?;
        let (types, domains) = all.into_iter().flatten().unzip();
        Some((types, domains, size))
    }

    fn form(&mut self, reader: &mut Reader, keys: Keys<'_>) -> Option<Declared> {
        let entry = keys.one_of(reader, "a type", "form")?;
        let inner = &entry.value;
        let (of, domain, size) = match &*entry.key {
            "type" => return self.read(reader, inner),
            "grid" => return self.grid(reader, keys, inner),
            "float" => {
                (Type::Float(Type::ROUNDING), Domain::Float(Some(words::ends(reader, inner)?)), 1)
            }
            "shuffled" => {
                let (of, all) = self.members(reader, inner)?;
                let size = all.len();
                (of.list(), Domain::Shuffled(all), size)
            }
            "optional" => {
                let Declared { of, domain, size } = self.read(reader, inner)?;
                (of.or_null(), Domain::Optional(domain.into()), size)
            }
            "tuple" if matches!(inner.kind, Kind::List(_)) => {
                let (types, domains, size) = self.several(reader, entry)?;
                (Type::Tuple(types), Domain::Tuple(domains), size)
            }
            "either" => {
                let (types, domains, size) = self.several(reader, entry)?;
                (
                    Type::Either(types.clone()),
                    Domain::Either(types.into_iter().zip(domains).collect()),
                    size,
                )
            }
            "map" => return self.map(reader, inner),
            form => {
                let Declared { of, domain, size } = self.read(reader, inner)?;
                let length = keys
                    .get("length")
                    .map_or(Some(None), |it| words::length(reader, it).map(Some))?;
                let of = match form {
                    "list" => of.list(),
                    "unordered" => of.bag(),
                    "set" => Type::Set(of.into()),
                    _ => Type::TupleOf(of.into()),
                };
                let size = size.saturating_mul(length.map_or(1, |(_, most)| most.max(1)));
                (of, Domain::List { item: domain.into(), length, is_set: form == "set" }, size)
            }
        };
        Some(Declared { of, domain, size })
    }

    fn map(&mut self, reader: &mut Reader, node: &Node) -> Option<Declared> {
        let [key_node, value] = node.items() else {
            let help =
                "write the type of the keys and that of the values, like `{map: [text, int]}`";
            return reader.fail(node.span, "`map` takes two types", help);
        };
        let (key, value) = (self.read(reader, key_node), self.read(reader, value));
        let (key, value) = (key?, value?);
        let is_word = |of: &Type| {
            matches!(of, Type::Bool | Type::Int | Type::Long | Type::Text | Type::Choice(_))
        };
        if !matches!(key.of.core(), Type::Tuple(all) if all.iter().all(is_word))
            && !is_word(key.of.core())
        {
            let help = "use numbers, words, or a tuple of these";
            return reader.fail(key_node.span, "a map cannot have keys of this type", help);
        }
        let domain = Domain::Map(key.domain.into(), value.domain.into());
        Some(Declared {
            of: Type::Map(key.of.into(), value.of.into()),
            domain,
            size: key.size + value.size,
        })
    }

    fn grid(&mut self, reader: &mut Reader, keys: Keys<'_>, node: &Node) -> Option<Declared> {
        let (words, are_numbers) = match node.scalar().map(|scalar| &*scalar.text) {
            Some("int") => (Vec::new(), true),
            Some(_) => {
                let all = self.members(reader, node)?.1;
                (all.iter().map(|number| number.to_string().into()).collect(), true)
            }
            None => {
                let nodes = reader.list(node, "`grid`")?;
                let is_number = |cell: &Node| cell.scalar().and_then(plain_number).is_some();
                (reader.each(nodes, cell)?, nodes.iter().all(is_number))
            }
        };
        let empty = keys.get("empty").map_or(Some(None), |it| literal(reader, it).map(Some))?;
        let cells = Cells { words, are_numbers, empty };
        let count = |key| keys.get(key).map(|node| words::numbers(reader, node).map(|it| it.len()));
        let (domain, size) = match ["rows", "cols"].map(count) {
            [None, None] => (NO_GRID, 1),
            [Some(rows), Some(columns)] => {
                let (rows, columns) = (rows?, columns?);
                (Domain::Grid { cells: cells.clone(), rows, columns }, rows * columns)
            }
            _ => {
                return reader.fail(
                    keys.span,
                    "a grid has only one of `rows` and `cols`",
                    "give both",
                );
            }
        };
        Some(Declared { of: Type::Grid(cells), domain, size })
    }

    /// A type with what the keys beside its form add to it.
    fn refined(
        &mut self,
        reader: &mut Reader,
        keys: Keys<'_>,
        plain: Declared,
    ) -> Option<Declared> {
        let Declared { mut of, mut domain, size } = plain;
        let (is_grid, is_own) = (keys.get("grid").is_some(), keys.get("type").is_none());
        let is_sized = is_grid || of.is_grid() && keys.get("call").is_some();
        let has_length = is_own && matches!(domain, Domain::List { .. });
        for (key, is_allowed, owner) in [
            ("length", has_length, "`list`, `unordered`, `set` or a `tuple` of one type"),
            ("rows", is_sized, "`grid`"),
            ("cols", is_sized, "`grid`"),
            ("empty", is_grid, "`grid`"),
            ("within", matches!(of, Type::Float(_)), "`float`"),
            (
                "class",
                matches!(of, Type::Tuple(_) | Type::Choice(_)),
                "a `tuple` or a choice of words",
            ),
        ] {
            if let Some(entry) = keys.entry(key).filter(|_| !is_allowed) {
                let title = format!("`{key}` goes only with {owner}");
                return reader.fail(entry.key_span, title, "remove it, or move it there");
            }
        }
        if keys.get("within").is_some() {
            of = Type::Float(keys.parse_with(reader, "within", |word| {
                let within = word.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
                within.ok_or("write a small number, like `0.01`")
            })?);
        }
        if let Some(class) = keys.text(reader, "class") {
            of = Type::Instance(class.to_owned().into(), of.into());
        }
        if let Some(Node { kind: Kind::List(items), .. }) = keys.get("from")
            && !items.is_empty()
        {
            let read = |reader: &mut Reader, item| read_value(reader, item, &of, "`from`");
            domain = Domain::OneOf(reader.each(&**items, read)?);
        } else if let Some(node) = keys.get("from") {
            let supply = Arc::new(Supply::new(words::helper(reader, node)?, of.clone()));
            self.supplies.push(Arc::clone(&supply));
            domain = Domain::From(supply, domain.into());
        }
        Some(Declared { of, domain, size })
    }

    /// A range, or a list. Its items are numbers if all are written as plain ones.
    fn members(&self, reader: &mut Reader, node: &Node) -> Option<(Type, Vec<Value>)> {
        if matches!(node.kind, Kind::Scalar(_)) {
            let (low, high) = range(reader, node)?;
            if high.abs_diff(low) as usize >= MAX_SHUFFLED {
                let title = format!("such a range has at most {MAX_SHUFFLED} items");
                return reader.fail(node.span, title, "narrow the range");
            }
            return Some((Type::Int, (low..=high).map(Value::from).collect()));
        }
        let items = reader.list(node, "the type")?;
        let words = reader.each(items, |reader, item| reader.scalar(item, "a word of the type"))?;
        if let Some(numbers) = words.iter().map(|word| plain_number(word)).collect() {
            return Some((Type::Int, numbers));
        }
        self.check_are_not_types(reader, node, &words)?;
        let mut seen = HashSet::new();
        let distinct = words.iter().filter(|word| seen.insert(&word.text));
        let names = distinct.map(|word| word.text.to_string().into()).collect();
        Some((Type::Choice(names), words.iter().map(|word| Value::from(&*word.text)).collect()))
    }

    /// Notices brackets that were meant as a list or a tuple of types.
    fn check_are_not_types(
        &self,
        reader: &mut Reader,
        node: &Node,
        words: &[&Scalar],
    ) -> Option<()> {
        let is_named = |word: &&Scalar| self.named.iter().any(|entry| entry.key == word.text);
        let is_basic = |word: &&Scalar| {
            ["int", "bool", "text", "grid"].contains(&&*word.text) || word.text.contains("..")
        };
        let is_type = |word: &&Scalar| is_named(word) || is_basic(word) || *word.text == *"float";
        let title = "brackets list the words that a value may be";
        let typed = Vec::from_iter(words.iter().map(|word| &*word.text)).join(", ");
        let help = match words {
            [_] => format!("for a list, write `{{list: {typed}}}`"),
            _ => format!(
                "for a tuple, write `{{tuple: [{typed}]}}`; for words, put quotes round them"
            ),
        };
        match words {
            [only] if is_basic(only) => reader.fail(node.span, title, help),
            _ if !words.iter().all(|word| is_type(word) && !word.quoted) => Some(()),
            _ if words.iter().any(is_named) => reader.fail(node.span, title, help),
            // These are words in files that load already, so they must stay words.
            _ => {
                reader.report(node.span, Problem::warning(title).help(help));
                Some(())
            }
        }
    }
}

const NO_GRID: Domain = Domain::Unknown("give the grid `rows` and `cols`, or `from: HELPER`");
const NO_OBJECT: Domain = Domain::Unknown("an object is made from a `tuple` with a `class`");

fn plain_number(word: &Scalar) -> Option<Value> {
    let number = word.text.parse::<i32>().ok();
    number.filter(|it| !word.quoted && it.to_string() == *word.text).map(Value::from)
}

fn cell(reader: &mut Reader, node: &Node) -> Option<Name> {
    match reader.text(node, "a cell")? {
        word if word.is_empty() || word == Grid::ANYTHING || word.contains(' ') => {
            reader.invalid(node.span, word, "a cell", "write a word other than `?`")
        }
        word => Some(word.to_owned().into()),
    }
}
