//! How students get referee: what a kit carries for that, and what its README says.

use std::path::{Path, PathBuf};

use super::copy::{Package, Packed};

/// Where a kit keeps referee itself.
const BINARY: &str = "referee";

/// Where students get referee from.
pub(crate) enum Supply {
    /// The course tells them.
    Course,
    /// The kit carries this program.
    Binary(PathBuf),
    /// The kit carries this wheel.
    Wheel(PathBuf),
    /// The address of a wheel.
    Address(String),
}

impl Supply {
    /// Adds what the kit carries, and gives its README. `folder` is the kit's own name.
    pub(super) fn add_to(&self, kit: &mut Package, assignment: &str, folder: &str) -> String {
        let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
        let with_pipx = |place: &str, wheel: &str| {
            format!(
                "Install it once with [pipx](https://pipx.pypa.io){place}:\n\n    pipx install {}",
                quoted(wheel)
            )
        };
        let mut referee = "referee".to_owned();
        let install = match self {
            Self::Course => {
                let from =
                    "Your course gives you referee as a file or an address that ends in `.whl`.";
                format!("{from}\n{}", with_pipx("", "THAT_FILE_OR_ADDRESS"))
            }
            Self::Address(address) => with_pipx("", address),
            Self::Wheel(file) => {
                let name = Path::new(file.file_name().unwrap_or_default());
                kit.insert(name.into(), Packed::Copy(file.clone()));
                with_pipx(", from inside this folder", &format!("./{}", name.display()))
            }
            Self::Binary(file) => {
                kit.insert(BINARY.into(), Packed::Copy(file.clone()));
                referee = quoted(&format!("./{folder}/{BINARY}"));
                format!(
                    "It is in this folder, so there is nothing to install. If your computer says \
                     \"Permission denied\",\nrun `chmod +x {BINARY}` here once. Where your feedback \
                     says `referee`, type `{referee}`."
                )
            }
        };
        let text = include_str!("student/README.md").replace("{referee}", &referee);
        text.replace("{install}", &install).replace("{name}", assignment)
    }
}
