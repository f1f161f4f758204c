//! Finds the group of a roster or worksheet that a download's name stands for.

use std::collections::BTreeMap;

use super::download::Layout;
use super::people::People;
use super::sheet::squash;

/// Moodle's name for those who are in no group, as [`squash`] gives it. They share one submission.
const NO_GROUP: &str = "defaultgroup";

/// The members of each group, by its name as [`plain`] gives it.
pub(super) struct Groups(BTreeMap<String, Vec<usize>>);

pub(super) fn is_no_group(name: &str) -> bool {
    squash(name) == NO_GROUP
}

/// A name in small letters, without the characters that are `dropped`. Two numbers stay two.
fn without(name: &str, dropped: impl Fn(char) -> bool) -> String {
    let mut plain = String::new();
    for part in name.split(dropped) {
        if plain.ends_with(char::is_numeric) && part.starts_with(char::is_numeric) {
            plain.push(' ');
        }
        plain.push_str(&part.to_lowercase());
    }
    plain
}

fn plain(name: &str) -> String {
    without(name, char::is_whitespace)
}

/// A name without what Moodle changes. Moodle escapes it for HTML, and then drops what is unsafe in
/// a file's name, the `&` too. So `R&D` becomes `Ramp;D`.
fn as_moodle_has_it(name: &str) -> String {
    let escapes = ["amp;", "lt;", "gt;", "quot;", "#039;"];
    let name = escapes.iter().fold(name.to_owned(), |name, escape| name.replace(escape, ""));
    name.replace(['&', '<', '>', '"', '\'', '`', '|', ':', '/', '\\'], "")
}

impl Groups {
    pub fn of(people: &People) -> Self {
        let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        let all = people.all.iter().enumerate();
        for (at, person) in all.filter(|(_, it)| !squash(&it.group).is_empty()) {
            groups.entry(plain(&person.group)).or_default().push(at);
        }
        Self(groups)
    }

    /// The members of each group that fits a name best. There are several only if the download has
    /// lost what tells them apart.
    pub fn named(&self, name: &str, layout: Layout) -> Vec<&[usize]> {
        let loosely = |name: &str| match layout {
            Layout::Canvas => squash(name),
            Layout::Moodle => without(&as_moodle_has_it(name), |c| !c.is_alphanumeric()),
            _ => without(name, |c| !c.is_alphanumeric()),
        };
        // Canvas keeps only letters and digits, so an exact match proves nothing there.
        if layout != Layout::Canvas
            && let Some(members) = self.0.get(&plain(name))
        {
            return vec![members];
        }
        let name = loosely(name);
        let alike = self.0.iter().filter(|(own, _)| loosely(own) == name);
        alike.map(|(_, members)| &members[..]).collect()
    }
}
