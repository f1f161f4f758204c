//! Searches for the set-up answers and the notation with which a program plays a probe.
//!
//! There are two kinds of step: to answer one more question, and to try a notation here. The
//! cheapest comes first, and what the screen says only sets the costs.

use super::frame::Frame;
use super::guesses;
use super::hints::{COMPLAINT, PAUSE};
use super::notation::{Notation, Symmetry};
use super::phrases::{is_prose, is_word, words};
use super::probe::{Fit, Played};
use super::program::{Program, Unread};
use super::questions::Question;
use crate::console::examples::Example;
use crate::console::keyboard::Keyboard;
use crate::console::transcript::Output;
use crate::model::console::{Aim, Size};
use crate::model::{Console, Stop, View, text};
use crate::sandbox::End;

const MAX_SETUP_LEN: usize = 14;
/// A program that hangs this often is not worth more waiting.
const MAX_TIMEOUTS: usize = 3;
/// Nor is one that prints this many bytes in its replies worth more reading.
const MAX_READ: usize = 4 << 20;
/// Answers need no start, so there is a bound on them too.
const MAX_STEPS: usize = 400;
/// What it costs to go on from a question that has been asked before: for another player or in a
/// circle of menus, and after what seems to have been a useless answer.
const REPEAT_COST: i32 = 1;
const USELESS_COST: i32 = 10;
/// What it costs to try a notation again with another probe, and how many different boards it must
/// have led to for that.
const RESERVE_COST: i32 = 3;
const MIN_PROMISING_LEN: usize = 3;
/// The fewest moves from which a board is known.
const MIN_PARTIAL_LEN: usize = 5;
/// How much of a screen, and of the replies to wrong guesses, is kept as evidence.
const MAX_EVIDENCE_LEN: usize = 4000;

/// A screen that some answers lead to.
struct Node {
    setup: Vec<String>,
    cost: i32,
    screen: String,
    /// What the program said to guesses that it refused here.
    complaints: String,
    answered: Vec<String>,
    tried: Vec<Notation>,
    /// Notations with which it drew some boards, each with the next probe to play in it.
    in_reserve: Vec<(Notation, usize)>,
    /// Its cheapest step.
    next: Option<(i32, Step)>,
}

enum Step {
    Answer(String),
    /// A notation, and which probe to play in it.
    Play(Notation, usize),
}

pub(super) struct Search<'a, 'p> {
    pub program: &'a mut Program<'p>,
    pub console: &'a Console,
    pub aim: &'a Aim,
    pub probes: &'a [Example],
    pub size: Size,
}

#[derive(Default)]
struct Progress {
    nodes: Vec<Node>,
    /// A process that waits at the screen of this node.
    waiting: Option<(usize, Keyboard)>,
    timeouts: usize,
    read: usize,
    /// The screen that shows best where the search got to.
    view: Option<View>,
    /// A board that was found, but is not the game's.
    wrong_board: Option<Unread>,
    /// The longest start of a probe that a board has followed. A bug may stop every whole one.
    partial: Option<Fit>,
}

fn end_of(screen: &str) -> &str {
    &screen[screen.ceil_char_boundary(screen.len().saturating_sub(MAX_EVIDENCE_LEN))..]
}

fn last_line(screen: &str) -> &str {
    screen.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default()
}

/// The words of a screen's last line, less any that were typed.
fn question<'a>(screen: &'a str, typed: &[String]) -> Vec<&'a str> {
    let is_own = |word: &&str| is_word(word) && !typed.iter().any(|it| it == word);
    words(screen.lines().rfind(|line| is_prose(line)).unwrap_or_default())
        .into_iter()
        .filter(is_own)
        .collect()
}

