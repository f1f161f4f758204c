//! The review queue: the real doubts, grouped by reason, and then the routine marking by hand.

use maud::{Markup, html};

use super::overview::{Overview, StudentLine};
use super::parts::{heads, prose};
use crate::model::text::{count, visible};
use crate::model::{Concern, MarkStatus};

/// The longest group that is open at first. A longer one would push the rest out of sight.
const MAX_OPEN_GROUP_LEN: usize = 12;

const NOT_GRADED: [&str; 2] = [
    "Not graded",
    "referee or the machine failed. Remove the cause, and run the same command again.",
];

/// A title for a kind of doubt, and what to do about it.
fn about(concern: Concern) -> [&'static str; 2] {
    match concern {
        Concern::Download => {
            ["Whose work is it, and which?", "Compare the download with your list of the class."]
        }
        Concern::OtherWork => ["The work has changed since you decided", "Look at the new work."],
        Concern::Files => [
            "The files could not be used as they are",
            "See what was marked. To mark a repaired copy instead, give it to `--replace`.",
        ],
        Concern::NothingPassed => [
            "Nothing passed",
            "One small slip may hide good work. To mark a repaired copy, give it to `--replace`.",
        ],
        Concern::Reading => {
            ["The program may have been misread", "Compare its failures with what it printed."]
        }
        Concern::Unfinished => {
            ["A check has no result", "Give that check's points yourself, or keep the mark."]
        }
        Concern::Deductions => ["Deductions take all the points", "Make sure that they are fair."],
        Concern::Time => [
            "The time of handing in is unknown, or no rule covers it",
            "Give the time or an extension, or keep the mark. `--times` takes a whole class's times.",
        ],
        Concern::Unknown | Concern::ByHand => ["Other reasons", "Each student's page says more."],
    }
}

pub(super) fn queue(class: &Overview) -> Markup {
    let is_broken = |it: &&StudentLine| it.status == Some(MarkStatus::NotGraded);
    let broken = class.students.iter().filter(is_broken).map(|it| (it, &it.reasons[..]));
    let broken = Vec::from_iter(broken);
    let is_clear = broken.is_empty() && class.doubts.is_empty();
    html! {
        section.alert[!is_clear] id="review" {
            h2 { "Needs review" }
            @if is_clear { p { "There is no doubt about any mark." } }
            @if !broken.is_empty() { (group(NOT_GRADED, &broken)) }
            @for (&concern, doubted) in &class.doubts {
                @let rows = doubted.iter().map(|(&at, reasons)| (&class.students[at], &reasons[..]));
                (group(about(concern), &Vec::from_iter(rows)))
            }
        }
        @if !class.by_hand.is_empty() {
            section id="by-hand" {
                h2 { "To mark by hand" }
                @for (task, students) in &class.by_hand {
                    details.scenario {
                        summary { (prose(task)) " " span.tag { (count(students.len(), "student")) } }
                        ul.names { @for &at in students { li { (class.students[at].link(None)) } } }
                    }
                }
            }
        }
        @if let Some(sheet) = class.sheet.as_ref().filter(|_| class.doubts.len() + class.by_hand.len() > 0) {
            p {
                "Write your decisions in " a href=(sheet) { (visible(sheet)) } ", and run the same command with "
                code { "--adjustments" } " and that file."
            }
        }
    }
}

fn group([title, advice]: [&str; 2], rows: &[(&StudentLine, &[String])]) -> Markup {
    html! {
        details.scenario open[rows.len() <= MAX_OPEN_GROUP_LEN] {
            summary { b { (title) } " " span.tag { (count(rows.len(), "student")) } }
            p { (prose(advice)) }
            table.list.wordy {
                (heads(&["Student", "Score", "Why"]))
                @for (student, reasons) in rows {
                    tr {
                        th scope="row" { (student.link(None)) }
                        td.figure { (student.score()) }
                        td { @for reason in *reasons { div { (prose(reason)) } } }
                    }
                }
            }
        }
    }
}
