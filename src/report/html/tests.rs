use super::*;
use crate::model::samples::{self, MARKUP};
use crate::model::{Change, Mark, MarkStatus, Owner, Points, Provenance};

fn graded(score: usize) -> Mark {
    let score = Some(Points::ONE.times(score));
    Mark { status: MarkStatus::Graded, review: Vec::new(), score, ..samples::mark() }
}

fn index<'a>(marks: impl IntoIterator<Item = &'a Mark>) -> String {
    let mut class = Overview::new("Connect Four");
    for (number, mark) in (1..).zip(marks) {
        let (id, page) = (format!("s{number}"), format!("staff/s{number}.html"));
        class.add(Link { student: Owner::new(&id, "Student One"), page }, mark);
    }
    staff_report(&class)
}

fn section<'a>(page: &'a str, id: &str) -> &'a str {
    page.split(&format!("id=\"{id}\"")).nth(1).unwrap().split("</section>").next().unwrap()
}

#[test]
fn names_and_program_output_stay_text() {
    let mark = Mark { assignment: MARKUP.into(), error: Some(MARKUP.into()), ..samples::mark() };
    let link = Link { student: Owner::new(MARKUP, MARKUP), page: "javascript:a#b.html".into() };
    let mut class = Overview::new(MARKUP);
    class.add(link.clone(), &mark);
    class.add(link.clone(), &mark);
    class.add_missing(link.clone());
    class.notices.push((MARKUP.into(), vec![format!("`{MARKUP}`")]));
    let why = vec![MARKUP.into()];
    let change = Change { at: Some(MARKUP.into()), score: Points::ONE, status: mark.status, why };
    let own = staff_page(&StaffPage {
        own: link.clone(),
        previous: Some(link.clone()),
        next: Some(link),
        mark: &mark,
        notes: &[MARKUP.into()],
        history: &[change.clone(), change],
        files: Some(MARKUP.into()),
        sources: vec![(MARKUP.into(), MARKUP.into())],
    });
    let index = staff_report(&class)
        .replace(&format!("<script>{}</script>", include_str!("search.js")), "");
    for page in [index, own, feedback(&mark)] {
        assert!(page.contains("&lt;script&gt;"));
        assert!(!page.contains("<script") && !page.contains('\x1b'), "{page}");
    }
    assert!(staff_report(&class).contains("href=\"javascript%3Aa%23b.html#fault-1\""));
}

#[test]
fn the_queue_comes_first_and_a_missing_mark_is_no_zero() {
    let broken = Mark::not_graded("Game", graded(0).max, "no JDK".into(), Provenance::of_seed(0));
    let page = index(&[graded(10), graded(9), samples::mark(), broken, graded(9)]);
    assert!(page.find("id=\"review\"") < page.find("id=\"marks\""));
    let queue = section(&page, "review");
    assert!(queue.find("no JDK").unwrap() < queue.find("3.23, provisional").unwrap());
    assert!(!queue.contains("s1.html"));
    let marks = section(&page, "marks");
    assert!(marks.contains("mean 7.8, median 9, lowest 3.23, highest 10"), "{marks}");
    let counts = marks.split("</span></span>").skip(1).map(|rest| &rest[..1]);
    assert_eq!(counts.collect::<String>(), "12000001000");
    assert!(section(&page, "mistakes").contains("4 students: </b>count both ways"));
    assert!(section(&page, "scenarios").contains("0 of 4"));
}

#[test]
fn the_index_of_3000_students_holds_no_board_and_stays_small() {
    let page = index(std::iter::repeat_n(&graded(5), 3000));
    assert!(page.contains("s3000.html") && !page.contains("class=\"board\""));
    assert!(page.len() < 1_500_000, "{}", page.len());
}
