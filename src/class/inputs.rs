//! What staff know of a class besides its download. The output folder remembers it, so that a
//! regrade cannot lose an adjustment or an extension through a forgotten flag.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use jiff::tz::TimeZone;
use serde::{Deserialize, Deserializer, Serialize};

use super::dates::{Calendar, Order};
use super::download::Layout;
use super::gradebook::Fit;
use super::{marking, role};
use crate::assignment::{Assignment, Due};
use crate::yaml::real;

#[derive(Clone, Default, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "The class (remembered for the next run on the same folder)")]
pub(crate) struct ClassInputs {
    /// How the download names its files [default: told from the names]
    #[arg(long, value_name = "KIND")]
    pub layout: Option<Layout>,

    /// Show students the scenarios that are hidden until marks are published
    #[arg(long)]
    #[serde(default)]
    pub publish: bool,

    /// Who should hand in: id, and optionally name, email and group
    #[arg(long, value_name = "SHEET")]
    pub roster: Option<PathBuf>,

    /// The gradebook of Moodle, Canvas, Blackboard or Brightspace, to be filled in as upload.csv
    #[arg(long, visible_alias = "worksheet", value_name = "SHEET")]
    pub gradebook: Option<PathBuf>,

    #[command(flatten)]
    #[serde(default)]
    pub fit: Fit,

    /// Late or repaired work: a folder or an archive for each student, named with the id
    #[arg(long, value_name = "DIR")]
    pub replace: Option<PathBuf>,

    /// When work was handed in: id, submitted_at, and optionally check
    #[arg(long, value_name = "SHEET")]
    pub times: Option<PathBuf>,

    /// More time: id, and extension as a length like `2d` or a new deadline
    #[arg(long, value_name = "SHEET")]
    pub extensions: Option<PathBuf>,

    /// Quiz answers: id, and a column for each question
    #[arg(long, value_name = "SHEET")]
    pub answers: Option<PathBuf>,

    /// Staff decisions: marking.csv once you have filled it in, or a sheet like it; repeatable
    #[arg(long, value_name = "SHEET")]
    #[serde(deserialize_with = "one_or_more")]
    pub adjustments: Vec<PathBuf>,

    /// Those of the adjustments that are marking sheets, which must be known when one is gone.
    #[arg(skip)]
    #[serde(default)]
    marking_sheets: Vec<PathBuf>,

    /// A folder of ID.yaml files: how those students' console games talk
    #[arg(long, value_name = "DIR")]
    pub dialects: Option<PathBuf>,

    /// The code that students started from, for a similarity detector to ignore
    #[arg(long, value_name = "PATH")]
    pub starter: Option<PathBuf>,

    /// The deadline, like `2024-02-09T23:55[America/New_York]`
    #[arg(long, value_name = "TIME", value_parser = due)]
    due: Option<String>,

    /// The time zone of times that have none, like `America/New_York` [default: the deadline's]
    #[arg(long, value_name = "ZONE", value_parser = zone)]
    zone: Option<String>,

    /// How to read a date like 01/03/2026
    #[arg(long, value_name = "ORDER")]
    date_order: Option<Order>,

    /// The header of a column that referee does not recognise, like `grade=Bewertung`; repeatable
    #[arg(long, value_name = "ROLE=HEADER", value_parser = role::renaming)]
    pub column: Vec<(String, String)>,
}

/// Format version 1 stored one path, or none.
fn one_or_more<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<PathBuf>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        More(Vec<PathBuf>),
        One(Option<PathBuf>),
    }
    Ok(match Stored::deserialize(from)? {
        Stored::More(paths) => paths,
        Stored::One(path) => Vec::from_iter(path),
    })
}

fn due(text: &str) -> Result<String, String> {
    text.parse::<Due>().map(|_| text.into())
}

fn zone(name: &str) -> Result<String, &'static str> {
    TimeZone::get(name).or(Err("name a zone, like `America/New_York` or `UTC`"))?;
    Ok(name.into())
}

