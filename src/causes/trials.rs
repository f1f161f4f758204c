//! Tries small changes to the suspect statements, to see which of them make failures pass.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::case::Case;
use super::program::{Line, Program};
use super::spectrum::{Passed, Spectrum};
use crate::model::{Slip, Stop, Verdict, Way};
use crate::mutation::{Remedies, Remedy, Try, Workshop, copy_before, offering};
use crate::replay::InstanceSlot;
use crate::spec::Scenario;
use crate::subject::Hosted;

/// The most changes that are compiled, of the likely kinds and of the long shots.
const MAX_REMEDIES: [usize; 2] = [600, 400];
/// The most text that their copies add to one function, since Java limits the size of a method.
const MAX_TEXT_A_FUNCTION: usize = 50_000;
/// How often the compiler may run. Each round leaves out the changes that did not compile.
const MAX_BUILDS: usize = 8;
/// The same for a compiler that stops at its first error, and is quick for that reason.
const MAX_SHORT_BUILDS: usize = 30;
/// How many more changes are tried once one has mended a case, in search of another line that does.
const MAX_AFTER_A_REPAIR: usize = 120;
/// The work that all trials may take, in statements. Counting, unlike timing, is the same each run.
const BUDGET: u64 = 40_000_000;
/// What one call costs besides its statements.
const COST_OF_A_CALL: u64 = 2_000;
/// What it costs when a change ends the host, which must then be started again.
const COST_OF_A_STOP: u64 = BUDGET / 6;
/// How many passing scenarios a change must leave passing.
const MAX_WITNESSES: usize = 80;
/// How often a failure must pass with a change, since it may pass by chance.
const CONFIRMATIONS: usize = 3;

/// A change that makes some failures pass, and fails nothing that passed.
pub(super) struct Repair {
    pub line: Line,
    pub statement: usize,
    pub is_blunt: bool,
    /// The indexes of the cases.
    pub fixes: BTreeSet<usize>,
}

/// A line that decides a case: with some change there, its wrong call goes right.
pub(super) struct Lever {
    pub line: Line,
    pub statement: usize,
    pub case: usize,
}

#[derive(Default)]
pub(super) struct Found {
    pub repairs: Vec<Repair>,
    pub levers: Vec<Lever>,
}

pub(super) struct Trials<'a> {
    pub program: &'a Program<'a>,
    pub workshop: &'a Workshop<'a>,
    pub spectrum: &'a Spectrum,
    pub passed: &'a [&'a Passed<'a>],
    pub cases: &'a [&'a Case<'a>],
    pub seed: u64,
}

/// Failures that look alike: the one that is tried, and their statements, the most suspect first.
struct Target {
    case: usize,
    cases: BTreeSet<usize>,
    statements: Vec<usize>,
}

/// Plays the changed program, and counts the work.
struct Player<'a> {
    slot: InstanceSlot<'a>,
    spent: u64,
}

