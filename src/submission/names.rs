//! What a file's name says: that it is litter, a document, or a renamed upload.

use super::file_name;

/// Left by a Mac, Windows, Emacs, git or Python, or a student kit, and never part of the work.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with("._")
        || name.starts_with(".#")
        || name == ".referee"
        || matches!(
            name,
            "__MACOSX" | ".DS_Store" | "Thumbs.db" | "desktop.ini" | ".git" | "__pycache__"
        )
}

pub(super) fn is_document(path: &str) -> bool {
    let endings = [
        "pdf", "txt", "md", "doc", "docx", "odt", "rtf", "html", "png", "jpg", "jpeg", "mp4",
        "log", "csv",
    ];
    let name = file_name(path).to_ascii_lowercase();
    name.starts_with(['.'])
        || name.starts_with("readme")
        || name.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending))
}

/// `Main-1.java`, `Main (1).java` and `game-2.tar.gz` without their counter, and the counter.
///
/// From the eighth copy on, Canvas adds a UUID instead.
pub(super) fn without_counter(path: &str) -> Option<(String, u64)> {
    let name = file_name(path);
    let (stem, endings) = name.split_at(name.find('.').unwrap_or(name.len()));
    let number = |digits: &str| {
        digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let bracketed = || {
        let (plain, digits) = stem.strip_suffix(')')?.rsplit_once('(')?;
        Some((plain.trim_end(), number(digits)?))
    };
    let uuid = || {
        let (plain, id) = stem.split_at_checked(stem.len().checked_sub(37)?)?;
        let is_uuid = id.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
        is_uuid.then_some((plain, u64::MAX))
    };
    let dashed =
        || stem.rsplit_once('-').and_then(|(plain, digits)| Some((plain, number(digits)?)));
    let (plain, counter) =
        bracketed().or_else(uuid).or_else(dashed).filter(|(plain, _)| !plain.is_empty())?;
    Some((format!("{}{plain}{endings}", &path[..path.len() - name.len()]), counter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_stands_before_every_ending() {
        let plain = |path| without_counter(path).map(|(plain, _)| plain);
        assert_eq!(plain("a-1/Main-1.java").unwrap(), "a-1/Main.java");
        assert_eq!(plain("Main (12).java").unwrap(), "Main.java");
        assert_eq!(plain("game-2.tar.gz").unwrap(), "game.tar.gz");
        assert_eq!(plain("Main-123e4567-e89b-12d3-a456-426614174000.java").unwrap(), "Main.java");
        assert_eq!(plain("my-game.py"), None);
    }
}