impl ClassInputs {
    fn paths(&mut self) -> [(&'static str, &mut Option<PathBuf>); 8] {
        [
            ("--roster", &mut self.roster),
            ("--gradebook", &mut self.gradebook),
            ("--times", &mut self.times),
            ("--extensions", &mut self.extensions),
            ("--answers", &mut self.answers),
            ("--replace", &mut self.replace),
            ("--dialects", &mut self.dialects),
            ("--starter", &mut self.starter),
        ]
    }

    /// Takes what is not given from an earlier run. Gives those flags as they would be typed, and
    /// the earlier sheets of adjustments that new ones have replaced.
    pub fn inherit(&mut self, mut earlier: Self) -> (Vec<String>, Vec<PathBuf>) {
        let mut taken = Vec::new();
        for ((flag, own), (_, old)) in self.paths().into_iter().zip(earlier.paths()) {
            if let (None, Some(path)) = (&own, &old) {
                taken.push(format!("{flag} {}", path.display()));
                *own = old.take();
            }
        }
        let texts =
            [("--due", &mut self.due, earlier.due), ("--zone", &mut self.zone, earlier.zone)];
        for (flag, own, old) in texts {
            if let (None, Some(text)) = (&own, old) {
                taken.push(format!("{flag} {text}"));
                *own = Some(text);
            }
        }
        if let (None, Some(layout)) = (self.layout, earlier.layout) {
            taken.push(format!("--layout {layout}"));
            self.layout = Some(layout);
        }
        let switches = [
            ("--publish", &mut self.publish, earlier.publish),
            ("--scale-upload", &mut self.fit.scale_upload, earlier.fit.scale_upload),
            ("--cap-upload", &mut self.fit.cap_upload, earlier.fit.cap_upload),
        ];
        for (flag, own, _) in switches.into_iter().filter(|(_, own, old)| *old && !**own) {
            taken.push(flag.into());
            *own = true;
        }
        self.date_order = self.date_order.or(earlier.date_order);
        earlier.column.retain(|(role, _)| self.column.iter().all(|(given, _)| given != role));
        self.column.splice(..0, earlier.column);
        let sheets =
            earlier.adjustments.iter().map(|it| (it.clone(), earlier.marking_sheets.contains(it)));
        let (kept, replaced) =
            marking::still_in_force(sheets.collect(), &self.adjustments, &self.column);
        taken.extend(kept.iter().map(|path| format!("--adjustments {}", path.display())));
        self.adjustments.splice(..0, kept);
        (taken, replaced)
    }

    /// Makes the paths absolute, so that they hold in any working folder, and notes what they are.
    pub fn prepare_to_remember(&mut self) -> io::Result<()> {
        for (_, path) in self.paths() {
            *path = path.as_ref().map(std::path::absolute).transpose()?;
        }
        for path in &mut self.adjustments {
            *path = std::path::absolute(&*path)?;
        }
        self.marking_sheets = self.adjustments.clone();
        self.marking_sheets.retain(|path| marking::is_marking_sheet(path));
        Ok(())
    }

    /// All the files and folders that were named. No submission may read them.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let single = self.clone().paths().map(|(_, path)| path.take());
        single.into_iter().flatten().chain(self.adjustments.clone()).collect()
    }

    /// The sheets of adjustments, each once however often it is named.
    pub(super) fn adjustments(&self) -> Vec<PathBuf> {
        let mut seen = HashSet::new();
        self.adjustments.iter().filter(|path| seen.insert(real(path))).cloned().collect()
    }

    pub(super) fn due(&self) -> Option<Due> {
        self.due.as_ref()?.parse().ok()
    }

    /// The deadline's zone, if that stands in for `--zone`.
    pub(super) fn zone_of_the_deadline(&self, assignment: &Assignment) -> Option<TimeZone> {
        let due = self.due().or(assignment.deadline.due.clone()).filter(|_| self.zone.is_none());
        due.map(|due| due.at.time_zone().clone())
    }

    pub(super) fn calendar(&self, assignment: &Assignment) -> Calendar {
        let zone = self.zone.as_ref().and_then(|name| TimeZone::get(name).ok());
        let zone = zone.or_else(|| self.zone_of_the_deadline(assignment));
        Calendar { zone, order: self.date_order }
    }
}
