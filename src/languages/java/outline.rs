//! The outline of a Java file: each of its classes, records and enums.

use tree_sitter::Node;

use crate::languages::outline::{Comments, Hint, Member, Parameter, Role, Unit, simple_name};
use crate::languages::syntax::{descendants, parse, parts_of, text_of};

const CLASSES: [&str; 3] = ["class_declaration", "record_declaration", "enum_declaration"];
/// The methods that are there for Java's sake, and whose results a handout seldom settles.
const USUAL: [&str; 6] = ["main", "toString", "equals", "hashCode", "clone", "iterator"];

pub(super) fn outline(_: &str, text: &str) -> Vec<Unit> {
    let Some(tree) = parse(tree_sitter_java::LANGUAGE, text) else { return Vec::new() };
    let top = parts_of(tree.root_node());
    let package = top.iter().find(|it| it.kind() == "package_declaration");
    let package =
        package.and_then(|it| Some(format!("{}.", text_of(*parts_of(*it).last()?, text))));
    let classes = descendants(tree.root_node()).filter(|it| CLASSES.contains(&it.kind()));
    let units = classes.map(|class| {
        let mut unit = Source(text).class(class);
        // An inner class has no name by which a submission could be found.
        if top.contains(&class) {
            unit.keys.push(("class", package.clone().unwrap_or_default() + &unit.name));
        }
        unit
    });
    units.collect()
}

struct Source<'t>(&'t str);

