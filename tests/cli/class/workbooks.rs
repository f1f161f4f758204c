//! Sheets that were saved as .xlsx.

use super::{DUE, course, zipped};
use crate::workshop::assert_has;

/// A workbook with a tab for each text. Its lines are rows, and its cells are parted by `|`. A cell
/// that starts with `@` is a time, in days.
fn workbook(tabs: &[&str]) -> Vec<u8> {
    let cell = |place: String, text: &str| match text.strip_prefix('@') {
        Some(days) => format!("<c r='{place}' s='1'><v>{days}</v></c>"),
        None if text.parse::<f64>().is_ok() => format!("<c r='{place}'><v>{text}</v></c>"),
        None => format!("<c r='{place}' t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row = |(number, line): (usize, &str)| {
        let cells = ('A'..).zip(line.split('|')).filter(|(_, text)| !text.is_empty());
        let cells =
            String::from_iter(cells.map(|(column, text)| cell(format!("{column}{number}"), text)));
        format!("<row r='{number}'>{cells}</row>")
    };
    let (mut files, mut sheets, mut links) = (Vec::new(), String::new(), String::new());
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    for (at, tab) in (1..).zip(tabs) {
        let rows = String::from_iter((1..).zip(tab.lines()).map(row));
        files.push((
            format!("xl/worksheets/s{at}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
        sheets += &format!("<sheet name='Tab {at}' sheetId='{at}' r:id='r{at}'/>");
        links += &format!(
            "<Relationship Id='r{at}' Type='{kind}/worksheet' Target='worksheets/s{at}.xml'/>"
        );
    }
    let book =
        format!("<Relationship Id='r' Type='{kind}/officeDocument' Target='xl/workbook.xml'/>");
    let styles =
        "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='22'/></cellXfs></styleSheet>";
    files.extend([
        ("_rels/.rels".into(), format!("<Relationships>{book}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!("<workbook xmlns:r='{kind}'><sheets>{sheets}</sheets></workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    zipped(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, text.as_bytes()))))
}

#[test]
fn new_rows_never_get_the_name_of_a_sheet_that_was_saved_as_a_workbook() {
    let shop = course(&[("1", 10), ("2", 8)]);
    shop.grade(DUE).exits(0);
    shop.write("out/marking.xlsx", workbook(&["id|reviewed|work\n1|yes"]));
    assert_has(&shop.grade("").exits(0).stdout, "not given back (1)\n  marking.xlsx");
    assert!(
        !shop.grade("--adjustments out/marking.xlsx").exits(0).stdout.contains("not given back")
    );
    assert_eq!(shop.waiting("out/marking-2.csv"), ["2"]);
    shop.fill("out/marking.csv", &[("2", "score", "9")]);
    assert_has(&shop.grade("").exits(0).stdout, "not given back (1)\n  marking.csv");
}

#[test]
fn numbers_times_and_gaps_in_a_workbook_mean_what_they_show() {
    let shop = course(&[("007", 10), ("123456789012", 8)]);
    // Day 46082 is 1 March 2026. The first time is 17:00 and the second 19:00.
    let sheet = "Decisions\n\nid|points|reason|submitted_at\n\
                 7|0.30000000000000004|neat|@46082.708333333336\n123456789012|||@46082.791666666664";
    shop.write("staff.xlsx", workbook(&["Notes for us", sheet]));
    shop.write("book.xlsx", workbook(&["Student|ID|Section|Sizes (1)|Other (2)\nOne|7|A"]));
    shop.grade(&format!("{DUE} --adjustments staff.xlsx --gradebook book.xlsx")).exits(0);
    assert_eq!(shop.marks(), "007=10.3, 123456789012=4");
    assert_eq!(
        shop.read("out/upload.csv"),
        "Student,ID,Section,Sizes (1),Other (2)\nOne,7,A,10.3,\n"
    );

    for (tabs, cause) in [
        (&[sheet, sheet][..], "students in two tabs, `Tab 1` and `Tab 2`"),
        (&["id|extension\n\n7|@46084"], "staff.xlsx:3: `2026-03-03` does not fit"),
        (&["nothing"], "has no column of student ids"),
    ] {
        assert_has(&shop.write("staff.xlsx", workbook(tabs)).grade("").exits(2).stderr, cause);
    }
}
