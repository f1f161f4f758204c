//! The `quiz` check. A submission's answers are only collected; they are marked in the pure step,
//! together with those that staff give.

use super::{Built, Examined};
use crate::java::decode;
use crate::model::{Bytes, Difference, Finding, Outcome, Stop, Verdict, text};
use crate::spec::{Question, Quiz};
use crate::submission::file_name;

const LARGEST_FILE: Bytes = Bytes::mebi(1);
const LONGEST_ANSWER: usize = 1000;

pub(super) fn collect(quiz: &Quiz, built: &Built) -> Result<Examined, Stop> {
    let is_wanted = |path: &&str| {
        quiz.answers_in
            .as_ref()
            .is_some_and(|it| file_name(path).eq_ignore_ascii_case(file_name(it)))
    };
    let path = built.submission.paths().filter(is_wanted).min_by_key(|path| path.len());
    let bytes = path.map(|path| built.submission.read(path, LARGEST_FILE)).transpose()?.flatten();
    Ok(Examined::Answers(read(quiz, &decode(&bytes.unwrap_or_default()).0)))
}

/// A line that opens with an id starts an answer, which runs up to the next such line.
fn read(quiz: &Quiz, text: &str) -> Vec<(String, String)> {
    let mut answers: Vec<(String, String)> = Vec::new();
    for line in text.split(['\n', '\r']) {
        let opened = line.split_once([':', '=', '.', ')']).and_then(|(label, answer)| {
            // People number their answers `1.` where the id is `q1`.
            let labels = [label.trim().to_owned(), format!("q{}", label.trim())];
            let is_named =
                |one: &&Question| labels.iter().any(|label| label.eq_ignore_ascii_case(&one.id));
            Some((quiz.questions.iter().find(is_named)?.id.clone(), answer.to_owned()))
        });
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
        |(id, answer): (String, String)| (id, text::clip_to(answer.trim(), LONGEST_ANSWER).into());
    answers.into_iter().map(tidy).collect()
}

/// The quiz as tests, and why a person should look. Nothing in either tells a right answer.
pub(super) fn mark(
    quiz: &Quiz,
    examined: &Examined,
    from_staff: &[(String, String)],
) -> (Examined, Vec<String>) {
    let handed_in = if let Examined::Answers(answers) = examined { &answers[..] } else { &[] };
    let answer_to = |question: &Question| {
        let found = handed_in.iter().chain(from_staff).rfind(|(id, _)| *id == question.id);
        found.map(|(_, answer)| answer.trim())
    };
    if quiz.questions.iter().all(|question| answer_to(question).is_none()) {
        let place = quiz.answers_in.as_ref().map(|name| format!(" in {name} or"));
        let why = format!("there are no answers{} from staff", place.unwrap_or_default());
        return (Examined::Pending(why), Vec::new());
    }
    let (mut outcomes, mut doubts) = (Vec::new(), Vec::new());
    for question in &quiz.questions {
        let Question { id, line, weight, .. } = question;
        let test = |verdict| Outcome {
            points: *weight,
            ..Outcome::new(&quiz.file.display().to_string(), *line, id.clone(), verdict)
        };
        let message = match answer_to(question).unwrap_or_default() {
            "" => "there is no answer".into(),
            answer if question.accepts(answer) => {
                outcomes.push(test(Verdict::Pass));
                continue;
            }
            answer if question.is_open => {
                doubts.push(format!("the answer to {id} may be right in other words"));
                format!("\"{}\" is not an answer that the quiz knows", text::clip(answer))
            }
            answer => format!("\"{}\" is not right", text::clip(answer)),
        };
        let differences = vec![Difference::saying(message)];
        let finding = Finding { line: *line, after: Vec::new(), call: id.clone(), differences };
        outcomes.push(test(Verdict::Mismatch).failing(finding.into()));
    }
    (Examined::Tests(outcomes), doubts)
}
