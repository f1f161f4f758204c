//! Reads the rows of a card file: code, frequency, name, description, rank, suit.

use super::cards::Card;

pub(super) const SUITS: [&str; 4] = ["SPADE", "CLUB", "DIAMOND", "HEART"];
const MAX_COPIES: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Row {
    pub card: Card,
    pub frequency: usize,
    pub name: String,
    /// The description up to its first comma and without quotes: all that fair readers agree on.
    pub description: String,
    pub suit: Option<&'static str>,
}

/// Reads a row. The code picks the card, never the name. A wild row has no rank or suit.
pub(super) fn read(line: &str) -> Result<Row, &'static str> {
    let columns: Vec<&str> = line.split(',').collect();
    let [code, frequency, name, description, rest @ ..] = &columns[..] else {
        return Err("write code, frequency, name, description, rank and suit, with commas between");
    };
    let frequency = frequency.parse().ok().filter(|&copies| copies <= MAX_COPIES);
    let frequency = frequency.ok_or("the frequency is a whole number from 0 to 100")?;
    let rank = rest.first().and_then(|rank| rank.parse().ok());
    let fits = |card: &Card| {
        code.parse() == Ok(card.code()) && card.rank().is_none_or(|own| rank == Some(own))
    };
    let card = Card::ALL.into_iter().find(fits).ok_or("no card has this code and rank")?;
    let suit = match (card.rank(), rest) {
        (None, _) => None,
        (Some(_), [_, suit]) if SUITS.contains(suit) => SUITS.into_iter().find(|s| s == suit),
        _ => return Err("the last of six columns is SPADE, CLUB, DIAMOND or HEART"),
    };
    let description = description.replace('"', "");
    Ok(Row { card, frequency, name: (*name).into(), description, suit })
}
