//! The table of a map's keys, from which both its reader and its schema work.

use serde_json::Value;

/// One key that a map may have.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub name: &'static str,
    pub shape: Shape,
    /// What an editor says of it.
    pub about: &'static str,
    pub(super) need: Need,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    Optional,
    /// It must be there. The error that says so shows this example of a value.
    Required(&'static str),
    /// A map has exactly one key of the group with this name.
    OneOf(&'static str),
}

/// What may be written after a key.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Text,
    /// A time or a size, with its unit.
    Quantity,
    Points,
    Switch,
    /// A whole number between these two, both included.
    Whole(u32, u32),
    /// A file or folder that must exist.
    Path(Role),
    /// One such value, or a list of them.
    Several(&'static Shape),
    /// A list of at least one such value.
    List(&'static Shape),
    Map(&'static [Key]),
    /// A short form, or else a map with these keys.
    Or(&'static Shape, &'static [Key]),
    /// Anything else, by its JSON Schema.
    Other(fn() -> Value),
}

/// What a file that a spec names is for. It decides how the file is hidden, packed and cached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// It is used as it is.
    Data,
    /// It is used as it is, and no submission may read it.
    Secret,
    /// It is YAML whose comments are only for staff.
    Spec,
    Game,
    Scenarios,
    /// It is a part of the machine, and not of the assignment.
    Machine,
}

impl Key {
    /// An optional key.
    pub const fn new(name: &'static str, shape: Shape, about: &'static str) -> Self {
        Self { name, shape, about, need: Need::Optional }
    }

    pub const fn required(self, example: &'static str) -> Self {
        Self { need: Need::Required(example), ..self }
    }

    /// Puts it in a group of keys, of which a map must have exactly one.
    pub const fn one_of(self, group: &'static str) -> Self {
        Self { need: Need::OneOf(group), ..self }
    }
}

impl Shape {
    pub const TEXTS: Self = Self::Several(&Self::Text);
    pub const PATH: Self = Self::Path(Role::Data);
    pub const PATHS: Self = Self::Several(&Self::PATH);

    /// The keys of its map. Empty if it is no map.
    pub fn table(self) -> &'static [Key] {
        match self {
            Self::Map(table) | Self::Or(_, table) => table,
            _ => &[],
        }
    }

    /// The shape of one value, in its short form.
    pub(super) fn single(self) -> Self {
        match self {
            Self::Several(inner) | Self::Or(inner, _) => inner.single(),
            other => other,
        }
    }
}
