//! Links what a program calls its players to the seats that scenarios speak of.

use super::dialect::Dialect;
use crate::model::{Call, Console, Name, Stop, text};

pub(super) struct Seats {
    seats: Vec<Name>,
    pub names: Vec<String>,
    labels: Vec<Vec<String>>,
    /// The player in the first seat, or why that is not known.
    first: Result<usize, String>,
    /// The player who is being asked, or why that is not known.
    asked: Result<usize, String>,
}

const NOBODY_ASKED: &str = "`turn` matched nothing in the reply";

impl Seats {
    /// The players of a game that starts with this call, which may give their names.
    pub fn new(dialect: &Dialect, opening: &Call) -> Self {
        let seats = dialect.console.seats.clone();
        let given = |at: usize| opening.args.get(at).filter(|_| !opening.is_new())?.as_str();
        let name = |at| given(at).map_or_else(|| Console::name_of(at), String::from);
        let names: Vec<String> = (0..seats.len()).map(name).collect();
        let mut labels = dialect.players.clone();
        if dialect.asks_for(Console::NAME) > 0 {
            for (labels, name) in labels.iter_mut().zip(&names) {
                labels.push(name.clone());
            }
        }
        let (first, asked) = (Ok(0), Err(NOBODY_ASKED.into()));
        Self { seats, names, labels, first, asked }
    }

    /// The player who has a label. Letter case counts only where it tells the players apart.
    fn player(&self, label: &str, key: &str) -> Result<usize, String> {
        let find = |is_it: &dyn Fn(&String) -> bool| {
            self.labels.iter().position(|labels| labels.iter().any(is_it))
        };
        let label = label.trim();
        let found = find(&|known| known == label)
            .or_else(|| find(&|known| known.to_lowercase() == label.to_lowercase()));
        found.ok_or_else(|| {
            let known = text::either(self.labels.iter().flatten().map(|it| format!("`{it}`")));
            format!("`{key}` read the player `{}`, who is not {known}", text::clip_to(label, 40))
        })
    }

    /// Notes who is asked in a reply, and says whether that is now another player. A program
    /// need not name the player again if `is_same_turn`.
    pub fn hear(
        &mut self,
        dialect: &Dialect,
        reply: &str,
        is_same_turn: bool,
    ) -> Result<bool, Stop> {
        let asked = match dialect.turn.as_ref().map_or(Ok(None), |turn| turn.last_in(reply))? {
            Some(label) => self.player(label, "turn"),
            None if is_same_turn => return Ok(false),
            None => Err(NOBODY_ASKED.into()),
        };
        let before = std::mem::replace(&mut self.asked, asked);
        Ok(matches!((before, &self.asked), (Ok(before), Ok(now)) if before != *now))
    }

    /// Puts the player who is being asked in this seat. Without `turn`, they sit as listed.
    pub fn seat_the_asked(&mut self, dialect: &Dialect, seat: Option<&str>) {
        if dialect.turn.is_some() {
            let count = self.seats.len();
            let place = self.seats.iter().position(|it| Some(&**it) == seat).unwrap_or(0);
            self.first = self.asked.clone().map(|player| (player + count - place) % count);
        }
    }

    /// Without `turn`, puts the player whose piece has this text in the first seat.
    pub fn seat_by_piece(&mut self, dialect: &Dialect, text: &str) {
        if dialect.turn.is_none() && !dialect.pieces.is_empty() {
            let why = || {
                format!(
                    "the first piece is `{}`, which `pieces` does not list",
                    text::clip_to(text, 20)
                )
            };
            self.first = dialect.pieces.iter().position(|piece| piece == text).ok_or_else(why);
        }
    }

    pub fn knows_who_is_asked(&self) -> bool {
        self.asked.is_ok()
    }

    fn seat_of(&self, player: usize) -> Result<&str, String> {
        let count = self.seats.len();
        Ok(&self.seats[(player + count - self.first.clone()?) % count])
    }

    pub fn turn(&self) -> Result<&str, String> {
        self.seat_of(self.asked.clone()?)
    }

    pub fn winner(&self, label: &str) -> Result<&str, String> {
        self.seat_of(self.player(label, "win")?)
    }

    pub fn starter(&self) -> Result<&str, String> {
        Ok(&self.names[self.first.clone()?])
    }
}
