//! The bundled 6 nimmt! suite, against right programs and wrong ones.

use std::fs;

use crate::workshop::{Run, Workshop, assert_has, quoted, repository};

fn suite(shop: &Workshop, subject: &str) -> Run {
    shop.referee(&format!("run {} --format json {subject}", quoted(&repository("specs/nimmt"))))
}

fn run_steps(steps: &str) -> Run {
    let shop = Workshop::new();
    shop.write("spec.yaml", format!("game: nimmt\nscenarios:\n- name: one\n  steps:\n{steps}"));
    shop.referee("run spec.yaml")
}

#[test]
fn the_reference_passes_the_suite_directly_and_over_the_protocol() {
    for subject in ["", "-- referee serve nimmt --seed 7"] {
        let verdicts = suite(&Workshop::new(), subject).exits(0).verdicts();
        assert!(verdicts.len() > 70 && verdicts.iter().all(|verdict| verdict == "pass"));
    }
}

#[test]
fn a_card_used_twice_is_a_spec_error_with_its_line() {
    let run = run_steps("  - do: arrange 10 / 20 / 30 / 40\n  - do: round 11 20 31 41\n").exits(2);
    assert_has(&run.stderr, "spec.yaml:6:");
    assert_has(&run.stderr, "card 20 would be in the game twice");
}

#[test]
fn wrong_stacks_are_drawn_with_the_stray_card_marked() {
    let run = run_steps(
        "  - do: arrange 10 / 20 / 30 / 40\n  - moves: 1,21,31,41>0\n    \
         expect: {stacks: 1 21 / 20 / 30 31 / 40 41}\n",
    );
    let shown = run.exits(1).stdout;
    assert_has(&shown, "after new; arrange 10 / 20 / 30 / 40; moves 1,21,31,41>0");
    assert_has(&shown, "stack 0    1[21]");
    assert_has(&shown, "stack 1   20[21]");
}

/// Runs part of the suite on the Java example, with each text replaced once in whichever class
/// holds it.
fn planted(specs: &str, edits: &[(&str, &str)]) -> Run {
    let shop = Workshop::new();
    let mut replaced = 0;
    for class in ["Card", "Player", "Table"] {
        let path = repository(&format!("fixtures/nimmt/java/{class}.java"));
        let mut source = fs::read_to_string(path).unwrap();
        for (old, new) in edits {
            replaced += source.matches(old).count();
            source = source.replace(old, new);
        }
        shop.write(&format!("work/{class}.java"), source);
    }
    assert_eq!(replaced, edits.len(), "the example must hold each of {edits:?} once");
    let specs = quoted(&repository(&format!("specs/nimmt/{specs}")));
    shop.referee(&format!("run {specs} --format json --java work"))
}

#[test]
fn the_java_example_passes_the_suite() {
    planted("", &[]).exits(0);
}

#[test]
fn other_fair_readings_lose_nothing() {
    let fair = [
        ("bullHeads(stack) < bullHeads(cheapest)", "bullHeads(stack) <= bullHeads(cheapest)"),
        ("i < cards.length; i++", "i < count; i++"),
        ("\"Stack \" + stack + \":\" + describe(stack)", "\"Row \" + describe(3 - stack)"),
        ("println(\"Pick a stack to take, 0 to \"", "print(\"0 to \""),
        ("            print();\n", "print(); players[0].getHandCard(9 - round).getNumber();\n"),
    ];
    planted("", &fair).exits(0);
}

#[test]
fn wrong_heads_a_broken_deal_and_a_broken_printer_cost_only_their_own_scenarios() {
    let faults = [
        ("number == 55", "number == 56"),
        ("int next = 0;", "int next = 100;"),
        ("System.out.println(\"-------------------------\");", "stacks[0][5].print();"),
    ];
    let scenarios = planted("", &faults).exits(1).scenarios();
    let lost = |file: &str| {
        let of_file = scenarios.iter().filter(|one| one["file"].as_str().unwrap().ends_with(file));
        of_file.filter(|one| one["verdict"] != "pass").count()
    };
    assert_eq!(["hands.yaml", "piles.yaml", "search.yaml"].map(lost), [0; 3]);
    assert_eq!(["cards.yaml", "deal.yaml", "printing.yaml"].map(lost), [2, 5, 2]);
    assert_eq!(lost("rounds.yaml"), 7, "the six whole games, and the one that prints");
}

/// A file of the suite, a text of the Java example, its faulty stand-in, a scenario that the fault
/// must cost, and a part of that scenario's message.
const FAULTS: &[(&str, &str, &str, &str, &str)] = &[
    (
        "rounds.yaml",
        "== fullStack) {",
        "== fullStack) { push(stack, card);",
        "the human takes five cards for a sixth",
        "got [[11, 12, 13, 14, 15, 16], [], [], []]",
    ),
    (
        "rounds.yaml",
        "heads += stacks[stack][i].getBullHead();",
        "heads++;",
        "a computer takes the fewest bull heads and not the fewest cards",
        "stacks: expected",
    ),
    (
        "rounds.yaml",
        "seat == 0 ? players[seat].playCard() : ",
        "",
        "a whole game in which everybody takes cards",
        "the human was asked with playCardRandomly",
    ),
    (
        "rounds.yaml",
        "card.print();\n        }\n        System.out.println();",
        "card.print(); }",
        "a whole game in which everybody takes cards",
        "(1)Computer #1 has a score of 10",
    ),
    (
        "hands.yaml",
        "nextInt(handCount)",
        "nextInt(Math.max(1, handCount - 1))",
        "a computer may play any card of a full hand",
        "got [11, 12, 13, 14, 15, 16, 17, 18, 19]",
    ),
    (
        "deal.yaml",
        "push(stack, deck[next++]);",
        "push(stack, deck[next++ - 1]);",
        "every stack starts with one card that nobody holds",
        "is in both stack 0 and hand 3",
    ),
];

#[test]
fn each_planted_fault_fails_with_a_message_that_shows_it() {
    for &(file, right, wrong, scenario, part) in FAULTS {
        let run = planted(file, &[(right, wrong)]).exits(1);
        let at = run.scenarios().iter().position(|one| one["name"] == scenario).unwrap();
        assert_has(&run.message(at), part);
    }
}
