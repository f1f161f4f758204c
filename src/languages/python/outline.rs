//! The outline of a Python file: its functions, and then each of its classes.

use std::collections::HashMap;

use tree_sitter::Node;

use crate::languages::outline::{Comments, Hint, Member, Parameter, Role, Unit};
use crate::languages::outline::{says_helper, simple_name};
use crate::languages::syntax::{descendants, parse, parts_of, text_of};

const CHANCE: [&str; 6] = ["randint", "randrange", "choice", "shuffle", "sample", "random"];

pub(super) fn outline(file: &str, text: &str) -> Vec<Unit> {
    let Some(tree) = parse(tree_sitter_python::LANGUAGE, text) else { return Vec::new() };
    let statements = parts_of(tree.root_node());
    let mut source = Source { text, aliases: HashMap::new() };
    for assignment in statements.iter().filter_map(|it| assignment_in(*it)) {
        source.aliases.insert(source.part(assignment, "left"), source.part(assignment, "right"));
    }
    let keys = vec![("file", file.to_owned())];
    let mut units = vec![Unit {
        name: file.trim_end_matches(".py").into(),
        keys: keys.clone(),
        is_module: true,
        is_dynamic: true,
        members: source.members(&statements, Role::Function),
        ..Unit::default()
    }];
    let classes = statements.iter().map(|it| definition(*it));
    for class in classes.filter(|it| it.kind() == "class_definition") {
        units.push(source.class(class, &keys));
    }
    units
}

