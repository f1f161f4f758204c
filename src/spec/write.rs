//! Values to YAML. The only module that names the YAML writer, so that it is easy to replace.

use serde::Serialize;

pub(crate) fn to_yaml(value: &impl Serialize) -> std::io::Result<String> {
    serde_yaml::to_string(value).map_err(std::io::Error::other)
}
