//! Talks to a program: one JSON object a line, in lock-step unless it says that it reads ahead.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use super::hangs::{Hangs, Place};
use super::replies::Replies;
use super::transcript::{self, Transcript};
use super::vigil::Vigil;
use crate::model::{Call, Name, Reply, Stop, TimeLimit, Verdict, Vocabulary};
use crate::sandbox::{Awaited, Capture, Cell, Clock, End, Event, Launch, Limits, Process, Stream};

/// How long a program gets to end by itself once its input is closed.
const EXIT_GRACE: Duration = Duration::from_millis(250);

/// How long referee sleeps for each call that was sent ahead. It follows the program's speed.
/// Being woken by every reply would cost more than the call itself.
const POLL_DELAY: RangeInclusive<Duration> = Duration::from_micros(5)..=Duration::from_micros(200);
const MAX_SLEEP: Duration = Duration::from_millis(3);
/// Fewer replies than this are simply waited for.
const MIN_REPLIES_TO_SLEEP: u32 = 3;

/// How long replies are waited for that may be those of a transcript, before each is timed by itself.
const WAIT_FOR_KNOWN_REPLIES: Duration = Duration::from_millis(20);

/// Why no reply came.
enum Silence {
    Ended(End),
    /// The call hung as earlier ones did, and was not given the rest of its time.
    CutShort,
}

#[derive(Serialize)]
struct Request<'a> {
    id: u64,
    op: &'a str,
    args: &'a [Value],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    input: &'a [String],
}

fn write_request(id: u64, call: &Call, lines: &mut Vec<u8>) {
    let request = Request { id, op: &call.op, args: &call.args, input: &call.input };
    // Writing JSON values to memory cannot fail.
    let _ = serde_json::to_writer(&mut *lines, &request);
    lines.push(b'\n');
}

pub(crate) struct Conversation {
    process: Process,
    limits: Limits,
    /// The operations that have a time limit of their own.
    timeouts: Vec<(Name, TimeLimit)>,
    replies: Replies,
    /// The id of the latest request whose reply has been awaited.
    id: u64,
    /// The requests after it that have been sent.
    ahead: VecDeque<Call>,
    /// How often referee has slept while it waited for these.
    sleeps: u32,
    poll_delay: Duration,
    /// It ran out of time with all of its latest request still unread.
    pub was_deaf: bool,
    /// It writes many replies at once, so that waiting for them seldom wakes referee.
    pub batches_replies: bool,
    /// The length of the latest request that was sent by itself.
    sent: usize,
    hangs: Arc<Hangs>,
    /// The operations that it has been seen to carry out.
    carried_out: Vec<Name>,
}

impl Conversation {
    pub fn open(launch: &Launch) -> Result<Self, Stop> {
        let process = Process::start(launch)?;
        let (replies, ahead, hangs, carried_out) = Default::default();
        Ok(Self {
            process,
            limits: launch.limits,
            timeouts: Vec::new(),
            replies,
            id: 0,
            ahead,
            sleeps: 0,
            poll_delay: *POLL_DELAY.start(),
            was_deaf: false,
            batches_replies: false,
            sent: 0,
            hangs,
            carried_out,
        })
    }

    /// Starts one of referee's own programs. No student code has run yet, so a failure is ours.
    pub fn greet(launch: &Launch, hello: &Call, what: &str) -> Result<Self, Stop> {
        let mut conversation = Self::open(launch).map_err(Stop::blaming_us)?;
        conversation.limits.step = Limits::BUILD.step;
        conversation.call(hello).map_err(|stop| match stop {
            Stop::OutOfTime => stop,
            _ => Stop::Internal(format!("{what} did not start: {stop}: {}", conversation.output())),
        })?;
        conversation.limits = launch.limits;
        Ok(conversation)
    }

    /// Holds it to the time limits of this game's operations.
    pub fn time_by(&mut self, game: &Vocabulary) {
        let timeouts = game.operations.iter().filter_map(|it| Some((it.name.clone(), it.timeout?)));
        self.timeouts = timeouts.collect();
    }

    /// Has it share what it learns of hangs with the other instances of its program.
    pub fn share(&mut self, hangs: &Arc<Hangs>) {
        if !Arc::ptr_eq(&self.hangs, hangs) {
            (self.hangs, self.carried_out) = (Arc::clone(hangs), Vec::new());
        }
    }

    /// The work folder of an isolated program.
    pub fn folder(&self) -> Option<PathBuf> {
        self.process.cell().map(Cell::work)
    }

