//! How a state field is read, where the student's code does not simply have it.

use serde_json::Value;

use super::{Call, Reply, Type, as_key};

/// The calls that give a state field. They must change nothing.
#[derive(Clone, Debug)]
pub(crate) enum Getter {
    /// What this call returns.
    Result(Call),
    /// What this call prints.
    Printed(Call),
    /// One call for each item of a list.
    Items(Vec<Call>),
    /// One call for each cell of a grid, row by row.
    Cells { calls: Vec<Call>, width: usize },
}

impl Getter {
    pub fn calls(&self) -> &[Call] {
        match self {
            Self::Result(call) | Self::Printed(call) => std::slice::from_ref(call),
            Self::Items(calls) | Self::Cells { calls, .. } => calls,
        }
    }

    /// The reply to the call with this index, where a field of this type has this value.
    pub fn reply(&self, at: usize, of: &Type, value: &Value) -> Reply {
        Reply::of(Ok(match (self, of.core()) {
            (Self::Printed(_), _) => {
                let lines = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                let gap = if of.is_grid() { "\n" } else { " " };
                let printed = Some(Vec::from_iter(lines.iter().map(as_key)).join(gap));
                return Reply { printed, ..Reply::of(Ok(Value::Null)) };
            }
            (Self::Cells { .. }, Type::Grid(cells)) => {
                cells.as_in_code(value).into_iter().flatten().nth(at).into()
            }
            (Self::Items(_), _) => value[at].clone(),
            _ => value.clone(),
        }))
    }

    /// The field's value, from what each of the calls gave.
    pub fn join(&self, mut parts: Vec<Value>) -> Value {
        match self {
            Self::Result(_) | Self::Printed(_) => parts.pop().unwrap_or_default(),
            Self::Items(_) => parts.into(),
            Self::Cells { width, .. } => parts.chunks(*width).map(Value::from).collect(),
        }
    }
}
