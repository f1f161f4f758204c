//! Runs the code that feedback gives a student to paste.

use serde_json::Value;

use crate::workshop::{Run, Workshop, python, repository};

impl Workshop {
    /// Requires each example among the causes of some marks to fail in the folder of its work, and
    /// to pass on the correct solution. `supplied` has the course's own Java. Gives their number.
    #[track_caller]
    pub fn paste(&self, marks: &[(Value, String)], correct: &str, supplied: &[&str]) -> usize {
        let causes = |(mark, work): &(Value, String)| {
            let examples =
                mark["causes"].as_array().unwrap().iter().flat_map(|it| it["reproduce"].as_str());
            Vec::from_iter(examples.map(|code| (code.to_owned(), work.clone())))
        };
        let examples = Vec::from_iter(marks.iter().flat_map(causes));
        let mut jobs = Vec::new();
        for (at, (code, work)) in examples.iter().enumerate() {
            self.write(&format!("example{at}"), code);
            for (folder, fails) in [(&**work, true), (correct, false)] {
                if code.starts_with("import ") {
                    let run = Run::of(
                        self.command(python()).current_dir(self.path(folder)).args(["-Bc", code]),
                    );
                    assert_eq!(run.code != Some(0), fails, "in {folder}:\n{code}\n{}", run.stderr);
                    assert!(!run.stderr.contains("SyntaxError"), "{code}\n{}", run.stderr);
                } else {
                    jobs.push([&[&*format!("example{at}"), folder], supplied].concat().join(":"));
                }
            }
        }
        if !jobs.is_empty() {
            let mut java = self.command("java");
            java.args(["-XX:TieredStopAtLevel=1", &repository("fixtures/paste/Paste.java")])
                .args(&jobs);
            let run = Run::of(&mut java).exits(0);
            assert_eq!(
                run.stdout,
                "fails\npasses\n".repeat(jobs.len() / 2),
                "{examples:#?}\n{}",
                run.stderr
            );
        }
        examples.len()
    }
}
