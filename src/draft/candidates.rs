//! What an argument may be, going by its type and its name. The likeliest comes first.

use std::rc::Rc;

use serde_json::{Value, json};

use super::argument::{Argument, Positions, Values};
use super::names::{self, suggests};
use super::solution::{Solution, constructors};
use super::types;
use crate::languages::outline::{Hint, Member, Parameter, Role};

const SIZES: [(usize, usize); 6] = [(3, 3), (4, 4), (5, 5), (6, 7), (8, 8), (10, 10)];
const WORDS: &str = "apple banana bell";
const LETTERS: &str = "a b e l n p q s t x y z";
/// The most objects that may be inside one another.
const MAX_DEPTH: usize = 3;
/// The most ways to fill the arguments of one call that are tried.
const MAX_WAYS: usize = 80;
const MADE_UP: &str = "made up; write the values that the handout allows";

#[derive(Clone, Copy)]
pub(super) struct Candidates<'a> {
    pub solution: &'a Solution,
    pub positions: &'a [Rc<Positions>],
    /// The arguments of the operations so far.
    pub earlier: &'a [Argument],
    /// The member whose arguments they are.
    pub member: &'a Member,
    pub depth: usize,
}

fn words(words: &str) -> Values {
    Values::OneOf(words.split(' ').map(Value::from).collect())
}

fn list(item: Hint) -> Hint {
    Hint::Many("list", item.into())
}

/// What the solution seems to call its players: the capital letters that stand alone in it.
pub(super) fn marks(solution: &Solution) -> Vec<Value> {
    let texts = solution.members().flat_map(|it| &it.texts);
    let is_mark = |text: &&String| matches!(text.as_bytes(), [b'A'..=b'Z']);
    let mut marks = types::distinct(texts.filter(is_mark).map(|it| Value::from(&**it)));
    marks.sort_by_key(|mark| mark != "X");
    marks
}

