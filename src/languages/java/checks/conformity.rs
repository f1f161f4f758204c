//! How a compiled class differs from what a `structure` check describes. Pure.

use std::fmt;

use super::description::Declared;
use crate::languages::java::Class;
use crate::languages::java::signature::{
    Access, JavaType, Member, Modifiers, Rule, TypeKind, is_name_for, simple_name,
};
use crate::model::text;

/// One thing that is asked of a type.
pub(super) enum Demand<'a> {
    Member(Member),
    Constant(&'a str),
    Nothing(&'a str),
    NoGetter(&'a str),
    NoSetter(&'a str),
}

pub(super) fn demands(rule: &Rule) -> Vec<Demand<'_>> {
    let (field, getter, setter) = match rule {
        Rule::Lacks(name) => return vec![Demand::Nothing(name)],
        Rule::Constant(name) => return vec![Demand::Constant(name)],
        Rule::Has { member, getter, setter } => (member, getter, setter),
    };
    let of = field.of.clone().unwrap_or_default();
    let accessor = |verb: &str, result: JavaType, parameters: Vec<JavaType>| {
        let mut letters = field.name.chars();
        let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        let (access, is_static) = (Some(Access::Public), field.modifiers.is_static);
        Demand::Member(Member {
            modifiers: Modifiers { access, is_static, ..Modifiers::default() },
            name: format!("{verb}{capital}{}", letters.as_str()),
            of: Some(result),
            parameters: Some(parameters),
            ..Member::default()
        })
    };
    let getter = getter.map(|wanted| match wanted {
        true if of == JavaType::named("boolean") => accessor("is", of.clone(), Vec::new()),
        true => accessor("get", of.clone(), Vec::new()),
        false => Demand::NoGetter(&field.name),
    });
    let setter = setter.map(|wanted| {
        let set = || accessor("set", JavaType::named("void"), vec![of.clone()]);
        if wanted { set() } else { Demand::NoSetter(&field.name) }
    });
    [Demand::Member(field.clone())].into_iter().chain(getter).chain(setter).collect()
}

/// `the field n`, `the method f(int)` or `the constructor Card(int)`.
pub(super) fn described(member: &Member) -> String {
    match (&member.of, &member.parameters) {
        (_, None) => format!("the field {member}"),
        (None, _) => format!("the constructor {member}"),
        _ => format!("the method {member}"),
    }
}

impl fmt::Display for Demand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Member(member) => member.fmt(f),
            Self::Constant(name) => f.write_str(name),
            Self::Nothing(name) => write!(f, "no {name}"),
            Self::NoGetter(field) => write!(f, "no getter for {field}"),
            Self::NoSetter(field) => write!(f, "no setter for {field}"),
        }
    }
}

/// Whether Java would take the two for the same member.
pub(super) fn is_same(wanted: &Member, found: &Member) -> bool {
    wanted.name == found.name
        && wanted.of.is_some() == found.of.is_some()
        && match (&wanted.parameters, &found.parameters) {
            (Some(wanted), Some(found)) => {
                wanted.len() == found.len()
                    && wanted.iter().zip(found).all(|(one, other)| one.erased().accepts(other))
            }
            (wanted, found) => wanted.is_none() && found.is_none(),
        }
}

impl Demand<'_> {
    pub fn faults(&self, class: &Class) -> Vec<String> {
        // A private accessor gives nobody access.
        let accessors = |verbs: &[&str], field: &str, arity: usize, what: &str| {
            let squashed = |name: &str| name.replace('_', "").to_lowercase();
            let names: Vec<_> =
                verbs.iter().map(|verb| squashed(&[verb, field].concat())).collect();
            let is_accessor = |found: &&Member| {
                found.modifiers.access != Some(Access::Private)
                    && found.parameters.as_ref().is_some_and(|all| all.len() == arity)
                    && names.contains(&squashed(&found.name))
            };
            let found = class.members.iter().filter(is_accessor);
            found.map(|found| format!("{field} must have no {what}, but has {found}")).collect()
        };
        match self {
            Self::Member(wanted) => of_member(wanted, class),
            Self::Constant(name) if class.constants.iter().any(|own| own == name) => Vec::new(),
            Self::Constant(name) => vec![format!("the constant {name} is missing")],
            Self::Nothing(name) => {
                let found = class.members.iter().filter(|found| found.name == *name);
                found.map(|it| format!("{} must not be declared here", described(it))).collect()
            }
            Self::NoGetter(field) => accessors(&["get", "is"], field, 0, "getter"),
            Self::NoSetter(field) => accessors(&["set"], field, 1, "setter"),
        }
    }
}

/// How the access is wrong, as the end of a sentence about the declaration.
pub(super) fn of_access(wanted: Modifiers, found: Modifiers) -> Option<String> {
    let (wanted, found) = wanted.access.zip(found.access).filter(|(one, other)| one != other)?;
    Some(format!("must be {wanted}, not {found}"))
}

