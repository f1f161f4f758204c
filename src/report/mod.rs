//! Renders results, one file a format, and decides nothing.

mod board;
mod causes;
mod failure;
mod feedback;
pub(crate) mod github;
mod headed;
pub(crate) mod hosted;
pub(crate) mod html;
mod json;
pub(crate) mod junit;
mod mark;
mod pretty;
pub(crate) mod tap;
pub(crate) mod trial;

use std::borrow::Cow;
use std::io::{self, Write};

pub(crate) use headed::Headed;

use crate::model::{Mark, Results};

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
    /// Gradescope's results.json (`check` only)
    Gradescope,
    /// PrairieLearn's results.json (`check` only)
    Prairielearn,
    /// Feedback, and then Autolab's line of scores (`check` only)
    Autolab,
}

/// Something that every format can render.
pub(crate) trait Report {
    /// With colour codes.
    fn pretty(&self) -> String;
    fn json(&self, out: &mut dyn Write) -> io::Result<()>;
    /// What the formats of test runners list.
    fn tests(&self) -> Cow<'_, Results>;

    fn html(&self) -> String {
        html::results(&self.tests(), self.headline())
    }

    /// What the formats of hosted platforms are made from.
    fn mark(&self) -> Option<&Mark> {
        None
    }

    /// What says more than the counts of those do.
    fn headline(&self) -> Option<String> {
        None
    }
}

impl Report for Results {
    fn pretty(&self) -> String {
        pretty::render(self, None)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(self, None, out)
    }

    fn tests(&self) -> Cow<'_, Results> {
        Cow::Borrowed(self)
    }
}

pub(crate) fn without_colour(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

impl std::fmt::Display for Results {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&without_colour(&pretty::render(self, None)))
    }
}
