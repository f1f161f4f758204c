//! Copies of a program that tell the host what they run, or that hold many changes at once.
//!
//! Compiling costs far more than playing. So each changed statement stands beside the original, and
//! the host chooses among them as the program runs.

use std::collections::BTreeMap;
use std::ops::Range;

use tree_sitter::Node;

use super::code::Code;
use super::remedies::Remedy;
use crate::build::Edit;
use crate::languages::syntax::parts_of;
use crate::languages::{Grammar, Role};

/// A part of a source, and what becomes of its text once all that is inside it has been written.
struct Wrap<'w> {
    range: Range<usize>,
    around: Box<dyn Fn(String) -> String + 'w>,
}

/// A part of a text with the wraps that lie in it. Of two with one range, the earlier is outside.
fn written(text: &str, range: &Range<usize>, wraps: &[&Wrap<'_>]) -> String {
    fn nested(text: &str, range: &Range<usize>, mut wraps: &[&Wrap<'_>]) -> String {
        let (mut out, mut done) = (String::new(), range.start);
        while let Some((first, later)) = wraps.split_first() {
            let inside = later.iter().take_while(|it| it.range.start < first.range.end).count();
            // A wrap that reaches out of the one around it cannot be written.
            if done <= first.range.start && first.range.end <= range.end {
                out += &text[done..first.range.start];
                out += &(first.around)(nested(text, &first.range, &later[..inside]));
                done = first.range.end;
            }
            wraps = &later[inside..];
        }
        out + &text[done..range.end]
    }
    let is_in = |it: &&Wrap<'_>| range.start <= it.range.start && it.range.end <= range.end;
    let mut wraps = Vec::from_iter(wraps.iter().copied().filter(is_in));
    wraps.sort_by_key(|wrap| (wrap.range.start, std::cmp::Reverse(wrap.range.end)));
    nested(text, range, &wraps)
}

/// Has each of the chosen statements first tell the host its number.
fn notes<'w>(code: &'w Code<'_>, is_chosen: impl Fn(Node<'_>) -> bool) -> Vec<Wrap<'w>> {
    let note = |(number, &statement): (usize, &Node<'w>)| {
        let note = format!("{}({number})", code.grammar.note_run);
        let is_block = code.role_in_function(statement) == Role::Block;
        let around: Box<dyn Fn(String) -> String> = if is_block && parts_of(statement).is_empty() {
            Box::new(move |_| format!("{{{note};}}"))
        } else if (code.grammar.is_bare_body)(statement) {
            Box::new(move |inner| format!("{{{note}; {inner}}}"))
        } else {
            Box::new(move |inner| code.leading(&note, statement) + &inner)
        };
        Wrap { range: statement.byte_range(), around }
    };
    (code.first..).zip(&code.statements).filter(|(_, it)| is_chosen(**it)).map(note).collect()
}

fn whole(code: &Code<'_>, wraps: &[Wrap<'_>]) -> String {
    written(code.text, &(0..code.text.len()), &Vec::from_iter(wraps))
}

/// The program in which each statement first tells the host its number.
pub(crate) fn telling_what_runs(all: &[Code<'_>]) -> Edit {
    let texts = all.iter().map(|code| whole(code, &notes(code, |_| true)));
    Edit { texts: texts.enumerate().collect(), is_in_functions: true }
}

/// Whether a statement is run once in each round of a loop. Noting those is enough to spend fuel.
fn opens_a_loop(code: &Code<'_>, statement: Node<'_>) -> bool {
    let is = |node: Node<'_>, role| code.role_in_function(node) == role;
    let block = statement.parent().filter(|&it| is(it, Role::Block));
    let is_first = block.is_none_or(|block| parts_of(block).first() == Some(&statement));
    is_first && block.unwrap_or(statement).parent().is_some_and(|it| is(it, Role::Loop))
}

/// The program that makes one of these changes when the host tries its number.
pub(crate) fn offering(all: &[Code<'_>], remedies: &[(usize, &Remedy)]) -> Edit {
    let text = |(source, code): (usize, &Code<'_>)| {
        let ticks = notes(code, |statement| opens_a_loop(code, statement));
        let mut copies: BTreeMap<_, Vec<(usize, String)>> = BTreeMap::new();
        for &(number, remedy) in remedies.iter().filter(|(_, it)| it.source == source) {
            let around = Box::new(|_| remedy.replacement.clone());
            let change = Wrap { range: remedy.range.clone(), around };
            let wraps = Vec::from_iter(ticks.iter().chain([&change]));
            let copy = (number, written(code.text, &remedy.region, &wraps));
            copies.entry((remedy.region.start, remedy.region.end)).or_default().push(copy);
        }
        let choices = copies.into_iter().map(|((start, end), copies)| {
            let indent = code.text[..start].rsplit('\n').next().unwrap_or_default();
            let around = move |inner: String| (code.grammar.choice)(&copies, &inner, indent);
            Wrap { range: start..end, around: Box::new(around) }
        });
        (source, whole(code, &Vec::from_iter(choices.chain(ticks))))
    };
    Edit { texts: all.iter().enumerate().map(text).collect(), is_in_functions: true }
}

/// The number of the last copy that starts on or before a line of such a program, and whether the
/// line is in that copy.
pub(crate) fn copy_before(text: &str, line: usize) -> Option<(usize, bool)> {
    let number = |line: &str| line.split_once(Grammar::TRIES)?.1.split_once(')')?.0.parse().ok();
    let numbers: Vec<usize> = text.lines().take(line).filter_map(number).collect();
    let copy = *numbers.iter().rfind(|&&number| number != 0)?;
    Some((copy, numbers.last() == Some(&copy)))
}
