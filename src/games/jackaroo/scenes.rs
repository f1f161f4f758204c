//! Positions for generated games. On a ring of 100 cells marbles seldom meet by chance, so each
//! position is built around the path of one move.

use serde_json::Value;

use super::board::{self, MARBLES_EACH, SAFE_CELLS, Seat, Spot, TRACK_LENGTH, on_ring};
use super::notation::place_word;
use crate::games::Choices;

pub(super) type Place = (Seat, Spot);

/// What a move runs into.
#[derive(Clone, Copy, PartialEq, strum::VariantArray)]
pub(super) enum Scene {
    /// A move to anywhere from one step short of the safe zone to one step too far.
    Entry,
    OccupiedEntry,
    SafeMarbleAhead,
    FromSafeZone,
    FromBase,
    /// The mover's colour on its base, which only a marble just past its entry can reach.
    OwnBase,
    ProtectedMarble,
    /// A marble on a base that is not its own.
    Guest,
    /// One marble on the way and one on the target.
    Capture,
    Crowd,
    MoversColour,
    PlayersColour,
    Trap,
}

/// A number from `low` to `high`, both included.
pub(super) fn between(choices: &mut Choices, low: i32, high: i32) -> i32 {
    low + choices.chance((high - low + 1).max(1) as usize) as i32
}

pub(super) fn any_seat(choices: &mut Choices) -> Seat {
    Seat::ALL[choices.chance(Seat::ALL.len())]
}

pub(super) fn other_than(seat: Seat, choices: &mut Choices) -> Seat {
    (0..choices.chance(3)).fold(seat.next(), |seat, _| seat.next())
}

pub(super) fn words(places: &[Place]) -> Value {
    places.iter().copied().map(place_word).collect()
}

/// Each kind of place that a card may treat differently.
pub(super) fn landmarks(seat: Seat, choices: &mut Choices) -> [Place; 6] {
    [
        Spot::Track(seat.base()),
        Spot::Track(other_than(seat, choices).base()),
        Spot::Track(seat.entry()),
        Spot::Track(between(choices, 0, TRACK_LENGTH - 1)),
        Spot::Safe(between(choices, 0, SAFE_CELLS - 1)),
        Spot::Home,
    ]
    .map(|spot| (seat, spot))
}

#[derive(Default)]
pub(super) struct Layout {
    pub places: Vec<Place>,
    pub trap: Option<i32>,
}

impl Layout {
    /// Adds a marble, unless it is at home, has no room, or would win the game.
    pub fn add(&mut self, (seat, spot): Place) {
        let is_safe = |spot: Spot| matches!(spot, Spot::Safe(_));
        let own = || self.places.iter().filter(|place| place.0 == seat);
        let is_taken =
            self.places.iter().any(|&(other, at)| at == spot && (other == seat || !is_safe(at)));
        let wins = is_safe(spot) && own().filter(|own| is_safe(own.1)).count() + 1 == MARBLES_EACH;
        if spot != Spot::Home && !is_taken && !wins && own().count() < MARBLES_EACH {
            self.places.push((seat, spot));
        }
    }

    pub fn of(places: &[Place]) -> Self {
        let mut layout = Self::default();
        for &place in places {
            layout.add(place);
        }
        layout
    }

    /// A few marbles, about half of them this seat's, within reach of its entry and of each other.
    pub fn huddle(seat: Seat, choices: &mut Choices) -> Self {
        let mut layout = Self::default();
        for _ in 0..between(choices, 3, 6) {
            let owner = if choices.chance(2) == 0 { seat } else { other_than(seat, choices) };
            let near = (owner, Spot::Track(on_ring(seat.entry() + between(choices, -12, 8))));
            let far = landmarks(owner, choices)[choices.chance(5)];
            layout.add(if choices.chance(3) == 0 { far } else { near });
        }
        layout
    }

    /// A scene around one move. The marble to move comes first. Negative steps go back.
    pub fn around(
        scene: Scene,
        player: Seat,
        owner: Seat,
        steps: i32,
        choices: &mut Choices,
    ) -> Self {
        let (way, length) = (steps.signum(), steps.abs());
        let track = |cell| Spot::Track(on_ring(cell));
        let host = other_than(owner, choices);
        // The step that meets something is the last one about as often as any other.
        let meeting = if choices.chance(2) == 0 { length } else { between(choices, 1, length) };
        let passing = between(choices, 1, length - 1);
        let start = match scene {
            Scene::Entry | Scene::OccupiedEntry if way < 0 => owner.entry() + meeting,
            Scene::Entry => {
                owner.entry() - length + between(choices, 0, length.min(SAFE_CELLS + 1))
            }
            Scene::OccupiedEntry | Scene::SafeMarbleAhead => {
                owner.entry() - length + between(choices, 1, (length - 1).min(SAFE_CELLS))
            }
            Scene::FromBase => owner.base(),
            Scene::OwnBase if way > 0 => owner.base() - 1,
            Scene::OwnBase => owner.base() + meeting,
            Scene::ProtectedMarble | Scene::Guest => host.base() - way * meeting,
            // Over the seam between the last cell and the first.
            _ if owner != Seat::A && choices.chance(3) == 0 => -way * meeting,
            _ => owner.base() + between(choices, 5, 80),
        };
        let safe = Spot::Safe(between(choices, 0, SAFE_CELLS - 1));
        let mover = if scene == Scene::FromSafeZone { safe } else { track(start) };
        let after = |step: i32| track(start + way * step);
        let mut opponent_on = |spot| (other_than(player, choices), spot);
        let others = match scene {
            Scene::Entry | Scene::FromBase | Scene::FromSafeZone => vec![],
            Scene::OccupiedEntry => vec![opponent_on(track(owner.entry()))],
            Scene::SafeMarbleAhead => vec![(owner, safe)],
            Scene::OwnBase => vec![(owner, track(owner.base()))],
            Scene::ProtectedMarble => vec![(host, after(meeting))],
            Scene::Guest if host.next() == player => vec![(player.next(), after(meeting))],
            Scene::Guest => vec![(host.next(), after(meeting))],
            Scene::Capture => vec![opponent_on(after(passing)), opponent_on(after(length))],
            Scene::Crowd => [1, passing + 1, meeting].map(after).map(opponent_on).into(),
            Scene::MoversColour => vec![(owner, after(meeting))],
            Scene::PlayersColour => vec![(player, after(meeting))],
            Scene::Trap => vec![opponent_on(after(passing + 1))],
        };
        let mut layout = Self::of(&[vec![(owner, mover)], others].concat());
        if scene == Scene::FromSafeZone && choices.chance(2) == 0 {
            layout.add((owner, Spot::Safe(between(choices, 0, SAFE_CELLS - 1))));
        }
        // One trap only: the judge lists every cell that each sprung trap may move to.
        layout.trap = Some(on_ring(start + way * meeting))
            .filter(|&cell| scene == Scene::Trap && board::is_normal(cell));
        layout
    }
}
