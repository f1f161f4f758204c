//! The `quiz` check: short questions. Their answers have a file of their own, to be kept from students.

use std::path::{Path, PathBuf};

use rust_decimal::Decimal;

use crate::model::{Points, text};
use crate::yaml::{Entry, Keys, Kind, Node, Problem, Reader};

/// The key by which a quiz file is known.
pub(crate) const MARK: &str = "questions";

#[derive(Debug)]
pub(crate) struct Quiz {
    /// Where the right answers are.
    pub file: PathBuf,
    /// The name of the file in a submission that holds the student's.
    pub answers_in: Option<String>,
    pub questions: Vec<Question>,
}

#[derive(Debug)]
pub(crate) struct Question {
    pub id: String,
    pub line: usize,
    pub weight: Points,
    /// An answer in other words may be right too, so a person reads it.
    pub is_open: bool,
    /// As [`plain`] gives them.
    accepted: Vec<String>,
}

impl Question {
    pub fn accepts(&self, answer: &str) -> bool {
        // A comma between digits parts a list, or is a decimal comma. `1,000` is not `1`.
        let is_grouped = answer.rsplit_once(',').is_some_and(|(whole, part)| {
            part.trim().len() == 3 && !matches!(whole.trim(), "0" | "-0")
        });
        let as_number = plain(&answer.replace(',', if is_grouped { "" } else { "." }));
        let number = Decimal::from_str_exact(&as_number).ok();
        let answer = plain(answer);
        let is_it = |form: &String| {
            text::fits(form, &answer)
                || number.is_some_and(|it| Decimal::from_str_exact(form) == Ok(it))
        };
        !answer.is_empty() && self.accepted.iter().any(is_it)
    }
}

/// In small letters, with blanks and punctuation only where they are part of a number.
fn plain(answer: &str) -> String {
    let is_filler = |c: char| c.is_whitespace() || ".,;:!?()'\"`‘’“”".contains(c);
    let (mut plain, mut gap) = (String::new(), String::new());
    for c in answer.chars() {
        if is_filler(c) {
            gap.push(c);
            continue;
        }
        if c.is_numeric() && plain.ends_with(char::is_numeric) && !gap.is_empty() {
            plain.push(if gap == "." { '.' } else { ' ' });
        }
        if c.is_numeric() && gap.trim_start() == "." && matches!(&*plain, "" | "-") {
            plain.push_str("0.");
        }
        gap.clear();
        plain.extend(c.to_lowercase());
    }
    plain
}

impl Reader<'_> {
    pub(super) fn quiz(&mut self, check: Keys<'_>, node: &Node, folder: &Path) -> Option<Quiz> {
        if matches!(node.kind, Kind::Map(_)) {
            let help = "the answers go in a file of their own, which students do not get";
            // It has no place, since a quoted line would show the answers.
            let title = format!("{}:{}: `quiz` must name a file", self.source.name, node.span.line);
            self.problems.push(Problem::error(title).help(help));
            return None;
        }
        let file = self.path(check, "quiz", folder)?;
        self.in_file(&file, |reader, root| {
            let keys = reader.keys(root, "the file", &["answers_in", MARK])?;
            let answers_in = keys.get("answers_in").and_then(|at| reader.text(at, "`answers_in`"));
            let node = reader.required(keys, MARK, "{q1: ANSWER}")?;
            let questions = reader.each(node.entries(), Reader::question)?;
            if questions.iter().all(|question| question.weight == Points::ZERO) {
                return reader.fail(node.span, "no question has any weight", "write `q1: ANSWER`");
            }
            Some(Quiz { file: file.clone(), answers_in: answers_in.map(String::from), questions })
        })
    }

    fn question(&mut self, entry: &Entry) -> Option<Question> {
        let (mut forms, mut weight, mut is_open) = (&entry.value, None, false);
        if matches!(forms.kind, Kind::Map(_)) {
            let keys = self.keys(forms, "a question", &["accept", "points", "open"])?;
            (weight, is_open) = (self.optional(keys, "points"), self.switch(keys, "open"));
            forms = self.required(keys, "accept", "[ANSWER, ...]")?;
        }
        let accepted = self.texts(forms, "an answer")?;
        let accepted: Vec<String> = accepted.iter().map(|(form, _)| plain(form)).collect();
        if accepted.is_empty() || accepted.iter().any(|form| form.trim_matches('*').is_empty()) {
            let title = "this would accept every answer, or none";
            return self.fail(forms.span, title, "give each form a letter or a digit");
        }
        if !entry.key.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return self.invalid(entry.key_span, &entry.key, "a question's id", "write one word");
        }
        Some(Question {
            id: entry.key.to_string(),
            line: entry.key_span.line as usize,
            weight: weight.unwrap_or(Points::ONE),
            is_open,
            accepted,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_right_in_any_spelling_of_its_value() {
        let accepts = |form: &str, answer: &str| {
            let (id, weight, accepted) = (String::new(), Points::ONE, vec![plain(form)]);
            Question { id, line: 1, weight, is_open: false, accepted }.accepts(answer)
        };
        for (form, answer) in [
            ("2", "2.0"),
            ("2.5", "2,5"),
            ("2.50", "2.5"),
            ("0.5", ".5"),
            ("1000", "1,000"),
            ("2 5", "2,5"),
        ] {
            assert!(accepts(form, answer), "{answer} for {form}");
        }
        for (form, answer) in
            [("2", "20"), ("5", ".5"), ("1", "1,000"), ("2.5", "2, 5"), ("25", "2,5")]
        {
            assert!(!accepts(form, answer), "{answer} for {form}");
        }
    }

    #[test]
    fn only_what_changes_the_meaning_is_kept() {
        assert_eq!(plain(" `Player.getScore()`. "), "playergetscore");
        assert_eq!(plain("Stack 2!"), plain("stack2"));
        assert_eq!(["1.5", "15", "1, 5", "-15"].map(plain), ["1.5", "15", "1 5", "-15"]);
    }
}
