use proptest::prelude::*;

use super::*;
use crate::assignment::{Due, Games};
use crate::grading::Given;
use crate::grading::{Extension, Play, Review};
use crate::model::MarkStatus::{Graded, NeedsReview};
use crate::model::Verdict::{BuildError, Mismatch, Pass, Skipped};
use crate::model::samples::seeded;
use crate::model::{MarkStatus, Remark, Repairs};
use crate::yaml::Problems;

const DUE: &str = "2026-03-10T12:00:00[UTC]";

fn points(text: &str) -> Points {
    Points::signed(text).unwrap()
}

/// An assignment with these keys. `ANY` stands for a kind of check, which marking does not look at.
fn assignment(keys: &str) -> Assignment {
    let folder = tempfile::tempdir().unwrap();
    let keys = keys.replace("ANY", "files: {require: game.py}").replace("DUE", &format!("'{DUE}'"));
    let text =
        format!("name: Test\ngame: connect4\nsubmission: {{program: {{run: ./game}}}}\n{keys}");
    std::fs::write(folder.path().join("assignment.yaml"), text).unwrap();
    let mut problems = Problems::default();
    let assignment = Assignment::load(folder.path(), &mut Games::default(), &mut problems);
    assignment.unwrap_or_else(|| panic!("{problems}"))
}

/// Tests with these weights and verdicts.
fn tests(all: &[(usize, Verdict)]) -> Examined {
    let outcome = |&(weight, verdict): &(usize, Verdict)| Outcome {
        points: Points::ONE.times(weight),
        ..Outcome::new("spec.yaml", 1, "a test".into(), verdict)
    };
    Examined::Tests(all.iter().map(outcome).collect())
}

fn faults(count: usize) -> Examined {
    Examined::Faults(vec![Remark::new("a fault"); count])
}

fn marked(assignment: &Assignment, checks: Vec<Examined>, circumstances: &Circumstances) -> Mark {
    let evidence = Evidence {
        games_played: Vec::new(),
        checks,
        repairs: Repairs::default(),
        build_errors: Vec::new(),
        provenance: Provenance::default(),
        play: Play::Passed,
        misreadings: Vec::new(),
        inferred_dialect: None,
        was_cut_short: false,
    };
    mark(assignment, Ok(&evidence), circumstances, 0)
}

fn plainly(assignment: &Assignment, checks: Vec<Examined>) -> Mark {
    marked(assignment, checks, &Circumstances::default())
}

/// Work that came so many hours after the deadline.
fn handed_in(hours: i64) -> Circumstances {
    let due = DUE.parse::<Due>().unwrap().at.timestamp().as_second();
    let submitted_at = Some(Timestamp::from_second(due + 3600 * hours).unwrap());
    Circumstances { submitted_at, ..Circumstances::default() }
}

fn result(mark: &Mark) -> (Points, MarkStatus) {
    (mark.score.unwrap(), mark.status)
}

#[test]
fn points_follow_the_weight_of_what_passed_and_are_rounded_down() {
    let share = assignment("checks: [{name: A, points: 10, ANY}]");
    let mark = plainly(&share, vec![tests(&[(2, Pass), (1, Mismatch)])]);
    assert_eq!(result(&mark), (points("6.66"), Graded));
}

#[test]
fn a_price_for_each_fault_spares_weightless_tests_and_gives_unbuilt_work_nothing() {
    let each = assignment("checks: [{name: A, points: 10, lose_each: 4, ANY}]");
    let earned = |all: &[_]| plainly(&each, vec![tests(all)]).earned.unwrap();
    assert_eq!(earned(&[(5, Mismatch), (1, Pass), (0, Mismatch)]), points("6"));
    assert_eq!(earned(&[(0, Mismatch), (0, Pass)]), points("6"));
    assert_eq!(earned(&[(1, Mismatch); 3]), points("0"));
    assert_eq!(earned(&[(1, BuildError), (1, Skipped)]), points("0"));
}

