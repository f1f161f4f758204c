//! Finds a student by their whole name, for Brightspace, whose download has no id that its
//! gradebook has. A name that fits two students is never matched.

use std::collections::{HashMap, HashSet};

use super::download::HandIn;
use super::people::People;
use super::sheet::squash;

/// The words of a name, in any order and letter case.
type Words = Vec<String>;

/// For each name, the listed students who have it and how many of the download's ids have it.
pub(super) struct Names(HashMap<Words, (Vec<usize>, usize)>);

pub(super) enum Bearer {
    Nobody,
    One(usize),
    Several,
}

fn words(name: &str) -> Words {
    let all = name.split(|c: char| c.is_whitespace() || c == ',').map(squash);
    let mut words = Vec::from_iter(all.filter(|word| !word.is_empty()));
    words.sort();
    words
}

impl Names {
    pub fn of<'h>(people: &People, hand_ins: impl IntoIterator<Item = &'h HandIn>) -> Self {
        let mut names: HashMap<Words, (Vec<usize>, usize)> = HashMap::new();
        for (at, person) in people.all.iter().enumerate().filter(|(_, it)| it.listed) {
            names.entry(words(&person.name)).or_default().0.push(at);
        }
        let mut ids = HashSet::new();
        for hand_in in hand_ins.into_iter().filter(|it| ids.insert(&it.id)) {
            names.entry(words(&hand_in.label)).or_default().1 += 1;
        }
        names.remove(&Words::new());
        Self(names)
    }

    pub fn bearer(&self, name: &str) -> Bearer {
        match self.0.get(&words(name)).map(|(listed, ids)| (&listed[..], ids)) {
            None | Some(([], _)) => Bearer::Nobody,
            Some((&[only], 1)) => Bearer::One(only),
            Some(_) => Bearer::Several,
        }
    }
}