    /// Waits for the next thing to happen, and gives standard output to `take`. With many replies to
    /// come, it only sleeps, and checks no limit.
    fn receive(
        &mut self,
        unanswered: u32,
        clock: &mut Clock,
        take: fn(&mut Replies, &[u8]),
    ) -> Result<Event, Stop> {
        let sink = |stream, bytes: &[u8]| match stream {
            Stream::Out => take(&mut self.replies, bytes),
            Stream::Err => self.replies.output.push(bytes),
        };
        if unanswered < MIN_REPLIES_TO_SLEEP || self.batches_replies {
            return self.process.wait(clock, sink);
        }
        self.sleeps += 1;
        self.process.collect_after(MAX_SLEEP.min(self.poll_delay * unanswered), sink)
    }

    fn listen(
        &mut self,
        clock: &mut Clock,
        mut vigil: Option<&mut Vigil<'_>>,
    ) -> Result<Result<Reply, Silence>, Stop> {
        if let Some(reply) = self.replies.take() {
            return Ok(Ok(reply));
        }
        let mut unanswered = self.ahead.len() as u32 + 1;
        loop {
            let event = self.receive(std::mem::take(&mut unanswered), clock, Replies::feed)?;
            if event != Event::Progress {
                self.replies.search();
            }
            match (self.replies.take(), event) {
                (Some(reply), _) => return Ok(Ok(reply)),
                (None, Event::Ended(end)) => return Ok(Err(Silence::Ended(end))),
                (None, _) => {}
            }
            if vigil.as_mut().is_some_and(|it| it.gives_up(&self.replies.reports, &self.process)) {
                return Ok(Err(Silence::CutShort));
            }
        }
    }

    /// Closes the input, which makes a program write out whatever it was holding back.
    fn close_and_drain(&mut self) -> Result<Option<Reply>, Stop> {
        self.process.close_input();
        Ok(self.listen(&mut Clock::for_step(EXIT_GRACE), None)?.ok())
    }

    fn blame(&mut self, end: End, limits: &Limits) -> Result<Stop, Stop> {
        self.was_deaf = self.process.unread_input() == Some(self.sent);
        let (verdict, cause) = match end.fault(limits, Awaited::REPLY, self.process.printed()) {
            Some((Verdict::Crash, what)) => (Verdict::Crash, format!("{what} before it replied")),
            Some(fault) => fault,
            None => self.blame_silence(limits.step)?,
        };
        Ok(Stop::Fault(verdict, cause))
    }

    fn blame_silence(&mut self, limit: TimeLimit) -> Result<(Verdict, String), Stop> {
        if let Some(fault) = self.replies.near_miss() {
            return Ok((Verdict::ProtocolError, format!("the program's reply {fault}")));
        }
        let was_working = self.process.is_working();
        let cause = match self.close_and_drain()? {
            Some(_) if !was_working => {
                "it came only when the input was closed, so flush standard output after each reply"
            }
            Some(_) => "it came too late",
            None if was_working => {
                "the program was still working: is it too slow, or in an endless loop?"
            }
            None if self.replies.reads_ahead => {
                "the program must answer each line, and flush standard output; \
                 with `read_ahead`, one reader must take all the input"
            }
            None => "the program must answer each line, and flush standard output",
        };
        Ok((Verdict::Timeout, format!("no reply within {limit}: {cause}")))
    }

    /// Forgets the output and the transcript of the scenario before.
    pub fn begin(&mut self) {
        self.replies.release_line();
        (self.replies.output, self.replies.transcript) = (Capture::default(), None);
    }

    /// Keeps a transcript from now on.
    pub fn record(&mut self) {
        self.replies.transcript = Some(Transcript::default());
    }

    pub fn take_transcript(&mut self) -> Option<Transcript> {
        self.replies.transcript.take()
    }

    /// Whether its replies so far, and those to all that was sent ahead, are these. Only then does
    /// it take the latter.
    pub fn replies_as(&mut self, known: &Transcript) -> Result<bool, Stop> {
        let rest = self.replies.transcript.as_ref().and_then(|so_far| known.after(so_far));
        let Some(rest) = rest.filter(|rest| rest.len() == self.ahead.len()) else {
            return Ok(false);
        };
        let (mut clock, mut read) = (Clock::for_step(WAIT_FOR_KNOWN_REPLIES), 0);
        let mut unanswered = rest.len() as u32;
        for (id, wanted) in (self.id + 1..).zip(&rest) {
            let line = loop {
                let Some(held) = self.replies.held() else { return Ok(false) };
                if let Some(end) = memchr::memchr(b'\n', &held.make_contiguous()[read..]) {
                    break &held.as_slices().0[read..=read + end];
                }
                let event =
                    self.receive(std::mem::take(&mut unanswered), &mut clock, Replies::hold)?;
                if event != Event::Progress {
                    return Ok(false);
                }
            };
            if transcript::entry(line, id).is_none_or(|entry| *entry != **wanted) {
                return Ok(false);
            }
            read += line.len();
        }
        self.replies.held().map(|held| held.drain(..read));
        (self.id, self.replies.transcript) = (self.id + rest.len() as u64, None);
        for (call, entry) in std::mem::take(&mut self.ahead).iter().zip(rest) {
            if transcript::is_success(entry) {
                self.note_carried_out(call);
            }
        }
        Ok(true)
    }

