//! Chooses the words that suit a kind of subject, and makes a title of them.

use super::names::Names;
use super::{code, screen};
use crate::model::{
    Call, Difference, Failure, Finding, Refusal, Symptom, Verdict, Vocabulary, Way,
};

pub(in crate::causes) enum Words<'a> {
    /// A program that speaks the protocol has the game's own words.
    Protocol,
    Console(&'a Vocabulary),
    Code(Names<'a>),
}

/// The method in which a cause is thought to be.
#[derive(Clone, Copy)]
pub(in crate::causes) struct Guess<'a> {
    pub method: &'a str,
    pub is_sure: bool,
}

impl Words<'_> {
    /// Adds the student's words to a failure's findings.
    pub fn tell(&self, failure: &mut Failure) {
        let Failure { finding, departure, played, view, frames, .. } = failure;
        let tell = |finding: &mut Finding, calls: &[(Call, bool)]| {
            finding.told = match self {
                Self::Protocol => None,
                Self::Console(game) => {
                    view.as_ref().map(|it| screen::told(game, finding, it, calls))
                }
                Self::Code(names) => code::told(names, finding, calls),
            };
        };
        tell(finding, &played.calls);
        if let Some((departure, calls)) =
            departure.as_mut().zip(played.calls.get(..played.until_departure))
        {
            tell(departure, calls);
        }
        if let Self::Code(names) = self {
            frames.reword(|number| Some(names.call(&played.calls.get(number.checked_sub(1)?)?.0)));
        }
    }

    /// What a failure comes to. It names the method that was called or, for a call that is no single
    /// call of the student's code, the one that is guessed.
    pub fn title(&self, failure: &Failure, verdict: Verdict, guess: Option<Guess<'_>>) -> String {
        let method = guess.map(|guess| guess.method);
        let (verdict, finding) = failure.first_wrong(verdict);
        let last = failure.calls_to_first_wrong().last();
        let Symptom { op, way } = Symptom::of(verdict, finding);
        if let (Self::Code(names), Way::State(field), Some(method)) = (self, &way, method)
            && names.getter(field) == Some(method)
        {
            return format!("{method}() shows {} wrongly", names.field(field, false));
        }
        let subject = match self {
            Self::Protocol => op,
            Self::Console(_) => "The program".into(),
            Self::Code(names) => {
                let call = last.map(|(call, _)| call);
                let is_sure =
                    guess.is_some_and(|it| it.is_sure) && call.is_some_and(|it| !names.is_code(it));
                match call.and_then(|call| names.function(call)).filter(|_| !is_sure).or(method) {
                    Some(method) => names.grammar.wording.method(method, names.class),
                    None => format!("The step \"{}\"", op.replace('_', " ")),
                }
            }
        };
        let first = finding.differences.first();
        let thrown = first.and_then(|first| first.sides.as_ref()?.got.thrown.as_ref());
        let predicate = match (&failure.mistake, thrown, &way, self) {
            (_, Some(Refusal { is_absent: true, message: Some(why), .. }), ..) => {
                return why.clone();
            }
            (Some(mistake), ..) => mistake.title.clone(),
            (_, Some(thrown), ..) if thrown.lacked_input => "reads input when none is due".into(),
            (.., Way::Stopped(verdict), _) => stopped(*verdict).into(),
            (.., Way::Unwritten, _) => "is not implemented yet".into(),
            (.., Way::Breach(_), _) => {
                format!("breaks a rule: {}", first.map_or("", Difference::gist))
            }
            (.., Self::Console(game)) => screen::predicate(game, &way, finding),
            (.., Self::Code(names)) => {
                code::predicate(names, &way, finding, last.is_some_and(|it| it.1))
            }
            (.., Self::Protocol) => way.to_string(),
        };
        format!("{subject} {predicate}")
    }
}

fn stopped(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Timeout => "does not finish in time",
        Verdict::OutputLimit => "prints without end",
        Verdict::MemoryLimit => "uses too much memory",
        Verdict::ProtocolError => "gives a reply that does not follow the protocol",
        Verdict::Unreadable => "shows a screen that could not be read",
        _ => "crashes, or ends too soon",
    }
}
