//! The people of a class, found by any of their ids.

use std::collections::{HashMap, HashSet};

use super::role::Role;
use super::sheet::{Row, Sheet, squash};
use crate::model::text;
use crate::yaml::Problem;

#[derive(Clone, Debug, Default)]
pub(super) struct Person {
    pub id: String,
    pub name: String,
    /// Student numbers, logins and addresses, with `id` among them.
    pub keys: Vec<String>,
    pub group: String,
    /// Whether they are on the roster or in the gradebook.
    pub listed: bool,
    pub gradebook_row: Option<usize>,
}

impl Person {
    /// A person with these keys, of which the first is the id.
    pub fn known_by(keys: &[&str], name: &str) -> Option<Self> {
        let keys: Vec<String> = keys.iter().map(|&key| key.into()).collect();
        Some(Self { id: keys.first()?.clone(), name: name.into(), keys, ..Self::default() })
    }

    /// Whether a download's name for someone could be this person's. Platforms order and squash
    /// the words of a name in their own ways.
    pub fn is_called(&self, label: &str) -> bool {
        let (label, words) = (squash(label), self.name.split([' ', ',']).map(squash));
        words.filter(|word| !word.is_empty()).any(|word| label.contains(&word))
    }
}

/// A key without what a spreadsheet changes: letter case, leading zeros, and `.0` after a number.
pub(super) fn loose(key: &str) -> String {
    let digits = key.strip_suffix(".0").unwrap_or(key);
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { digits.trim_start_matches('0').into() } else { key.to_lowercase() }
}

#[derive(Default)]
pub(super) struct People {
    pub all: Vec<Person>,
    by_key: HashMap<String, Vec<usize>>,
    /// The keys in any list that is not an export of Brightspace's.
    of_other_lists: HashSet<String>,
}

impl People {
    pub fn add(&mut self, mut person: Person) -> usize {
        let (at, keys) = (self.all.len(), std::mem::take(&mut person.keys));
        self.all.push(person);
        self.learn(at, keys);
        at
    }

    pub fn learn(&mut self, at: usize, keys: Vec<String>) {
        for key in keys {
            let holders = self.by_key.entry(loose(&key)).or_default();
            if !holders.contains(&at) {
                holders.push(at);
            }
            if !self.all[at].keys.contains(&key) {
                self.all[at].keys.push(key);
            }
        }
    }

    /// Those with exactly this key, or else those with one that a spreadsheet could turn into it.
    pub fn named(&self, key: &str) -> Vec<usize> {
        let near = self.by_key.get(&loose(key)).cloned().unwrap_or_default();
        let has = |at: &&usize| self.all[**at].keys.iter().any(|own| own == key);
        let exact: Vec<usize> = near.iter().filter(has).copied().collect();
        if exact.is_empty() { near } else { exact }
    }

    pub fn is_only_in_brightspace(&self, key: &str) -> bool {
        !self.of_other_lists.contains(&loose(key))
    }

    /// The one person whom all the known keys fit. Fails with a sentence if there is no such one.
    pub fn find(&self, keys: &[impl AsRef<str>]) -> Result<Option<usize>, String> {
        let holders = keys.iter().map(|key| self.named(key.as_ref()));
        let holders: Vec<_> = holders.filter(|holders| !holders.is_empty()).collect();
        let Some(first) = holders.first() else { return Ok(None) };
        let mut common = first.iter().filter(|at| holders.iter().all(|others| others.contains(at)));
        if let (Some(&only), None) = (common.next(), common.next()) {
            return Ok(Some(only));
        }
        let keys = keys.iter().map(|key| format!("`{}`", text::clip(key.as_ref())));
        Err(format!("{} could be more than one student", text::either(keys)))
    }

