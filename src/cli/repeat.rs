//! The shell command that repeats a failure.

use crate::spec::Scenario;

/// The most scenarios that a command names. With more, their whole files are run instead.
const MAX_FILTERS: usize = 5;

/// The command that runs these scenarios again. `rest` is the flags and the subject.
pub(super) fn command(scenarios: &[&Scenario], rest: &[String]) -> Option<String> {
    let mut words = vec!["referee".to_owned(), "run".into()];
    for scenario in scenarios {
        let file = &scenario.source.name;
        let file = if file.starts_with('-') { format!("./{file}") } else { file.clone() };
        if !words[2..].contains(&file) {
            words.push(file);
        }
    }
    for scenario in scenarios.iter().filter(|_| scenarios.len() <= MAX_FILTERS) {
        // Any part of a name will do as a filter, and a control character would not survive a copy.
        let part = scenario.name.split(char::is_control).max_by_key(|part| part.len())?;
        if part.starts_with('-') {
            words.push(format!("--filter={part}"));
        } else {
            words.extend(["--filter".into(), part.into()]);
        }
    }
    shlex::try_join(words.iter().chain(rest).map(String::as_str)).ok()
}
