//! The instructor's own worksheet or gradebook, with only marks and feedback changed.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::people::participant_number;
use super::platform::Platform;
use super::role::Role;
use super::sheet::{self, Sheet, squash};
use crate::assignment::Assignment;
use crate::model::Points;
use crate::yaml::Problem;

/// The most characters of feedback in a cell. The feedback zip has all of it.
const MAX_FEEDBACK_LEN: usize = 4000;

/// How marks are fitted to the gradebook's maximum. Only `upload.csv` changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args, Serialize, Deserialize)]
pub(crate) struct Fit {
    /// In upload.csv, scale the marks from the assignment's maximum to the gradebook's
    #[arg(long)]
    pub scale_upload: bool,

    /// In upload.csv, lower any mark above the gradebook's maximum to that maximum
    #[arg(long)]
    pub cap_upload: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Gradebook {
    #[serde(alias = "is_moodle", deserialize_with = "Platform::stored")]
    pub platform: Platform,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    delimiter: u8,
    marked: bool,
    decimal_comma: bool,
    id: usize,
    grade: usize,
    feedback: Option<usize>,
    max: Option<usize>,
    changeable: Option<usize>,
    /// What the LMS marks this assignment out of.
    pub out_of: Option<Points>,
}

impl Gradebook {
    pub(super) fn of(sheet: &mut Sheet<'_>, assignment: &Assignment) -> Result<Self, Problem> {
        let platform = Platform::of(sheet)?;
        // Blackboard's download goes by the username, so those who are not in it should too.
        if let (Platform::Blackboard, Some(login)) = (platform, sheet.headed("username")?) {
            sheet.ids.sort_by_key(|&at| at != login);
        }
        let (sheet, id) = (&*sheet, sheet.ids[0]);
        let (grade, is_moodle) =
            (platform.column(sheet, &assignment.name)?, platform == Platform::Moodle);
        let column = |role| sheet.column(role).map(|found| if is_moodle { found } else { None });
        if column(Role::Scale)?.is_some() {
            let help = "set its grade type to Point in Moodle, and download it again";
            return Err(sheet.at(&sheet.header, "this assignment is graded on a scale").help(help));
        }
        let max = column(Role::Max)?;
        let out_of = platform.maximum(sheet, grade, max);
        Ok(Self {
            platform,
            header: sheet.header.cells.clone(),
            rows: sheet.rows.iter().map(|row| row.cells.clone()).collect(),
            delimiter: sheet.delimiter,
            marked: sheet.marked,
            decimal_comma: out_of.is_some_and(|cell| cell.contains(',')),
            id,
            grade,
            feedback: column(Role::Feedback)?,
            max,
            changeable: column(Role::Changeable)?,
            out_of: out_of.and_then(|cell| sheet::number(cell).ok()),
        })
    }

    pub fn is_moodle(&self) -> bool {
        self.platform == Platform::Moodle
    }

    /// Refuses a `fit` that needs a maximum which the gradebook does not give.
    pub(super) fn check_fit(book: Option<&Self>, fit: Fit) -> Result<(), Problem> {
        if fit == Fit::default() || book.is_some_and(|it| it.out_of > Some(Points::ZERO)) {
            return Ok(());
        }
        Err(Problem::error("there is no maximum to cap or scale the upload to").help(
            "give `--gradebook` the platform's own export, which has the assignment's maximum",
        ))
    }

    fn cell(&self, row: usize, column: impl Into<Option<usize>>) -> &str {
        let cell = column.into().and_then(|column| self.rows.get(row)?.get(column));
        cell.map_or("", |cell| cell.trim())
    }

    /// The number by which Moodle knows a row's student in this assignment.
    pub fn participant(&self, row: usize) -> Option<&str> {
        self.is_moodle().then(|| participant_number(self.cell(row, self.id)))?
    }

    /// Why a cell of Canvas's stays as it is.
    fn why_left(&self, row: usize) -> Option<&'static str> {
        match &*self.cell(row, self.grade).to_lowercase() {
            _ if self.platform != Platform::Canvas => None,
            "ex" => Some("is excused, and was left so"),
            "n/a" => {
                Some("has N/A, as Canvas writes for an assignment that is not theirs or not posted")
            }
            _ => None,
        }
    }

    /// Why the LMS will not take this mark.
    pub fn objection(&self, row: usize, score: Points) -> Option<String> {
        let locked = self.cell(row, self.changeable);
        match sheet::number(self.cell(row, self.max)) {
            _ if let Some(why) = self.why_left(row) => Some(why.into()),
            Ok(max) if score > max => {
                Some(format!("{score} is over the maximum of {max}; --cap-upload sends {max}"))
            }
            _ if self.is_moodle() && score < Points::ZERO => Some(format!("{score} is negative")),
            _ if ["no", "non", "nein", "nee", "não"].contains(&&*squash(locked)) => {
                Some("the grade is locked".into())
            }
            _ => None,
        }
    }

    /// Writes the upload. `marks` has the score for each row to change, and `feedback_of` gives
    /// the feedback for such a row.
    pub fn write(
        &self,
        marks: &HashMap<usize, Points>,
        feedback_of: impl Fn(usize) -> io::Result<String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.marked {
            out.write_all("\u{feff}".as_bytes())?;
        }
        let mut builder = csv::WriterBuilder::new();
        let mut out = builder.flexible(true).delimiter(self.delimiter).from_writer(out);
        out.write_record(&self.header)?;
        for (at, row) in self.rows.iter().enumerate() {
            let mut row = row.clone();
            if let Some(id) = row.get_mut(self.id) {
                *id = sheet::whole_id(id).into();
            }
            if let Some(score) = marks.get(&at)
                && self.why_left(at).is_none()
            {
                row.resize(row.len().max(self.header.len()), String::new());
                // Moodle takes a point in every language, but in English it reads `7,5` as 7.
                let point = if self.decimal_comma && !self.is_moodle() { "," } else { "." };
                row[self.grade] = score.to_string().replace('.', point);
                if let Some(column) = self.feedback {
                    // Moodle shows this cell as HTML.
                    let feedback = feedback_of(at)?;
                    let feedback = shortened(feedback.trim_end());
                    row[column] = maud::html! { pre { (feedback) } }.into_string();
                }
            }
            out.write_record(&row)?;
        }
        out.flush()
    }
}

/// Feedback that fits a cell. It ends after a whole cause, or at least after a whole line.
fn shortened(feedback: &str) -> String {
    let Some((end, _)) = feedback.char_indices().nth(MAX_FEEDBACK_LEN) else {
        return feedback.into();
    };
    let start = &feedback[..end];
    let breaks = ["\n\n", "\n", " "].into_iter().filter_map(|gap| start.rfind(gap));
    let end = breaks.into_iter().find(|&at| at > end / 2).unwrap_or(end);
    format!("{}\n\nThe rest does not fit here. It is in your feedback file.", &feedback[..end])
}
