//! The marking sheets of an output folder. One that anyone has changed is never written again, and
//! the next takes the next name: `marking.csv`, `marking-2.csv` and so on.

use std::collections::{BTreeSet, HashSet};

use super::Waiting;
use super::in_force::decisions;
use crate::class::digest::Digest;
use crate::class::folder::read;
use crate::class::paths::BLANK_SHEETS;
use crate::class::{ClassInputs, Folder};
use crate::model::Stop;
use crate::yaml::real;

pub(in crate::class) struct Sheets {
    /// The sheet with the decisions that wait now, if one was written.
    pub current: Option<String>,
    /// The sheets in which staff have decided something that no `--adjustments` has.
    pub unread: Vec<String>,
}

fn name(number: usize) -> String {
    if number == 1 { "marking.csv".into() } else { format!("marking-{number}.csv") }
}

fn digest(contents: &[u8]) -> String {
    Digest::default().with(contents).finish()
}

/// The name under which a spreadsheet saves a sheet that it has opened.
fn as_workbook(name: &str) -> String {
    name.replace(".csv", ".xlsx")
}

/// The files that staff have changed or saved, and the names that are free, of which there is one
/// at least. `blank` are the digests of the sheets as referee wrote them.
fn survey(folder: &Folder, blank: &BTreeSet<String>) -> Result<(Vec<String>, Vec<String>), Stop> {
    let (mut taken, mut free) = (Vec::new(), Vec::new());
    for name in (1..).map(name) {
        let (contents, before) = (read(&folder.path(&name))?, taken.len());
        // New rows under the same name would be saved over that workbook.
        taken.extend(Some(as_workbook(&name)).filter(|it| folder.path(it).exists()));
        if contents.as_ref().is_some_and(|it| !blank.contains(&digest(it))) {
            taken.push(name);
        } else if taken.len() == before {
            free.push(name);
            if contents.is_none() {
                break;
            }
        }
    }
    Ok((taken, free))
}

/// Those of these sheets that decide something which the ones in force do not.
fn with_news(mut names: Vec<String>, folder: &Folder, inputs: &ClassInputs) -> Vec<String> {
    if !names.is_empty() {
        let in_force = inputs.adjustments.iter().filter_map(|it| decisions(it, &inputs.column));
        let counted: HashSet<_> = in_force.flatten().collect();
        let own = |name: &String| decisions(&folder.path(name), &[]);
        names.retain(|name| own(name).is_none_or(|all| all.iter().any(|it| !counted.contains(it))));
    }
    names
}

impl Sheets {
    /// Writes the sheet for what is `waiting`. `inputs` are those of this run.
    pub fn write(folder: &Folder, waiting: &Waiting, inputs: &ClassInputs) -> Result<Self, Stop> {
        // With a damaged record no sheet is known to be blank, and so all are kept.
        let mut blank = folder.load(BLANK_SHEETS).ok().flatten().unwrap_or_default();
        let (mut taken, mut free) = survey(folder, &blank)?;
        // An empty sheet is of use for exceptions, but only until staff have one of their own.
        let current = (waiting.len() > 0 || taken.is_empty()).then(|| free.remove(0));
        if let Some(name) = &current {
            let contents = waiting.to_csv().map_err(|error| Stop::Internal(error.to_string()))?;
            if blank.insert(digest(&contents)) {
                folder.save(BLANK_SHEETS, &blank)?;
            }
            folder.write(name, &contents)?;
        }
        let is_read =
            |name: &str| inputs.adjustments.iter().any(|it| real(it) == real(folder.path(name)));
        free.iter().filter(|name| !is_read(name)).try_for_each(|name| folder.remove(name))?;
        taken.retain(|name| !is_read(name));
        Ok(Self { current, unread: with_news(taken, folder, inputs) })
    }
}
