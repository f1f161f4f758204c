//! Scenarios once they are checked: every name is known and every value has its type.

use std::sync::{Arc, LazyLock};

use serde_json::Value;

use crate::games::Engine;
pub(crate) use crate::model::Wanted;
use crate::model::{Call, Field, Points, Visibility};
use crate::yaml::{Source, Span};

#[derive(Clone, Debug)]
pub(crate) struct Scenario {
    pub source: Arc<Source>,
    pub span: Span,
    pub game: Arc<Engine>,
    pub name: String,
    /// The default `new`, if it is needed, and the file's `setup`.
    pub opening: Arc<[Step]>,
    pub own_steps: Vec<Step>,
    pub points: Points,
    pub tags: Vec<String>,
    pub hint: Option<String>,
    /// The scenarios that must pass first, as indexes into the suite.
    pub needs: Vec<usize>,
    /// The round of the run in which it is played: a later one than that of all it needs.
    pub wave: usize,
    pub repeat: u32,
    /// A field that must not end the same on every run. The runs stop once it has differed.
    pub varies: Option<Arc<Field>>,
    /// The rules judge every call, besides any written expectation.
    pub judged: bool,
    pub visibility: Visibility,
    pub void: Option<String>,
    pub overrides_reference: Option<String>,
}

impl Scenario {
    /// A scenario of calls that only the rules judge, such as a generated game. Each is a line.
    pub fn judged(game: &Arc<Engine>, calls: &[Call]) -> Self {
        static NOWHERE: LazyLock<Arc<Source>> = LazyLock::new(Arc::default);
        let step = |(line, call): (u32, &Call)| Step {
            span: Span::at(line, 0),
            action: Action::Do(call.clone()),
            fair: vec![Expected { answer: Wanted::Anything, ..Expected::default() }],
        };
        Self {
            source: Arc::clone(&NOWHERE),
            span: Span::default(),
            game: Arc::clone(game),
            name: String::new(),
            opening: Arc::default(),
            own_steps: (1..).zip(calls).map(step).collect(),
            points: Points::ONE,
            tags: Vec::new(),
            hint: None,
            needs: Vec::new(),
            wave: 0,
            repeat: 1,
            varies: None,
            judged: true,
            visibility: Visibility::Visible,
            void: None,
            overrides_reference: None,
        }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.opening.iter().chain(&self.own_steps)
    }

    pub fn step(&self, index: usize) -> Option<&Step> {
        self.opening.get(index).or_else(|| self.own_steps.get(index - self.opening.len()))
    }

    /// The place of a step in the file, or the scenario's for a step that nobody wrote.
    pub fn span_of(&self, index: usize) -> Span {
        self.step(index).map(|step| step.span).filter(|span| span.line > 0).unwrap_or(self.span)
    }

    /// Whether it counts, and the reference has the last word on it.
    pub fn is_ruled(&self) -> bool {
        self.void.is_none() && self.overrides_reference.is_none()
    }

    /// Whether failing it costs anything. One that does not catches nobody.
    pub fn can_cost(&self) -> bool {
        self.void.is_none() && self.points > Points::ZERO
    }

    /// Whether its name holds any of the texts, or it has one as a tag. True if there are none.
    pub fn matches(&self, filters: &[String]) -> bool {
        let matches = |text: &String| self.name.contains(text) || self.tags.contains(text);
        filters.is_empty() || filters.iter().any(matches)
    }

    /// The `new` with which it starts.
    pub fn first_call(&self) -> Option<&Call> {
        self.steps().next()?.call()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// Where it is written. The default `new` has no line.
    pub span: Span,
    pub action: Action,
    /// The outcomes that pass, of which there is at least one.
    pub fair: Vec<Expected>,
}

impl Step {
    pub fn call(&self) -> Option<&Call> {
        match &self.action {
            Action::Do(call) => Some(call),
            _ => None,
        }
    }

    pub fn is_new(&self) -> bool {
        self.call().is_some_and(Call::is_new)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Do(Call),
    /// Words that the game's shorthand accepts.
    Moves(Vec<String>),
    /// Only looks at the state.
    Look,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Expected {
    pub answer: Wanted,
    pub prints: Option<Prints>,
    pub state: Vec<(Arc<Field>, Value)>,
}

impl PartialEq for Expected {
    fn eq(&self, other: &Self) -> bool {
        let has = |(field, value): &(Arc<Field>, Value)| {
            other.state.iter().any(|(its, same)| its.name == field.name && same == value)
        };
        (&self.answer, &self.prints) == (&other.answer, &other.prints)
            && self.state.len() == other.state.len()
            && self.state.iter().all(has)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Prints {
    /// The whole text, ignoring what nobody can see.
    Lines(String),
    /// A part of the text, ignoring the same.
    Contains(String),
    Exactly(String),
}