#[test]
fn a_deduction_is_once_or_a_share_or_for_each_fault_up_to_its_limit() {
    let scheme = assignment(
        "checks:
  - {name: A, points: 50, ANY}
  - {name: Once, deduct: 3, ANY}
  - {name: Share, deduct: 10%, ANY}
  - {name: Each, deduct: {each: 2, max: 7}, ANY}",
    );
    for (count, expected) in [(0, ["0", "0", "0"]), (2, ["3", "5", "4"]), (4, ["3", "5", "7"])] {
        let mark = plainly(&scheme, vec![faults(0), faults(count), faults(count), faults(count)]);
        let deducted = Vec::from_iter(mark.checks[1..].iter().map(|check| check.deducted));
        assert_eq!(deducted, expected.map(points));
    }
}

#[test]
fn deductions_that_wipe_out_a_mark_need_a_person() {
    let scheme = assignment("checks: [{name: A, points: 5, ANY}, {name: B, deduct: 100, ANY}]");
    assert_eq!(result(&plainly(&scheme, vec![faults(0), faults(1)])), (points("0"), NeedsReview));
    let given = vec![Given { check: "B".into(), item: None, points: points("100"), reason: None }];
    let mark =
        marked(&scheme, vec![faults(0), faults(1)], &Circumstances { given, ..Default::default() });
    assert_eq!(result(&mark), (points("0"), Graded));
}

#[test]
fn a_failed_need_skips_a_check_even_if_another_need_waits() {
    let scheme = assignment(
        "checks:
  - {name: Waits, points: 1, ANY}
  - {name: Other, points: 1, ANY}
  - {name: Last, points: 1, needs: [Waits, Other], ANY}",
    );
    let last = |other| {
        let mark = plainly(&scheme, vec![Examined::Pending("no tool".into()), other, faults(0)]);
        (mark.checks[2].status, mark.checks[2].earned)
    };
    assert_eq!(last(faults(1)), (CheckStatus::Skipped, Points::ZERO));
    assert_eq!(last(faults(0)), (CheckStatus::Pending, Points::ZERO));
}

#[test]
fn a_review_does_not_make_up_the_points_of_a_check_with_no_result() {
    let scheme = assignment("checks: [{name: Design, points: 5, manual: the design}]");
    let pending = || vec![Examined::Pending("a person gives it".into())];
    let mut known = Circumstances { review: Review::OfThisWork, ..Circumstances::default() };
    assert_eq!(result(&marked(&scheme, pending(), &known)), (points("0"), NeedsReview));
    known.given.push(Given {
        check: "Design".into(),
        item: None,
        points: points("4"),
        reason: None,
    });
    assert_eq!(result(&marked(&scheme, pending(), &known)), (points("4"), Graded));
}

#[test]
fn what_could_not_be_examined_has_no_score() {
    let scheme = assignment("checks: [{name: A, points: 5, ANY}]");
    let mark = mark(&scheme, Err(&Stop::Internal("no JDK".into())), &handed_in(0), 0);
    assert_eq!((mark.score, mark.status), (None, MarkStatus::NotGraded));
}

/// Every step from points to mark. The first three checks take tests, and the last takes faults.
const WHOLE: &str = "checks:
  - {name: Share, points: 20, ANY}
  - {name: Each, points: 10, lose_each: 3, needs: Share, ANY}
  - {name: Apart, points: 6, due: {before: 1d}, ANY}
  - {name: Style, deduct: {each: 4, max: 30}, ANY}
deadline:
  due: DUE
  early: [{days: 2, add: 4}, {days: 1, add: 2}]
  late: [{under: 24h, keep: 75%, round: down}, {days: 2, keep: 50%, round: down}, {keep: 0%}]
score: {floor: 1, cap: 38}";

fn all_right(style_faults: usize) -> Vec<Examined> {
    vec![faults(0), faults(0), faults(0), faults(style_faults)]
}

#[test]
fn lateness_takes_its_share_after_deductions_and_spares_a_check_with_its_own_deadline() {
    let mut known = handed_in(5);
    known.check_times.push(("Apart".into(), handed_in(-24).submitted_at.unwrap()));
    known.adjustments.push((points("-0.5"), "copied".into()));
    // 36 less 4 leaves 26 besides the 6 apart, and 75% of 26 is 19 when rounded down.
    assert_eq!(result(&marked(&assignment(WHOLE), all_right(1), &known)), (points("24.5"), Graded));
}

