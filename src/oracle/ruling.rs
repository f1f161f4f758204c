//! What one running copy of the reference says, held to what the game file declares.

use std::collections::BTreeMap;

use serde_json::Value;

use super::features::shape;
use super::{Rule, Rules, Supply};
use crate::games::Answer;
use crate::model::{
    Call, Field, Getter, Grid, Name, Refusal, Reply, State, Stop, Type, Verdict, Vocabulary, text,
};
use crate::subject::Subject;

/// Why the reference has no usable answer to a call.
pub(super) enum Trouble {
    /// A helper says that the call is unspecified.
    Unspecified(String),
    /// It went wrong, and the values in the call or in the game so far may be the cause.
    WithValues(Stop),
    /// Its result is not among those that its helper calls fair.
    Contradiction(Stop),
    /// It went wrong in a way that no value can excuse.
    Inexcusable(Stop),
}

impl From<Stop> for Trouble {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Fault(verdict, _) if verdict != Verdict::BuildError => Self::WithValues(stop),
            _ => Self::Inexcusable(stop),
        }
    }
}

impl Trouble {
    fn wrong(why: String) -> Self {
        Self::WithValues(Stop::BadInput(why))
    }

    pub fn lasting(why: String) -> Self {
        Self::Inexcusable(Stop::BadInput(why))
    }

    pub fn stop(&self) -> Option<&Stop> {
        match self {
            Self::Unspecified(_) => None,
            Self::WithValues(stop) | Self::Contradiction(stop) | Self::Inexcusable(stop) => {
                Some(stop)
            }
        }
    }

    pub fn into_stop(self) -> Stop {
        match self {
            Self::Unspecified(why) => Stop::Unplayable(why),
            Self::WithValues(stop) | Self::Contradiction(stop) | Self::Inexcusable(stop) => stop,
        }
    }

    /// Whether the copy that met it is of no further use.
    pub fn has_ended_instance(&self) -> bool {
        !matches!(self.stop(), None | Some(Stop::BadInput(_)))
    }
}

/// One running copy of the reference, with all that the game file says of it.
pub(super) struct Judge<'a> {
    pub instance: &'a mut dyn Subject,
    pub vocabulary: &'a Vocabulary,
    pub rules: &'a Rules,
}

