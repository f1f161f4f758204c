//! The kinds of download, and how one is told from its names.

use std::fmt;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::hand_in::is_work;
use super::{attempts, canvas, gradescope, moodle};
use crate::class::listing::{Item, Items};
use crate::class::people::People;
use crate::model::text;
use crate::yaml::Problem;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Layout {
    /// A folder or an archive for each student, named with the id
    Folders,
    /// NAME_ID_assignsubmission_file
    Moodle,
    /// NAME_ID_NUMBER_FILE
    Canvas,
    /// An export with submission_metadata.yml
    Gradescope,
    /// TITLE_ID_attempt_TIME_FILE
    Blackboard,
    /// ID-NUMBER - NAME - TIME
    Brightspace,
    /// The clones of GitHub Classroom or Classroom 50, named TITLE-LOGIN
    Classroom,
}

/// The name as `--layout` takes it.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Layout {
    /// Whether a name has the form that this platform gives. Plain folders have no such form.
    pub(super) fn has_named(self, name: &str, item: &Item) -> bool {
        match self {
            Self::Folders | Self::Classroom => false,
            Self::Moodle => name.contains(moodle::MARK),
            Self::Canvas => matches!(item, Item::File(_)) && canvas::is_upload(name),
            Self::Gradescope => name == gradescope::METADATA,
            Self::Blackboard => attempts::is_blackboards(name),
            Self::Brightspace => attempts::is_brightspaces(name),
        }
    }

    /// The layout that the names suggest. Canvas's form is the loosest, so it comes last.
    pub(super) fn likeliest(items: &Items) -> Self {
        let is_upload = |(name, item): &(&String, &Item)| {
            matches!(item, Item::File(_)) && canvas::is_likely_upload(name)
        };
        let is_canvas = items.iter().filter(is_upload).count() * 2 >= items.len().max(1);
        let marked = [Self::Gradescope, Self::Moodle, Self::Blackboard, Self::Brightspace];
        let marked =
            marked.into_iter().find(|it| items.iter().any(|(name, item)| it.has_named(name, item)));
        marked.unwrap_or(if is_canvas { Self::Canvas } else { Self::Folders })
    }

    /// The layout of these items, if there is only one way to read them.
    pub(super) fn of(items: &Items, people: &People) -> Result<Self, Problem> {
        let layout = Self::likeliest(items);
        let (named, others): (Vec<_>, Vec<_>) =
            items.iter().partition(|(name, it)| layout.has_named(name, it));
        let others = others.iter().filter(|(name, it)| is_work(name, it));
        let others: Vec<&str> = others.map(|(name, _)| &***name).collect();
        let are_works = named.iter().all(|(name, item)| is_work(name, item));
        let named: Vec<&str> = named.iter().map(|(name, _)| &***name).collect();
        let unclear = match layout {
            Self::Folders | Self::Gradescope => None,
            Self::Canvas if others.is_empty() || !are_works => canvas::unclear(&named, people),
            _ if layout == Self::Canvas || others.len() > named.len() => Some(format!(
                "`{}` is named as {layout:?} would, but `{}` is not",
                text::clip(named[0]),
                text::clip(others[0])
            )),
            _ => None,
        };
        let Some(why) = unclear else { return Ok(layout) };
        let help = format!(
            "add `--layout {layout}` if it came from there, or `--layout folders` if each folder \
             or archive is one student's"
        );
        Err(Problem::error(format!("this download can be read in two ways: {why}")).help(help))
    }
}