    fn note_carried_out(&mut self, Call { op, .. }: &Call) {
        if !self.carried_out.iter().any(|known| known == op) {
            self.carried_out.push(op.clone());
            self.hangs.note_return([Place::Operation(op.clone())]);
        }
    }

    /// Whether it has said that it reads ahead, and has answered all that it was sent.
    pub fn takes_calls_ahead(&self) -> bool {
        self.replies.reads_ahead && self.ahead.is_empty()
    }

    /// Sends calls early. Each must then go through [`Self::call`] or [`Self::catch_up`].
    pub fn send_ahead(&mut self, calls: impl IntoIterator<Item = Call>) {
        // With about two sleeps for each piece, the program is seldom left waiting.
        let factor = match std::mem::take(&mut self.sleeps) {
            1 => 0.8,
            0 | 2 => 1.0,
            _ => 1.5,
        };
        self.poll_delay =
            self.poll_delay.mul_f32(factor).clamp(*POLL_DELAY.start(), *POLL_DELAY.end());
        let mut lines = Vec::new();
        for call in calls {
            write_request(self.id + self.ahead.len() as u64 + 1, &call, &mut lines);
            self.ahead.push_back(call);
        }
        self.process.send(&lines);
    }

    /// Skips the replies to what was sent ahead. False unless all are prompt and harmless.
    pub fn catch_up(&mut self, is_harmless: impl Fn(&Reply) -> bool) -> bool {
        let (mut clock, mut is_fit) = (Clock::for_step(EXIT_GRACE), true);
        (self.replies.skims, self.replies.transcript) = (true, None);
        while is_fit && self.ahead.pop_front().is_some() {
            self.await_next();
            is_fit = matches!(self.listen(&mut clock, None), Ok(Ok(reply)) if is_harmless(&reply));
        }
        self.replies.skims = false;
        is_fit
    }

    fn await_next(&mut self) {
        self.id += 1;
        self.process.begin_step();
        self.replies.await_id(self.id, !self.ahead.is_empty());
    }

    pub fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        match self.ahead.pop_front() {
            Some(sent) if sent == *call => {}
            Some(sent) => {
                let bug = "this is a bug in referee; please report it";
                return Err(Stop::Internal(format!("`{sent}` was sent ahead of `{call}`: {bug}")));
            }
            None => {
                let mut line = Vec::with_capacity(128);
                write_request(self.id + 1, call, &mut line);
                self.process.send(&line);
                self.sent = line.len();
            }
        }
        self.await_next();
        let start = if self.id == 1 { Clock::for_first_step } else { Clock::for_step };
        let own = self.timeouts.iter().find(|(op, _)| op == call.op.trim_start_matches('?'));
        let limits = Limits { step: own.map_or(self.limits.step, |own| own.1), ..self.limits };
        let hangs = Arc::clone(&self.hangs);
        let mut vigil = Vigil::new(&hangs, &call.op, limits.step.0);
        // The first request waits for the program to start, which is no hang.
        let watching = (self.id > 1).then_some(&mut vigil);
        match self.listen(&mut start(limits.step.0), watching)? {
            Ok(reply) => {
                vigil.came_back(&self.replies.reports);
                if reply.answer.is_ok() {
                    self.note_carried_out(call);
                }
                Ok(reply)
            }
            Err(Silence::CutShort) => Err(Stop::Fault(
                Verdict::Timeout,
                format!(
                    "no reply: the program was stuck where it had already used up the limit of {}: \
                     is it in an endless loop?",
                    limits.step
                ),
            )),
            Err(Silence::Ended(end)) => {
                if end == End::OutOfTime {
                    vigil.ran_out(&self.replies.reports);
                }
                Err(self.blame(end, &limits)?)
            }
        }
    }

    /// What the program has printed besides its replies.
    pub fn output(&mut self) -> String {
        self.replies.release_line();
        self.replies.output.text()
    }

    /// Gives the program a moment to end by itself.
    pub fn shut_down(&mut self) {
        self.await_next();
        let _ = self.close_and_drain();
    }
}
