//! The shell command that repeats a failure.

use crate::model::text;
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
        words.extend(text::filter_for(&scenario.name));
    }
    shlex::try_join(words.iter().chain(rest).map(String::as_str)).ok()
}
