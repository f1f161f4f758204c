//! Tells a failure in the words of the student's own code, or of their screen. Pure.

use std::collections::HashMap;

use serde_json::Value;

use super::program::{Program, squashed};
use crate::languages::Grammar;
use crate::model::{
    Call, Console, Detail, Difference, Failure, Finding, Refusal, Side, Sides, Symptom, Told, Type,
    Verdict, Vocabulary, Wanted, Way, text,
};

/// How many of the latest calls are told as leading up to a failure.
const MAX_STEPS: usize = 12;

pub(super) enum Words<'a> {
    /// A program that speaks the protocol has the game's own words.
    Protocol,
    Console(&'a Vocabulary),
    Code(Names<'a>),
}

/// What the student calls things.
pub(super) struct Names<'a> {
    game: &'a Vocabulary,
    grammar: &'a Grammar,
    /// The class that `new` constructs. It is empty for a module of functions.
    class: &'a str,
    functions: HashMap<String, &'a str>,
    all: HashMap<String, &'a str>,
}

impl<'a> Words<'a> {
    pub fn of_code(
        game: &'a Vocabulary,
        program: &Program<'a>,
        grammar: &'a Grammar,
        class: &'a str,
    ) -> Self {
        let class = class.rsplit('.').next().unwrap_or(class);
        Self::Code(Names {
            game,
            grammar,
            class,
            functions: program.functions(),
            all: program.names(),
        })
    }

    /// The class of exception for an error kind.
    pub fn exception(&self, kind: &str) -> String {
        let Self::Code(names) = self else { return kind.into() };
        let usual = (names.grammar.wording.exception)(kind);
        let own = ["error", "exception", ""].map(|end| squashed(kind) + end);
        let own = own.iter().filter_map(|name| names.all.get(name));
        own.into_iter()
            .find(|name| name.starts_with(char::is_uppercase))
            .map_or(usual, |it| (*it).into())
    }

    /// Adds the student's words to a failure's findings.
    pub fn tell(&self, failure: &mut Failure) {
        let Failure { finding, departure, played, view, .. } = failure;
        let early = played.calls.get(..played.until_departure).unwrap_or_default();
        for (finding, calls) in
            departure.iter_mut().map(|it| (it, early)).chain([(finding, &played.calls[..])])
        {
            let Some(((last, was_refused), before)) = calls.split_last() else { continue };
            let each = finding.differences.iter();
            finding.told = match self {
                Self::Protocol => None,
                Self::Console(game) => {
                    let typed =
                        view.iter().flat_map(|view| view.typed.iter().take(calls.len()).flatten());
                    let line = |line: &String| {
                        if line.is_empty() { "(Enter)".into() } else { line.clone() }
                    };
                    let typed = Vec::from_iter(typed.map(line)).join(", ");
                    let after =
                        Vec::from_iter((!typed.is_empty()).then(|| format!("typing {typed}")));
                    Some(Told { after, sentences: each.map(|it| on_screen(game, it)).collect() })
                }
                Self::Code(names) => {
                    let skipped = before.len().saturating_sub(MAX_STEPS);
                    let steps = before[skipped..].iter().map(|(call, _)| names.call(call));
                    let after = (skipped > 0).then(|| "...".into()).into_iter().chain(steps);
                    let sentences =
                        each.map(|it| self.sentence(names, last, *was_refused, it)).collect();
                    Some(Told { after: after.filter(|it| !it.is_empty()).collect(), sentences })
                }
            };
        }
    }

