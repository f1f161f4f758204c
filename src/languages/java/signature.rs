//! Java declarations written on one line, such as `private final ArrayList<Card> hand {get}`.

use std::fmt;
use std::str::FromStr;

pub(crate) use crate::languages::outline::simple_name;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Access {
    Public,
    Protected,
    #[strum(serialize = "package-private")]
    Package,
    Private,
}

/// A declaration's modifiers. `None` leaves a point open, which a compiled one never does.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Modifiers {
    pub access: Option<Access>,
    pub is_static: bool,
    pub is_abstract: bool,
    pub is_final: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum TypeKind {
    Class,
    Interface,
    Enum,
    Record,
}

/// A type as its names and punctuation: `List`, `<`, `Card`, `>`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct JavaType(pub Vec<String>);

/// Whether a name, written with or without its package, stands for this full one.
pub(crate) fn is_name_for(written: &str, full: &str) -> bool {
    full.strip_suffix(written).is_some_and(|before| before.is_empty() || before.ends_with('.'))
}

impl JavaType {
    pub fn named(name: &str) -> Self {
        Self(vec![name.into()])
    }

    pub fn erased(&self) -> Self {
        let mut depth = 0usize;
        let is_outside = |part: &&String| {
            depth += usize::from(*part == "<");
            let outside = depth == 0;
            depth = depth.saturating_sub(usize::from(*part == ">"));
            outside
        };
        Self(self.0.iter().filter(is_outside).cloned().collect())
    }

    /// Whether a compiled type is this one. One written with no type arguments accepts any.
    pub fn accepts(&self, compiled: &Self) -> bool {
        let is_same = |other: &Self| {
            self.0.len() == other.0.len()
                && self.0.iter().zip(&other.0).all(|(written, full)| is_name_for(written, full))
        };
        is_same(compiled) || is_same(&compiled.erased())
    }
}

/// Shows it without packages.
impl fmt::Display for JavaType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match &**part {
            "," => f.write_str(", "),
            "extends" | "super" => write!(f, " {part} "),
            _ => f.write_str(simple_name(part)),
        })
    }
}

/// What comes before a type's opening brace.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub modifiers: Modifiers,
    pub kind: TypeKind,
    /// The name, with its package.
    pub name: String,
    pub parent: Option<String>,
    pub interfaces: Vec<String>,
}

/// A field, a method or a constructor.
#[derive(Clone, Debug, Default)]
pub(crate) struct Member {
    pub modifiers: Modifiers,
    /// Its type or result. `None` for a constructor.
    pub of: Option<JavaType>,
    pub name: String,
    /// Its parameters. `None` for a field.
    pub parameters: Option<Vec<JavaType>>,
    pub throws: Vec<String>,
    /// A constant field's value: a whole number, or a text in quotes.
    pub value: Option<String>,
}

/// `name` or `name(int, Card)`.
impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        let Some(parameters) = &self.parameters else { return Ok(()) };
        write!(f, "({})", parameters.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
    }
}

/// One line of a type's description.
#[derive(Clone, Debug)]
pub(crate) enum Rule {
    /// `getter` and `setter` say whether a field must or must not have one.
    Has { member: Member, getter: Option<bool>, setter: Option<bool> },
    /// The type itself declares nothing of this name.
    Lacks(String),
    /// An enum's constant.
    Constant(String),
}

struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn peek(&self) -> &'a str {
        let rest = self.0.trim_start();
        let is_part = |c: char| c.is_alphanumeric() || "_$.-".contains(c);
        let word = &rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())];
        match word.find("...") {
            Some(0) => "...",
            Some(dots) => &word[..dots],
            None if word.is_empty() => &rest[..rest.chars().next().map_or(0, char::len_utf8)],
            None => word,
        }
    }

    fn take(&mut self) -> &'a str {
        let word = self.peek();
        self.0 = &self.0.trim_start()[word.len()..];
        word
    }

    fn skip(&mut self, word: &str) -> bool {
        self.peek() == word && self.take() == word
    }

    fn wanted<T>(&self, what: &str) -> Result<T, String> {
        Err(match self.peek() {
            "" => format!("add {what} at the end"),
            found => format!("write {what} in place of `{found}`"),
        })
    }

    fn expect(&mut self, word: &str) -> Result<(), String> {
        if self.skip(word) { Ok(()) } else { self.wanted(&format!("`{word}`")) }
    }

    fn end(&mut self) -> Result<(), String> {
        self.skip(";");
        match self.0.trim() {
            "" => Ok(()),
            rest => Err(format!("remove `{rest}`")),
        }
    }

    fn is_at_name(&self) -> bool {
        let is_part =
            |part: &str| part.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c));
        self.peek().split('.').all(is_part) && !self.peek().contains('-')
    }

    fn name(&mut self, what: &str) -> Result<String, String> {
        if self.is_at_name() { Ok(self.take().into()) } else { self.wanted(what) }
    }

    /// The names after a keyword, if that comes next.
    fn names_after(&mut self, keyword: &str) -> Result<Vec<String>, String> {
        let mut names = Vec::new();
        while self.skip(if names.is_empty() { keyword } else { "," }) {
            names.push(self.name("a type")?);
        }
        Ok(names)
    }

    fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers::default();
        loop {
            let access = self.peek().parse::<Access>().ok();
            match self.peek() {
                "static" => modifiers.is_static = true,
                "abstract" => modifiers.is_abstract = true,
                word @ ("final" | "non-final") => modifiers.is_final = Some(word == "final"),
                _ if access.is_some() && modifiers.access.is_none() => modifiers.access = access,
                _ => return modifiers,
            }
            self.take();
        }
    }

    fn java_type(&mut self) -> Result<JavaType, String> {
        let mut parts = vec![self.name("a type")?];
        let mut depth = 0usize;
        while depth > 0 || self.peek() == "<" {
            match self.peek() {
                "<" => depth += 1,
                ">" => depth -= 1,
                "," | "?" | "[" | "]" => {}
                _ if self.is_at_name() => {}
                _ => return self.wanted("`>`"),
            }
            parts.push(self.take().into());
        }
        self.dimensions(JavaType(parts))
    }

    fn dimensions(&mut self, mut of: JavaType) -> Result<JavaType, String> {
        while matches!(self.peek(), "[" | "...") {
            if self.take() == "[" {
                self.expect("]")?;
            }
            of.0.extend(["[".into(), "]".into()]);
        }
        Ok(of)
    }

    /// Reads the parameters, after the opening bracket. Their names may be given, and mean nothing.
    fn parameters(&mut self) -> Result<Vec<JavaType>, String> {
        let mut parameters = Vec::new();
        while !self.skip(")") {
            if !parameters.is_empty() && !self.skip(",") {
                return self.wanted("`,` or `)`");
            }
            let of = self.java_type()?;
            if self.is_at_name() {
                self.take();
            }
            parameters.push(self.dimensions(of)?);
        }
        Ok(parameters)
    }

    fn value(&mut self) -> Result<String, String> {
        let rest = self.0.trim_start();
        if let Some(length) = rest.strip_prefix('"').and_then(|inside| inside.find('"')) {
            self.0 = &rest[length + 2..];
            return Ok(rest[..length + 2].into());
        }
        let number = self.peek().parse::<i64>();
        let number = number.or_else(|_| self.wanted("a whole number or a text in quotes"))?;
        self.take();
        Ok(number.to_string())
    }

    /// `{get, no set}`, if it comes next.
    fn accessors(&mut self) -> Result<(Option<bool>, Option<bool>), String> {
        let (mut getter, mut setter) = (None, None);
        while self.skip(if getter.or(setter).is_none() { "{" } else { "," }) {
            let wanted = Some(!self.skip("no"));
            match self.peek() {
                "get" if getter.is_none() => getter = wanted,
                "set" if setter.is_none() => setter = wanted,
                _ => return self.wanted("`get` or `set`, once each,"),
            }
            self.take();
        }
        if getter.or(setter).is_some() {
            self.expect("}")?;
        }
        Ok((getter, setter))
    }
}

