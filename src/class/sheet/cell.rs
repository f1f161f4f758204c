//! What the text of one cell means.

use crate::model::Points;

/// A text with only its letters and digits, in lower case.
pub(in crate::class) fn squash(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// An id without the `.0` that a spreadsheet or a script puts after a number.
pub(in crate::class) fn whole_id(cell: &str) -> &str {
    match cell.split_once(['.', ',']) {
        Some((digits, "0" | "00")) if is_number(digits) => digits,
        _ => cell,
    }
}

pub(in crate::class) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads a number with a decimal point or comma, and any way of writing a minus.
pub(in crate::class) fn number(cell: &str) -> Result<Points, String> {
    let cell = cell.replace(['−', '–'], "-").replace(char::is_whitespace, "");
    let bracketed = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let negative = bracketed.or(cell.strip_prefix('-')).or(cell.strip_suffix('-'));
    let size = negative.unwrap_or(cell.trim_start_matches('+'));
    if let Some((whole, part)) = size.split_once(',')
        && part.len() == 3
        && !matches!(whole, "" | "0")
    {
        return Err(format!("it could be {whole}.{part} or {whole}{part}: write one of those"));
    }
    let mut size = size.replace(',', ".");
    if size.contains(['e', 'E']) {
        size = size.parse::<f64>().map_or(size, |value| value.to_string());
    }
    let points: Points = size.parse().map_err(|_| "write a number, like `-2.5`")?;
    Ok(if negative.is_some() { -points } else { points })
}

pub(in crate::class) fn yes_or_no(cell: &str) -> Result<bool, String> {
    match &*squash(cell) {
        "yes" | "y" | "true" | "x" | "1" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ if cell.is_empty() => Ok(false),
        _ => Err("write `yes`, or leave it empty".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_one_meaning_or_is_refused() {
        for cell in ["-2.5", "-2,5", "−2,50", "(2.5)", "- 2.5", "2.5-", "-2,50E+00"] {
            assert_eq!(number(cell), Points::signed("-2.5"), "{cell}");
        }
        assert_eq!(number("+0,125"), Points::signed("0.125"));
        for cell in ["1,000", "5%", "--5", "1.000,5", "five", ""] {
            assert!(number(cell).is_err(), "{cell}");
        }
    }
}