    /// Who a row is about, if that is anyone known.
    pub fn of_row(&self, sheet: &Sheet<'_>, row: &Row) -> Result<Option<usize>, Problem> {
        match &sheet.keys(row)[..] {
            [] => Err(sheet.at(row, "this row has no id").help("add it, or remove the row")),
            [id, ..] if id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok() => {
                let help = "a spreadsheet has rounded it: export the file again, or format the column as text";
                Err(sheet.at(row, format!("`{}` is no id", text::clip(id))).help(help))
            }
            keys => self.find(keys).map_err(|why| {
                let help = "use an id that only one has, or choose with `--column id=HEADER`";
                sheet.at(row, why).help(help)
            }),
        }
    }

    /// Adds a roster or a gradebook. A row of someone from an earlier sheet adds to that person.
    pub fn enrol(&mut self, sheet: &Sheet<'_>, is_gradebook: bool) -> Result<(), Problem> {
        let (name, first) = (sheet.column(Role::Name)?, sheet.column(Role::FirstName)?);
        let (last, group) = (sheet.column(Role::LastName)?, sheet.column(Role::Group)?);
        let (mut lines, mut new) = (HashMap::new(), Vec::new());
        let is_moodles = is_worksheet(sheet, is_gradebook);
        for (at, row) in sheet.rows.iter().enumerate() {
            let mut keys = sheet.keys(row);
            let name = match row.cell(name) {
                "" => format!("{} {}", row.cell(first), row.cell(last)).trim().into(),
                name => name.to_owned(),
            };
            // Canvas has rows for points and posting.
            if keys.is_empty() && (is_gradebook || squash(&name) == "pointspossible") {
                continue;
            }
            let known = self.of_row(sheet, row)?;
            if let Some(earlier) = lines.insert(keys[0], row.line) {
                let title = format!("`{}` is also on line {earlier}", text::clip(keys[0]));
                return Err(sheet.at(row, title).help("keep one row for each student"));
            }
            if is_moodles {
                keys.splice(..0, participant_number(keys[0]));
            }
            if !sheet.is_brightspaces {
                self.of_other_lists.extend(keys.iter().map(|key| loose(key)));
            }
            let Some(mut person) = Person::known_by(&keys, &name) else { continue };
            (person.group, person.listed) = (row.cell(group).into(), true);
            person.gradebook_row = is_gradebook.then_some(at);
            match known {
                Some(known) => self.merge(known, person),
                None => new.push(person),
            }
        }
        for person in new {
            self.add(person);
        }
        Ok(())
    }

    pub fn merge(&mut self, at: usize, other: Person) {
        let own = &mut self.all[at];
        for (own, other) in [(&mut own.name, other.name), (&mut own.group, other.group)] {
            if own.is_empty() {
                *own = other;
            }
        }
        self.learn(at, other.keys);
    }
}

/// Whether a sheet is Moodle's grading worksheet: its ids are one word and a number each.
///
/// Logins such as `s12` have that form too, so a roster must also have Moodle's blank after the
/// word or another of its columns, and a gradebook must not call them logins.
pub(super) fn is_worksheet(sheet: &Sheet<'_>, is_gradebook: bool) -> bool {
    let ids = || sheet.rows.iter().map(|row| row.cell(sheet.ids[0]));
    let word = |id| participant_number(id).map(|number| &id[..id.len() - number.len()]);
    let first = ids().next().map_or(Some(" "), word);
    let is_one_word =
        first.is_some_and(|it| !it.contains(['.', '#'])) && ids().all(|id| word(id) == first);
    let header = squash(sheet.header.cell(sheet.ids[0]));
    let has = |role| sheet.column(role).is_ok_and(|found| found.is_some());
    let is_headed_so = if is_gradebook {
        header == "identifier"
            || ((header == "id" || sheet.renamed(Role::Id).is_some())
                && !sheet.has_header("section"))
    } else {
        header == "identifier" && (first.is_some_and(|it| it.ends_with(' ')) || has(Role::Max))
    };
    is_one_word && is_headed_so
}

/// The 7 of Moodle's `Participant 7`, in any language.
pub(super) fn participant_number(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&identifier[word.len()..]).filter(|number| !word.is_empty() && !number.is_empty())
}