impl FromStr for Header {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let mut words = Words(line);
        let modifiers = words.modifiers();
        let Ok(kind) = words.peek().parse() else {
            return words.wanted("`class`, `interface`, `enum` or `record`");
        };
        words.take();
        let name = words.name("the type's full name")?;
        let extended = words.names_after("extends")?;
        let (parent, interfaces) = match kind {
            TypeKind::Interface => (None, extended),
            _ if extended.len() > 1 => return Err("a class extends only one class".into()),
            _ => (extended.into_iter().next(), words.names_after("implements")?),
        };
        words.end().map(|()| Self { modifiers, kind, name, parent, interfaces })
    }
}

impl Rule {
    /// Reads a line that stands under `owner`.
    pub fn parse(line: &str, owner: &Header) -> Result<Self, String> {
        let mut words = Words(line);
        if words.skip("no") {
            let name = words.name("the name of a field or method")?;
            return words.end().map(|()| Self::Lacks(name));
        }
        if owner.kind == TypeKind::Enum && words.is_at_name() && words.peek() == line.trim() {
            return Ok(Self::Constant(words.take().into()));
        }
        let mut member = Member { modifiers: words.modifiers(), ..Member::default() };
        let of = words.java_type()?;
        if words.peek() != "(" {
            member.name = words.name("a name")?;
            member.of = Some(words.dimensions(of)?);
        } else if of == JavaType::named(simple_name(&owner.name)) {
            member.name = of.to_string();
        } else {
            return Err(format!("write the type that `{of}` returns, or `void`, before its name"));
        }
        let (mut getter, mut setter) = (None, None);
        if words.skip("(") {
            member.parameters = Some(words.parameters()?);
            member.throws = words.names_after("throws")?;
        } else {
            member.value = words.skip("=").then(|| words.value()).transpose()?;
            (getter, setter) = words.accessors()?;
        }
        words.end().map(|()| Self::Has { member, getter, setter })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::samples::seeded;

    fn rule(line: &str) -> Result<Rule, String> {
        Rule::parse(line, &"class a.Deck".parse().unwrap())
    }

    #[test]
    fn every_way_to_write_an_array_parameter_means_the_same() {
        for line in ["void f(int[] a)", "void f(int a[])", "void f(int... a);", "void f(int[])"] {
            let Ok(Rule::Has { member, .. }) = rule(line) else { panic!("{line}") };
            assert_eq!(member.to_string(), "f(int[])");
        }
    }

    #[test]
    fn a_slip_says_what_to_write() {
        for (line, advice) in [
            ("draw()", "write the type that `draw` returns, or `void`, before its name"),
            ("int", "add a name at the end"),
            ("List<Card cards", "add `>` at the end"),
            ("int n {read}", "write `get` or `set`, once each, in place of `read`"),
            ("privte int n", "remove `n`"),
        ] {
            assert_eq!(rule(line).unwrap_err(), advice);
        }
    }

    proptest! {
        #![proptest_config(seeded(1))]

        #[test]
        fn a_line_with_an_open_bracket_is_refused_without_a_panic(
            line in r#"(class |interface |extends |no |int |é|\.\.\.|[<>(\[\],={" ]){0,12}"#
        ) {
            let open = format!("{line}(");
            prop_assert!(rule(&open).is_err());
            prop_assert!(open.parse::<Header>().is_err());
        }
    }
}
