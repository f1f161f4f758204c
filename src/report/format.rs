//! The formats of a report, and which file renders each.

use std::io::{self, Write};

use super::hosted::{autolab, gradescope, prairielearn};
use super::style::without_colour;
use super::{Report, github, html, json, junit, tap};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people: each failure with its board
    Pretty,
    /// Everything, for programs
    Json,
    /// JUnit XML, for CI services
    Junit,
    /// TAP version 13
    Tap,
    /// GitHub Actions annotations, and a step summary
    Github,
    /// One page that works offline, with boards to step through
    Html,
    /// Gradescope's results.json
    Gradescope,
    /// PrairieLearn's results.json
    Prairielearn,
    /// Feedback, and then Autolab's line of scores
    Autolab,
}

impl Format {
    /// Whether it is a hosted platform's, and so holds only a mark.
    pub fn is_a_platforms(self) -> bool {
        matches!(self, Self::Gradescope | Self::Prairielearn | Self::Autolab)
    }

    /// Writes a report with no colour. A platform's format holds a mark, and is empty without one.
    pub fn write(self, report: Report<'_>, out: &mut dyn Write) -> io::Result<()> {
        let text = match (self, report) {
            (Self::Json, _) => return json::write(report, out),
            (Self::Junit, _) => return junit::write(&report.all_tests(), out),
            (Self::Tap, _) => return tap::write(&report.tests(), out),
            (Self::Github, _) => return github::write(report, out),
            (Self::Pretty, _) => without_colour(&report.pretty()),
            (Self::Html, Report::Mark(mark)) => html::feedback(mark),
            (Self::Html, _) => html::results(&report.tests(), report.headline()),
            (Self::Gradescope, Report::Mark(mark)) => gradescope::render(mark),
            (Self::Prairielearn, Report::Mark(mark)) => prairielearn::render(mark),
            (Self::Autolab, Report::Mark(mark)) => autolab::render(mark),
            (Self::Gradescope | Self::Prairielearn | Self::Autolab, _) => String::new(),
        };
        out.write_all(text.as_bytes())
    }
}
