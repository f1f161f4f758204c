//! A solution's files, their outline, and the class or module that is to be tested.

use std::path::Path;

use crate::languages::outline::{Member, Role, Unit};
use crate::languages::{self, Language};
use crate::model::{Legacy, NEW, STATE, Stop, decode, text};
use crate::submission::{MAX_SIZE, Submission, Unreadable, file_name, names};

/// Files by their paths in a folder.
pub(super) type Files = Vec<(String, Vec<u8>)>;

pub(crate) struct Solution {
    pub(super) files: Files,
    pub(super) support: Files,
    pub(super) language: &'static str,
    /// The one that is tested, then the solution's others, and then those that are supplied.
    pub(super) units: Vec<Unit>,
    /// The names of the others that could have been tested.
    pub(super) rivals: Vec<String>,
}

impl Solution {
    /// Reads a solution. `class` names what is to be tested, in place of a guess.
    pub fn read(path: &Path, support: Option<&Path>, class: Option<&str>) -> Result<Self, Stop> {
        let (files, support) = (files_in(path)?, support.map(files_in).transpose()?);
        let support = support.unwrap_or_default();
        let found = languages::ALL.iter().map(|language| (language, outline(language, &files)));
        let found = found.filter(|it| !it.1.is_empty()).max_by_key(|it| it.1.len());
        let Some((language, mut units)) = found else {
            let able = languages::ALL.iter().filter(|it| it.outline.is_some()).map(|it| it.name);
            let (path, able) = (path.display(), text::either(able));
            return Err(Stop::BadInput(format!("{path} holds no {able} code that can be read")));
        };
        let supplied = outline(language, &support);
        units.retain(|unit| supplied.iter().all(|it| it.name != unit.name));
        let main = units.remove(choose(&units, class)?);
        let rivals = units.iter().filter(|it| offer(it) > 1).map(|it| it.name.clone()).collect();
        units.insert(0, main);
        units.extend(supplied);
        for unit in units.iter_mut().filter(|it| constructors(it).next().is_none()) {
            unit.members.push(Member { is_public: true, ..Member::default() });
        }
        Ok(Self { files, support, language: language.name, units, rivals })
    }

    pub(super) fn main(&self) -> &Unit {
        &self.units[0]
    }

    pub(super) fn class(&self, name: &str) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.name == name && !unit.is_module)
    }

    pub(super) fn members(&self) -> impl Iterator<Item = &Member> {
        self.units.iter().flat_map(|unit| &unit.members)
    }

    /// A member, with all that it may call or read, going by names alone.
    pub(super) fn reach<'a>(&'a self, member: &'a Member) -> Vec<&'a Member> {
        let (mut reached, mut next) = (vec![member], 0);
        while let Some(&from) = reached.get(next) {
            for unit in &self.units {
                for other in unit.members.iter().filter(|it| it.role != Role::Field) {
                    let is_made = other.role == Role::Constructor;
                    let is_named =
                        from.mentions.contains(if is_made { &unit.name } else { &other.name });
                    if is_named && !reached.iter().any(|it| std::ptr::eq(*it, other)) {
                        reached.push(other);
                    }
                }
            }
            next += 1;
        }
        reached
    }

    /// Whether making the game with this constructor involves chance.
    pub(super) fn starts_by_chance(&self, constructor: &Member) -> bool {
        let fields = self.main().members.iter().filter(|it| it.role == Role::Field);
        fields.chain([constructor]).flat_map(|it| self.reach(it)).any(|it| it.uses_chance)
    }
}

pub(super) fn constructors(unit: &Unit) -> impl Iterator<Item = &Member> {
    unit.members.iter().filter(|it| it.is_public && it.role == Role::Constructor)
}

/// The methods and functions that students are to write.
pub(super) fn public_calls(unit: &Unit) -> impl Iterator<Item = &Member> {
    let is_call = |it: &&Member| matches!(it.role, Role::Method | Role::Function);
    unit.members.iter().filter(is_call).filter(|it| it.is_public && !it.is_helper)
}

pub(super) fn is_reserved(name: &str) -> bool {
    [NEW, STATE].contains(&name)
}

fn files_in(path: &Path) -> Result<Files, Stop> {
    let unusable = |why: String| Stop::BadInput(format!("cannot use {}: {why}", path.display()));
    path.metadata().map_err(|error| unusable(error.to_string()))?;
    let submission = Submission::open(path).map_err(|unreadable| match unreadable {
        Unreadable::Theirs(why) => unusable(why.replace("the submission", "it")),
        Unreadable::Internal(stop) => stop,
    })?;
    let read = |path: &str| Ok((path.into(), submission.read(path, MAX_SIZE)?.unwrap_or_default()));
    submission.paths().filter(|path| !names::is_hidden(path)).map(read).collect()
}

fn outline(language: &Language, files: &Files) -> Vec<Unit> {
    let is_source = |path: &str| (language.is_source_name)(&format!("a.{}", names::ending(path)));
    let units = files.iter().filter(|(path, _)| is_source(path)).flat_map(|(path, bytes)| {
        let text = text::with_line_feeds(&decode(bytes, Legacy::Accepted).text);
        language.outline.map(|outline| outline(file_name(path), &text)).unwrap_or_default()
    });
    units.collect()
}

/// How many calls a class or a module offers for testing.
fn offer(unit: &Unit) -> usize {
    let is_test = super::names::suggests(&unit.name, "test tests tester");
    let can_be_tested = !unit.keys.is_empty() && unit.constants.is_empty() && !is_test;
    public_calls(unit).filter(|it| can_be_tested && !it.reads_input).count()
}

/// The index of the one to test. A class that another one uses counts as a part of that one.
fn choose(units: &[Unit], class: Option<&str>) -> Result<usize, Stop> {
    let mut named = units.iter().enumerate().filter(|(_, unit)| !unit.keys.is_empty());
    if let Some(class) = class {
        let is_it = |unit: &Unit| unit.keys.last().is_some_and(|(_, name)| name == class);
        let known = named.clone().filter_map(|(_, unit)| Some(unit.keys.last()?.1.clone()));
        let advice = text::suggest(class, known);
        let found = named.find(|(_, unit)| is_it(unit) || !unit.is_module && unit.name == class);
        let missing = || Stop::BadInput(format!("the solution has no `{class}`; {advice}"));
        return found.map(|(at, _)| at).ok_or_else(missing);
    }
    let is_part = |part: &Unit| {
        let mut others = units.iter().filter(|it| !it.is_module && it.name != part.name);
        let uses = |it: &Unit| it.members.iter().any(|it| it.mentions.contains(&part.name));
        others.any(|other| offer(other) > 1 && uses(other))
    };
    let best = named.max_by_key(|(_, unit)| (offer(unit) > 0, !is_part(unit), offer(unit)));
    let all_supplied = || Stop::BadInput("the solution has no class that is not supplied".into());
    best.map(|(at, _)| at).ok_or_else(all_supplied)
}
