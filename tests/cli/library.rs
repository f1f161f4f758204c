//! The library, from an executable that is not referee.

use std::num::NonZeroUsize;
use std::time::Duration;

use referee::{Error, Options, Specs, Subject, Verdict};

use crate::time_limit::{LIMIT, ended_within};
use crate::workshop::{THREE, Workshop, assert_has, python};

/// Gives the time limit to a test that runs referee in this process.
fn in_time(test: fn()) {
    ended_within(LIMIT, test).expect("the test ends within the time limit");
}

#[test]
fn specs_run_against_the_reference_and_a_program() {
    in_time(|| {
        let shop = Workshop::new();
        shop.spec(THREE).on_request("if args == [1, 5]: time.sleep(60)");
        let specs = Specs::load([shop.path("spec.yaml")]).unwrap();
        assert_eq!(specs.warnings(), None);
        assert!(specs.run(&Subject::reference(), &Options::default()).unwrap().passed());

        let program = Subject::command([python().into(), shop.path("program.py")]);
        let options =
            Options::default().timeout(Duration::from_millis(500)).jobs(NonZeroUsize::MIN);
        let results =
            specs.run(&program, &options.seed(3).filter("second").filter("third")).unwrap();
        assert!(!results.passed());
        assert_eq!((results.summary().passed, results.summary().failed), (1, 1));
        let hung = &results.outcomes()[0];
        assert_eq!((hung.name(), hung.line(), hung.verdict()), ("second", 6, Verdict::Timeout));
        assert!(hung.file().ends_with("spec.yaml"));
        assert_has(hung.message().unwrap(), "no reply within 500ms");
        assert_has(&results.to_string(), "second  (timeout)");
    });
}

#[test]
fn wrong_input_is_an_error_and_not_a_result() {
    in_time(|| {
        let shop = Workshop::new();
        let input = |error| match error {
            Error::Input(text) => text,
            other => panic!("{other}"),
        };
        let load = |scenarios| Specs::load([shop.spec(scenarios).path("spec.yaml")]);
        assert_has(&input(load("- {name: a, step: []}").unwrap_err()), "did you mean `steps`?");

        let specs = load(THREE).unwrap();
        let refused = |subject, options| input(specs.run(&subject, &options).unwrap_err());
        assert_has(&refused(Subject::reference(), Options::default().filter("x")), "no scenario");
        assert_has(
            &refused(Subject::command(["./nowhere"]), Options::default()),
            "no such program",
        );
        assert_has(&refused(Subject::command([""; 0]), Options::default()), "empty");
    });
}
