//! Java's syntax, as mutation sees it.

use heck::ToUpperCamelCase;
use tree_sitter::Node;

use crate::languages::syntax::{parts_of, text_of};
use crate::languages::{Grammar, Role, Wording};

pub(super) const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_java::LANGUAGE.into(),
    role,
    condition,
    must_lead: &["explicit_constructor_invocation", "switch_label"],
    truths: ["true", "false"],
    nothing: "{}",
    before_jump: "if (true) ",
    vague_exception: "RuntimeException",
    // After `new` the name is a package's, even in code that has a variable `referee`.
    note_run: "new referee.Ran().note",
    is_bare_body,
    declarations: &["local_variable_declaration", "class_declaration", "record_declaration"],
    is_indented: false,
    stops_at_first_error: false,
    choice,
    not: "!",
    wording: Wording {
        null: "null",
        new: "new ",
        constructor: None,
        throw: ["throw", "threw"],
        exception: |kind| format!("{}Exception", kind.to_upper_camel_case()),
    },
};

fn is_bare_body(node: Node<'_>) -> bool {
    let is_its = |parent: Node<'_>| {
        let fields: &[&str] = match role(parent, "", None) {
            Role::Loop => &["body"],
            _ if parent.kind() == "if_statement" => &["consequence", "alternative"],
            _ => &[],
        };
        fields.iter().any(|field| parent.child_by_field_name(field) == Some(node))
    };
    node.kind().ends_with("_statement") && node.parent().is_some_and(is_its)
}

fn choice(copies: &[(usize, String)], otherwise: &str, _: &str) -> String {
    // Asking once keeps the statement quick to compile and to run, however many copies it has.
    let (tries, tried) =
        (Grammar::TRIES, format!("_tried{}_", copies.first().map_or(0, |it| it.0)));
    let copy = |(number, text): &(usize, String)| {
        format!("\nif ({tried} == {number}) {{ // {tries}{number})\n{text}\n}} else")
    };
    let copies = String::from_iter(copies.iter().map(copy));
    format!(
        "{{int {tried} = new referee.Ran()._tried_();{copies} {{ // {tries}0)\n{otherwise}\n}}}}"
    )
}

fn role(node: Node<'_>, text: &str, _: Option<Node<'_>>) -> Role {
    match node.kind() {
        "method_declaration" | "constructor_declaration" | "compact_constructor_declaration" => {
            Role::Function
        }
        "block" | "constructor_body" | "switch_block_statement_group" => Role::Block,
        "for_statement" | "enhanced_for_statement" | "while_statement" | "do_statement" => {
            Role::Loop
        }
        // Java makes this call anyway.
        "explicit_constructor_invocation" if text_of(node, text) == "super();" => Role::Fixed,
        "expression_statement" | "explicit_constructor_invocation" => Role::Action,
        "return_statement" | "break_statement" | "continue_statement" => Role::Jump,
        "throw_statement" => Role::Throw,
        // A loop that counts the wrong way only hangs or crashes, which every test notices.
        "update_expression" if node.parent().is_some_and(|it| it.kind() == "for_statement") => {
            Role::Fixed
        }
        "binary_expression"
        | "unary_expression"
        | "update_expression"
        | "assignment_expression" => Role::Operation,
        "array_access" => Role::Index,
        "argument_list" => Role::Row,
        "identifier" => Role::Name,
        "decimal_integer_literal" => Role::Number,
        "true" | "false" => Role::Truth,
        "string_literal" => Role::Text,
        "character_literal" => Role::Character,
        "variable_declarator" if text_of(node, text).starts_with("serialVersionUID") => Role::Fixed,
        "import_declaration" | "package_declaration" | "annotation" | "assert_statement" => {
            Role::Fixed
        }
        _ => Role::Other,
    }
}

fn condition(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "if_statement" => parts_of(node.child_by_field_name("condition")?).pop(),
        "ternary_expression" => node.child_by_field_name("condition"),
        _ => None,
    }
}
