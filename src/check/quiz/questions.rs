//! A quiz's questions and right answers. They have a file of their own, to be kept from students.

use std::path::PathBuf;

use rust_decimal::Decimal;
use serde_json::json;

use crate::model::{Points, text};
use crate::yaml::{Entry, Key, Keys, Kind, Problem, Reader, Shape};

/// The key by which a quiz file is known.
pub(crate) const MARK: &str = "questions";

#[rustfmt::skip]
const FILE: &[Key] = &[
    Key::new("answers_in", Shape::Text, "The file of a submission that holds its answers."),
    Key::new(MARK, Shape::Other(|| json!({"type": "object"})), "The questions.").required("{q1: ANSWER}"),
];

const QUESTION: &[Key] = &[
    Key::new("accept", Shape::TEXTS, "The right answers.").required("[ANSWER, ...]"),
    Key::new("points", Shape::Points, "Its weight."),
    Key::new("open", Shape::Switch, "A person reads any other answer."),
];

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
    /// Whether an answer in other words may be right too, so that a person reads it.
    pub is_open: bool,
    /// The right answers, as [`plain`] gives them.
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

/// An answer in small letters, with blanks and punctuation only where they are part of a number.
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

pub(super) fn read(reader: &mut Reader, check: Keys<'_>) -> Option<Quiz> {
    if check.has_map("quiz") {
        let node = check.get("quiz")?;
        let help = "the answers go in a file of their own, which students do not get";
        // It has no place, since a quoted line would show the answers.
        let title = format!("{}:{}: `quiz` must name a file", reader.source.name, node.span.line);
        reader.problems.push(Problem::error(title).help(help));
        return None;
    }
    let file = check.path(reader, "quiz")?;
    Reader::read_file(&file, reader.problems, |reader, root| {
        let keys = Keys::read(reader, root, "the file", FILE)?;
        let answers_in = keys.text(reader, "answers_in");
        let node = keys.get(MARK)?;
        let questions = reader.each(node.entries(), read_question)?;
        if questions.iter().all(|question| question.weight == Points::ZERO) {
            return reader.fail(node.span, "no question has any weight", "write `q1: ANSWER`");
        }
        Some(Quiz { file: file.clone(), answers_in: answers_in.map(String::from), questions })
    })
}

fn read_question(reader: &mut Reader, entry: &Entry) -> Option<Question> {
    let (mut forms, mut weight, mut is_open) = (&entry.value, None, false);
    if matches!(forms.kind, Kind::Map(_)) {
        let keys = Keys::read(reader, forms, "a question", QUESTION)?;
        (weight, is_open) = (keys.parse(reader, "points"), keys.switch(reader, "open"));
        forms = keys.get("accept")?;
    }
    let accepted = reader.texts(forms, "an answer")?;
    let accepted: Vec<String> = accepted.iter().map(|(form, _)| plain(form)).collect();
    if accepted.is_empty() || accepted.iter().any(|form| form.trim_matches('*').is_empty()) {
        let title = "this would accept every answer, or none";
        return reader.fail(forms.span, title, "give each form a letter or a digit");
    }
    if !entry.key.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return reader.invalid(entry.key_span, &entry.key, "a question's id", "write one word");
    }
    let (id, line) = (entry.key.to_string(), entry.key_span.line as usize);
    Some(Question { id, line, weight: weight.unwrap_or(Points::ONE), is_open, accepted })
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
