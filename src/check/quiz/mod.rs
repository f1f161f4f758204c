//! The `quiz` check. A submission's answers are only collected; they are marked in the pure step,
//! together with those that staff give.

mod questions;

use std::collections::HashSet;

pub(crate) use questions::{MARK, Question, Quiz};

use super::{Check, CheckKind, Examine, Examined, Nature};
use crate::build::{Builder, Work};
use crate::model::{
    Blank, Bytes, Difference, Finding, ItemMark, Legacy, Outcome, Stop, Verdict, decode, text,
};
use crate::submission::file_name;
use crate::yaml::{Key, Role, Shape};

const MAX_FILE_SIZE: Bytes = Bytes::mebi(1);
const MAX_ANSWER_LEN: usize = 1000;

pub(super) const KIND: CheckKind = CheckKind {
    key: Key::new("quiz", Shape::Path(Role::Secret), "The file of questions and right answers."),
    rank: 90,
    read: |reader, row, _| Some(Box::new(questions::read(reader, row)?)),
};

impl Check for Quiz {
    fn prepare(&self, _: &Builder) -> Result<Examine<'_>, Stop> {
        Ok(Box::new(|job| collect(self, &job.built.work)))
    }

    fn nature(&self) -> Nature {
        Nature { is_for_staff: true, ..Nature::default() }
    }
}

fn collect(quiz: &Quiz, work: &Work) -> Result<Examined, Stop> {
    let name = quiz.answers_in.as_deref().map(file_name);
    let is_wanted = |path: &&str| name.is_some_and(|it| file_name(path).eq_ignore_ascii_case(it));
    let mut paths: Vec<&str> = work.submission.paths().filter(is_wanted).collect();
    paths.sort_by_key(|path| path.len());
    let mut found: Option<(&str, Vec<(String, String)>)> = None;
    for path in paths {
        let bytes = work.submission.read(path, MAX_FILE_SIZE)?.unwrap_or_default();
        let answers = read(quiz, &decode(&bytes, Legacy::Accepted).text);
        match &found {
            // A blank form may have been handed in beside the filled one.
            _ if answers.iter().all(|(_, answer)| answer.is_empty()) && found.is_some() => {}
            Some((first, known)) if known.iter().any(|(_, answer)| !answer.is_empty()) => {
                if *known != answers {
                    return Ok(Examined::Pending(format!("{first} and {path} have other answers")));
                }
            }
            _ => found = Some((path, answers)),
        }
    }
    Ok(Examined::Answers(found.map(|(_, answers)| answers).unwrap_or_default()))
}

/// The question whose id, after `prefix`, opens this line, and the rest of the line.
fn labelled<'a>(quiz: &'a Quiz, line: &'a str, prefix: &str) -> Option<(&'a str, &'a str)> {
    let (label, answer) = line.split_once([':', '=', '.', ')'])?;
    let is_decimal = label.trim().bytes().all(|byte| byte.is_ascii_digit())
        && line[label.len()..].starts_with('.')
        && answer.starts_with(|c: char| c.is_ascii_digit());
    let label = format!("{prefix}{}", label.trim());
    let question = quiz.questions.iter().find(|one| label.eq_ignore_ascii_case(&one.id))?;
    (!is_decimal).then_some((&*question.id, answer))
}

/// The answers in a text. A line that opens with an id starts one, which runs up to the next.
fn read(quiz: &Quiz, text: &str) -> Vec<(String, String)> {
    let lines = || text.split(['\n', '\r']);
    let named: HashSet<&str> =
        lines().filter_map(|line| Some(labelled(quiz, line, "")?.0)).collect();
    let mut answers: Vec<(String, String)> = Vec::new();
    for line in lines() {
        // People number their answers `1.` where the id is `q1`. Beside `q1:`, that is a list.
        let numbered = || labelled(quiz, line, "q").filter(|(id, _)| !named.contains(id));
        let opened = labelled(quiz, line, "").or_else(numbered);
        let opened = opened.map(|(id, answer)| (id.to_owned(), answer.to_owned()));
        match (opened, answers.last_mut()) {
            (Some(answer), _) => {
                answers.retain(|(id, _)| *id != answer.0);
                answers.push(answer);
            }
            (None, Some((_, answer))) => answer.extend([" ", line]),
            (None, None) => {}
        }
    }
    let tidy =
        |(id, answer): (String, String)| (id, text::clip_to(answer.trim(), MAX_ANSWER_LEN).into());
    answers.into_iter().map(tidy).collect()
}

/// The quiz as tests, which tell no right answer, and the answers that a person should read.
/// `from_staff` are answers that staff collected, and `judged` those that they have read.
pub(crate) fn mark(
    quiz: &Quiz,
    examined: &Examined,
    from_staff: &[(String, String)],
    judged: &[ItemMark],
) -> (Examined, Vec<Blank>) {
    let is_all_judged = judged.len() == quiz.questions.len();
    let handed_in = match examined {
        Examined::Answers(answers) => &answers[..],
        Examined::Pending(_) if from_staff.is_empty() && !is_all_judged => {
            return (examined.clone(), Vec::new());
        }
        _ => &[],
    };
    let answer_to = |question: &Question| {
        let found = handed_in.iter().chain(from_staff).rfind(|(id, _)| *id == question.id);
        found.map(|(_, answer)| answer.trim())
    };
    if !is_all_judged && quiz.questions.iter().all(|question| answer_to(question).is_none()) {
        let place = quiz.answers_in.as_ref().map(|name| format!(" in {name} or"));
        let why = format!("there are no answers{} from staff", place.unwrap_or_default());
        return (Examined::Pending(why), Vec::new());
    }
    let (mut outcomes, mut to_read) = (Vec::new(), Vec::new());
    for question in &quiz.questions {
        let Question { id, line, weight, .. } = question;
        let test = |verdict| Outcome {
            points: *weight,
            ..Outcome::new(&quiz.file.display().to_string(), *line, id.clone(), verdict)
        };
        let answer = answer_to(question).unwrap_or_default();
        let judged = judged.iter().find(|item| item.name == *id);
        if judged.map_or_else(|| question.accepts(answer), |item| item.points == item.max) {
            outcomes.push(test(Verdict::Pass));
            continue;
        }
        let message = match answer {
            "" => "there is no answer".into(),
            _ if question.is_open && judged.is_none() => {
                let task = format!("is this answer right? \"{answer}\"");
                to_read.push(Blank {
                    item: Some(id.clone()),
                    task,
                    most: Some(*weight),
                    deducts: false,
                });
                format!("\"{}\" is not an answer that the quiz knows", text::clip(answer))
            }
            _ => format!("\"{}\" is not right", text::clip(answer)),
        };
        let differences = vec![Difference::saying(message)];
        let finding = Finding { line: *line, call: id.clone(), differences, ..Finding::default() };
        outcomes.push(test(Verdict::Mismatch).failing(finding.into()));
    }
    (Examined::Tests(outcomes), to_read)
}
