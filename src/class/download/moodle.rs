//! Moodle's `NAME_ID_assignsubmission_PLUGIN`, as a folder or before each file's name.
//!
//! `ID` is the participant's number or, in a group assignment, the group's.

use std::collections::BTreeMap;

use super::hand_in::{HandIn, is_file_name, require_one_name_each};
use crate::class::listing::{Item, Items};
use crate::class::sheet::is_number;
use crate::model::{Concern, Doubt};
use crate::yaml::Problem;

pub(super) const MARK: &str = "_assignsubmission_";

/// The id, the name, the plugin and the file. The default group has no number, so its name serves.
fn parts(name: &str) -> Option<(&str, &str, &str, &str)> {
    let (who, rest) = name.split_once(MARK)?;
    let (label, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, who));
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    Some((id, label, plugin, if is_file_name(file) { file } else { name }))
}

pub(super) fn hand_ins(items: &mut Items) -> Result<Vec<HandIn>, Problem> {
    let all: Items = items.extract_if(.., |name, _| name.contains(MARK)).collect();
    let named = all.keys().filter_map(|it| parts(it).map(|(id, label, ..)| (id, label, &**it)));
    require_one_name_each(named)?;
    let (mut whole, mut flat, mut texts) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    for (name, item) in all {
        let Some((id, label, plugin, file)) = parts(&name) else { continue };
        match item {
            _ if plugin != "file" => drop(texts.insert(id.to_owned(), HandIn::empty(id, label))),
            Item::Folder(contents) => whole.push(HandIn::new(id, label, contents)),
            Item::File(origin) => {
                let hand_in = flat.entry(id.to_owned()).or_insert_with(|| HandIn::empty(id, label));
                hand_in.add(file, origin);
            }
        }
    }
    whole.extend(flat.into_values());
    for hand_in in &mut whole {
        if texts.remove(&hand_in.id).is_some() {
            hand_in.notes.push("its online text was not marked".into());
        }
    }
    for mut text in texts.into_values() {
        text.doubts.push(Doubt::new(Concern::Files, "only online text was handed in"));
        whole.push(text);
    }
    Ok(whole)
}
