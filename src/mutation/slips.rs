//! The slips that students make, as changes to the text at one place.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::Node;

use super::code::{Code, Place};
use crate::languages::Role;
use crate::languages::syntax::{descendants, parts_of};
use crate::model::Slip;

/// The most characters of code that the words for a change quote in one piece.
const MAX_QUOTED: usize = 60;
/// How many members of a family are tried in the place of one.
const MAX_FAMILY: usize = 6;

/// An operator, or the name of a function, and what is written for it by mistake.
#[rustfmt::skip]
const SWAPS: [(&str, &str, Slip); 33] = [
    ("<", "<=", Slip::Bound), ("<=", "<", Slip::Bound), (">", ">=", Slip::Bound), (">=", ">", Slip::Bound),
    ("<", ">", Slip::Condition), (">", "<", Slip::Condition), ("<=", ">=", Slip::Condition), (">=", "<=", Slip::Condition),
    ("==", "!=", Slip::Condition), ("!=", "==", Slip::Condition),
    ("in", "not in", Slip::Condition), ("not in", "in", Slip::Condition),
    ("is", "is not", Slip::Condition), ("is not", "is", Slip::Condition),
    ("&&", "||", Slip::Condition), ("||", "&&", Slip::Condition), ("and", "or", Slip::Condition), ("or", "and", Slip::Condition),
    ("any", "all", Slip::Condition), ("all", "any", Slip::Condition),
    ("+", "-", Slip::Operator), ("-", "+", Slip::Operator), ("*", "+", Slip::Operator),
    ("/", "%", Slip::Operator), ("//", "%", Slip::Operator),
    ("+=", "=", Slip::Operator), ("+=", "-=", Slip::Operator), ("-=", "+=", Slip::Operator), ("|=", "=", Slip::Operator),
    ("++", "--", Slip::Operator), ("--", "++", Slip::Operator),
    ("min", "max", Slip::Operator), ("max", "min", Slip::Operator),
];

pub(super) struct Change {
    pub slip: Slip,
    pub range: Range<usize>,
    pub replacement: String,
    pub line: usize,
    pub words: String,
}

/// Names that are taken for each other.
#[derive(PartialEq, Eq, Hash)]
enum Family<'a> {
    /// Constants that are written after this and a dot, such as an enum's.
    Qualified(&'a str),
    /// The other constants of a source.
    Constants,
    /// The variables that are indexes in the function that starts at this byte.
    Indexes(usize),
    Exceptions,
}

/// The members of each family, in the order of the text. Some families are one source's own.
pub(super) struct Families<'a>(HashMap<(Option<usize>, Family<'a>), Vec<&'a str>>);

impl<'a> Families<'a> {
    pub fn of(sources: &[Code<'a>]) -> Self {
        let mut all = HashMap::<_, Vec<&str>>::new();
        for (source, code) in sources.iter().enumerate() {
            for (family, name) in code.places.iter().filter_map(|it| Self::key(source, code, it)) {
                let members = all.entry(family).or_default();
                members.extend((!members.contains(&name)).then_some(name));
            }
        }
        Self(all)
    }

    /// The name that is written by mistake for the one at this place.
    pub fn next_of(&self, source: usize, code: &Code<'a>, place: &Place<'_>) -> Option<&'a str> {
        let (family, name) = Self::key(source, code, place)?;
        let members = self.0.get(&family)?;
        members.iter().cycle().skip_while(|it| **it != name).nth(1).copied()
    }

    /// Every constant or exception that may have been meant at this place, with the node to replace.
    pub fn others_of<'t>(
        &self,
        source: usize,
        code: &Code<'a>,
        place: &Place<'t>,
    ) -> impl Iterator<Item = (Node<'t>, &'a str)> {
        let key = Self::key(source, code, place).map(|(family, _)| family);
        let members =
            key.filter(|it| !matches!(it.1, Family::Indexes(_))).and_then(|it| self.0.get(&it));
        let node =
            if place.role == Role::Throw { thrown(code, place.node) } else { Some(place.node) };
        members.into_iter().flatten().take(MAX_FAMILY).filter_map(move |name| Some((node?, *name)))
    }

    fn key(
        source: usize,
        code: &Code<'a>,
        place: &Place<'_>,
    ) -> Option<((Option<usize>, Family<'a>), &'a str)> {
        let (node, name) = (place.node, code.text_of(place.node));
        let is_constant = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
        let key = match place.role {
            Role::Throw => {
                return Some((
                    (Some(source), Family::Exceptions),
                    code.text_of(thrown(code, node)?),
                ));
            }
            Role::Name if is_constant => match node.prev_sibling().filter(|it| it.kind() == ".") {
                Some(dot) => (None, Family::Qualified(code.text_of(dot.prev_sibling()?))),
                None => (Some(source), Family::Constants),
            },
            Role::Name => {
                let parent = node.parent().filter(|it| code.role_of(*it, place) == Role::Index)?;
                node.prev_named_sibling().filter(|_| parts_of(parent).len() == 2)?;
                (Some(source), Family::Indexes(place.function?.start_byte()))
            }
            _ => return None,
        };
        Some((key, name))
    }
}

