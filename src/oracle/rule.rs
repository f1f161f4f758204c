//! What a game file says of its operations besides their types.

use std::sync::Arc;

use super::{Domain, Supply};
use crate::model::{Call, NEW, Name, Operation, TimeLimit, Type, Vocabulary};

#[derive(Debug, Default)]
pub(crate) struct Rule {
    pub op: Name,
    pub domains: Vec<Domain>,
    pub errors: Vec<Name>,
    /// Where the reference refuses the call, any of `errors` is fair.
    pub any_error: bool,
    /// Any exception is a refusal, and where the reference throws one, any other is fair.
    pub takes_any_exception: bool,
    /// The helper that gives all the fair results.
    pub any_of: Option<Name>,
    /// The helper that says whether a call is specified.
    pub only_when: Option<Name>,
    /// What it prints is judged too.
    pub prints: bool,
}

impl Rule {
    /// Whether every argument of the call is within its domain.
    pub(super) fn covers(&self, call: &Call) -> bool {
        self.domains.iter().zip(&call.args).all(|(domain, arg)| domain.contains(arg))
    }

    pub(super) fn helpers(&self) -> impl Iterator<Item = &Name> {
        self.only_when.iter().chain(&self.any_of)
    }
}

/// One of the calls with which every generated game opens.
#[derive(Debug)]
pub(crate) enum SetupStep {
    Fixed(Call),
    /// A call of this operation, with any arguments that it accepts.
    Drawn(Name),
}

impl SetupStep {
    pub(super) fn op(&self) -> &Name {
        match self {
            Self::Fixed(Call { op, .. }) | Self::Drawn(op) => op,
        }
    }
}

#[derive(Default)]
pub(crate) struct Rules {
    pub operations: Vec<Rule>,
    /// The kinds of move, in the order in which they take turns.
    pub moves: Vec<Name>,
    /// The `new` of every generated game, if the set-up has one.
    pub opening: Option<Call>,
    /// What follows `new`.
    pub setup: Vec<SetupStep>,
    pub supplies: Vec<Arc<Supply>>,
    /// The reference's limit for one call.
    pub timeout: Option<TimeLimit>,
}

impl Rules {
    pub(super) fn of(&self, op: &str) -> Option<&Rule> {
        self.operations.iter().find(|rule| rule.op == op)
    }

    /// Whether the call is of a known operation, with every argument within its domain.
    pub(super) fn cover(&self, call: &Call) -> bool {
        self.of(&call.op).is_some_and(|rule| rule.covers(call))
    }

    pub(super) fn is_move(&self, op: &str) -> bool {
        self.moves.iter().any(|kind| kind == op)
    }

    /// Whether generated games make the call only to open: it is `new`, or part of the set-up.
    pub(super) fn only_opens(&self, op: &str) -> bool {
        op == NEW || !self.is_move(op) && self.setup.iter().any(|step| step.op() == op)
    }

    pub fn has_open_points(&self) -> bool {
        self.operations.iter().any(|rule| rule.helpers().next().is_some())
    }

    /// Whether a game that has had just these calls, `new` first, is still being set up.
    pub(super) fn is_in_setup<'c>(&self, calls: impl Iterator<Item = &'c Call>) -> bool {
        let (mut calls, mut steps) = (calls.skip(1), self.setup.iter());
        calls.all(|call| steps.next().is_some_and(|step| *step.op() == call.op))
            && steps.next().is_some()
    }

    /// Whether a game, `new` first, goes on with the whole set-up.
    pub(super) fn opens_with_setup(&self, calls: &[Call]) -> bool {
        let ops = calls.iter().skip(1).take(self.setup.len()).map(|call| &call.op);
        calls.first().is_some_and(Call::is_new) && ops.eq(self.setup.iter().map(SetupStep::op))
    }

    /// Whether a shorter game opens as generated ones do, and has moves in no order but those of the
    /// original. The reference need not be ready for any other.
    pub(super) fn keeps_form(&self, original: &[Call], shorter: &[Call]) -> bool {
        let turns = |calls: &[Call]| -> Vec<[Option<usize>; 2]> {
            let kind = |call: &Call| self.moves.iter().position(|kind| *kind == call.op);
            let kinds = calls.iter().skip(1 + self.setup.len()).filter_map(kind).map(Some);
            [None].into_iter().chain(kinds.clone()).zip(kinds).map(<[_; 2]>::from).collect()
        };
        let known = turns(original);
        (self.opens_with_setup(shorter) || self.is_in_setup(shorter.iter()))
            && (self.moves.len() < 2 || turns(shorter).iter().all(|turn| known.contains(turn)))
    }

    /// Whether the game file does not vouch for some value in this call or in those before it, so
    /// that the reference need not have an answer.
    pub(super) fn is_made_up(&self, earlier: &[Call], call: &Call) -> bool {
        let is_given = |call: &Call| {
            let is_it = |step: &SetupStep| matches!(step, SetupStep::Fixed(own) if own == call);
            self.opening.as_ref() == Some(call) || self.setup.iter().any(is_it)
        };
        let has = |call: &Call, is_made_up: fn(&Domain) -> bool| {
            !is_given(call) && self.of(&call.op).is_some_and(|it| it.domains.iter().any(is_made_up))
        };
        // A name that was accepted is no excuse for what goes wrong later.
        let lingers = |domain: &Domain| domain.is_made_up() && !matches!(domain, Domain::Text);
        self.of(&call.op).is_some_and(|rule| !rule.covers(call))
            || has(call, Domain::is_made_up)
            || earlier.iter().any(|call| has(call, lingers))
    }

    /// The operations of the reference: those of the game, and then the helpers.
    pub(super) fn operations_of_reference(&self, game: &Vocabulary) -> Vec<Operation> {
        let helper = |name: &Name, returns| Operation {
            is_helper: true,
            returns,
            ..Operation::new(name.clone(), "")
        };
        let mut all = game.operations.clone();
        for operation in &mut all {
            operation.timeout = operation.timeout.filter(|own| self.timeout < Some(*own));
        }
        for (rule, served) in
            self.operations.iter().filter_map(|it| Some((it, game.operation(&it.op)?)))
        {
            let only_when = rule.only_when.iter().map(|name| helper(name, Type::Bool));
            let any_of = rule.any_of.iter().map(|name| helper(name, served.returns.clone().bag()));
            all.extend(only_when.chain(any_of).map(|helper| Operation {
                parameters: served.parameters.clone(),
                timeout: served.timeout.filter(|own| self.timeout < Some(*own)),
                ..helper
            }));
        }
        all.extend(self.supplies.iter().map(|it| helper(&it.helper, it.of.clone().bag())));
        all
    }
}
