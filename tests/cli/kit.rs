//! What a student does with a kit: start it, check with no arguments, and watch.

use std::fs;

use rustix::process::Signal;

use crate::class::{course, earning};
use crate::workshop::{Workshop, assert_has, wait_until};

/// The kit of an assignment that forbids what only the kit has.
fn packed(place: &str, flags: &str) -> Workshop {
    let shop = course(&[]);
    shop.with_check("{name: Tidy, deduct: 3, files: {forbid: ['*.yaml', referee]}}");
    shop.referee(&format!("pack student hw {place} {flags}")).exits(0);
    shop
}

#[test]
fn a_kit_that_carries_referee_works_as_its_readme_says_and_is_no_part_of_the_work() {
    let shop = packed("'class/one/my kit'", "--binary");
    shop.write("class/one/game.sh", earning(10));
    let readme = shop.read("class/one/my kit/README.md");
    let command = readme.lines().find(|line| line.ends_with(" check")).unwrap();
    let run = shop.shell(&format!("cd class/one && PATH=/usr/bin:/bin && {command}"));
    assert_has(&run.exits(0).stdout, "Sizes: 10 of 10");
    assert_has(&shop.shell("cd class/one/my* && referee check").exits(0).stdout, "Sizes: 10 of 10");
    shop.grade("").exits(0);
    assert_eq!(shop.marks(), "one=10");
}

#[test]
fn work_that_is_put_in_the_kit_needs_no_arguments_and_a_bare_kit_says_what_to_do() {
    let shop = packed("kit", "");
    assert_has(&shop.shell("cd kit && referee check").exits(2).stderr, "none of your work");
    shop.write("kit/game.sh", earning(10));
    assert_has(&shop.shell("cd kit && referee check").exits(0).stdout, "Sizes: 10 of 10");
    shop.write("kit/mine.yaml", "");
    assert_has(&shop.shell("cd kit && referee check").exits(1).stdout, "Sizes: 7 of 10");
    shop.write("kit/project/game.sh", earning(8));
    let said = shop.shell("cd kit/project && referee check --filter seven").exits(1).stdout;
    assert!(said.contains("\n1. get_cols") && !said.contains("\n2. "), "{said}");
}

#[test]
fn a_kit_says_how_to_install_the_courses_wheel() {
    let shop = packed("web", "--wheel 'https://example.edu/r.whl?a=1&b=2'");
    assert_has(&shop.read("web/README.md"), "pipx install 'https://example.edu/r.whl?a=1&b=2'");
    assert_has(&shop.referee("pack student hw kit --wheel r.whl").exits(2).stderr, "r.whl");
    shop.write("dist/r.whl", "wheel").referee("pack student hw kit --wheel dist/r.whl").exits(0);
    assert_has(&shop.read("kit/README.md"), "pipx install ./r.whl");
    assert_eq!(shop.read("kit/r.whl"), "wheel");
}

#[test]
fn watching_checks_once_for_each_save_and_not_for_its_own_report() {
    let shop = packed("kit", "");
    shop.write("work/game.sh", earning(4));
    let run = shop.start("check kit work --watch --report pretty=work/report.txt");
    let reports = |text: &str| {
        wait_until(|| {
            fs::read_to_string(shop.path("work/report.txt")).is_ok_and(|it| it.contains(text))
        });
    };
    reports("4 of 10");
    shop.write("work/.game.sh.swp", "").write("work/game.sh", earning(8));
    reports("6 of 10");
    shop.write("work/game.sh", earning(10));
    reports("10 of 10");
    run.signal(Signal::INT);
    let said = run.wait().exits(130).stdout;
    // The last run may have been stopped before it printed.
    assert!((2..=3).contains(&said.matches("\n  Rows ").count()), "{said}");
}
