//! A node to a value of the type that it fills.

use serde_json::Value;

use crate::model::{Grid, Type, as_key, text};
use crate::yaml::{Kind, Node, Problems, Reader};

pub(crate) fn read_value(reader: &mut Reader, node: &Node, of: &Type, what: &str) -> Option<Value> {
    match (&node.kind, of.core()) {
        (Kind::Scalar(scalar), inner) => {
            if matches!(inner, Type::Text) {
                reader.text(node, what);
            }
            let read = of.read(&scalar.text, scalar.quoted);
            read.map_or_else(|advice| reader.invalid(node.span, &scalar.text, what, advice), Some)
        }
        (Kind::Blank, _) => Some(Value::Null),
        (_, Type::Either(all)) => {
            let mut unsaid = Problems::default();
            let mut trial = Reader::new(reader.source, &mut unsaid);
            let read = all.iter().find_map(|of| read_value(&mut trial, node, of, what));
            read.or_else(|| reader.fail(node.span, unfit(what), format!("write {of}")))
        }
        (Kind::List(items), _) if let Some(item) = of.item() => reader
            .each(&**items, |reader, node| read_value(reader, node, item, what))
            .map(Value::from),
        (Kind::List(items), Type::Tuple(all)) if items.len() == all.len() => reader
            .each(items.iter().zip(all), |reader, (node, of)| read_value(reader, node, of, what))
            .map(Value::from),
        (Kind::List(items), Type::Tuple(all)) => {
            let help = format!("write {}, not {}", text::count(all.len(), "item"), items.len());
            reader.fail(node.span, unfit(what), help)
        }
        (Kind::Map(entries), Type::Map(key, of)) => {
            let entries = reader.each(&**entries, |reader, entry| {
                let key = key.read(&entry.key, true).map_or_else(
                    |advice| reader.invalid(entry.key_span, &entry.key, what, advice),
                    Some,
                );
                let value = read_value(reader, &entry.value, of, what);
                Some((as_key(&key?), value?))
            });
            entries.map(Value::from_iter)
        }
        (Kind::List(rows), Type::Grid(_)) => {
            let rows = reader.each(&**rows, read_row)?;
            let read = of.read_rows(rows.iter().map(String::as_str));
            read.map_or_else(|advice| reader.fail(node.span, unfit(what), advice), Some)
        }
        _ => reader.misshapen(node, what, of),
    }
}

fn unfit(what: &str) -> String {
    format!("this does not fit {what}")
}

/// A row of a grid, which is one scalar or a list of cells.
fn read_row(reader: &mut Reader, row: &Node) -> Option<String> {
    let Kind::List(cells) = &row.kind else {
        return Some(reader.scalar(row, "a row")?.text.to_string());
    };
    let cells = reader.each(&**cells, |reader, cell| {
        let cell = reader.scalar(cell, "a cell")?;
        let is_null = Type::Nothing.read(&cell.text, cell.quoted).is_ok();
        Some(if is_null || cell.text.trim().is_empty() { Grid::EMPTY } else { &cell.text })
    })?;
    Some(cells.join(" "))
}