impl Candidates<'_> {
    /// The ways to fill all of these parameters.
    pub fn ways(self, parameters: &[Parameter]) -> Vec<Vec<Argument>> {
        let mut ways = vec![(0, Vec::new())];
        for (at, Parameter { name, hint, .. }) in parameters.iter().enumerate() {
            let name = if names::is_fit(name) { name.clone() } else { format!("arg{at}") };
            let (own, shorter) = (self.of(&name, hint), std::mem::take(&mut ways));
            for (cost, start) in shorter {
                let longer = own.iter().map(|it| [&start[..], std::slice::from_ref(it)].concat());
                ways.extend((cost..).zip(longer));
            }
            ways.sort_by_key(|(cost, _)| *cost);
            ways.truncate(MAX_WAYS);
        }
        ways.into_iter().map(|(_, way)| way).collect()
    }

    fn of(self, name: &str, hint: &Hint) -> Vec<Argument> {
        let one = |values, guess| vec![Argument::new(name, values, guess)];
        let known = self.positions.iter().filter(|it| types::fits(hint, &it.all[0]));
        let known = known.flat_map(|it| one(Values::Positions(Rc::clone(it)), ""));
        let known = Vec::from_iter(known);
        let is_same = |it: &&Argument| {
            it.name == name && matches!(it.values, Values::Many(..) | Values::Positions(_))
        };
        match hint.core() {
            Hint::Unknown if let Some(same) = self.earlier.iter().find(is_same) => {
                vec![same.clone()]
            }
            Hint::Unknown if suggests(name, names::BOARD) && !known.is_empty() => known,
            Hint::Unknown => self.unhinted(name, known),
            _ if !known.is_empty() => known,
            Hint::Int | Hint::Long => self.numbers(name),
            Hint::Bool if self.takes_a_position() => {
                one(Values::OneOf(vec![false.into()]), MADE_UP)
            }
            Hint::Bool => one(Values::OneOf(vec![false.into(), true.into()]), ""),
            Hint::Float => one(Values::Any("float"), MADE_UP),
            Hint::Text | Hint::Char => self.texts(name, *hint.core() == Hint::Char),
            Hint::Words(all) => one(Values::OneOf(all.iter().map(|it| json!(it)).collect()), ""),
            Hint::Many("list", row) if let Hint::Many("list", cell) = &**row => {
                self.grids(name, cell)
            }
            Hint::Many("tuple", item) if **item == Hint::Unknown => self.of(name, &pair()),
            Hint::Many(form, item) => self.collections(name, form, item),
            Hint::Tuple(all) => {
                let item = |hint: &Hint| Parameter { hint: hint.clone(), ..Parameter::default() };
                let ways = self.ways(&Vec::from_iter(all.iter().map(item)));
                ways.into_iter().flat_map(|way| one(Values::Tuple(way), "")).collect()
            }
            Hint::Either(all) => all.iter().flat_map(|hint| self.of(name, hint)).collect(),
            Hint::Class(class) => self.objects(name, class),
            Hint::Null | Hint::Map(..) => Vec::new(),
        }
    }

    fn unhinted(self, name: &str, known: Vec<Argument>) -> Vec<Argument> {
        let is = |words| suggests(name, words);
        let is_plural = name.ends_with('s') || is("guessed");
        // A constructor keeps whatever it is given, so nothing but the name can tell a list.
        let is_list =
            self.member.role == Role::Constructor || is(names::BOARD) || is(names::LETTER);
        let class = self.solution.units.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        let class = Hint::Class(class.map(|it| it.name.clone()).unwrap_or_default());
        let has_marks = is(names::PLAYER) && marks(self.solution).len() > 1 || is("mark symbol");
        let is_text = is(names::NAME) || is(names::WORD) || is(names::LETTER) && !is_plural;
        let mut hints = [
            (is(names::NUMBER) || is(names::SIZE) || is(names::PLAYER) && !has_marks, Hint::Int),
            (is_text || has_marks || is("direction side"), Hint::Text),
            (is(names::PAIR), pair()),
            (is(names::BOARD) && !is("piles heaps"), list(list(Hint::Unknown))),
            (is_plural && is_list, list(if is(names::LETTER) { Hint::Char } else { Hint::Int })),
            (is(names::FLAG), Hint::Bool),
            (true, class),
        ];
        hints.sort_by_key(|(is_likely, _)| !is_likely);
        let plain = Self { positions: &[], ..self };
        let of = |is_likely| hints.iter().filter(move |it| it.0 == is_likely);
        let of = |is_likely| of(is_likely).flat_map(|(_, hint)| plain.of(name, hint));
        let mut all = Vec::from_iter(of(true).chain(known).chain(of(false)));
        let is_unmarked = |it: &&mut Argument| it.guess.is_empty() && it.parts().len() == 1;
        for candidate in all.iter_mut().filter(is_unmarked) {
            candidate.guess = "no type hint";
        }
        all
    }

    /// Whether the member makes an object of a board, beside which other arguments count for little.
    fn takes_a_position(self) -> bool {
        let is_board = |it: &Parameter| match it.hint.core() {
            Hint::Many(..) => true,
            hint => *hint == Hint::Unknown && suggests(&it.name, names::BOARD),
        };
        self.member.role == Role::Constructor && self.member.parameters.iter().any(is_board)
    }

    /// A game is made with one number, since the ranges of its moves may depend on that.
    fn numbers(self, name: &str) -> Vec<Argument> {
        let firsts: &[i64] = match name {
            _ if self.takes_a_position() => &[0, 4, 1],
            _ if self.member.role != Role::Constructor || self.depth > 0 => {
                return vec![Argument::new(name, Values::Range(1, 2), "")];
            }
            _ if suggests(name, "cols columns width") => &[7, 6, 4],
            _ if suggests(name, "rows height") => &[6, 4, 3],
            _ if suggests(name, names::SIZE) => &[4, 3, 5, 8, 10],
            _ => &[7, 4, 2, 1, 10, 20],
        };
        let guess = "one made-up value, since other ranges may depend on it";
        firsts
            .iter()
            .map(|&it| Argument::new(name, Values::OneOf(vec![it.into()]), guess))
            .collect()
    }

    fn texts(self, name: &str, is_char: bool) -> Vec<Argument> {
        let made_up = |values| Argument::new(name, values, MADE_UP);
        let in_both_cases =
            |all: &str| vec![made_up(words(all)), made_up(words(&all.to_uppercase()))];
        let is_word = |text: &&String| {
            let most = if is_char { 1 } else { 12 };
            (1..=most).contains(&text.len()) && text.chars().all(char::is_alphanumeric)
        };
        let (reach, marks) = (self.solution.reach(self.member), marks(self.solution));
        let own = reach.iter().flat_map(|it| &it.texts).filter(is_word);
        let own = own.filter(|it| !self.member.returned_texts.contains(it));
        let own = types::distinct(own.map(|it| Value::from(&**it)));
        match name {
            _ if suggests(name, names::NAME) && !is_char => vec![made_up(Values::Any("text"))],
            _ if suggests(name, names::WORD) && !is_char => in_both_cases(WORDS),
            _ if suggests(name, names::LETTER) => [
                in_both_cases(LETTERS),
                in_both_cases(WORDS).split_off(if is_char { 2 } else { 0 }),
            ]
            .concat(),
            _ if suggests(name, names::PLAYER) && marks.len() > 1 => {
                vec![Argument::new(name, Values::OneOf(marks), "the marks that the solution names")]
            }
            _ if !own.is_empty() => vec![Argument::new(name, Values::Words(own), "")],
            _ if suggests(name, names::PLAYER) => {
                let texts = self.solution.members().flat_map(|it| &it.texts).filter(is_word);
                let capitals =
                    texts.filter(|it| it.len() > 2 && it.chars().all(char::is_uppercase));
                let capitals = types::distinct(capitals.map(|it| Value::from(&**it)));
                vec![made_up(if capitals.len() > 1 {
                    Values::Words(capitals)
                } else {
                    words("X O")
                })]
            }
            _ if is_char => in_both_cases(LETTERS),
            _ => vec![made_up(Values::Any("text"))],
        }
    }

    fn collections(self, name: &str, form: &'static str, item: &Hint) -> Vec<Argument> {
        let is_for_new = self.member.role == Role::Constructor;
        let item = match item.core() {
            Hint::Unknown | Hint::Int | Hint::Long => {
                Some(Argument::new(name, Values::Range(is_for_new.into(), 5), ""))
            }
            _ if self.depth == MAX_DEPTH => None,
            _ => Self { depth: self.depth + 1, ..self }.of(name, item).into_iter().next(),
        };
        let form = if form == "unordered" { "list" } else { form };
        // A game's own list has one length, on which the ranges of its moves may depend.
        let is_fixed = is_for_new || suggests(name, names::BOARD);
        let lengths = [(1, 5), (3, 3), (4, 4), (9, 9), (14, 14), (16, 16)];
        let lengths = lengths.into_iter().skip(is_fixed.into());
        let lengths = lengths.take(if form == "set" { 1 } else { usize::MAX });
        let many = |length| Some(Values::Many(form, item.clone()?.into(), length));
        lengths.filter_map(many).map(|values| Argument::new(name, values, MADE_UP)).collect()
    }

    fn grids(self, name: &str, cell: &Hint) -> Vec<Argument> {
        let marks = marks(self.solution);
        let texts = || self.solution.members().flat_map(|it| &it.texts);
        let blank = [" ", ".", "-", "_"].into_iter().find(|blank| texts().any(|it| it == blank));
        let (cells, empty) = match cell.core() {
            Hint::Int | Hint::Unknown if *cell == Hint::Int || marks.is_empty() => {
                (vec![json!(1), json!(2)], json!(0))
            }
            Hint::Class(class) if let Some(unit) = self.solution.class(class) => {
                let constants = unit.constants.iter().filter(|_| !unit.is_dynamic);
                (constants.map(|it| json!(it)).collect(), Value::Null)
            }
            Hint::Char => (marks, json!(blank.unwrap_or(" "))),
            Hint::Text | Hint::Unknown => (marks, json!(blank.filter(|_| cell.core() == cell))),
            _ => return Vec::new(),
        };
        let guess =
            "random cells, which need not be a real position; a `from` helper can give those";
        let grid = |size| Values::Grid { cells: cells.clone(), empty: empty.clone(), size };
        let sizes = SIZES.into_iter().filter(|_| !cells.is_empty());
        let mut all = Vec::from_iter(sizes.map(|size| Argument::new(name, grid(size), guess)));
        if empty == 0 {
            let at = if suggests(name, names::TILES) { 0 } else { all.len() };
            all.insert(at, Argument::new(name, Values::Positions(numbered_tiles().into()), ""));
        }
        all
    }

    /// The constants of an enum, or the arguments of a class's constructors and factories.
    fn objects(self, name: &str, class: &str) -> Vec<Argument> {
        let unit = self.solution.class(class).filter(|_| self.depth < MAX_DEPTH);
        let Some(unit) = unit else { return Vec::new() };
        let class = unit.is_dynamic.then(|| unit.name.clone());
        let object = |values| Argument { class: class.clone(), ..Argument::new(name, values, "") };
        if !unit.constants.is_empty() {
            return vec![object(Values::OneOf(
                unit.constants.iter().map(|it| json!(it)).collect(),
            ))];
        }
        let is_factory = |it: &&Member| {
            let gives_one = it.returns == Hint::Class(unit.name.clone());
            it.role == Role::Function && it.is_public && gives_one && !unit.is_dynamic
        };
        let makers = constructors(unit).chain(unit.members.iter().filter(is_factory));
        let ways = makers.flat_map(|member| {
            Self { member, depth: self.depth + 1, ..self }.ways(&member.parameters)
        });
        let mut all =
            Vec::from_iter(ways.filter(|way| !way.is_empty()).map(Values::Tuple).map(object));
        let is_board =
            |it: &&Argument| matches!(it.values, Values::Positions(_) | Values::Grid { .. });
        all.sort_by_key(|it| !it.parts().iter().any(is_board));
        all
    }
}

fn pair() -> Hint {
    Hint::Tuple(vec![Hint::Int, Hint::Int])
}

/// Boards of 3 by 3 that have each number from 0 to 8 once.
fn numbered_tiles() -> Positions {
    let (mut tiles, mut all) = ([1, 2, 3, 4, 5, 6, 7, 8, 0], Vec::new());
    for step in 0..30 {
        all.push(tiles.chunks(3).collect());
        tiles.swap(8 - step % 9, 7 - step * step % 8);
    }
    let guess = "each number once, on a board of 3 by 3".into();
    Positions { name: "tiles".into(), all: types::distinct(all), helper: None, guess }
}
