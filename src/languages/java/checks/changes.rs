//! A `structure` check with `forbid`: what a submission has added to its starter, or opened up.
//!
//! What is missing or does not compile is no fault here, since other checks charge for it.

use super::conformity::{self, Demand, described, of_access};
use super::description::{Change, Declared, Structure};
use crate::check::Examined;
use crate::languages::java::signature::{Access, Member, simple_name};
use crate::languages::java::{Class, Compiled};

pub(super) fn examine(structure: &Structure, java: &Compiled, classes: &[Class]) -> Examined {
    if classes.is_empty() {
        return Examined::NothingToCheck("there is no source that compiles".into());
    }
    let mut faults = Vec::new();
    for file in java.sources.iter().filter(|file| !file.is_junit_test()) {
        let source = file.compiled_name();
        for class in classes.iter().filter(|class| class.source == source) {
            let declared = structure.types.iter().find(|it| it.header.name == class.header.name);
            let found = changes(declared, class).into_iter();
            for (_, name, message) in found.filter(|(kind, ..)| structure.forbid.contains(kind)) {
                faults.push(file.remark(file.line_declaring(name), message));
            }
        }
    }
    Examined::Faults(faults)
}

/// How a class differs from its description. Each change is a name and a sentence about it.
fn changes<'a>(declared: Option<&Declared>, class: &'a Class) -> Vec<(Change, &'a str, String)> {
    let simple = simple_name(&class.header.name);
    let Some(declared) = declared else {
        let message = if simple.starts_with(char::is_numeric) {
            "a local or anonymous class was added".into()
        } else {
            format!("the {} {simple} was added", class.header.kind)
        };
        return vec![(Change::AddedClasses, simple, message)];
    };
    let demands = declared.rules.iter().flat_map(|(rule, _)| conformity::demands(rule));
    let given: Vec<Member> = demands
        .filter_map(|demand| if let Demand::Member(member) = demand { Some(member) } else { None })
        .collect();
    let own = of_access(declared.header.modifiers, class.header.modifiers);
    let own = own.map(|fault| (Change::Visibility, simple, format!("{simple} {fault}")));
    let of_member = |found: &'a Member| {
        // The compiler supplies this constructor to a class that has none.
        let is_default = found.of.is_none()
            && found.parameters.as_ref().is_some_and(Vec::is_empty)
            && given.iter().all(|member| member.of.is_some());
        let (change, fault) = match given.iter().find(|given| conformity::is_same(given, found)) {
            Some(given) => (Change::Visibility, of_access(given.modifiers, found.modifiers)?),
            None if found.parameters.is_none() => (Change::AddedFields, "was added".into()),
            None if is_default || found.modifiers.access == Some(Access::Private) => return None,
            None => (Change::AddedMethods, "was added, and is not private".into()),
        };
        Some((change, &*found.name, format!("{} {fault}", described(found))))
    };
    own.into_iter().chain(class.members.iter().filter_map(of_member)).collect()
}
