//! Turns a submission into a subject, without knowing its language.
//!
//! A language supplies a [`Recipe`], a [`Toolchain`] and a [`Build`]. A [`Builder`] drives them.

mod builder;
mod editor;
mod needs;
mod recipe;
pub(crate) mod shell;

pub(crate) use builder::{Builder, Built, RequiredIsolation, Setup};
pub(crate) use editor::{Edit, Editor, Rebuilt};
pub(crate) use needs::{Needs, beside};
pub(crate) use recipe::{Build, Recipe, Toolchain, Work};