/// How the modifiers are wrong. `abstract` says something only in a class.
fn of_modifiers(wanted: Modifiers, found: Modifiers, within: TypeKind) -> Vec<String> {
    let switches = [
        ("static", Some(wanted.is_static), found.is_static),
        ("abstract", (within == TypeKind::Class).then_some(wanted.is_abstract), found.is_abstract),
        ("final", wanted.is_final, found.is_final == Some(true)),
    ];
    let wrong = switches.into_iter().filter(|&(_, wanted, found)| wanted == Some(!found));
    let wrong =
        wrong.map(|(word, _, has)| format!("must {}be {word}", if has { "not " } else { "" }));
    of_access(wanted, found).into_iter().chain(wrong).collect()
}

fn of_member(wanted: &Member, class: &Class) -> Vec<String> {
    let Some(found) = class.members.iter().find(|found| is_same(wanted, found)) else {
        let is_near = |found: &&Member| {
            let [own, asked] = [*found, wanted].map(|member| member.name.to_lowercase());
            let slips = usize::from(found.name.get(..1) == wanted.name.get(..1));
            found.parameters.is_some() == wanted.parameters.is_some()
                && strsim::damerau_levenshtein(&own, &asked) <= slips
        };
        let near = class.members.iter().find(is_near).map(|near| format!("; there is {near}"));
        return vec![format!("{} is missing{}", described(wanted), near.unwrap_or_default())];
    };
    let mut asked = wanted.modifiers;
    asked.is_static |= class.header.kind == TypeKind::Interface && wanted.parameters.is_none();
    let mut faults = of_modifiers(asked, found.modifiers, class.header.kind);
    let verb = if wanted.parameters.is_some() { "return" } else { "have the type" };
    let results = wanted.of.iter().zip(&found.of).map(|types| (verb, types));
    let parameters = wanted.parameters.iter().flatten().zip(found.parameters.iter().flatten());
    for (verb, (wanted, found)) in results.chain(parameters.map(|types| ("take", types))) {
        if !wanted.accepts(found) {
            faults.push(format!("must {verb} {wanted}, not {found}"));
        }
    }
    let is_undeclared = |name: &&String| !found.throws.iter().any(|own| is_name_for(name, own));
    let undeclared = wanted.throws.iter().filter(is_undeclared);
    faults.extend(undeclared.map(|name| format!("must declare that it throws {name}")));
    if let Some(value) = wanted.value.as_ref().filter(|_| wanted.value != found.value) {
        let other = found.value.as_ref().map(|other| format!(", not {}", text::clip(other)));
        faults.push(format!("must be the constant {value}{}", other.unwrap_or_default()));
    }
    faults.into_iter().map(|fault| format!("{} {fault}", described(wanted))).collect()
}

/// Whether a class has an interface: by itself, or through a parent or another interface.
fn implements(class: &Class, interface: &str, classes: &[Class]) -> bool {
    let (mut pending, mut seen) = (vec![class], Vec::new());
    while let Some(Class { header, .. }) = pending.pop() {
        if header.interfaces.iter().any(|own| is_name_for(interface, own)) {
            return true;
        }
        for name in header.parent.iter().chain(&header.interfaces) {
            if !seen.contains(&name) {
                seen.push(name);
                pending.extend(classes.iter().find(|other| other.header.name == *name));
            }
        }
    }
    false
}

pub(super) fn of_type(declared: &Declared, class: &Class, classes: &[Class]) -> Vec<String> {
    let (wanted, found) = (&declared.header, &class.header);
    let mut faults = Vec::new();
    if wanted.name != found.name {
        faults.push(format!("must be {}, not {}: look at its package", wanted.name, found.name));
    }
    if wanted.kind != found.kind {
        faults.push(format!("must be declared with `{}`", wanted.kind));
    }
    // A nested enum, record or interface is static whether or not it says so.
    let mut asked = wanted.modifiers;
    asked.is_static |= found.kind != TypeKind::Class && found.modifiers.is_static;
    faults.extend(of_modifiers(asked, found.modifiers, found.kind));
    let parent = found.parent.as_deref().unwrap_or_default();
    if let Some(wanted) = wanted.parent.as_ref().filter(|wanted| !is_name_for(wanted, parent)) {
        faults.push(format!("must extend {wanted}, not {}", simple_name(parent)));
    }
    let verb = if wanted.kind == TypeKind::Interface { "extend" } else { "implement" };
    let lacking = wanted.interfaces.iter().filter(|name| !implements(class, name, classes));
    faults.extend(lacking.map(|name| format!("must {verb} {name}")));
    let listed = declared.rules.iter().filter_map(|(rule, _)| match rule {
        Rule::Constant(name) => Some(name),
        _ => None,
    });
    let listed: Vec<_> = listed.collect();
    let extra = class.constants.iter().filter(|own| !listed.is_empty() && !listed.contains(own));
    faults.extend(extra.map(|name| format!("must not have the constant {name}")));
    faults
}