/// The name of the class that a statement throws.
fn thrown<'t>(code: &Code<'_>, throw: Node<'t>) -> Option<Node<'t>> {
    let mut names = descendants(throw).take_while(|it| it.kind() != "argument_list");
    names.find(|it| {
        it.kind().ends_with("identifier") && code.text_of(*it).starts_with(char::is_uppercase)
    })
}

/// Every slip at a place. `relative` is a name that may be taken for the one there.
pub(super) fn slips_at(code: &Code<'_>, place: &Place<'_>, relative: Option<&str>) -> Vec<Change> {
    let mut slips = Slips { code, place, made: Vec::new() };
    let (node, text) = (place.node, code.text_of(place.node));
    if let Some(condition) = (code.grammar.condition)(node) {
        for truth in code.grammar.truths {
            slips.replace(Slip::Condition, condition, truth, condition);
        }
    }
    slips.return_before();
    match place.role {
        Role::Loop => slips.end_loop_early(),
        Role::Action => slips.leave_out(),
        Role::Jump => {
            slips.leave_out();
            for (jump, other) in [("break", "continue"), ("continue", "break")] {
                if let Some(rest) = text.strip_prefix(jump) {
                    slips.replace(Slip::Statement, node, &format!("{other}{rest}"), node);
                }
            }
        }
        Role::Throw => {
            slips.leave_out();
            for other in relative.into_iter().chain([code.grammar.vague_exception]) {
                if let Some(class) = thrown(code, node) {
                    slips.replace(Slip::Exception, class, other, class);
                }
            }
        }
        Role::Operation => slips.in_operation(),
        Role::Index => slips.swap_indexes(),
        Role::Row => slips.swap_neighbours(),
        Role::Range => slips.move_bounds(),
        Role::Name => slips.in_name(relative),
        Role::Number | Role::Truth | Role::Text | Role::Character => slips.in_literal(),
        Role::Function | Role::Block | Role::Fixed | Role::Other => {}
    }
    slips.made
}

/// Code on one line, cut short if it is long.
fn quoted(code: &str) -> String {
    let line = Vec::from_iter(code.split_whitespace()).join(" ");
    match line.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("`{}...`", &line[..end]),
        None => format!("`{line}`"),
    }
}

struct Slips<'s, 'a> {
    code: &'s Code<'a>,
    place: &'s Place<'s>,
    made: Vec<Change>,
}

impl Slips<'_, '_> {
    fn add(&mut self, slip: Slip, at: Node<'_>, range: Range<usize>, new: String, words: String) {
        let line = at.start_position().row + 1;
        self.made.push(Change { slip, range, replacement: new, line, words });
    }

    /// Replaces a node. The words quote `around`, which holds it, unless that is long.
    fn replace(&mut self, slip: Slip, node: Node<'_>, new: &str, around: Node<'_>) {
        let around = if around.byte_range().len() <= MAX_QUOTED { around } else { node };
        let text = self.code.text;
        let [before, after] =
            [around.start_byte()..node.start_byte(), node.end_byte()..around.end_byte()];
        let changed = format!("{}{new}{}", &text[before], &text[after]);
        let words = format!("{} becomes {}", quoted(self.code.text_of(around)), quoted(&changed));
        self.add(slip, node, node.byte_range(), new.into(), words);
    }

