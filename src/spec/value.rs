//! A node to a value of the type that it fills.

use serde_json::Value;

use crate::model::Type;
use crate::yaml::{Kind, Node, Reader};

impl Reader<'_> {
    pub fn value(&mut self, node: &Node, of: &Type, what: &str) -> Option<Value> {
        match (&node.kind, of.without_null()) {
            (Kind::Scalar(scalar), inner) => {
                if matches!(inner, Type::Text) {
                    self.text(node, what);
                }
                let read = of.read(&scalar.text, scalar.quoted);
                read.map_or_else(|advice| self.invalid(node.span, &scalar.text, what, advice), Some)
            }
            (Kind::List(items), Type::List(item) | Type::Bag(item)) => {
                self.each(&**items, |reader, node| reader.value(node, item, what)).map(Value::from)
            }
            (Kind::List(rows), Type::Grid(_)) => {
                let rows = self.each(&**rows, |reader, row| reader.scalar(row, "a row"))?;
                let read = of.read_rows(rows.iter().map(|row| &*row.text));
                let title = format!("this does not fit {what}");
                read.map_or_else(|advice| self.fail(node.span, title, advice), Some)
            }
            (Kind::Blank, _) => Some(Value::Null),
            _ => self.misshapen(node, what, of),
        }
    }
}