impl<'a> Judge<'a> {
    fn rule(&self, call: &Call) -> Result<&'a Rule, Trouble> {
        self.rules.of(&call.op).ok_or_else(|| Trouble::Unspecified(format!("`{call}` is unknown")))
    }

    /// The reply to a call. If there is none, the stop quotes what was printed last.
    fn reply(&mut self, call: &Call, lead: &str) -> Result<Reply, Stop> {
        self.instance.call(call).map_err(|stop| match stop {
            Stop::Fault(verdict, why) => {
                let last = text::last_words(&self.instance.output());
                Stop::Fault(verdict, format!("{lead}{why}{last}"))
            }
            other => other,
        })
    }

    /// What a helper returns for these arguments. It must be of this type.
    fn help(&mut self, helper: &Name, args: &[Value], of: &Type) -> Result<Value, Trouble> {
        let name = format!("its helper `{helper}`");
        match self.reply(&Call::new(helper.clone(), args), &format!("in {name}, "))?.answer {
            Ok(value) => fit(value, of, &format!("the result of {name}")),
            Err(refusal) if refusal.is_stub() => {
                Err(Trouble::lasting(format!("{name} is missing{}", refusal.remark())))
            }
            Err(refusal) => Err(Trouble::wrong(format!("{name} {}", gave(&refusal)))),
        }
    }

    fn is_specified(&mut self, call: &Call) -> Result<bool, Trouble> {
        let helper = self.rules.of(&call.op).and_then(|rule| rule.only_when.as_ref());
        helper.map_or(Ok(true), |helper| Ok(self.help(helper, &call.args, &Type::Bool)? == true))
    }

    /// Plays a call, and gives all that is fair as an answer to it.
    pub fn ruling(&mut self, call: &Call) -> Result<Answer, Trouble> {
        let (rule, returns) = (self.rule(call)?, self.vocabulary.returns(call));
        if !self.is_specified(call)? {
            return Err(Trouble::Unspecified(format!(
                "the game file leaves `{}` unspecified here, so any answer to it is fair",
                text::clip(&self.vocabulary.describe(call))
            )));
        }
        let Some(helper) = &rule.any_of else { return self.answer(call) };
        // It is asked first, since the call may change the game. Where the call is refused, it need
        // not have an answer.
        let fair = match self.help(helper, &call.args, &returns.clone().bag()) {
            Err(trouble) if trouble.has_ended_instance() => return Err(trouble),
            fair => fair,
        };
        let answer = self.answer(call)?;
        let (Answer::Returns(own), printed) = answer.split() else { return Ok(answer) };
        let Value::Array(listed) = fair? else { return Ok(answer) };
        // "No best move" and null say the same.
        if listed.is_empty() && own.is_null() {
            return Ok(answer);
        }
        if !listed.iter().any(|fair| returns.matches(fair, own)) {
            let (own, listed) = (returns.show(own), returns.clone().bag().show(&listed.into()));
            let why = format!("it returns {own}, but its helper `{helper}` allows only {listed}");
            return Err(Trouble::Contradiction(Stop::BadInput(why)));
        }
        let mut all = vec![own.clone()];
        for fair in listed {
            if !all.iter().any(|known| returns.matches(known, &fair)) {
                all.push(fair);
            }
        }
        Ok(match printed {
            _ if all.len() == 1 => answer,
            Some(text) => Answer::Prints(Answer::ReturnsAny(all).into(), text.into()),
            None => Answer::ReturnsAny(all),
        })
    }

    /// Plays a call with no helper, and gives the reference's own answer.
    pub fn answer(&mut self, call: &Call) -> Result<Answer, Trouble> {
        let (rule, returns) = (self.rule(call)?, self.vocabulary.returns(call));
        let reply = self.reply(call, "")?;
        if let Some(name) = self.vocabulary.changed_argument(call, &reply) {
            return Err(Trouble::wrong(format!("it changed `{name}`, which is among its `keeps`")));
        }
        let refusing = |kind: &Name| {
            let others = rule.errors.iter().filter(|&other| rule.any_error && other != kind);
            Answer::Refuses([kind].into_iter().chain(others).cloned().collect())
        };
        let refusal = match reply.answer {
            Ok(value) if let Some(kind) = returns.kind_of_refusal(&value) => {
                return Ok(refusing(kind));
            }
            Ok(value) => {
                let is_ignored = returns.is_nothing();
                let value =
                    if is_ignored { Value::Null } else { fit(value, returns, "its result")? };
                return Ok(match reply.printed {
                    Some(text) => Answer::Prints(Answer::Returns(value).into(), text),
                    None => Answer::Returns(value),
                });
            }
            Err(refusal) => refusal,
        };
        let is_thrown =
            |kind: &&Name| **kind == refusal.kind && returns.value_of_refusal(kind).is_none();
        match rule.errors.iter().find(is_thrown) {
            Some(kind) => Ok(refusing(kind)),
            None if refusal.is_stub() => Err(Trouble::lasting(format!("it {}", gave(&refusal)))),
            None if rule.takes_any_exception => Ok(Answer::Fails),
            None => Err(Trouble::wrong(format!(
                "it {}, which is not among the `errors` of `{}`",
                gave(&refusal),
                call.op
            ))),
        }
    }

    /// The state, with only declared fields. One is left out if the call that reads it is
    /// unspecified, or if the game is being set up and does not have it yet.
    pub fn state(&mut self, is_in_setup: bool) -> Result<State, Trouble> {
        let mut shown = match self.reply(&Call::state(), "")?.answer {
            Ok(Value::Object(state)) => state,
            _ if is_in_setup => State::new(),
            Ok(_) => return Err(Trouble::wrong("its `state` is not an object".into())),
            Err(refusal) => return Err(Trouble::wrong(format!("its `state` {}", gave(&refusal)))),
        };
        let mut state = State::new();
        for Field { name, of, getter, .. } in self.vocabulary.fields.iter().map(|it| &**it) {
            if let Some(Getter::Result(call) | Getter::Printed(call)) = getter
                && !self.is_specified(call)?
            {
                continue;
            }
            let missing = || Trouble::lasting(format!("its `state` has no `{name}`"));
            let value = shown.remove(&**name).ok_or_else(missing);
            match value.and_then(|value| fit(value, of, &format!("`{name}`"))) {
                Ok(value) => drop(state.insert(name.to_string(), value)),
                Err(_) if is_in_setup => {}
                Err(trouble) => return Err(trouble),
            }
        }
        Ok(state)
    }

    /// Asks a helper for the values of its type, and keeps them.
    pub fn fill(&mut self, supply: &Supply) -> Result<(), Trouble> {
        let Supply { helper, of, groups } = supply;
        let mut alike = BTreeMap::<String, Vec<Value>>::new();
        if let Value::Array(values) = self.help(helper, &[], &of.clone().bag())? {
            for value in values {
                alike.entry(shape(of, &value)).or_default().push(value);
            }
        }
        if alike.is_empty() {
            return Err(Trouble::lasting(format!("its helper `{helper}` gives no value")));
        }
        groups.get_or_init(|| alike.into_values().collect());
        Ok(())
    }
}

fn gave(refusal: &Refusal) -> String {
    format!("gave {refusal}{}", refusal.place().map(|at| format!(" {at}")).unwrap_or_default())
}

/// The value, if it is of the type that is declared for it.
fn fit(value: Value, of: &Type, what: &str) -> Result<Value, Trouble> {
    why_unfit(&value, of).map_or(Ok(value), |why| Err(Trouble::wrong(format!("{what} {why}"))))
}

fn why_unfit(value: &Value, of: &Type) -> Option<String> {
    if let Some((item, items)) = of.item().zip(value.as_array()) {
        let why = items.iter().find_map(|value| why_unfit(value, item))?;
        return Some(format!("has an item that {why}"));
    }
    if !of.holds(value) {
        let is_number_as_text = value.as_str().is_some_and(|text| text.parse::<i32>().is_ok());
        let advice = if is_number_as_text && matches!(of.core(), Type::Int) {
            r#" (in a game file, `[2, 4]` is a choice of numbers, and `["2", "4"]` one of texts)"#
        } else {
            ""
        };
        return Some(format!("is {}, but is declared as {of}{advice}", of.show(value)));
    }
    let grid = Grid::read(value).filter(|_| of.is_grid() && of.kind_of_refusal(value).is_none())?;
    let rows: Vec<String> = grid.spaced_rows().collect();
    match of.read_rows(rows.iter().map(String::as_str)) {
        Err(why) => Some(format!("is not the grid that is declared: {why}")),
        Ok(_) => grid
            .all_cells()
            .any(|cell| cell == Grid::ANYTHING)
            .then(|| "has a cell `?`, which in a scenario means anything: use another".into()),
    }
}
