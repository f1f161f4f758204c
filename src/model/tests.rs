//! How answers and states are compared, and what a difference keeps of them.

use serde_json::{Value, json};

use super::*;

fn returned(value: Value) -> Reply {
    Reply::of(Ok(value))
}

fn refused(refusal: Refusal) -> Reply {
    Reply::of(Err(refusal))
}

fn error(kind: &str, message: &str) -> Reply {
    refused(Refusal { message: Some(message.into()), ..Refusal::of_kind(kind) })
}

fn wrong(fair: &[Wanted], reply: &Reply) -> Difference {
    Difference::in_reply(Side::any_of(fair, &Type::Int), &Type::Int, reply)
}

fn full() -> Wanted {
    Wanted::Error(vec!["full".into()])
}

#[test]
fn each_expectation_is_met_by_these_replies_and_no_others() {
    let replies = [
        returned(json!(7)),
        returned(json!("7")),
        error("full", ""),
        error("over", ""),
        refused(Refusal::without_kind()),
        error(Refusal::STUB, ""),
    ];
    for (wanted, met) in [
        (Wanted::Success, [1, 1, 0, 0, 0, 0]),
        (Wanted::Returns(json!(7)), [1, 0, 0, 0, 0, 0]),
        (full(), [0, 0, 1, 0, 1, 0]),
        (Wanted::AnyError, [0, 0, 1, 1, 1, 0]),
        (Wanted::Anything, [1; 6]),
    ] {
        let found = replies.each_ref().map(|it| i32::from(wanted.is_met_by(it, &Type::Int)));
        assert_eq!(found, met, "{wanted:?}");
    }
}

#[test]
fn a_message_is_made_from_the_sides() {
    let seven = Wanted::Returns(json!(7));
    assert_eq!(
        wrong(&[seven.clone(), seven, full()], &error("over", "no more")).message,
        "expected 7 or error full, got error over (no more)"
    );
    assert_eq!(
        wrong(&[Wanted::AnyError], &returned(json!(7))).message,
        "expected any error, got 7"
    );
}

#[test]
fn a_stored_wrong_answer_gets_its_sides_back() {
    let seven = || Wanted::Returns(json!(7));
    let replies = [
        returned(json!(8)),
        error("over", "expected 1, got 2"),
        refused(Refusal::without_kind()),
        error(Refusal::STUB, "later"),
    ];
    let expectations = [
        vec![Wanted::Success],
        vec![Wanted::AnyError],
        vec![full()],
        vec![full(), seven()],
        vec![seven(), full()],
        vec![Wanted::AnyError, seven()],
    ];
    for (fair, reply) in expectations.iter().flat_map(|it| replies.iter().map(move |to| (it, to))) {
        let live = wrong(fair, reply);
        let stored: Difference = serde_json::from_value(json!(live)).unwrap();
        let sides = |it: &Difference| {
            let Sides { expected, got } = it.sides.as_deref().unwrap();
            [expected, got].map(|side| (side.is_error(), side.words.clone()))
        };
        assert_eq!(sides(&stored), sides(&live));
        assert_eq!(json!(stored), json!(live));
    }
}

#[test]
fn answers_are_the_same_whatever_a_program_says_of_its_error() {
    let same = |one: Reply, other: Reply| {
        wrong(&[Wanted::Success], &one).is_same_answer(&wrong(&[full()], &other))
    };
    assert!(same(error("over", "a"), error("over", "b")));
    assert!(same(error("over", "a"), refused(Refusal::without_kind())));
    assert!(!same(error("over", "a"), error("late", "a")));
    assert!(!same(returned(json!(1)), refused(Refusal::without_kind())));
    assert!(!same(returned(json!(1)), returned(json!(2))));
}

#[test]
fn a_state_differs_in_each_wrong_or_missing_field() {
    let fields = ["a", "b", "c"].map(|name| Field::new(name, Type::Int.bag(), ""));
    let (expected, actual) = (json!([1, 2]), json!({"a": [2, 1], "b": [1], "d": 0}));
    let found =
        Difference::in_state(fields.iter().zip([&expected; 3]), actual.as_object().unwrap());
    let messages: Vec<_> = found.iter().map(|it| &*it.message).collect();
    assert_eq!(messages, ["b: expected [1, 2], got [1]", "c: missing from the reply to `state`"]);
}