    fn sentence(
        &self,
        names: &Names,
        call: &Call,
        was_refused: bool,
        wrong: &Difference,
    ) -> String {
        let [throw, threw] = names.grammar.wording.throw;
        let is_code = names.function(call).is_some() && names.sentence(call).is_none();
        let made = Some(names.call(call)).filter(|it| !it.is_empty()).unwrap_or("the start".into());
        let subject = if is_code { made.clone() } else { format!("{made}: it") };
        match (&wrong.field, wrong.sides.as_deref()) {
            (Some(field), sides) => {
                let own =
                    wrong.message.strip_prefix(&format!("{field}: ")).unwrap_or(&wrong.message);
                let what = match sides
                    .filter(|_| !matches!(wrong.detail, Some(Detail::Boards { .. })))
                {
                    Some(Sides { expected, got }) => {
                        format!("is {}, but should be {}", names.value(got), names.value(expected))
                    }
                    None => format!("is wrong: {own}"),
                };
                let refused = if was_refused {
                    format!(", which {threw} an exception")
                } else {
                    String::new()
                };
                let field = names.field(field, true);
                if is_code {
                    format!("After {made}{refused}, {field} {what}.")
                } else {
                    format!("{made}{refused}. Then {field} {what}.")
                }
            }
            (None, Some(Sides { got: Side { thrown: Some(thrown), .. }, .. }))
                if thrown.is_stub() =>
            {
                let why = thrown.message.as_deref().filter(|_| thrown.is_absent);
                why.map_or(format!("{subject} is not implemented yet."), |why| format!("{why}."))
            }
            (None, Some(Sides { expected, got })) => {
                let did = match &got.thrown {
                    Some(thrown) => format!("{threw} {}{}", self.class_of(thrown), thrown.remark()),
                    None if got.answers.is_empty() && !got.is_error() => format!("{threw} nothing"),
                    None => format!("returned {}", names.value(got)),
                };
                let fair =
                    expected.answers.iter().map(|answer| self.wanted(names, call, answer, throw));
                let mut fair = Vec::from_iter(fair);
                fair.dedup();
                let fair = if fair.is_empty() {
                    format!("give {}", expected.words)
                } else {
                    text::either(fair)
                };
                format!("{subject} {did}, but should {fair}.")
            }
            (None, None) => format!("{made}: {}", wrong.message),
        }
    }

    fn class_of(&self, thrown: &Refusal) -> String {
        let class = thrown.class.as_deref().and_then(|class| class.rsplit(['.', '$']).next());
        class.map_or_else(|| self.exception(&thrown.kind), |class| text::clip(class).into())
    }

    /// A fair answer, in words that follow "should".
    fn wanted(&self, names: &Names<'_>, call: &Call, answer: &Wanted, throw: &str) -> String {
        let returns = names.game.returns(call);
        match answer {
            Wanted::Success | Wanted::Anything if returns.refusals().is_empty() => "succeed".into(),
            Wanted::AnyError => format!("{throw} an exception"),
            Wanted::Error(kinds)
                if kinds.iter().all(|it| returns.value_of_refusal(it).is_none()) =>
            {
                format!("{throw} {}", text::either(kinds.iter().map(|kind| self.exception(kind))))
            }
            Wanted::Success | Wanted::Anything => "make the move".into(),
            _ => format!("return {}", names.value(&Side::wanted(answer, returns))),
        }
    }

    /// What a failure comes to. `method` is the best guess at where it is, for a call that is no
    /// single call of the student's code.
    pub fn title(&self, failure: &Failure, verdict: Verdict, method: Option<&str>) -> String {
        let (verdict, finding) = failure.first_wrong(verdict);
        let (call, was_refused) = match failure.calls_to_first_wrong().last() {
            Some((call, was_refused)) => (Some(call), *was_refused),
            None => (None, false),
        };
        let Symptom { op, way } = Symptom::of(verdict, finding);
        let subject = match self {
            Self::Protocol => op,
            Self::Console(_) => "The program".into(),
            Self::Code(names) => match call.and_then(|call| names.function(call)).or(method) {
                Some(method) => names.grammar.wording.method(method, names.class),
                None => "The code".into(),
            },
        };
        let first = finding.differences.first();
        let thrown = first.and_then(|first| first.sides.as_ref()?.got.thrown.as_ref());
        match (&failure.mistake, thrown) {
            (_, Some(Refusal { is_absent: true, message: Some(why), .. })) => why.clone(),
            (Some(mistake), _) => format!("{subject} {}", mistake.title),
            (_, Some(thrown)) if thrown.lacked_input => {
                format!("{subject} reads input when none is due")
            }
            _ => format!("{subject} {}", self.predicate(&way, finding, was_refused)),
        }
    }

