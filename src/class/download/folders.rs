//! A folder or an archive for each student.

use super::hand_in::{HandIn, is_work, length_of_title};
use crate::class::listing::{Contents, Item, Items};
use crate::class::people::People;
use crate::submission::archive_stem;

pub(super) fn hand_ins(items: &mut Items) -> Vec<HandIn> {
    let hand_in = |(name, item): (String, Item)| match item {
        Item::Folder(contents) => HandIn::new(&name, "", contents),
        Item::File(origin) => {
            let id = archive_stem(&name).unwrap_or(&name);
            HandIn::new(id, "", Contents::Files(vec![(name.clone(), origin)]))
        }
    };
    items.extract_if(.., |name, item| is_work(name, item)).map(hand_in).collect()
}

/// The clones of GitHub Classroom, which names each `TITLE-LOGIN`.
pub(super) fn clones(items: &mut Items, people: &People) -> Vec<HandIn> {
    let mut hand_ins = hand_ins(items);
    let title = length_of_title(&Vec::from_iter(hand_ins.iter().map(|it| &*it.id)), '-', people);
    for hand_in in &mut hand_ins {
        hand_in.id.drain(..title);
    }
    hand_ins
}
