//! Work and inputs that could take any amount of time or memory.

use rustix::process::Signal;

use crate::class::{course, earning};
use crate::workshop::{Workshop, assert_has, wait_until};

#[test]
fn a_submission_that_passes_its_budget_goes_to_review_and_is_run_again_with_more() {
    let shop = course(&[("quick", 10)]);
    let fuzz = "  - {name: Games, deduct: 0, fuzz: {games: 1}}\ndeadline:";
    shop.edit("hw/assignment.yaml", "deadline:", fuzz);
    shop.write("class/slow/game.sh", earning(10).replace("ok=7;;", "sleep 900;;"));
    let run = shop.grade("--timeout 1h --budget 5s").exits(0);
    assert_has(&run.stdout, "slow: the time for the whole run was used up");
    assert_eq!(shop.marks(), "quick=10, slow=6 needs_review");
    assert_has(&shop.grade("--timeout 1h --budget 5s").exits(0).stdout, "0 run");
    assert_has(&shop.grade("--timeout 1h --budget 1ms").exits(0).stdout, "1 run, 1 unchanged");
}

#[test]
fn a_file_with_no_end_is_refused() {
    let shop = course(&[("1", 10)]);
    for command in
        ["grade hw class --out out --roster", "check hw class/1 --gradescope-metadata", "run"]
    {
        let run = shop.referee(&format!("{command} /dev/zero")).exits(2);
        assert_has(&run.stderr, "/dev/zero is larger than the limit");
    }
}

#[test]
fn only_the_first_of_very_many_errors_are_told() {
    let shop = Workshop::new();
    for (slip, told) in [("needs: gone@", 50), ("hints: a", 201)] {
        let scenario = |at: usize| {
            format!(
                "- {{name: s{at}, steps: [{{do: get_rows}}], {}}}\n",
                slip.replace('@', &at.to_string())
            )
        };
        let run = shop.spec(&(0..2000).map(scenario).collect::<String>()).replay("").exits(2);
        assert_eq!(run.stderr.lines().filter(|line| line.starts_with("error")).count(), told);
    }
}

#[test]
fn a_signal_ends_a_run_that_is_stuck_outside_any_program() {
    let shop = Workshop::new();
    shop.shell("mkfifo spec.yaml").exits(0);
    let run = shop.start("run spec.yaml");
    // While the pipe stays open, referee waits for text.
    let mut pipe = None;
    wait_until(|| {
        pipe = shop.pipe_with_reader("spec.yaml");
        pipe.is_some()
    });
    run.signal(Signal::TERM);
    run.wait().exits(143);
}

#[test]
fn values_of_a_deeply_nested_list_stay_small() {
    let shop = Workshop::new();
    let deep = format!("{}int{}", "{list: ".repeat(22), "}".repeat(22));
    shop.write(
        "game.yaml",
        format!(
            "name: g\nreference: {{program: {{dir: own, run: sh game.sh}}}}\n\
             operations: {{put: {{args: {{items: {deep}}}}}}}\nmove: put\nstate: {{n: int}}"
        ),
    );
    let script = r#"while read -r line; do id=${line#*:}; [ ${#line} -lt 9999 ] || exit
        echo "{\"id\":${id%%,*},\"ok\":{\"n\":0}}"; done"#;
    shop.write("own/game.sh", script)
        .referee("fuzz game.yaml --games 3 -- sh own/game.sh")
        .exits(0);
}