    fn predicate(&self, way: &Way, finding: &Finding, was_refused: bool) -> String {
        let first = finding.differences.first();
        let sides = first.and_then(|first| first.sides.as_deref());
        let is_due = sides.is_some_and(|sides| sides.expected.is_error());
        match (self, way) {
            (_, Way::Stopped(verdict)) => stopped(*verdict).into(),
            (_, Way::Unwritten) => "is not implemented yet".into(),
            (_, Way::Breach) => {
                let message = first.map_or("", |first| &first.message);
                format!("breaks a rule: {}", message.split([':', ',']).next().unwrap_or(message))
            }
            (Self::Console(game), _) => on_screen_in_short(game, way, finding),
            (Self::Code(names), Way::State(field)) => {
                let when = if was_refused { " when it refuses a call" } else { "" };
                format!("leaves {} wrong{when}", names.field(field, false))
            }
            (Self::Code(names), Way::Error(_) | Way::Unrefused) => {
                let [throw, _] = names.grammar.wording.throw;
                match sides.and_then(|sides| sides.got.thrown.as_ref()) {
                    Some(thrown) if is_due => {
                        format!("{throw}s the wrong exception, {}", self.class_of(thrown))
                    }
                    Some(thrown) => {
                        format!("{throw}s {} where it should not", self.class_of(thrown))
                    }
                    None if *way == Way::Unrefused => "accepts a call that it should refuse".into(),
                    None => "refuses a call in the wrong way, or one that it should accept".into(),
                }
            }
            (Self::Code(names), Way::Returns(value)) => {
                format!("wrongly returns {}", names.spelled(value))
            }
            _ => way.to_string(),
        }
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

impl Names<'_> {
    /// The student's function for a call, if it has one.
    fn function(&self, call: &Call) -> Option<&str> {
        let method = self.game.operation(&call.op).and_then(|it| it.method.as_deref());
        match method {
            None if call.is_new() && self.sentence(call).is_some() => None,
            None if call.is_new() => Some(self.class).filter(|class| !class.is_empty()),
            _ => self
                .functions
                .get(&squashed(method.unwrap_or(&call.op).split('.').next()?))
                .copied(),
        }
    }

    fn sentence(&self, call: &Call) -> Option<&'static str> {
        self.game.operation(&call.op)?.sentence
    }

    /// A call as code, or else as a sentence. It is empty for a `new` that runs nothing.
    fn call(&self, call: &Call) -> String {
        let Some(operation) = self.game.operation_of(call) else { return call.to_string() };
        let args = operation.parameters.iter().zip(&call.args);
        let args = Vec::from_iter(args.map(|((name, of), arg)| (name, self.argument(of, arg))));
        let all = Vec::from_iter(args.iter().map(|(_, arg)| &**arg)).join(", ");
        let made = match (operation.sentence, self.function(call)) {
            (Some(sentence), _) => {
                let fill = |text: String, (name, arg): &(_, String)| {
                    text.replace(&format!("{{{name}}}"), arg)
                };
                args.iter().fold(sentence.into(), fill)
            }
            (_, Some(class)) if class == self.class && !self.has_sentences() => {
                format!("{}{class}({all})", self.grammar.wording.new)
            }
            _ if call.is_new() && operation.method.is_none() => String::new(),
            (_, Some(function)) => format!("{function}({all})"),
            // An instructor's adapter has it, or the student has not written it.
            _ if operation.about.is_empty() => format!("{}({all})", call.op),
            _ => format!("{} {all} ({})", call.op.replace('_', " "), operation.about)
                .replace("  (", " ("),
        };
        match &call.input[..] {
            [] => made,
            lines => format!("{made}, typing {}", text::clip(&lines.join(", "))),
        }
    }

    /// Whether the game is played through an adapter that makes its own objects.
    fn has_sentences(&self) -> bool {
        self.game.operations.iter().any(|operation| operation.sentence.is_some())
    }

    fn argument(&self, of: &Type, value: &Value) -> String {
        match (of.core(), value) {
            (Type::Text, Value::String(word)) if self.has_sentences() => word.clone(),
            _ => self.spelled(&text::clip(&of.spell(value))),
        }
    }

