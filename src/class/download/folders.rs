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

/// Whether these are clones. They are if the roster knows most of them without their title and none
/// with it, and they come from git or the roster `has_logins` of GitHub's.
pub(super) fn are_clones(items: &Items, people: &People, has_logins: bool) -> bool {
    let works = || items.iter().filter(|(name, item)| is_work(name, item));
    let names = Vec::from_iter(works().map(|(name, _)| archive_stem(name).unwrap_or(name)));
    let known =
        |from: usize| names.iter().filter(|it| !people.named(&it[from..]).is_empty()).count();
    let is_from_git = |(_, item): (_, &Item)| match item {
        Item::Folder(Contents::Folder(path)) => path.join(".git").exists(),
        _ => false,
    };
    known(0) == 0
        && known(length_of_title(&names, '-', people)) * 2 > names.len()
        && (has_logins || works().all(is_from_git))
}
