//! Moodle's groups, overrides, drafts and regrades.

use super::{DUE, course};
use crate::workshop::{Workshop, assert_has};

/// A worksheet with a row for each participant's number and group, and no names.
fn with_groups(members: &[(u32, &str)], folders: &[(&str, u32)]) -> Workshop {
    let shop = course(&[]);
    let rows: String =
        members.iter().map(|(id, group)| format!("Participant {id},{group},\n")).collect();
    let names: Vec<String> =
        folders.iter().map(|(name, _)| format!("{name}_assignsubmission_file/game.sh")).collect();
    let programs: Vec<_> =
        names.iter().zip(folders).map(|(name, (_, points))| (&**name, *points)).collect();
    shop.download(&programs, &[]).write("book.csv", format!("Identifier,Group,Grade\n{rows}"));
    shop
}

#[test]
fn a_group_gets_one_page_under_its_own_number_with_nothing_of_one_members() {
    let members = [(13, "Red"), (14, "Blue"), (15, "Red"), (16, "Blue")];
    let shop = with_groups(&members, &[("Red_14", 10), ("Blue_15", 4)]);
    shop.write("staff.csv", "id,points,reason\n13,-5,PERSONAL\n14,1,shared\n16,1,shared\n");
    shop.grade("--worksheet book.csv --adjustments staff.csv").exits(0);
    assert_eq!(shop.marks(), "13=5, 14=5, 15=10, 16=5");
    let pages = shop.feedback_zip();
    assert_eq!(pages[0].0, "Red_14_assignsubmission_file_feedback.html");
    assert_eq!(pages[1].0, "Blue_15_assignsubmission_file_feedback.html");
    assert!(pages[0].1.contains("10 of 10") && !pages[0].1.contains("PERSONAL"));
    assert!(pages[1].1.contains("5 of 10") && pages[1].1.contains("shared"));
}

#[test]
fn group_names_are_matched_as_moodle_spells_them_and_never_by_number() {
    let members =
        [(1, "R&D"), (2, "Team 1-11"), (3, "Team 11-1"), (4, "Default group"), (5, "Tom & Jerry")];
    let folders = [("Ramp;D_3", 10), ("Team 1-11_9", 8), ("Gone_5", 6), ("Default group", 4)];
    let shop = with_groups(&members, &folders);
    shop.grade("--worksheet book.csv").exits(0);
    assert_eq!(
        shop.marks(),
        "1=10, 2=8, 3= missing, 4=4 needs_review, 5= missing, Gone_5=6 needs_review"
    );
}

const OVERRIDES: &str = "\
Identifier,Status,Due date,Grade,Last modified (submission)
Participant 1,Submitted,\"Thursday, 5 March 2026, 11:59 PM\",,\"Tuesday, 3 March 2026, 9:00 AM\"
Participant 2,Draft (not submitted),\"Sunday, 1 March 2026, 6:00 PM\",,\"Sunday, 1 March 2026, 9:00 PM\"
Participant 3,\"Submitted - Extension granted until: Tuesday, 3 March 2026, 8:00 AM\",\
\"Thursday, 5 March 2026, 11:59 PM\",,\"Tuesday, 3 March 2026, 9:00 AM\"
";

#[test]
fn an_override_moves_a_deadline_and_a_regrade_warns_of_an_old_worksheet() {
    let shop =
        with_groups(&[], &[("Participant_1", 10), ("Participant_2", 10), ("Participant_3", 10)]);
    shop.write("book.csv", OVERRIDES);
    let run = shop.grade(&format!("--worksheet book.csv {DUE} --zone America/New_York")).exits(0);
    assert_eq!(shop.marks(), "1=10, 2=5, 3=5");
    assert_has(&run.stdout, "Draft, not submitted (1)\n  2");
    assert_has(&shop.read("out/grades.csv"), "a draft that was not submitted");

    let warning = "Moodle may skip the marks that moved";
    assert!(!shop.grade("").exits(0).stdout.contains(warning));
    assert_has(&shop.edit("hw/assignment.yaml", "50%", "60%").grade("").exits(0).stdout, warning);
    shop.edit("book.csv", "PM\",,", "PM\",6.00,").edit("hw/assignment.yaml", "60%", "70%");
    assert!(!shop.grade("").exits(0).stdout.contains(warning));
}