impl Player<'_> {
    /// How many calls a scenario makes before it fails, if it does. It ran `steps` statements before.
    fn fails_at(
        &mut self,
        scenario: &Scenario,
        steps: u64,
        how: Try,
    ) -> Result<Option<usize>, Stop> {
        Try { fuel: 2 * steps + 20_000, ..how }.tell(self.slot.ready(&scenario.game)?)?;
        let halt = match self.slot.play(scenario) {
            Err(Stop::Unplayable(_)) => return Ok(Some(0)),
            played => played?,
        };
        let calls = halt.as_ref().map(|halt| halt.failure.played.calls.len());
        self.spent += steps + COST_OF_A_CALL * calls.unwrap_or(scenario.steps().count()) as u64;
        if halt.is_some_and(|halt| halt.verdict() != Verdict::Mismatch) {
            self.spent += COST_OF_A_STOP;
        }
        Ok(calls)
    }

    fn passes(&mut self, case: &Case<'_>, copy: usize, times: usize) -> Result<bool, Stop> {
        for _ in 0..times {
            if self
                .fails_at(case.scenario, steps_of(case), Try { copy, ..Try::default() })?
                .is_some()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a case gets past its failure when only its wrong call is changed.
    fn gets_further(&mut self, case: &Case<'_>, copy: usize) -> Result<bool, Stop> {
        let how = Try { copy, ..case.singled_out() };
        let calls = self.fails_at(case.scenario, steps_of(case), how)?;
        Ok(calls.is_none_or(|calls| calls > case.failure.played.calls.len()))
    }
}

fn steps_of(case: &Case<'_>) -> u64 {
    case.ran.as_ref().map_or(0, |ran| if ran.is_out_of_fuel { 5_000 } else { ran.steps })
}

impl Trials<'_> {
    /// Looks into each group of cases, the largest first, as far as the budget goes.
    pub fn run(&self, groups: &[Vec<usize>]) -> Result<Found, Stop> {
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let targets = Vec::from_iter(groups.into_iter().filter_map(|group| self.target(group)));
        let (remedies, mut found) = (self.remedies(&targets), Found::default());
        let Some((host, offered)) = self.build(&remedies)? else { return Ok(found) };
        let mut player = Player { slot: InstanceSlot::new(&host, self.seed), spent: 0 };
        let mut witnesses = self.passed.to_vec();
        witnesses.sort_by_key(|it| it.ran.steps);
        for (done, target) in targets.iter().enumerate() {
            if found.repairs.iter().any(|repair| repair.fixes.contains(&target.case)) {
                continue;
            }
            let share = if done + 1 == targets.len() { 1 } else { 2 + done.min(4) as u64 };
            let limit = player.spent + BUDGET.saturating_sub(player.spent) / share;
            let rank =
                |remedy: &Remedy| target.statements.iter().position(|&it| it == remedy.statement);
            let mut own = Vec::from_iter(offered.iter().filter(|(_, it)| rank(it).is_some()));
            // What decided an earlier group is the likeliest to decide this one.
            let is_known =
                |it: &Remedy| found.levers.iter().any(|own| own.statement == it.statement);
            own.sort_by_key(|(_, remedy)| {
                (
                    !is_known(remedy),
                    rank(remedy).map(|at| if remedy.is_long_shot { 3 * at + 2 } else { at }),
                )
            });
            let mut after_a_repair = 0;
            for &change in own {
                if player.spent >= limit || after_a_repair == MAX_AFTER_A_REPAIR {
                    break;
                }
                self.try_out(&mut player, change, target.case, &mut witnesses, &mut found)?;
                let is_whole = |it: &Repair| !it.is_blunt && it.fixes.is_superset(&target.cases);
                after_a_repair += usize::from(found.repairs.iter().any(is_whole));
            }
        }
        Ok(found)
    }

    fn target(&self, group: &[usize]) -> Option<Target> {
        let traced = group.iter().copied().filter(|&at| self.cases[at].ran.is_some());
        let cost = |at: &usize| {
            let case = self.cases[*at];
            let calls = case.scenario.steps().count().max(case.failure.played.calls.len());
            (
                case.call_number() < case.failure.played.calls.len(),
                steps_of(case) + COST_OF_A_CALL * calls as u64,
            )
        };
        let case = traced.clone().min_by_key(cost)?;
        let ranking =
            self.spectrum.ranking(&Vec::from_iter(group.iter().map(|&at| self.cases[at])));
        let statements = ranking.into_iter().map(|(statement, _)| statement);
        Some(Target {
            case,
            cases: traced.collect(),
            statements: statements.filter(|&it| self.cases[case].has_run(it)).collect(),
        })
    }

    /// The changes to compile. The targets take turns to add their next statement.
    fn remedies(&self, targets: &[Target]) -> Vec<Remedy> {
        let (remedies, mut all) = (Remedies::of(self.program.code), Vec::<Remedy>::new());
        let longest = targets.iter().map(|it| it.statements.len()).max().unwrap_or(0);
        let turns =
            (0..longest).flat_map(|at| targets.iter().filter_map(move |it| it.statements.get(at)));
        let (mut seen, mut sizes, mut room) = (HashSet::new(), HashMap::new(), MAX_REMEDIES);
        for (source, index) in
            turns.filter(|it| seen.insert(**it)).filter_map(|&it| self.program.find(it))
        {
            for remedy in remedies.at(source, index) {
                let size: &mut usize = sizes.entry(self.function_of(&remedy)).or_default();
                let room = &mut room[usize::from(remedy.is_long_shot)];
                let most = MAX_TEXT_A_FUNCTION / if remedy.is_long_shot { 2 } else { 1 };
                if *room > 0 && *size + remedy.region.len() <= most {
                    (*size, *room) = (*size + remedy.region.len(), *room - 1);
                    all.push(remedy);
                }
            }
            if room == [0, 0] {
                break;
            }
        }
        all
    }

    fn function_of(&self, remedy: &Remedy) -> Option<Line> {
        self.program.head_of((remedy.source, remedy.line))
    }

    /// The program that offers all the changes that compile, and those with their numbers.
    fn build<'r>(&self, remedies: &'r [Remedy]) -> Result<Option<(Hosted, Offered<'r>)>, Stop> {
        let mut offered = Vec::from_iter((1..).zip(remedies));
        let is_short =
            self.program.code.first().is_some_and(|code| code.grammar.stops_at_first_error);
        for round in 0..if is_short { MAX_SHORT_BUILDS } else { MAX_BUILDS } {
            if offered.is_empty() {
                break;
            }
            let edit = offering(self.program.code, &offered);
            let texts = edit.texts.clone();
            let errors = match self.workshop.build(edit)? {
                Ok(host) => return Ok(Some((host, offered))),
                Err(errors) => errors,
            };
            let before = offered.clone();
            for error in errors {
                let source =
                    self.program.paths.iter().position(|it| Some(*it) == error.file.as_deref());
                let text = source.map(|source| &*texts[source].1);
                match text.zip(error.line).and_then(|(text, line)| copy_before(text, line)) {
                    Some((copy, true)) if round == 0 || is_short => {
                        offered.retain(|it| it.0 != copy)
                    }
                    // Errors that come late hide one another, so all of their kind go.
                    Some((copy, true)) => {
                        let Remedy { statement, slip, .. } = remedies[copy - 1];
                        offered.retain(|(_, it)| (it.statement, it.slip) != (statement, slip));
                    }
                    // A change to the flow of a function is objected to further down.
                    Some((copy, false)) => {
                        let function = self.function_of(&remedies[copy - 1]);
                        let is_in = |it: &Remedy| self.function_of(it) == function;
                        let alters_flow = |it: &Remedy| {
                            is_in(it) && matches!(it.slip, Slip::Statement | Slip::Index)
                        };
                        let has_such = before.iter().any(|(_, it)| alters_flow(it));
                        offered
                            .retain(|(_, it)| if has_such { !alters_flow(it) } else { !is_in(it) });
                    }
                    None => return Ok(None),
                }
            }
        }
        Ok(None)
    }

    fn try_out(
        &self,
        player: &mut Player<'_>,
        (copy, remedy): (usize, &Remedy),
        target: usize,
        witnesses: &mut [&Passed<'_>],
        found: &mut Found,
    ) -> Result<(), Stop> {
        let (case, line, statement) =
            (self.cases[target], (remedy.source, remedy.line), remedy.statement);
        let passes = player.passes(case, copy, CONFIRMATIONS)?;
        let may_decide =
            remedy.is_blunt && case.in_call().is_some_and(|it| it.contains(&statement));
        // Any change that makes a call crash has it refused.
        let may_be_a_crash = case.symptom.way == Way::Unrefused
            && !matches!(remedy.slip, Slip::Condition | Slip::Bound);
        if !may_be_a_crash && (passes || (may_decide && player.gets_further(case, copy)?)) {
            found.levers.push(Lever { line, statement, case: target });
        }
        let is_enough = |it: &Repair| it.line == line && it.fixes.len() == self.cases.len();
        if !passes || found.repairs.iter().any(is_enough) {
            return Ok(());
        }
        let running = (0..witnesses.len()).filter(|&at| witnesses[at].ran.all.contains(&statement));
        for at in Vec::from_iter(running.take(MAX_WITNESSES)) {
            let Passed { scenario, ran } = witnesses[at];
            if player.fails_at(scenario, ran.steps, Try { copy, ..Try::default() })?.is_some() {
                // It is likely to object to the next change too.
                witnesses[..=at].rotate_right(1);
                return Ok(());
            }
        }
        let mut fixes = BTreeSet::new();
        for (at, other) in self.cases.iter().enumerate().filter(|(_, it)| it.has_run(statement)) {
            if player.passes(other, copy, 1)? {
                fixes.insert(at);
            }
        }
        found.repairs.push(Repair { line, statement, is_blunt: remedy.is_blunt, fixes });
        Ok(())
    }
}

type Offered<'r> = Vec<(usize, &'r Remedy)>;
