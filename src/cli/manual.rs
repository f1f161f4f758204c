//! `referee manual`: the pages of the manual, which are inside the binary.

use include_dir::{Dir, include_dir};

use super::{Refused, Status, output};
use crate::model::text;

static PAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/docs");
const CONTENTS: &str = "README";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A page, such as `students` or `term` [default: the list of pages]
    page: Option<String>,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    let named = args.page.as_deref().unwrap_or(CONTENTS);
    // A link may be pasted as it stands, like `class.md#sheets`.
    let name = named.split(['.', '#']).next().unwrap_or_default();
    let page = PAGES.get_file(format!("{name}.md")).and_then(|file| file.contents_utf8());
    page.map(output::print).unwrap_or_else(|| {
        let names = PAGES.files().filter_map(|file| file.path().file_stem()?.to_str());
        let advice = text::nearest(name, names).unwrap_or("`referee manual` lists them".into());
        Err(Refused::advising(format!("the manual has no page `{}`", text::clip(named)), advice))
    })
}
