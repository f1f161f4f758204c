//! The fuzz targets for sheets, dates and downloads.

mod download_names;

use std::fs;
use std::path::Path;

use jiff::tz::TimeZone;

pub(crate) use self::download_names::download_names;
use super::dates::{Calendar, Order};
use super::role::Role;
use super::sheet::{self, Sheet};
use crate::assignment::{Due, Period};
use crate::model::{Legacy, decode};
use crate::yaml::Problems;

/// Each row starts on a later line, and a number means the same when it is written out again.
pub(crate) fn sheets(input: &[u8], scratch: &Path) {
    fs::write(scratch, input).unwrap();
    let renamed = [("grade".into(), "Mark".into())];
    let sheet = match Sheet::read(scratch, &renamed) {
        Ok(sheet) => sheet,
        Err(problem) => return assert!(!Problems::from(problem).to_string().is_empty()),
    };
    assert!(!sheet.ids.is_empty());
    let lines = || [&sheet.header].into_iter().chain(&sheet.rows).map(|row| row.line as usize);
    let breaks = decode(input, Legacy::Accepted).text.matches(['\r', '\n']).count();
    assert!(lines().is_sorted_by(|above, below| above < below));
    assert!(lines().all(|line| (1..=breaks + 1).contains(&line)));
    let _ = (
        sheet.required(Role::Grade, None),
        sheet.refuse_unused(&sheet.ids, |_| true, &[Role::Points]),
    );
    for row in &sheet.rows {
        assert!(!sheet.keys(row).contains(&""));
        for cell in (0..row.cells.len()).map(|column| row.cell(column)) {
            let _ = sheet::yes_or_no(cell);
            if let Ok(points) = sheet::number(cell) {
                assert_eq!(sheet::number(&points.to_string()), Ok(points));
            }
        }
    }
}

/// Reads each line as a cell of one column. A time or a period means the same when it is written
/// out again.
pub(crate) fn dates(input: &[u8]) {
    let column = String::from_utf8_lossy(input);
    let zone = TimeZone::get("America/New_York").ok();
    let calendars = [
        Calendar { zone, order: None }.for_column(column.lines()),
        Calendar { zone: None, order: Some(Order::Mdy) },
    ];
    for cell in column.lines() {
        let of_sheets = calendars.iter().flat_map(|calendar| calendar.zoned(cell)).map(Due::at);
        for due in of_sheets.chain(cell.parse::<Due>()) {
            assert_eq!(calendars[0].moment(&due.to_string()), Ok(due.at.timestamp()), "{due}");
        }
        if let Ok(period) = cell.parse::<Period>() {
            let again = period.to_string().parse::<Period>();
            assert_eq!(again.map(|again| again.to_string()), Ok(period.to_string()));
        }
    }
}
