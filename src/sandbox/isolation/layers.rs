//! A set of the layers of isolation.

use crate::model::Layer;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Layers(u8);

impl Layers {
    pub fn has(self, layer: Layer) -> bool {
        self.0 & (1 << layer as u8) != 0
    }

    pub(in crate::sandbox) fn with(self, layer: Layer) -> Self {
        Self(self.0 | 1 << layer as u8)
    }

    pub(super) fn without(self, layer: Layer) -> Self {
        Self(self.0 & !(1 << layer as u8))
    }

    pub(in crate::sandbox) fn guards_files(self) -> bool {
        self.has(Layer::Namespaces) || self.has(Layer::Landlock)
    }

    /// Whether the program runs as the owner of the grader's files, and can see them.
    pub(in crate::sandbox) fn shares_ownership(self) -> bool {
        !self.has(Layer::Namespaces) && !self.has(Layer::User)
    }
}
