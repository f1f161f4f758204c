//! The pages for staff, as a browser shows them on a desktop and on a phone.

use serde_json::json;

use super::{DUE, course};
use crate::browser::Browser;
use crate::workshop::{Workshop, assert_has};

const HOSTILE: &str = "<img src=x onerror=alert(1)></li><script>alert(1)</script>";

/// Ann has a finding and an extension, Bo has passed nothing, Cy only waits for a person, and Di
/// is missing.
fn marked() -> Workshop {
    let shop = course(&[("1", 8), ("3", 10)]);
    shop.with_check("{name: Design, points: 5, manual: read it}");
    shop.with_check("{name: Tidy, deduct: 1, files: {forbid: old.sh}}");
    shop.write("class/1/old.sh", format!("# {HOSTILE}\n# {}\n", "x".repeat(300)));
    shop.write("class/2/game.sh", "exit 1");
    shop.write("roster.csv", format!("id,name\n1,Ann Müller\n2,Bo {HOSTILE}\n3,Cy\n4,Di\n"));
    shop.write("times.csv", "id,time\n1,2026-03-01 19:00\n2,2026-03-01 9:00\n3,2026-03-01 9:00\n");
    shop.grade(&format!("{DUE} --roster roster.csv --times times.csv")).exits(0);
    shop.write("staff.csv", format!("id,extension,comment\n1,1d,{HOSTILE}\n"));
    shop.grade("--adjustments staff.csv").exits(0);
    shop
}

/// Whether all that is in sight lies within the window's width, and nothing of a student's is markup.
fn assert_is_whole(browser: &mut Browser) {
    let cut_off = "[...document.querySelectorAll('td, th, li, h1, h2, p, dd, summary')]
        .filter(it => it.checkVisibility() && it.getBoundingClientRect().right > innerWidth)
        .map(it => it.innerText)";
    assert_eq!(browser.look(cut_off), json!([]));
    assert_eq!(browser.look("document.documentElement.scrollWidth <= innerWidth"), true);
    assert_eq!(browser.look("document.querySelectorAll('img, main script').length"), 0);
    assert!(!browser.text("main").contains('`'));
}

#[test]
fn staff_go_from_the_queue_through_the_students_at_either_width() {
    let (shop, mut browser) = (marked(), Browser::new());
    for width in [1280, 360] {
        browser.set_width(width);
        browser.open(&shop.path("out/index.html"));
        assert_is_whole(&mut browser);
        let queue = browser.text("#review");
        assert_has(&queue, "Nothing passed 1 student");
        assert!(!queue.contains("Design") && !queue.contains("Cy"), "{queue}");
        assert_has(
            &browser.text("#by-hand"),
            "Design: a person gives this mark: read it 3 students",
        );

        browser.follow("#review a", "Bo");
        assert_eq!(browser.text("h1"), format!("2 Bo {HOSTILE}"));
        assert_is_whole(&mut browser);
        browser.follow("a[rel=prev]", "Ann");
        assert_is_whole(&mut browser);
        assert_eq!(
            browser.text(".facts"),
            "Handed in 2026-03-01 19:00:00 (UTC-05:00) Deadline 2026-03-01 18:00:00 (UTC-05:00) \
             Extension until 2026-03-02 18:00:00 (UTC-05:00)"
        );
        assert_has(&browser.text("#history"), "3.5, provisional");
        assert_has(&browser.text("#history"), "7, provisional extension until 2026-03-02");
        assert_has(&browser.text("#source details"), "old.sh 2 lines 1 finding 2. Tidy:");
        assert_eq!(browser.text("#source li"), format!("# {HOSTILE}"));

        browser.open(&shop.path("out/students/1/feedback.html"));
        assert_is_whole(&mut browser);
        assert_has(&browser.text(".facts"), "For 1 Ann Müller");
        assert_eq!(browser.text(".comment"), HOSTILE);
    }
}

#[test]
fn a_thousand_students_are_searched_by_name_id_or_reason() {
    let shop = marked();
    let more = String::from_iter((5..=1000).map(|id| format!("s{id},Student {id}\n")));
    shop.write("roster.csv", shop.read("roster.csv") + &more).grade("").exits(0);
    let mut browser = Browser::new();
    browser.open(&shop.path("out/index.html"));
    assert_eq!(browser.look("search.checkVisibility()"), false, "it would do nothing");
    browser.allow_scripts();
    let shown = "[...document.querySelectorAll('#students tbody th')]
        .filter(it => it.checkVisibility()).map(it => it.innerText.split(' ')[0])";
    for (words, found) in [("muller ANN", "1"), ("s777", "s777"), ("no scenario passed", "2")] {
        browser.open(&shop.path("out/index.html"));
        browser.click("#search", "");
        browser.type_text(words);
        assert_eq!(browser.look(shown), json!([found]));
        assert_eq!(browser.text("#found"), "1 of 1000");
        assert_eq!(browser.look("review.checkVisibility()"), false);
    }
}

#[test]
fn a_likely_line_is_marked_in_the_source_and_generated_games_have_no_pass_rate() {
    let shop = Workshop::new();
    shop.write("hw/solution/add.py", "def add(a, b):\n    return a + b\n");
    shop.write("class/1/wrapper/add.py", "# Mine\r\ndef add(a, b):\r\n\treturn a + c\r\n");
    shop.write(
        "hw/game.yaml",
        "name: add\nreference: {python: {dir: solution, file: add.py}}\n\
         operations: {add: {args: {a: 0..9, b: 0..9}, returns: int}}",
    );
    shop.write(
        "hw/sums.yaml",
        "game: game.yaml\nscenarios: [{name: a sum, steps: [{do: add 1 2, returns: 3}]}]",
    );
    shop.write(
        "hw/assignment.yaml",
        "name: Add\ngame: game.yaml\nsubmission: {python: {file: add.py}}\n\
         checks: [{name: Sums, points: 1, scenarios: sums.yaml}, {name: Games, points: 1, fuzz: {games: 1}}]",
    );
    shop.grade("").exits(0);
    let mut browser = Browser::new();
    browser.open(&shop.path("out/index.html"));
    assert_eq!(browser.text("#scenarios tbody"), "a sum 0 of 1 sums.yaml");
    browser.open(&shop.path("out/staff/1.html"));
    browser.click("#fault-1 a", "wrapper/add.py:3");
    assert_has(&browser.text(":target"), "return a + c 1. Likely here: add()");
}