    /// Replaces a small node, and quotes enough around it to find it on its line.
    fn replace_in_context(&mut self, slip: Slip, node: Node<'_>, new: &str) {
        let parents = std::iter::successors(node.parent(), Node::parent).take(2);
        let is_short = |it: &Node<'_>| {
            it.byte_range().len() <= MAX_QUOTED && !self.code.text_of(*it).contains('\n')
        };
        self.replace(slip, node, new, parents.take_while(is_short).last().unwrap_or(node));
    }

    fn role_of(&self, node: Node<'_>) -> Role {
        self.code.role_of(node, self.place)
    }

    fn swap_word(&mut self, word: Node<'_>, spelled: &str) {
        for (_, new, slip) in SWAPS.iter().filter(|(old, ..)| *old == spelled) {
            match word.parent() {
                // `-1` alone would not say which one is meant.
                Some(whole) if word.prev_sibling().is_some() => {
                    self.replace(*slip, word, new, whole)
                }
                _ => self.replace_in_context(*slip, word, new),
            }
        }
    }

    fn in_operation(&mut self) {
        let (node, code) = (self.place.node, self.code);
        let operands = parts_of(node);
        let operators = Vec::from_iter(node.children(&mut node.walk()).filter(|it| !it.is_named()));
        let joins_texts = operands.iter().any(|it| self.role_of(*it) == Role::Text);
        for operator in operators.iter().filter(|it| !(joins_texts && it.kind() == "+")) {
            self.swap_word(*operator, operator.kind());
        }
        let keep = |slips: &mut Self, slip, kept: &[Node<'_>]| {
            let range = kept[0].start_byte()..kept[kept.len() - 1].end_byte();
            slips.replace(slip, node, &code.text[range], node);
        };
        match (operators.last().map(Node::kind), &operands[..]) {
            (Some("!" | "not"), [_]) => keep(self, Slip::Condition, &operands),
            (Some("%"), [left, _]) if !joins_texts => keep(self, Slip::Operator, &[*left]),
            // A chain such as `0 <= row < 8` is two conditions as well.
            (Some("&&" | "||" | "and" | "or"), [_, _]) | (_, [_, _, _, ..]) => {
                keep(self, Slip::Condition, &operands[1..]);
                keep(self, Slip::Condition, &operands[..operands.len() - 1]);
            }
            _ => {}
        }
        // Swapping the operator moves a bound one way, and this moves it the other.
        let step = match operators.last().map(Node::kind) {
            Some("<" | ">=") => " - 1",
            Some(">" | "<=") => " + 1",
            _ => return,
        };
        if let Some(&bound) = operands.last().filter(|it| self.role_of(**it) != Role::Number) {
            self.replace(Slip::Bound, bound, &format!("{}{step}", code.text_of(bound)), node);
        }
    }

    fn move_bounds(&mut self) {
        let (node, code) = (self.place.node, self.code);
        let (bounds, around) = (parts_of(node), node.parent().unwrap_or(node));
        for &bound in bounds.iter().take(2) {
            for step in
                ["+", "-"].iter().filter(|_| code.role_of(bound, self.place) != Role::Number)
            {
                self.replace(
                    Slip::Bound,
                    bound,
                    &format!("{} {step} 1", code.text_of(bound)),
                    around,
                );
            }
        }
        if let (&[end], true) = (&bounds[..], code.text_of(node).starts_with('(')) {
            self.replace(Slip::Bound, end, &format!("1, {}", code.text_of(end)), around);
        }
    }

    fn in_name(&mut self, relative: Option<&str>) {
        let (node, name) = (self.place.node, self.code.text_of(self.place.node));
        let is_declared = node
            .parent()
            .is_some_and(|it| it.kind().contains("declar") && it.named_child(0) == Some(node));
        if self.place.function.is_none() || is_declared {
            return;
        }
        if self.code.text[node.end_byte()..].starts_with('(') {
            self.swap_word(node, name);
        } else if let Some(other) = relative {
            let slip = if name.contains(char::is_lowercase) { Slip::Index } else { Slip::Constant };
            self.replace_in_context(slip, node, other);
        }
    }

    fn in_literal(&mut self) {
        let (node, text) = (self.place.node, self.code.text_of(self.place.node));
        let others: Vec<String> = match self.place.role {
            Role::Number => {
                let number = text.parse::<i32>().ok().map(i64::from);
                number
                    .into_iter()
                    .flat_map(|it| [it + 1, it - 1])
                    .map(|it| it.to_string())
                    .collect()
            }
            Role::Truth => self.code.grammar.truths.map(String::from).into(),
            Role::Character => vec![if text == "'?'" { "'!'" } else { "'?'" }.into()],
            _ => {
                let end = node.children(&mut node.walk()).last().map(|it| it.byte_range().len());
                let parts = end.and_then(|end| text.split_at_checked(text.len().checked_sub(end)?));
                parts.map(|(start, end)| format!("{start}?{end}")).into_iter().collect()
            }
        };
        for other in others {
            self.replace_in_context(Slip::Constant, node, &other);
        }
    }

    /// Swaps two nodes in `around`, of which `first` comes first.
    fn swap(&mut self, first: Node<'_>, second: Node<'_>, around: Node<'_>) {
        let (text, whole) = (self.code.text, around.byte_range());
        let pieces = [
            whole.start..first.start_byte(),
            second.byte_range(),
            first.end_byte()..second.start_byte(),
            first.byte_range(),
            second.end_byte()..whole.end,
        ];
        self.replace_in_context(Slip::Index, around, &pieces.map(|piece| &text[piece]).concat());
    }

    fn swap_indexes(&mut self) {
        if let [inner, second] = parts_of(self.place.node)[..]
            && self.role_of(inner) == Role::Index
            && let [_, first] = parts_of(inner)[..]
        {
            self.swap(first, second, self.place.node);
        }
    }

    /// Swaps values that look alike. Most others have different types, and only fail to compile.
    fn swap_neighbours(&mut self) {
        let node = self.place.node;
        for pair in parts_of(node).windows(2).filter(|pair| pair[0].kind() == pair[1].kind()) {
            if pair[0].kind() != "keyword_argument" {
                self.swap(pair[0], pair[1], node);
            }
        }
    }

    fn leave_out(&mut self) {
        let node = self.place.node;
        // An `if` that is left with nothing to do is the mutant whose condition is false.
        let is_only = |it: &Node<'_>| self.role_of(*it) == Role::Block && parts_of(*it).len() == 1;
        let branch = node.parent().filter(is_only).unwrap_or(node);
        let is_all_of_an_if = branch.parent().is_some_and(|it| {
            it.kind() == "if_statement" && it.child_by_field_name("alternative").is_none()
        });
        // A function's last `return` is needed for it to compile, or to give anything at all.
        let ends_function = self.place.role == Role::Jump
            && node.parent().and_then(|block| block.parent()) == self.place.function;
        if !is_all_of_an_if && !ends_function {
            let words = format!("{} is left out", quoted(self.code.text_of(node)));
            self.add(
                Slip::Statement,
                node,
                node.byte_range(),
                self.code.grammar.nothing.into(),
                words,
            );
        }
    }

    /// Returns what the function returns at its end, but before its first statement, or before a
    /// later `if` or loop of its own.
    fn return_before(&mut self) {
        let (node, code) = (self.place.node, self.code);
        let body = self.place.function.and_then(|it| it.child_by_field_name("body"));
        let is_statement = self.place.statement.is_some_and(|at| code.statements[at] == node);
        let Some(body) = body.filter(|it| is_statement && node.parent() == Some(*it)) else {
            return;
        };
        let mut statements = parts_of(body);
        statements.retain(|it| code.can_be_preceded(*it) && self.role_of(*it) != Role::Fixed);
        let last = statements.pop_if(|it| it.kind() == "return_statement");
        let jump = last.map_or("return", |it| code.text_of(it).trim_end_matches(';'));
        let decides = self.place.role == Role::Loop || node.kind() == "if_statement";
        if decides || statements.first() == Some(&node) {
            let new = code.leading(&format!("{}{jump}", code.grammar.before_jump), node);
            let head = code.text_of(node).lines().next().unwrap_or_default();
            let words = format!("{} comes before {}", quoted(jump), quoted(head));
            self.add(Slip::Return, node, node.start_byte()..node.start_byte(), new, words);
        }
    }

    /// Stops after one round, as a loop does whose `return` has slipped into it.
    fn end_loop_early(&mut self) {
        let (node, code) = (self.place.node, self.code);
        let body = node.child_by_field_name("body").filter(|it| self.role_of(*it) == Role::Block);
        let last = body.and_then(|body| parts_of(body).pop());
        if let Some(last) = last.filter(|it| self.role_of(*it) != Role::Jump) {
            let new = format!("{}{}break;", code.separator(last), code.grammar.before_jump);
            let head = code.text_of(node).lines().next().unwrap_or_default();
            let words = format!("{} stops after one round", quoted(head));
            self.add(Slip::Return, node, last.end_byte()..last.end_byte(), new, words);
        }
    }
}
