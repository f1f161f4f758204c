//! A solution with one slip in it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::code::Code;
use super::slips::{Families, slips_at};
use crate::build::Edit;
use crate::model::Slip;

#[derive(Debug)]
pub(super) struct Mutant {
    /// The index of the source that is changed.
    pub source: usize,
    pub line: usize,
    /// The name of the function that is changed. It is empty outside functions.
    pub function: String,
    pub slip: Slip,
    /// The change in words. No other mutant of the source has the same.
    pub name: String,
    /// The number, among the statements of all the sources, of one that must run for it to show.
    pub statement: Option<usize>,
    range: Range<usize>,
    replacement: String,
}

impl Mutant {
    /// All the mutants of a solution, by source and line. No two have the same text.
    pub fn all_of(sources: &[Code<'_>]) -> Vec<Self> {
        let (families, mut all) = (Families::of(sources), Vec::new());
        for (source, code) in sources.iter().enumerate() {
            let (mut seen, mut names) = (HashSet::new(), HashMap::<String, usize>::new());
            for place in &code.places {
                let function = code.name_of(place.function);
                for change in slips_at(code, place, families.next_of(source, code, place)) {
                    let (range, replacement) = (change.range, change.replacement);
                    let is_change = code.text[range.clone()] != replacement;
                    if !is_change || !seen.insert((range.clone(), replacement.clone())) {
                        continue;
                    }
                    let colon = if function.is_empty() { "" } else { ": " };
                    let mut name = format!("{function}{colon}{}", change.words);
                    let alike = names.entry(name.clone()).and_modify(|it| *it += 1).or_insert(1);
                    if *alike > 1 {
                        name += &format!(" ({alike})");
                    }
                    all.push(Self {
                        source,
                        line: change.line,
                        function: function.into(),
                        slip: change.slip,
                        name,
                        statement: place.statement.map(|index| code.first + index),
                        range,
                        replacement,
                    });
                }
            }
        }
        all.sort_by_key(|mutant| (mutant.source, mutant.line));
        all
    }

    /// The edit that makes it from the text of its source.
    pub fn edit(&self, text: &str) -> Edit {
        let mut text = text.to_owned();
        text.replace_range(self.range.clone(), &self.replacement);
        Edit { texts: vec![(self.source, text)], is_in_functions: !self.function.is_empty() }
    }
}