impl Search<'_, '_> {
    pub fn run(&mut self, most_starts: usize) -> Result<Result<Fit, Unread>, Stop> {
        let keyboard = self.program.start(&[])?;
        let greeting = keyboard.view();
        if let Some(ending) = &keyboard.ending {
            let why = ending.blame("before it asked for anything").to_string();
            return Ok(Err(Unread { why, view: greeting, has_board: false }));
        }
        let mut progress = Progress::default();
        self.add(&mut progress, Vec::new(), 0, keyboard);
        for _ in 0..MAX_STEPS {
            let open = progress
                .nodes
                .iter()
                .enumerate()
                .filter_map(|(at, node)| Some((node.next.as_ref()?.0, at)));
            // Of equal steps the deepest comes first, since its process may still be waiting.
            let Some((_, at)) = open.min_by_key(|&(cost, at)| (cost, usize::MAX - at)) else {
                break;
            };
            // Once a board has been seen, a better way to play is near if there is one.
            let has_board = progress.partial.is_some() || progress.wrong_board.is_some();
            let most_starts = if has_board { most_starts / 4 } else { most_starts };
            if self.program.starts >= most_starts
                || progress.timeouts >= MAX_TIMEOUTS
                || progress.read > MAX_READ
            {
                break;
            }
            let keyboard = match progress.waiting.take() {
                Some((own, keyboard)) if own == at => keyboard,
                _ => self.program.start(&progress.nodes[at].setup)?,
            };
            match progress.nodes[at].next.take() {
                Some((cost, Step::Answer(answer))) => {
                    self.answer(&mut progress, at, (cost, answer), keyboard)?
                }
                Some((_, Step::Play(notation, probe))) => {
                    if let Some(fit) = self.play(&mut progress, at, (notation, probe), keyboard)? {
                        return Ok(Ok(fit));
                    }
                }
                None => {}
            }
        }
        if let Some(fit) = progress.partial.filter(|_| progress.wrong_board.is_none()) {
            return Ok(Ok(fit));
        }
        let Size { rows, columns } = self.size;
        let why = format!(
            "no way of answering it and typing moves made a board of {} and {} follow a game",
            text::count(rows, "row"),
            text::count(columns, "column")
        );
        let view = progress.view.unwrap_or(greeting);
        Ok(Err(progress.wrong_board.unwrap_or(Unread { why, view, has_board: false })))
    }

    fn add(&self, progress: &mut Progress, setup: Vec<String>, cost: i32, keyboard: Keyboard) {
        progress.read += keyboard.latest_text().len();
        let screen = end_of(keyboard.latest_text()).into();
        let (complaints, answered, tried, in_reserve) = Default::default();
        let mut node =
            Node { setup, cost, screen, complaints, answered, tried, in_reserve, next: None };
        self.plan(&mut node);
        progress.waiting = Some((progress.nodes.len(), keyboard));
        progress.nodes.push(node);
    }

    /// Finds a node's cheapest step. Each guess of a kind costs more than the one before it.
    fn plan(&self, node: &mut Node) {
        let question = Question::on(&node.screen, &node.setup, self.size);
        let corrected = Question::on(&node.complaints, &node.setup, self.size);
        let first = corrected.answers.into_iter().take(usize::from(corrected.wants_a_move < 0));
        let answer = first.chain(question.answers).find(|answer| !node.answered.contains(answer));
        let answer = answer.filter(|_| node.setup.len() < MAX_SETUP_LEN).map(|answer| {
            (
                2 * question.wants_a_move.max(0) + 2 * node.answered.len() as i32,
                Step::Answer(answer),
            )
        });
        let usual = -3 * question.wants_a_move.min(0) + i32::from(question.wants_a_move == 0);
        let cost = usual + node.tried.len() as i32;
        let again = |(notation, which): &(Notation, usize)| {
            (usual + RESERVE_COST * *which as i32, Step::Play(notation.clone(), *which))
        };
        let reserve = node.in_reserve.iter().map(again).min_by_key(|(cost, _)| *cost);
        let text = format!("{}{}", node.screen, node.complaints);
        let asked = node.screen.lines().rfind(|line| is_prose(line)).unwrap_or_default();
        let mut notations = guesses::likeliest(self.aim, self.size, &text, asked).into_iter();
        let play =
            notations.find(|it| !node.tried.contains(it)).map(|it| (cost, Step::Play(it, 0)));
        let cheapest = [answer, reserve, play].into_iter().flatten().min_by_key(|(cost, _)| *cost);
        node.next = cheapest.map(|(cost, step)| (node.cost + cost, step));
    }