    fn value(&self, side: &Side) -> String {
        self.spelled(&side.words)
    }

    /// Values in scenario notation, with the language's own words for null and the truths.
    fn spelled(&self, words: &str) -> String {
        let [yes, no] = self.grammar.truths;
        let respell = |part: &str| {
            let word = part.trim_end_matches(|c: char| !c.is_alphanumeric());
            let own = [("null", self.grammar.wording.null), ("true", yes), ("false", no)];
            own.iter()
                .find(|(json, _)| *json == word)
                .map_or(part.into(), |(_, own)| part.replace(word, own))
        };
        words.split_inclusive(|c: char| !c.is_alphanumeric()).map(respell).collect()
    }

    /// A state field by the student's name for it, or else in words.
    fn field(&self, name: &str, explains: bool) -> String {
        let about = self.game.field(name).map_or("", |field| &field.about);
        match self.all.get(&squashed(name)).filter(|_| !self.has_sentences()) {
            Some(own) => (*own).into(),
            None if explains && !about.is_empty() => {
                format!("the {} ({about})", name.replace('_', " "))
            }
            None => format!("the {}", name.replace('_', " ")),
        }
    }
}

/// Whether a difference is in how the game stands: running, won or drawn.
fn is_result(game: &Vocabulary, wrong: &Difference) -> bool {
    let result = game.console.as_ref().map(|console| &*console.result);
    wrong.field.is_none() || wrong.field.as_deref() == result
}

/// What a console does to show a result, in words that follow "should".
fn announcing(result: &str) -> String {
    match result {
        "null" | "no error" => "go on with the game".into(),
        Console::DRAW | Console::WIN | Console::LOSS => format!("announce a {result}"),
        seat => format!("announce that {seat} wins"),
    }
}

fn on_screen(game: &Vocabulary, wrong: &Difference) -> String {
    let Some(Sides { expected, got }) = wrong.sides.as_deref() else {
        return wrong.message.clone();
    };
    let about = wrong.field.as_ref().and_then(|name| game.field(name)).map(|field| &field.about);
    match (&wrong.field, &wrong.detail) {
        (Some(_), Some(Detail::Boards { .. })) => {
            format!("The board is wrong: {}.", wrong.message.split_once(": ").unwrap_or_default().1)
        }
        (None, _) if expected.is_error() => {
            "The program should refuse that and ask again, but it took it.".into()
        }
        (None, _) if got.is_error() => "The program should take that, but it refused it.".into(),
        _ if is_result(game, wrong) => {
            let did =
                announcing(&got.words).replace("go on", "went on").replace("announce", "announced");
            format!("The program should {}, but it {did}.", announcing(&expected.words))
        }
        (field, _) => {
            let what = about
                .filter(|it| !it.is_empty())
                .map_or(field.clone().unwrap_or_default(), |it| it.to_string());
            format!(
                "The screen is wrong about {what}: it shows {}, but should show {}.",
                got.words, expected.words
            )
        }
    }
}

fn on_screen_in_short(game: &Vocabulary, way: &Way, finding: &Finding) -> String {
    let result = finding.differences.iter().find(|wrong| is_result(game, wrong));
    let is_early =
        result.and_then(|it| it.sides.as_ref()).is_some_and(|it| it.expected.words == "null");
    let console = game.console.as_deref();
    match way {
        Way::Unrefused => "takes a line that it should refuse".into(),
        Way::Error(_) => "refuses a legal move".into(),
        Way::Returns(_) => "misses the end of a game that is won".into(),
        Way::WrongValue if is_early => "announces a winner too soon".into(),
        Way::WrongValue => "announces the wrong winner".into(),
        Way::State(field) if console.is_some_and(|it| it.grid == *field) => {
            "draws the wrong board".into()
        }
        Way::State(field) if console.is_some_and(|it| it.turn == *field) => {
            "asks the wrong player".into()
        }
        Way::State(field) => match game.field(field).filter(|it| !it.about.is_empty()) {
            Some(field) => format!("is wrong about {}", field.about),
            None => format!("shows the wrong {field}"),
        },
        other => other.to_string(),
    }
}
