//! Values as words, whatever their type.

use std::borrow::Cow;

use serde_json::Value;

/// The name of an operation, state field or error kind.
pub(crate) type Name = Cow<'static, str>;

/// A number as JSON, if it is finite. A whole one has no fraction, as in a reply.
pub(crate) fn number(value: f64) -> Option<Value> {
    if value.fract() == 0.0 && value.abs() < i64::MAX as f64 {
        return Some((value as i64).into());
    }
    serde_json::Number::from_f64(value).map(Value::Number)
}

/// A value as the key of a map. The key's type reads it back.
pub(crate) fn as_key(value: &Value) -> String {
    match value {
        Value::String(word) => word.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(as_key)).join(","),
        other => other.to_string(),
    }
}

/// A value as it would be typed in a scenario.
pub(super) fn as_words(value: &Value) -> String {
    match value {
        Value::String(word) if !word.is_empty() && !word.contains([' ', ',']) => word.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(as_words).collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}
