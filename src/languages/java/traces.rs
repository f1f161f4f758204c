//! Tells whether a student's classes can leave anything behind in the JVM or in its folder.
//!
//! The host gives each scenario new static fields. It cannot take back a file, a system property, a
//! thread or a default locale. Classes that use only what is listed here can touch none of those.

use super::{Class, Use};
use crate::model::text;

/// Patterns for `class::member` that leave nothing behind, unless [`LASTING`] has them too.
#[rustfmt::skip]
const HARMLESS: [&str; 34] = [
    "java.lang.*", "java.util.*", "java.math.*", "java.text.*", "java.time.*", "java.nio.charset.*",
    "java.io.*Exception::*", "java.io.*Reader::*", "java.io.*InputStream::*",
    "java.io.PrintStream::print*", "java.io.PrintStream::format", "java.io.PrintStream::flush",
    "java.io.File::new", "java.io.File::exists", "java.io.File::get*", "java.io.File::is*",
    "java.nio.file.Path*", "java.nio.file.Files::read*", "java.nio.file.Files::lines",
    "java.nio.file.Files::newBufferedReader", "java.nio.file.Files::exists",
    "java.lang.System::out", "java.lang.System::err", "java.lang.System::in",
    "java.lang.System::exit", "java.lang.System::arraycopy", "java.lang.System::*Time*",
    "java.lang.System::lineSeparator", "java.lang.System::identityHashCode",
    "java.lang.System::getProperty", "java.lang.Thread::sleep",
    "java.util.concurrent.ThreadLocalRandom::*", "java.util.concurrent.TimeUnit::*",
    "java.util.concurrent.atomic.*",
];

/// The parts of those packages that reach further. A narrower pattern above wins over one here.
#[rustfmt::skip]
const LASTING: [&str; 16] = [
    "java.lang.System::*", "java.lang.Thread*", "java.lang.*ThreadLocal::*", "java.lang.Runtime::*",
    "java.lang.Process*", "java.lang.ClassLoader::*", "java.lang.reflect.*", "java.lang.invoke.*",
    "java.lang.management.*", "java.util.*::setDefault", "java.util.Timer*",
    "java.util.Formatter::new", "java.util.concurrent.*", "java.util.logging.*",
    "java.util.prefs.*", "java.util.zip.*",
];

fn is_harmless(Use { class, member, .. }: &Use) -> bool {
    let is_the_jdks =
        ["java.", "javax.", "jdk.", "sun.", "com.sun."].iter().any(|it| class.starts_with(it));
    let Some(member) = member.as_ref().filter(|_| is_the_jdks) else { return true };
    let name = format!("{class}::{member}");
    let narrowest = |patterns: &[&str]| {
        patterns.iter().filter(|it| text::fits(it, &name)).map(|it| it.len()).max()
    };
    narrowest(&HARMLESS) > narrowest(&LASTING)
}

pub(super) fn leave_no_trace(classes: &[Class]) -> bool {
    classes.iter().flat_map(|class| &class.uses).all(is_harmless)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_known_to_leave_nothing_behind_is_harmless() {
        let harmless = |name: &str| {
            let (class, member) = name.split_once("::").unwrap();
            is_harmless(&Use { class: class.into(), member: Some(member.into()), line: None })
        };
        let usual = "java.lang.System::out java.util.ArrayList::add java.lang.Thread::sleep \
            java.io.FileReader::new java.lang.RuntimeException::new engine.Game::play";
        let lasting = "java.lang.System::setProperty java.lang.Thread::interrupt \
            java.util.Locale::setDefault java.nio.file.Files::writeString java.io.PrintStream::new \
            java.io.File::delete java.util.Timer::new javax.swing.JFrame::new";
        assert!(usual.split_whitespace().all(harmless));
        assert!(!lasting.split_whitespace().any(harmless));
    }
}