impl<'t> Source<'t> {
    fn part(&self, node: Node<'_>, field: &str) -> &'t str {
        node.child_by_field_name(field).map_or("", |part| text_of(part, self.0))
    }

    fn has(&self, node: Node<'_>, modifier: &str) -> bool {
        let modifiers = node.child(0).filter(|it| it.kind() == "modifiers");
        modifiers.is_some_and(|it| descendants(it).any(|word| word.kind() == modifier))
    }

    fn class(&self, class: Node<'_>) -> Unit {
        let body = class.child_by_field_name("body").map(parts_of).unwrap_or_default();
        let constants = body.iter().filter(|it| it.kind() == "enum_constant");
        let constants = constants.map(|it| self.part(*it, "name").into()).collect();
        let has_public_methods = body.iter().any(|&it| {
            let is_own =
                it.kind() == "method_declaration" && !USUAL.contains(&self.part(it, "name"));
            is_own && self.has(it, "public")
        });
        let (mut comments, mut members) = (Comments::of(self.0), Vec::new());
        for &node in &body {
            let (is_helper, doc) = comments.above(node.start_position().row);
            let is_static = self.has(node, "static");
            let role = match node.kind() {
                "constructor_declaration" => Role::Constructor,
                "method_declaration" if is_static => Role::Function,
                "method_declaration" => Role::Method,
                "field_declaration" if is_static && self.has(node, "final") => Role::Constant,
                "field_declaration" => Role::Field,
                _ => continue,
            };
            let is_open = !has_public_methods || role == Role::Constructor;
            let is_public = self.has(node, "public") || is_open && !self.has(node, "private");
            let fields = parts_of(node).into_iter().filter(|it| it.kind() == "variable_declarator");
            let is_field = matches!(role, Role::Field | Role::Constant);
            for named in fields.chain((!is_field).then_some(node)) {
                let name = self.part(named, "name");
                members.push(Member {
                    name: name.into(),
                    role,
                    is_public: is_public && !USUAL.contains(&name),
                    is_helper,
                    doc: doc.clone(),
                    parameters: self.parameters(node),
                    returns: hint(self.part(node, "type")),
                    ..self.code(named.child_by_field_name("body").unwrap_or(named))
                });
            }
        }
        if class.kind() == "record_declaration" {
            let parameters = self.parameters(class);
            members.insert(0, Member { parameters, is_public: true, ..Member::default() });
        }
        Unit { name: self.part(class, "name").into(), constants, members, ..Unit::default() }
    }

    fn parameters(&self, node: Node<'_>) -> Vec<Parameter> {
        let all = node.child_by_field_name("parameters").map(parts_of).unwrap_or_default();
        let read = |node| {
            let hint = hint(&[self.part(node, "type"), self.part(node, "dimensions")].concat());
            Parameter { name: self.part(node, "name").into(), hint, has_default: false }
        };
        all.into_iter().map(read).collect()
    }

    /// The text of a literal that has nothing escaped.
    fn string(&self, node: Node<'_>) -> Option<String> {
        let text = text_of(node, self.0);
        let is_text = matches!(node.kind(), "string_literal" | "character_literal");
        let inner = text.get(1..text.len().saturating_sub(1));
        inner.filter(|it| is_text && !it.contains(['\\', '\n'])).map(String::from)
    }

    /// What a piece of code mentions and does.
    fn code(&self, code: Node<'_>) -> Member {
        let mut member = Member::default();
        for node in descendants(code) {
            let (text, first) = (text_of(node, self.0), node.named_child(0));
            member.texts.extend(self.string(node));
            match node.kind() {
                "identifier" | "type_identifier" => drop(member.mentions.insert(text.into())),
                "decimal_integer_literal" => member.numbers.extend(text.parse::<i64>()),
                "return_statement" => {
                    member.returned_texts.extend(first.and_then(|it| self.string(it)));
                }
                "throw_statement" if let Some(thrown) = first => {
                    member.raises.push(simple_name(self.part(thrown, "type")).into());
                }
                "field_access" => member.reads_input |= text == "System.in",
                "method_invocation" => {
                    let name = self.part(node, "name");
                    let is_next = ["nextInt", "nextDouble", "nextBoolean"].contains(&name);
                    let has_random = self.0.contains("Random");
                    member.uses_chance |= is_next && has_random
                        || ["Math.random(", "Collections.shuffle("]
                            .iter()
                            .any(|it| text.contains(it));
                    member.reads_input |= self.0.contains("System.in")
                        && (is_next && !has_random || ["nextLine", "readLine"].contains(&name));
                }
                _ => {}
            }
        }
        member
    }
}

fn hint(text: &str) -> Hint {
    Hint::read(text, &|name, arguments, read| {
        let at = |at: usize| Box::new(arguments.get(at).map_or(Hint::Unknown, |it| read(it)));
        match name {
            "void" => Hint::Null,
            "boolean" | "Boolean" => Hint::Bool,
            "int" | "Integer" | "short" | "Short" | "byte" | "Byte" => Hint::Int,
            "long" | "Long" => Hint::Long,
            "double" | "Double" | "float" | "Float" => Hint::Float,
            "char" | "Character" => Hint::Char,
            "String" | "CharSequence" => Hint::Text,
            "List" | "ArrayList" | "LinkedList" | "Deque" | "Queue" => Hint::Many("list", at(0)),
            "Set" | "HashSet" | "TreeSet" | "SortedSet" => Hint::Many("set", at(0)),
            "Collection" | "Iterable" => Hint::Many("unordered", at(0)),
            "Map" | "HashMap" | "TreeMap" => Hint::Map(at(0), at(1)),
            "Optional" => Hint::Either(vec![*at(0), Hint::Null]),
            "OptionalInt" => Hint::Either(vec![Hint::Int, Hint::Null]),
            _ => Hint::Class(name.into()),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn public(text: &str) -> Vec<String> {
        let members = outline("", text).remove(0).members;
        members.into_iter().filter(|it| it.is_public).map(|it| it.name).collect()
    }

    #[test]
    fn a_member_of_the_package_is_public_only_where_no_method_says_that_it_is() {
        let rest = "void a() {} private void b() {} public String toString() { return \"\"; }";
        assert_eq!(public(&format!("class G {{ {rest} }}")), ["a"]);
        assert_eq!(public(&format!("class G {{ {rest} public void c() {{}} }}")), ["c"]);
    }

    #[test]
    fn a_file_gives_its_classes_with_their_types_and_what_they_throw() {
        let text = "package a.b;\nclass G {\n enum Side { UP, DOWN }\n // Helpers\n\n\
                    List<int[]> go(Side side, char cells[][]) { throw new x.Full(\"no\"); }\n}";
        let units = outline("", text);
        assert_eq!(units[0].keys, [("class", "a.b.G".to_owned())]);
        assert_eq!((units[1].keys.len(), &*units[1].constants[1]), (0, "DOWN"));
        let (go, list) = (&units[0].members[0], |item: Hint| Hint::Many("list", item.into()));
        assert_eq!(go.returns, list(list(Hint::Int)));
        assert_eq!(go.parameters[1].hint, list(list(Hint::Char)));
        assert!(go.is_helper && go.raises == ["Full"]);
    }
}