#[test]
fn work_after_a_checks_own_deadline_earns_nothing_for_it() {
    let (scheme, mut known) = (assignment(WHOLE), handed_in(0));
    assert_eq!(result(&marked(&scheme, all_right(0), &known)), (points("36"), NeedsReview));
    known.check_times.push(("Apart".into(), handed_in(-23).submitted_at.unwrap()));
    assert_eq!(result(&marked(&scheme, all_right(0), &known)), (points("30"), Graded));
}

#[test]
fn a_bonus_stops_at_the_cap_and_is_not_for_work_that_earns_nothing() {
    let score = |checks| marked(&assignment(WHOLE), checks, &handed_in(-48)).score.unwrap();
    assert_eq!(score(all_right(0)), points("38"));
    assert_eq!(score(vec![faults(1); 4]), points("1"));
}

/// The weights and verdicts of the three checks of [`WHOLE`] that take tests, and its style faults.
type Work = ([[(usize, Verdict); 3]; 3], usize);

fn work() -> impl Strategy<Value = Work> {
    let verdict = prop_oneof![5 => Just(Pass), 1 => Just(Mismatch), 1 => Just(Skipped)];
    (prop::array::uniform3(prop::array::uniform3((0..4_usize, verdict))), 0..9_usize)
}

fn examined((checks, style_faults): &Work) -> Vec<Examined> {
    checks.iter().map(|all| tests(all)).chain([faults(*style_faults)]).collect()
}

#[test]
fn marks_add_up_and_neither_lateness_nor_a_failure_ever_raises_one() {
    let scheme = assignment(WHOLE);
    let config = ProptestConfig { cases: 500, ..seeded(1) };
    let staff = prop::sample::select(vec!["-40", "-0.5", "0", "7"]);
    let cases = (work(), -80..80_i64, 0..60_i64, any::<bool>(), staff, (0..3_usize, 0..3_usize));
    proptest!(config, |((work, hours, delay, is_extended, staff, (check, test)) in cases)| {
        let at = |hours| Circumstances {
            extension: is_extended.then(|| "1d".parse::<Extension>().unwrap()),
            adjustments: vec![(points(staff), "by staff".into())],
            ..handed_in(hours)
        };
        let mark = marked(&scheme, examined(&work), &at(hours));
        let steps: Points = mark.adjustments.iter().map(|step| step.points).sum();
        prop_assert_eq!(steps, mark.score.unwrap() - mark.earned.unwrap());

        let later = marked(&scheme, examined(&work), &at(hours + delay));
        prop_assert!(later.score <= mark.score, "later gives {:?}", later.score);

        let mut worse = work;
        worse.0[check][test].1 = Mismatch;
        let worse = marked(&scheme, examined(&worse), &at(hours));
        prop_assert!(worse.score <= mark.score, "a failure gives {:?}", worse.score);
    });
}

fn from_gradescope(scheme: &Assignment, common: &str, own: &[&str]) -> Circumstances {
    let holder = |day: &str| serde_json::json!({"assignment": {"due_date": format!("2026-03-{day}T12:00:00.000000-05:00")}});
    let mut metadata = holder(common);
    metadata["created_at"] = "2026-03-09T07:00:00-05:00".into();
    metadata["users"] = own.iter().map(|day| holder(day)).collect();
    let mut known = Circumstances::default();
    known.add_gradescope(&metadata.to_string(), scheme).unwrap();
    known
}

#[test]
fn gradescope_extends_a_deadline_but_never_brings_one_forward() {
    let until = |day| Some(format!("2026-03-{day}T12:00:00-05:00[-05:00]").parse().unwrap());
    let scheme = assignment(WHOLE);
    let known = from_gradescope(&scheme, "05", &["13", "12"]);
    assert_eq!((known.due, known.extension), (None, until(13)));
    assert_eq!(known.submitted_at, handed_in(-24).submitted_at);
    assert_eq!(from_gradescope(&scheme, "05", &["07"]).extension, None);
    assert_eq!(from_gradescope(&scheme, "12", &["12"]).extension, None);
    let undated = assignment("checks: [{name: A, points: 5, ANY}]");
    assert_eq!(from_gradescope(&undated, "12", &[]).due.map(Extension::Until), until(12));
}