/// A statement without its decorators.
fn definition(statement: Node<'_>) -> Node<'_> {
    statement.child_by_field_name("definition").unwrap_or(statement)
}

fn assignment_in(statement: Node<'_>) -> Option<Node<'_>> {
    let inner = statement.named_child(0).filter(|_| statement.kind() == "expression_statement");
    inner.or(Some(statement)).filter(|it| it.kind() == "assignment")
}

struct Source<'t> {
    text: &'t str,
    /// What each global name is set to, which may be a type.
    aliases: HashMap<&'t str, &'t str>,
}

impl<'t> Source<'t> {
    fn part(&self, node: Node<'_>, field: &str) -> &'t str {
        node.child_by_field_name(field).map_or("", |part| text_of(part, self.text))
    }

    fn class(&self, class: Node<'_>, keys: &[(&'static str, String)]) -> Unit {
        let name = self.part(class, "name").to_owned();
        let statements = class.child_by_field_name("body").map(parts_of).unwrap_or_default();
        let mut members = self.members(&statements, Role::Method);
        let assignments = || statements.iter().filter_map(|it| assignment_in(*it));
        let is_enum = self.part(class, "superclasses").contains("Enum");
        let constants = assignments().filter(|_| is_enum).map(|it| self.part(it, "left").into());
        // The annotated names of a data class or a named tuple are what its constructor takes.
        let annotated = assignments().filter(|it| it.child_by_field_name("type").is_some());
        let parameters = annotated.map(|it| self.parameter(it, "left", "right")).collect();
        let is_data = self.part(class, "superclasses").contains("NamedTuple")
            || class.prev_named_sibling().is_some_and(|it| self.is_decorator(it, "dataclass"));
        if is_data && members.iter().all(|it| it.role != Role::Constructor) {
            members.push(Member { parameters, is_public: true, ..Member::default() });
        }
        for assignment in descendants(class).filter(|it| it.kind() == "assignment") {
            if let Some(name) = self.part(assignment, "left").strip_prefix("self.")
                && name.chars().all(|c| c.is_alphanumeric() || c == '_')
                && members.iter().all(|it| it.name != name)
            {
                let (name, is_public) = (name.into(), !name.starts_with('_'));
                members.push(Member { name, role: Role::Field, is_public, ..Member::default() });
            }
        }
        let (keys, constants) = ([keys, &[("class", name.clone())]].concat(), constants.collect());
        Unit { name, keys, is_module: false, is_dynamic: true, constants, members }
    }

    fn is_decorator(&self, node: Node<'_>, word: &str) -> bool {
        node.kind() == "decorator" && text_of(node, self.text).contains(word)
    }

    fn members(&self, statements: &[Node<'_>], role: Role) -> Vec<Member> {
        let (mut comments, mut members) = (Comments::of(self.text), Vec::new());
        for &statement in statements {
            let (is_helper, _) = comments.above(statement.start_position().row);
            let mut member = if let Some(assignment) = assignment_in(statement) {
                let name = self.part(assignment, "left");
                let is_constant = name.trim_start_matches('_').starts_with(char::is_uppercase);
                let role = if is_constant { Role::Constant } else { Role::Field };
                Member { name: name.into(), role, ..self.code(assignment) }
            } else if definition(statement).kind() == "function_definition" {
                self.function(statement, role)
            } else {
                continue;
            };
            let is_hidden = member.name.starts_with('_') || member.name == "main";
            member.is_public = !is_hidden || member.role == Role::Constructor;
            member.is_helper = is_helper || says_helper(&member.doc);
            members.push(member);
        }
        members
    }

    fn function(&self, statement: Node<'_>, role: Role) -> Member {
        let function = definition(statement);
        let has = |word| parts_of(statement).into_iter().any(|it| self.is_decorator(it, word));
        let (name, body) = (self.part(function, "name"), function.child_by_field_name("body"));
        let listed = function.child_by_field_name("parameters").map(parts_of).unwrap_or_default();
        let has_self = role == Role::Method && !has("staticmethod");
        let parameters = listed.into_iter().skip(has_self.into());
        let parameters = parameters.filter(|it| it.kind() != "positional_separator");
        let parameters = parameters.take_while(|it| !text_of(*it, self.text).starts_with('*'));
        let gives = |node: Node<'_>| {
            node.kind() == "yield" || node.kind() == "return_statement" && node.child_count() > 1
        };
        let first = body.and_then(|body| parts_of(body).first()?.named_child(0));
        Member {
            name: name.into(),
            role: match role {
                Role::Method if name == "__init__" => Role::Constructor,
                _ if has("staticmethod") || has("classmethod") => Role::Function,
                _ => role,
            },
            doc: first.and_then(|it| self.string(it)).unwrap_or_default(),
            parameters: parameters.map(|it| self.parameter(it, "name", "value")).collect(),
            returns: if descendants(function).any(gives) {
                self.hint(self.part(function, "return_type"))
            } else {
                Hint::Null
            },
            ..self.code(body.unwrap_or(function))
        }
    }

    fn parameter(&self, node: Node<'_>, name: &str, default: &str) -> Parameter {
        let name = node.child_by_field_name(name).or(node.named_child(0)).unwrap_or(node);
        let default = node.child_by_field_name(default).map(|it| it.kind());
        let hint = match (self.part(node, "type"), default) {
            ("", Some("integer")) => Hint::Int,
            ("", Some("string")) => Hint::Text,
            ("", Some("true" | "false")) => Hint::Bool,
            (written, _) => self.hint(written),
        };
        Parameter { name: text_of(name, self.text).into(), hint, has_default: default.is_some() }
    }

    /// The text of a string that has nothing filled in or escaped.
    fn string(&self, node: Node<'_>) -> Option<String> {
        let parts = Some(parts_of(node)).filter(|_| node.kind() == "string")?;
        match parts[..] {
            [_, _] => Some(String::new()),
            [_, content, _] if content.kind() == "string_content" && content.child_count() == 0 => {
                Some(text_of(content, self.text).into())
            }
            _ => None,
        }
    }

    /// What a piece of code mentions and does.
    fn code(&self, code: Node<'_>) -> Member {
        let mut member = Member::default();
        for node in descendants(code) {
            let (text, first) = (text_of(node, self.text), node.named_child(0));
            match node.kind() {
                "identifier" => drop(member.mentions.insert(text.into())),
                "integer" => member.numbers.extend(text.parse::<i64>()),
                "string" => member.texts.extend(self.string(node)),
                "return_statement" => {
                    member.returned_texts.extend(first.and_then(|it| self.string(it)));
                }
                "raise_statement" if let Some(raised) = first => {
                    let class = raised.child_by_field_name("function").unwrap_or(raised);
                    member.raises.push(simple_name(text_of(class, self.text)).into());
                }
                "call" => {
                    let called = self.part(node, "function");
                    let is_chance = called.contains("random.")
                        || CHANCE.contains(&simple_name(called))
                            && !self.text.contains(&format!("def {}(", simple_name(called)));
                    member.uses_chance |= is_chance;
                    member.reads_input |= called == "input" || called.contains("stdin.");
                }
                _ => {}
            }
        }
        member
    }

    fn hint(&self, text: &str) -> Hint {
        Hint::read(text, &|name, arguments, read| {
            let at = |at: usize| Box::new(arguments.get(at).map_or(Hint::Unknown, |it| read(it)));
            let all = || arguments.iter().map(|it| read(it)).collect();
            let is_word = |it: &&str| it.starts_with(['"', '\'']);
            let word = |it: &&str| it.trim_matches(['"', '\'']).to_owned();
            match name {
                "" | "Any" | "object" | "Callable" => Hint::Unknown,
                "None" => Hint::Null,
                "bool" => Hint::Bool,
                "int" => Hint::Int,
                "float" => Hint::Float,
                "str" => Hint::Text,
                "Literal" if arguments.iter().all(is_word) => {
                    Hint::Words(arguments.iter().map(word).collect())
                }
                "Literal" => Hint::Unknown,
                "list" | "List" | "Sequence" => Hint::Many("list", at(0)),
                "set" | "Set" | "frozenset" => Hint::Many("set", at(0)),
                "Iterable" | "Iterator" | "Generator" => Hint::Many("unordered", at(0)),
                "tuple" | "Tuple" if matches!(arguments, [] | [_, "..."]) => {
                    Hint::Many("tuple", at(0))
                }
                "tuple" | "Tuple" => Hint::Tuple(all()),
                "dict" | "Dict" | "Mapping" => Hint::Map(at(0), at(1)),
                "Optional" => Hint::Either(vec![*at(0), Hint::Null]),
                "Union" => Hint::Either(all()),
                _ => self.aliases.get(name).map_or(Hint::Class(name.into()), |alias| read(alias)),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(unit: &Unit, is_wanted: fn(&Member) -> bool) -> Vec<&str> {
        unit.members.iter().filter(|it| is_wanted(it)).map(|it| &*it.name).collect()
    }

    #[test]
    fn hints_are_read_through_aliases_and_quotes() {
        let text = "Row = list['str | None']\nLoop = list[Loop]\n\
                    def f(a: Row, b: Optional[tuple[int, int]] = None, c=[], *d) -> Loop: return a";
        let member = &outline("a.py", text)[0].members[2];
        let row = Hint::Many("list", Hint::Either(vec![Hint::Text, Hint::Null]).into());
        let hints = Vec::from_iter(member.parameters.iter().map(|it| it.hint.core().clone()));
        assert_eq!(hints, [row, Hint::Tuple(vec![Hint::Int, Hint::Int]), Hint::Unknown]);
        assert!(member.parameters.iter().map(|it| it.has_default).eq([false, true, true]));
    }

    #[test]
    fn a_comment_makes_helpers_of_one_member_or_of_a_section() {
        let text = "# a helper\ndef a(): pass\ndef b(): pass\n\n# Helpers\n\ndef c(): pass\n\
                    # It adds.\ndef d(): pass\n\n# The rest\n\ndef e(): pass\n\
                    def f():\n    'Helper for e.'\n";
        assert_eq!(names(&outline("a.py", text)[0], |it| it.is_helper), ["a", "c", "d", "f"]);
    }

    #[test]
    fn a_class_says_what_is_public_and_what_each_method_does() {
        let text = "class G:\n  def __init__(self): self._a = self.b = 1; self.c = 2\n  \
                    def go(self, n):\n    if n: raise errors.Bad('x')\n    return 'No way'\n  \
                    def _roll(self): return random.randint(1, 6)\n  def ask(self): input()\n";
        let class = &outline("a.py", text)[1];
        assert_eq!(names(class, |it| !it.is_public), ["_roll", "_a"]);
        assert_eq!(names(class, |it| it.uses_chance), ["_roll"]);
        assert_eq!(names(class, |it| it.reads_input), ["ask"]);
        let go = &class.members[1];
        assert_eq!((&*go.raises[0], &*go.returned_texts[0]), ("Bad", "No way"));
        assert_eq!(go.parameters.len(), 1);
    }
}
