//! Python's syntax, as mutation sees it.

use heck::ToUpperCamelCase;
use tree_sitter::Node;

use crate::languages::syntax::{descendants, parts_of, text_of};
use crate::languages::{Grammar, Role, Wording};

pub(super) const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_python::LANGUAGE.into(),
    role,
    condition,
    must_lead: &["case_clause"],
    truths: ["True", "False"],
    nothing: "pass",
    before_jump: "",
    vague_exception: "Exception",
    note_run: "__ran__",
    is_bare_body: |_| false,
    declarations: &[],
    is_indented: true,
    stops_at_first_error: true,
    choice,
    not: "not ",
    wording: Wording {
        null: "None",
        new: "",
        constructor: Some("__init__"),
        throw: ["raise", "raised"],
        exception,
    },
};

/// It agrees with the usual kinds in `host/faults.py`.
fn exception(kind: &str) -> String {
    let stem = match kind {
        "illegal_argument" => "value",
        "illegal_state" => "runtime",
        "index_out_of_bounds" => "index",
        "no_such_element" => "key",
        "null_pointer" => "type",
        own => own.trim_end_matches("_error"),
    };
    format!("{}Error", stem.to_upper_camel_case())
}

fn choice(copies: &[(usize, String)], otherwise: &str, indent: &str) -> String {
    let (tries, mut text) = (Grammar::TRIES, String::new());
    // The first line has lost its indentation, and the others have theirs.
    let body = |text: &str| format!("\n {indent}{}", text.replace('\n', "\n "));
    for (number, copy) in copies {
        text += &format!("if {tries}{number}):{}\n{indent}el", body(copy));
    }
    text + &format!("se:  # {tries}0){}", body(otherwise))
}

fn role(node: Node<'_>, text: &str, function: Option<Node<'_>>) -> Role {
    match node.kind() {
        "function_definition" => Role::Function,
        "block" => Role::Block,
        "expression_statement" => role_of_statement(node, text, function),
        // Outside functions these are a demo, which is never run.
        "if_statement" | "for_statement" | "while_statement" | "try_statement"
        | "with_statement"
            if function.is_none() =>
        {
            Role::Fixed
        }
        "for_statement" | "while_statement" => Role::Loop,
        "return_statement" | "break_statement" | "continue_statement" => Role::Jump,
        "delete_statement" => Role::Action,
        "raise_statement" => Role::Throw,
        "binary_operator"
        | "boolean_operator"
        | "comparison_operator"
        | "not_operator"
        | "unary_operator"
        | "augmented_assignment" => Role::Operation,
        "subscript" => Role::Index,
        "argument_list" if node.prev_sibling().is_some_and(|it| text_of(it, text) == "range") => {
            Role::Range
        }
        "slice" => Role::Range,
        "argument_list" | "tuple" | "expression_list" | "pattern_list" => Role::Row,
        "identifier" => Role::Name,
        "integer" => Role::Number,
        "true" | "false" => Role::Truth,
        "string" => Role::Text,
        "type"
        | "type_alias_statement"
        | "decorator"
        | "assert_statement"
        | "import_statement"
        | "import_from_statement"
        | "global_statement"
        | "format_specifier" => Role::Fixed,
        _ => Role::Other,
    }
}

fn role_of_statement(node: Node<'_>, text: &str, function: Option<Node<'_>>) -> Role {
    let Some(inner) = node.named_child(0) else { return Role::Fixed };
    let side = |name| inner.child_by_field_name(name).filter(|_| inner.kind() == "assignment");
    let Some(function) = function else {
        // `Board = list[list[int]]` names a type, and `__slots__` is no part of a game.
        let is_value = side("right").is_some_and(|it| it.kind() != "subscript");
        let is_special = text_of(node, text).starts_with("__");
        return if is_value && !is_special { Role::Other } else { Role::Fixed };
    };
    let variable = side("left").and_then(|left| match left.kind() {
        "identifier" => Some(left),
        "pattern_list" => left.named_child(0),
        _ => None,
    });
    let declares = variable.is_some_and(|name| {
        let mut earlier = descendants(function).take_while(|it| *it != node);
        !earlier.any(|it| it.kind() == "identifier" && text_of(it, text) == text_of(name, text))
    });
    match inner.kind() {
        "string" | "ellipsis" => Role::Fixed,
        _ if declares => Role::Other,
        _ => Role::Action,
    }
}

fn condition(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "if_statement" | "elif_clause" => node.child_by_field_name("condition"),
        "if_clause" => parts_of(node).pop(),
        "conditional_expression" => parts_of(node).get(1).copied(),
        _ => None,
    }
}