    fn answer(
        &self,
        progress: &mut Progress,
        at: usize,
        (cost, answer): (i32, String),
        mut keyboard: Keyboard,
    ) -> Result<(), Stop> {
        let Output { page, ending, .. } = keyboard.enter(&answer)?;
        let (screen, end) =
            (end_of(&page.text).to_owned(), ending.as_ref().map(|ending| ending.end));
        progress.timeouts += usize::from(end == Some(End::OutOfTime));
        let node = &mut progress.nodes[at];
        let is_refused =
            COMPLAINT.are_in(&screen) && !COMPLAINT.are_in(&node.screen) && end.is_none();
        let setup = [node.setup.clone(), vec![answer.clone()]].concat();
        node.answered.push(answer);
        if is_refused {
            node.note(&screen);
        }
        self.plan(node);
        if is_refused {
            progress.waiting = (!PAUSE.are_in(&screen)).then_some((at, keyboard));
        } else if end.is_none() {
            let penalty = progress.cost_of_repeating(at, &setup, &screen);
            self.add(progress, setup, cost + penalty, keyboard);
        }
        Ok(())
    }

    fn play(
        &self,
        progress: &mut Progress,
        at: usize,
        (notation, which): (Notation, usize),
        keyboard: Keyboard,
    ) -> Result<Option<Fit>, Stop> {
        let Some(probe) = self.probes.get(which) else { return Ok(None) };
        let played = Played::of(probe, &notation, self.aim, self.size, keyboard)?;
        progress.timeouts += usize::from(played.has_timed_out());
        progress.read += played.bytes();
        progress.view = progress.view.take().or(played.early_view.clone());
        let node = &mut progress.nodes[at];
        if let Some(fit) = played.fit(probe.calls.len(), &node.setup, self.console) {
            let Some(why) = self.wrong_with(&fit.frame) else { return Ok(Some(fit)) };
            progress.wrong_board.get_or_insert(Unread { why, view: fit.view, has_board: true });
            return Ok(None);
        }
        let boards = played.boards();
        // Where a move is a column, a few moves leave no doubt about the notation.
        let known =
            progress.partial.as_ref().map_or(MIN_PARTIAL_LEN, |fit| fit.probe.calls.len() + 2);
        let mut lengths = (known..=boards).rev().filter(|_| self.aim.axes().len() == 1);
        let partial = lengths.find_map(|moves| played.fit(moves, &node.setup, self.console));
        progress.partial =
            partial.filter(|fit| self.wrong_with(&fit.frame).is_none()).or(progress.partial.take());

        node.in_reserve.retain(|(other, _)| *other != notation);
        let is_promising = boards >= MIN_PROMISING_LEN || which > 0;
        node.in_reserve.extend(
            (is_promising && which + 1 < self.probes.len()).then(|| (notation.clone(), which + 1)),
        );
        node.note(played.first_reply());
        node.tried.extend((which == 0).then_some(notation));
        self.plan(node);
        Ok(None)
    }

    /// Why a board that follows the probe is still not the game's. No dialect may hide that.
    fn wrong_with(&self, frame: &Frame) -> Option<String> {
        let Size { rows, columns } = self.size;
        let is_turned = self.aim.axes().len() == 1 && frame.symmetry != Symmetry::default();
        match frame.symmetry {
            _ if frame.is_part_of_more => {
                Some(format!("its board is larger than {rows} by {columns}"))
            }
            _ if !is_turned => None,
            Symmetry { flips_columns: true, .. } => {
                Some("its columns are counted from the right".into())
            }
            _ => Some("its pieces do not come to rest at the bottom of the board".into()),
        }
    }
}

impl Progress {
    /// What is added to the cost of a screen that an answer at this node has led to.
    fn cost_of_repeating(&self, parent: usize, setup: &[String], screen: &str) -> i32 {
        let asked = question(screen, setup);
        let alike = self.nodes.iter().filter(|node| question(&node.screen, &node.setup) == asked);
        let (earlier, others): (Vec<&Node>, Vec<&Node>) =
            alike.partition(|node| setup.starts_with(&node.setup));
        let before = &self.nodes[parent].screen;
        // The same question with other text before it is most likely a complaint.
        let is_refused = screen.trim().is_empty()
            || (last_line(screen) == last_line(before) && !before.ends_with(screen));
        let has_twin = others.iter().any(|node| node.setup.len() == setup.len());
        if is_refused || has_twin || earlier.len() > 1 {
            USELESS_COST
        } else {
            REPEAT_COST * earlier.len() as i32
        }
    }
}

impl Node {
    fn note(&mut self, complaint: &str) {
        if self.complaints.len() + complaint.len() < MAX_EVIDENCE_LEN {
            self.complaints += complaint;
        }
    }
}
