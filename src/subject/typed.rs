//! Stands between a game's vocabulary and a program: it converts values by their declared types,
//! and reads the state fields that only calls can give.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::values::{Fit, encode};
use super::{Pipeline, Subject};
use crate::model::{Call, Field, Getter, Reply, STATE, State, Stop, Type, Vocabulary, text};
use crate::wire::Conversation;

/// How a program has the values of a game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ValueForm {
    /// As the protocol's plain JSON.
    Json,
    /// As a host's tagged values. The student's signatures settle the kind of each collection.
    Declared,
    /// As a host's tagged values, of which a list, a tuple and a set are never equal.
    Dynamic,
}

pub(super) struct Typed<S> {
    inner: S,
    vocabulary: Arc<Vocabulary>,
    form: ValueForm,
    /// The requests that stand for `state`.
    state_calls: Vec<Call>,
}

impl<S: Subject + Pipeline> Typed<S> {
    pub fn new(inner: S, vocabulary: &Arc<Vocabulary>, form: ValueForm) -> Self {
        let fields = &vocabulary.fields;
        let own = fields.iter().any(|field| field.getter.is_none()).then(Call::state);
        let getters = fields.iter().flat_map(|field| &field.getter).flat_map(Getter::calls);
        // The mark tells a host that what the call prints is no part of the program's output.
        let mark = if form == ValueForm::Json { "" } else { "?" };
        let getters =
            getters.map(|call| Call::new(format!("{mark}{}", call.op), call.args.clone()));
        let state_calls = own.into_iter().chain(getters).collect();
        Self { inner, vocabulary: Arc::clone(vocabulary), form, state_calls }
    }

    fn encoded<'c>(&self, call: &'c Call) -> Cow<'c, Call> {
        let operation = self.vocabulary.operation_of(call).filter(|_| self.form != ValueForm::Json);
        let types = operation.iter().flat_map(|it| &it.parameters).map(|(_, of)| of);
        if types.clone().all(Type::is_plain) {
            return Cow::Borrowed(call);
        }
        let args = types.zip(&call.args).map(|(of, arg)| encode(of, arg)).collect();
        Cow::Owned(Call { op: call.op.clone(), args, input: call.input.clone() })
    }

    fn state(&mut self) -> Result<Reply, Stop> {
        if self.state_calls.len() > 1 && self.inner.takes_calls_ahead() {
            self.inner.send_ahead(self.state_calls.clone());
        }
        let mut requests = self.state_calls.iter().peekable();
        let mut reply = match requests.next_if(|own| own.op == STATE) {
            Some(own) => self.inner.call(own)?,
            None => Reply::of(Ok(State::new().into())),
        };
        for field in &self.vocabulary.fields {
            let read =
                field.getter.as_ref().map(|it| read(&mut self.inner, field, it, &mut requests));
            let read = read.transpose()?;
            let Ok(Value::Object(state)) = &mut reply.answer else { continue };
            if let Some(value) = read {
                state.insert(field.name.to_string(), value);
            } else if let Some(value) = state.get_mut(&*field.name)
                && !is_plainly(&field.of, value)
            {
                *value = Fit::Loose.decode(&field.of, value.take());
            }
        }
        Ok(reply)
    }
}

/// A quick yes for the most common values, which decoding would only copy.
fn is_plainly(of: &Type, value: &Value) -> bool {
    match of.core() {
        Type::Grid(cells) => {
            let is_rows = |rows: &Vec<Value>| rows.iter().all(Value::is_string);
            cells.empty.is_none() && value.as_array().is_some_and(is_rows)
        }
        core => core.is_plain() && of.holds(value),
    }
}

/// A field, through the next requests, which are its calls. If one is refused, the value says so.
fn read<'c>(
    subject: &mut dyn Subject,
    field: &Field,
    getter: &Getter,
    requests: impl Iterator<Item = &'c Call>,
) -> Result<Value, Stop> {
    let (mut parts, mut refused) = (Vec::new(), None);
    for (call, request) in getter.calls().iter().zip(requests) {
        let reply = subject.call(request).map_err(|stop| match stop {
            Stop::Fault(verdict, why) => Stop::Fault(verdict, format!("in `{call}`, {why}")),
            other => other,
        })?;
        match (reply.answer, getter) {
            (Ok(_), Getter::Printed(_)) => {
                let seen = text::as_seen(&reply.printed.unwrap_or_default());
                parts.push(field.of.read(&seen, false).unwrap_or(seen.into()));
            }
            (Ok(value), _) => parts.push(value),
            (Err(refusal), _) => {
                let place = refusal.place().map(|place| format!(" {place}")).unwrap_or_default();
                refused.get_or_insert(format!("{refusal} from `{call}`{place}"));
            }
        }
    }
    Ok(match refused {
        Some(words) => Type::misfit(&words),
        None => Fit::Loose.decode(&field.of, getter.join(parts)),
    })
}

impl<S: Subject + Pipeline> Subject for Typed<S> {
    fn begin(&mut self, seed: u64) -> Result<(), Stop> {
        self.inner.begin(seed)
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        if call.op == STATE {
            return self.state();
        }
        let mut reply = self.inner.call(&self.encoded(call))?;
        if let (Ok(value), Some(operation)) =
            (&mut reply.answer, self.vocabulary.operation_of(call))
            && (operation.returns.is_grid() || !is_plainly(&operation.returns, value))
        {
            let is_exact = self.form == ValueForm::Dynamic && !operation.is_helper;
            let fit = if is_exact { Fit::Exact } else { Fit::Loose };
            *value = fit.decode(&operation.returns, value.take());
        }
        Ok(reply)
    }

    fn output(&mut self) -> String {
        self.inner.output()
    }

    fn finish(&mut self) {
        self.inner.finish();
    }

    fn retire(&mut self) {
        self.inner.retire();
    }

    fn pipeline(&mut self) -> Option<&mut dyn Pipeline> {
        Some(self)
    }
}

impl<S: Subject + Pipeline> Pipeline for Typed<S> {
    fn takes_calls_ahead(&self) -> bool {
        self.inner.takes_calls_ahead()
    }

    fn send_ahead(&mut self, calls: Vec<Call>) {
        let mut requests = Vec::with_capacity(calls.len());
        for call in calls {
            if call.op == STATE {
                requests.extend_from_slice(&self.state_calls);
            } else if let Cow::Owned(encoded) = self.encoded(&call) {
                requests.push(encoded);
            } else {
                requests.push(call);
            }
        }
        self.inner.send_ahead(requests);
    }

    fn catch_up(&mut self) -> bool {
        self.inner.catch_up()
    }

    fn conversation(&mut self) -> Option<&mut Conversation> {
        self.inner.conversation()
    }
}
