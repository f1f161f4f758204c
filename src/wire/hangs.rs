//! Spares a program that hangs again and again a whole time limit for each call.
//!
//! A call is cut short only at a [`Place`] where this program has used up a whole limit twice, and
//! from which it has never come back. If it ever does, nothing more is cut short, and whatever
//! rested on a cut is played again.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use crate::model::{Name, Stop, lock};

/// How many calls must use up a whole limit at a place before any is cut short there.
const WHOLE_WAITS: usize = 2;
/// The calls with these numbers, among those that could be cut short, get their whole limit.
const SPOT_CHECKS: [usize; 2] = [12, 100];
/// The most places in an endless loop. A call with more is at work, as a search is.
const MAX_PLACES: usize = 8;

/// Where a call spends its time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// Some lines of the student's, as a host reports them.
    Lines(i64),
    /// Anywhere in this operation, where no host tells more.
    Operation(Name),
}

/// What is known of one program's hangs, in all its instances.
#[derive(Default)]
pub(crate) struct Hangs(Mutex<Known>);

#[derive(Default)]
struct Known {
    may_cut: bool,
    whole_waits: HashMap<Place, usize>,
    came_back_from: HashSet<Place>,
    cut_at: HashSet<Place>,
    /// How many calls could have been cut short.
    stuck_calls: usize,
}

impl Known {
    fn has_cut_wrongly(&self) -> bool {
        !self.cut_at.is_disjoint(&self.came_back_from)
    }

    fn is_endless(&self, place: &Place) -> bool {
        self.whole_waits.get(place).is_some_and(|&waits| waits >= WHOLE_WAITS)
            && !self.came_back_from.contains(place)
    }
}

impl Hangs {
    /// Does work during which hangs may be cut short. If one of them may have been only slow, it
    /// does the work again with every limit whole.
    pub fn cutting_short<T>(&self, work: impl Fn() -> Result<T, Stop>) -> Result<T, Stop> {
        if std::mem::replace(&mut lock(&self.0).may_cut, true) {
            return work();
        }
        let done = work().and_then(|done| {
            let is_in_doubt = lock(&self.0).has_cut_wrongly();
            if is_in_doubt { work() } else { Ok(done) }
        });
        lock(&self.0).may_cut = false;
        done
    }

    pub(super) fn note_whole_wait(&self, places: HashSet<Place>) {
        if places.len() <= MAX_PLACES {
            let mut known = lock(&self.0);
            for place in places {
                *known.whole_waits.entry(place).or_default() += 1;
            }
        }
    }

    pub(super) fn note_return(&self, places: impl IntoIterator<Item = Place>) {
        lock(&self.0).came_back_from.extend(places);
    }

    /// Whether a call that is at these places may be cut short.
    pub(super) fn are_endless(&self, places: &[Place]) -> bool {
        let known = lock(&self.0);
        known.may_cut && !known.has_cut_wrongly() && places.iter().all(|it| known.is_endless(it))
    }

    /// Decides for a call that has stayed at such places. False if it is to get its whole limit.
    pub(super) fn cut_short(&self, places: &[Place]) -> bool {
        let mut known = lock(&self.0);
        known.stuck_calls += 1;
        let is_cut = !SPOT_CHECKS.contains(&known.stuck_calls);
        if is_cut {
            known.cut_at.extend(places.iter().cloned());
        }
        is_cut
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    const LOOP: [Place; 1] = [Place::Lines(1)];

    fn after_whole_waits(count: usize) -> Hangs {
        let hangs = Hangs::default();
        (0..count).for_each(|_| hangs.note_whole_wait(LOOP.into()));
        hangs
    }

    fn is_endless(hangs: &Hangs, places: &[Place]) -> bool {
        hangs.cutting_short(|| Ok(hangs.are_endless(places))).unwrap()
    }

    #[test]
    fn only_a_place_that_has_held_two_calls_for_their_whole_limit_is_endless() {
        assert!(!is_endless(&after_whole_waits(1), &LOOP));
        let hangs = after_whole_waits(2);
        assert!(is_endless(&hangs, &LOOP));
        assert!(!is_endless(&hangs, &[Place::Lines(1), Place::Lines(2)]));
        assert!(!hangs.are_endless(&LOOP), "nobody would play a wrong cut again");
        hangs.note_return(LOOP);
        assert!(!is_endless(&hangs, &LOOP));
    }

    #[test]
    fn a_call_that_runs_out_of_time_in_many_places_is_no_endless_loop() {
        let hangs = Hangs::default();
        (0..2).for_each(|_| hangs.note_whole_wait((1..=9).map(Place::Lines).collect()));
        assert!(!is_endless(&hangs, &LOOP));
    }

    #[test]
    fn work_is_done_again_with_no_cuts_once_a_call_comes_back_from_where_one_was_cut() {
        let (hangs, tries) = (after_whole_waits(2), Cell::new(0));
        let cuts = hangs.cutting_short(|| {
            tries.set(tries.get() + 1);
            let cuts = (0..20).take_while(|_| hangs.are_endless(&LOOP) && hangs.cut_short(&LOOP));
            let cuts = cuts.count();
            hangs.note_return(LOOP);
            Ok(cuts)
        });
        assert_eq!((cuts, tries.get()), (Ok(0), 2));
    }
}
