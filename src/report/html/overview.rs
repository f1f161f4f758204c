//! What the staff report keeps of a class: a few lines a student, and no failure.

use maud::{DOCTYPE, html};

use crate::model::Mark;
use crate::report::feedback::headline;

/// One student's submission.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub id: &'a str,
    /// Empty when unknown.
    pub name: &'a str,
    /// Where its `staff_page` is, as a path from the index with `/` between the parts.
    pub page: &'a str,
    /// With the hidden scenarios and the notes to staff.
    pub mark: &'a Mark,
}

pub(crate) struct Overview {
    assignment: String,
    students: Vec<(String, String)>,
    notices: Vec<(String, Vec<String>)>,
}

impl Overview {
    pub fn new(assignment: &str) -> Self {
        Self { assignment: assignment.into(), students: Vec::new(), notices: Vec::new() }
    }

    /// Students are listed in the order in which they are added.
    pub fn add(&mut self, entry: Entry<'_>) {
        let line = format!("{} {}: {}", entry.id, entry.name, headline(entry.mark));
        self.students.push((entry.page.into(), line));
    }

    /// Anything else for staff, such as who handed in nothing. One with no lines is left out.
    pub fn notice(&mut self, title: &str, lines: Vec<String>) {
        if !lines.is_empty() {
            self.notices.push((title.into(), lines));
        }
    }
}

/// One student's mark with every failure. It is not for the student.
pub(crate) fn staff_page(entry: Entry<'_>) -> String {
    super::page(entry.id, entry.mark)
}

/// `index.html`.
pub(crate) fn staff_report(class: &Overview) -> String {
    let page = html! {
        (DOCTYPE) meta charset="utf-8"; title { (class.assignment) }
        @for (title, lines) in &class.notices { h2 { (title) } @for line in lines { p { (line) } } }
        @for (page, line) in &class.students { p { a href=(page) { (line) } } }
    };
    page.into_string()
}
