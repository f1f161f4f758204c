//! A node to a value of the type that it fills.

use serde_json::Value;

use crate::model::Type;
use crate::yaml::{Kind, Node, Reader};

pub(crate) fn read_value(reader: &mut Reader, node: &Node, of: &Type, what: &str) -> Option<Value> {
    match (&node.kind, of.without_null()) {
        (Kind::Scalar(scalar), inner) => {
            if matches!(inner, Type::Text) {
                reader.text(node, what);
            }
            let read = of.read(&scalar.text, scalar.quoted);
            read.map_or_else(|advice| reader.invalid(node.span, &scalar.text, what, advice), Some)
        }
        (Kind::List(items), Type::List(item) | Type::Bag(item)) => reader
            .each(&**items, |reader, node| read_value(reader, node, item, what))
            .map(Value::from),
        (Kind::List(rows), Type::Grid(_)) => {
            let rows = reader.each(&**rows, |reader, row| reader.scalar(row, "a row"))?;
            let read = of.read_rows(rows.iter().map(|row| &*row.text));
            let title = format!("this does not fit {what}");
            read.map_or_else(|advice| reader.fail(node.span, title, advice), Some)
        }
        (Kind::Blank, _) => Some(Value::Null),
        _ => reader.misshapen(node, what, of),
    }
}
