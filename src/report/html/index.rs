//! The staff report's front page: where to look first, and how the class did.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::failure;
use super::overview::{Overview, PassRate};
use super::parts::{bar, heads, page_with, prose};
use super::queue::queue;
use crate::model::text::{clip, count, visible};
use crate::model::{MarkStatus, Points};
use crate::report::feedback::VOID;

const BANDS: usize = 10;
const MISTAKES_SHOWN: usize = 40;
const HARDEST_SHOWN: usize = 15;
/// The longest notice that is open at first. A longer one would push the rest out of sight.
const MAX_OPEN_NOTICE_LEN: usize = 8;

/// The page `index.html`.
pub(crate) fn staff_report(class: &Overview) -> String {
    let with = |status| class.students.iter().filter(|student| student.status == status).count();
    let void = Vec::from_iter(class.void.iter().cloned());
    let notices = class.notices.iter().map(|(title, lines)| (&**title, lines));
    let notices = [(VOID, &void), ("Extensions", &class.extensions)].into_iter().chain(notices);
    let notices = Vec::from_iter(notices.filter(|(_, lines)| !lines.is_empty()));
    let body = html! {
        h1 { (visible(&class.assignment)) ": staff report" }
        p.headline {
            (count(class.students.len(), "student")) ": " (with(Some(MarkStatus::Graded))) " graded, "
            (with(Some(MarkStatus::NeedsReview))) " for review, " (with(Some(MarkStatus::NotGraded)))
            " not graded, " (with(None)) " missing"
        }
        p hidden {
            input id="search" type="search" aria-label="Search" placeholder="Search by name, id, reason or fault";
            output id="found" {}
        }
        div id="class" {
            nav.steps {
                a href="#review" { "Needs review" } a href="#marks" { "Marks" }
                a href="#mistakes" { "Shared mistakes" } a href="#scenarios" { "Scenarios" }
                a href="#students" { "Students" }
            }
            (queue(class))
            @for warning in &class.warnings { p.alert { b { "Warning: " } (visible(warning)) } }
            @if !notices.is_empty() { h2 { "Notices" } }
            @for (title, lines) in notices {
                details.scenario open[lines.len() <= MAX_OPEN_NOTICE_LEN] {
                    summary { (visible(title)) " " span.tag { (lines.len()) } }
                    ul { @for line in lines { li { (prose(line)) } } }
                }
            }
            section id="marks" { h2 { "Spread of marks" } (spread(class)) }
            section id="mistakes" { h2 { "Shared mistakes" } (mistakes(class)) }
            section id="scenarios" { h2 { "Pass rate by scenario" } (scenarios(class)) }
        }
        section id="students" { h2 { "Students" } (students(class)) }
    };
    page_with(Some(include_str!("search.js")), &format!("{}: staff report", class.assignment), body)
}

/// How many scores are in each tenth of the maximum, and last how many are at it or above.
fn bands(scores: &[Points], max: Points) -> Vec<(String, usize)> {
    let edge = |band: usize| max.share(Points::ONE.times(band), Points::ONE.times(BANDS));
    let under = |band: usize| scores.partition_point(|&score| score < edge(band));
    let band = |band: usize| match band {
        0 => (format!("under {}", edge(1)), under(1)),
        BANDS => (format!("{max} or more"), scores.len() - under(BANDS)),
        _ => (format!("{} to under {}", edge(band), edge(band + 1)), under(band + 1) - under(band)),
    };
    (0..=BANDS).map(band).collect()
}

fn spread(class: &Overview) -> Markup {
    let mut scores: Vec<Points> = class.students.iter().filter_map(|one| one.score).collect();
    scores.sort();
    let (Some(lowest), Some(highest)) = (scores.first(), scores.last()) else {
        return html! { p { "There is no mark yet." } };
    };
    let median = mean(scores[(scores.len() - 1) / 2] + scores[scores.len() / 2], 2);
    let bands = bands(&scores, class.max);
    let fullest = bands.iter().map(|(_, students)| *students).max().unwrap_or(0);
    html! {
        p {
            "Out of " (class.max) ": mean " (mean(scores.iter().copied().sum(), scores.len()))
            ", median " (median) ", lowest " (lowest) ", highest " (highest)
            ". Provisional marks are counted."
        }
        table.list.spread {
            (heads(&["Mark", "Students"]))
            @for (band, students) in bands.iter().rev() {
                tr { th scope="row" { (band) } td.figure { (bar(*students as f64, fullest as f64)) (students) } }
            }
        }
    }
}

fn mean(sum: Points, of: usize) -> Points {
    sum.share(Points::ONE, Points::ONE.times(of))
}

fn mistakes(class: &Overview) -> Markup {
    let mut shared: Vec<_> = class.mistakes.values().filter(|one| one.students.len() > 1).collect();
    shared.sort_by_key(|one| Reverse((one.students.len(), one.cost)));
    html! {
        @if shared.is_empty() { p { "No two students share a fault." } }
        @for mistake in shared.iter().take(MISTAKES_SHOWN) {
            details.scenario {
                summary {
                    b { (count(mistake.students.len(), "student")) ": " } (prose(&mistake.title))
                    " " span.tag { "costs " (mean(mistake.cost, mistake.students.len())) " on average" }
                }
                ul.names {
                    @for &(student, fault) in &mistake.students {
                        li { (class.students[student].link(Some(fault))) }
                    }
                }
            }
        }
        @if shared.len() > MISTAKES_SHOWN {
            p { "And " (count(shared.len() - MISTAKES_SHOWN, "rarer one")) ", on the students' own pages." }
        }
    }
}

fn scenarios(class: &Overview) -> Markup {
    let mut rates: Vec<_> = class.scenarios.iter().collect();
    rates.sort_by_key(|(_, rate)| Reverse(rate.all - rate.passed));
    let table = |rates: &[(&(String, String), &PassRate)]| {
        html! {
            table.list.wordy {
                (heads(&["Scenario", "Passed", "File"]))
                @for ((file, name), rate) in rates {
                    tr {
                        th scope="row" { (prose(name)) (failure::secrecy(rate.visibility)) }
                        td.figure { (bar(rate.passed as f64, rate.all as f64)) (rate.passed) " of " (rate.all) }
                        td { small { (visible(file.rsplit('/').next().unwrap_or(file))) } }
                    }
                }
            }
        }
    };
    let (hardest, rest) = rates.split_at(rates.len().min(HARDEST_SHOWN));
    html! {
        @if hardest.is_empty() { p { "No scenario was run." } } @else { (table(hardest)) }
        @if !rest.is_empty() {
            details.scenario { summary { (count(rest.len(), "more scenario")) } (table(rest)) }
        }
    }
}

fn students(class: &Overview) -> Markup {
    html! {
        table.list.wordy {
            (heads(&["Student", "Score", "Most costly fault, and any reason for review"]))
            @for student in &class.students {
                tr {
                    th scope="row" { (student.link(None)) }
                    td.figure { (student.score()) }
                    td {
                        @if let Some(fault) = &student.worst_fault { div { (prose(fault)) " " } }
                        @if let Some(reason) = student.reasons.first() { small { (prose(&clip(reason))) } }
                    }
                }
            }
        }
    }
}
