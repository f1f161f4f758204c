//! The reader on written transcripts, and on one that was recorded.

use std::sync::Arc;

use serde_json::{Value, json};

use super::dialect::Dialect;
use super::emulator::Emulator;
use super::reader::TranscriptReader;
use super::session::ConsoleSession;
use super::transcript::{Ending, Output, Transcript};
use crate::games;
use crate::model::{Call, State, Stop, Verdict};
use crate::sandbox::{Awaited, End, Exit, Launch, Limits};
use crate::yaml::Problems;

const CONNECT_FOUR: &str = r"
game: connect4-classic
cell: '\[(.)\]'
empty: _
players: [red, blue]
turn: '(\w+) to move'
error: No good
win: '(\w+) wins'
draw: Stalemate
";

const QUARTO: &str = r"
game: quarto
place: ['{row}', '{column}']
cell: '\[(.)\]'
empty: _
retry: Try again
";

fn dialect(text: &str) -> Arc<Dialect> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let loader = &mut games::named("quarto").unwrap();
    Arc::new(Dialect::load(file.path(), None, loader, &mut Problems::default()).unwrap())
}

/// The answer to a call, which is `None` for a refusal, and the state after it.
type Reading = Result<(Option<Value>, State), Stop>;

/// Folds a whole transcript, as a live session does one exchange at a time.
fn read(transcript: &Transcript, dialect: &Arc<Dialect>) -> (Vec<Reading>, TranscriptReader) {
    let opening = &transcript.exchanges().next().unwrap().call;
    let mut reader = TranscriptReader::new(dialect, opening).unwrap();
    let readings =
        transcript.exchanges().map(|it| Ok((reader.read(it)?.answer.ok(), reader.state())));
    (readings.collect(), reader)
}

fn last_reading(transcript: &Transcript, text: &str) -> Reading {
    read(transcript, &dialect(text)).0.pop().unwrap()
}

fn print(transcript: &mut Transcript, typed: Option<&str>, printed: &str) {
    let mut emulator = Emulator::default();
    emulator.feed(printed.as_bytes());
    let output = Output { typed: typed.map(String::from), page: emulator.take(), ending: None };
    transcript.latest.outputs.push(output);
}

fn exit(transcript: &mut Transcript, status: i32) {
    let end = End::Exited(Exit::with_status(status));
    let fault = end.fault(&Limits::DEFAULT, Awaited::PROMPT, 0).unwrap();
    let last = transcript.latest.outputs.last_mut().unwrap();
    last.ending = Some(Ending { end, is_resting: false, fault });
}

/// The rack after these drops, with `r` for the first player and `b` for the second.
fn rack(columns: &str) -> String {
    let mut rows = [["[_]"; 7]; 6];
    for (at, column) in columns.bytes().map(|digit| usize::from(digit - b'1')).enumerate() {
        let row = rows.iter_mut().rfind(|row| row[column] == "[_]").unwrap();
        row[column] = ["[r]", "[b]"][at % 2];
    }
    rows.map(|row| row.concat() + "\n").concat()
}

fn drop_in(column: &str) -> Call {
    Call::new("drop", [column.into()])
}

fn answer_drop(transcript: &mut Transcript, column: &str, printed: &str) {
    transcript.begin(&drop_in(column));
    print(transcript, Some(column), printed);
}

/// A game in which the program draws each drop, and says `last_words` after the last one.
fn game(columns: &str, last_words: &str) -> Transcript {
    let mut transcript = Transcript::new(&Call::new("new", []));
    print(&mut transcript, None, &(rack("") + "red to move: "));
    for count in 1..=columns.len() {
        let usual = ["red to move: ", "blue to move: "][count % 2];
        let words = if count == columns.len() { last_words } else { usual };
        answer_drop(
            &mut transcript,
            &columns[count - 1..count],
            &(rack(&columns[..count]) + words),
        );
    }
    transcript
}

fn fault<T>(verdict: Verdict, why: &str) -> Result<T, Stop> {
    Err(Stop::Fault(verdict, why.into()))
}

const WIN: &str = "1212121";

#[test]
fn a_move_changes_the_board_and_the_turn() {
    let (answer, state) = last_reading(&game("445", "blue to move: "), CONNECT_FOUR).unwrap();
    assert_eq!(answer, Some(Value::Null));
    let grid = json!([".......", ".......", ".......", ".......", "...O...", "...XX.."]);
    assert_eq!((&state["grid"], &state["turn"]), (&grid, &json!("O")));
}

#[test]
fn a_refusal_changes_nothing_whether_or_not_the_board_is_drawn_again() {
    for printed in ["No good: ".into(), rack("4") + "blue to move: "] {
        let mut transcript = game("4", "blue to move: ");
        answer_drop(&mut transcript, "8", &printed);
        let (readings, reader) = read(&transcript, &dialect(CONNECT_FOUR));
        assert_eq!(readings[2], Ok((None, readings[1].clone().unwrap().1)));
        assert!(reader.is_after_refusal);
    }
}

#[test]
fn a_retry_refuses_the_move_and_the_missing_line_completes_it() {
    let board = |corner: &str| format!("[{corner}][_][_][_]\n") + &"[_][_][_][_]\n".repeat(3);
    let mut transcript = Transcript::new(&Call::new("new", []));
    print(&mut transcript, None, &board("_"));
    transcript.begin(&Call::new("give", ["8".into()]));
    print(&mut transcript, Some("8"), "Try again: ");
    assert!(last_reading(&transcript, QUARTO).unwrap_err().to_string().contains("refused it"));

    transcript.latest.outputs.clear();
    print(&mut transcript, Some("8"), "Row: ");
    transcript.begin(&Call::new("place", ["e1".into()]));
    print(&mut transcript, Some("1"), "Column: ");
    print(&mut transcript, Some("5"), "Try again: ");
    assert_eq!(last_reading(&transcript, QUARTO).unwrap().0, None);

    transcript.begin(&Call::new("place", ["a1".into()]));
    print(&mut transcript, Some("1"), &board("Q"));
    let (answer, state) = last_reading(&transcript, QUARTO).unwrap();
    assert_eq!((answer, &state["grid"][0]), (Some(Value::Null), &json!("8...")));
}

#[test]
fn a_win_is_for_the_player_whom_the_program_names() {
    for (words, winner) in [("red wins", "X"), ("blue wins", "O")] {
        let (answer, state) = last_reading(&game(WIN, words), CONNECT_FOUR).unwrap();
        assert_eq!((answer, &state["turn"]), (Some(json!(winner)), &Value::Null));
    }
}

#[test]
fn a_draw_is_read_and_counts_against_a_win_that_is_announced_with_it() {
    let full = game("121212212121343434434343565656656565777777", "Stalemate");
    assert_eq!(last_reading(&full, CONNECT_FOUR).unwrap().0, Some(json!("draw")));
    let both = game(WIN, "red wins\nStalemate");
    assert_eq!(last_reading(&both, CONNECT_FOUR).unwrap().0, Some(json!("draw")));
}

#[test]
fn a_board_that_cannot_be_read_is_not_taken_for_a_refusal() {
    let half = "the reply has 1 line with 7 matches of `cell`, and a board has 6";
    let strange = "a cell holds `?`, which is neither `empty` nor anything that was played";
    for (printed, why) in [("[_]".repeat(7), half), (rack("444").replacen('_', "?", 1), strange)] {
        let mut transcript = game("44", "red to move: ");
        answer_drop(&mut transcript, "4", &printed);
        let why = format!("could not read a board: {why}");
        assert_eq!(last_reading(&transcript, CONNECT_FOUR), fault(Verdict::Unreadable, &why));
    }
}

#[test]
fn a_crash_after_the_result_is_noted_and_fails_no_move() {
    let crash = "the program exited with status 1 after it had named the result";
    for (words, noted) in
        [("red wins\nTraceback", fault(Verdict::Crash, crash)), ("red wins", Ok(()))]
    {
        let mut transcript = game(WIN, words);
        exit(&mut transcript, 1);
        let (mut readings, reader) = read(&transcript, &dialect(CONNECT_FOUR));
        assert_eq!(readings.pop().unwrap().unwrap().0, Some(json!("X")));
        assert_eq!(reader.fault_after_game, noted.err());
    }
}

#[test]
fn an_exit_before_the_game_is_over_is_a_crash() {
    let mut transcript = game("44", "");
    exit(&mut transcript, 0);
    let why = "the program exited with status 0 in the middle of the game";
    assert_eq!(last_reading(&transcript, CONNECT_FOUR), fault(Verdict::Crash, why));
}

#[test]
fn one_transcript_tells_a_dialect_that_fits_from_one_that_does_not() {
    let transcript = game(WIN, "red wins");
    let doubts = |text: &str| read(&transcript, &dialect(text)).1.announcements.unconfirmed().len();
    assert_eq!((doubts(CONNECT_FOUR), doubts(&CONNECT_FOUR.replace("wins", "has won"))), (0, 1));
}

#[test]
fn the_screen_shows_what_was_typed_once_and_marks_where_the_latest_call_begins() {
    let mut transcript = Transcript::new(&Call::new("new", []));
    print(&mut transcript, None, "gone\x1b[2JHello\nColumn: ");
    answer_drop(&mut transcript, "8", "8\nNo good: ");
    assert_eq!(transcript.screen(), ("Hello\nColumn: 8\nNo good:".into(), 1));
}

#[test]
fn a_program_that_prints_a_flood_for_each_move_does_not_fill_the_transcript() {
    let mut transcript = Transcript::new(&Call::new("new", []));
    for _ in 0..6 {
        answer_drop(&mut transcript, "1", &"x".repeat(600_000));
    }
    assert_eq!(transcript.exchanges().count(), 2);
}

#[test]
fn a_recording_reads_as_the_live_game_did() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/connect4-classic/python");
    let dialect = dialect(&std::fs::read_to_string(format!("{folder}/dialect.yaml")).unwrap());
    let command = vec!["python3".into(), format!("{folder}/game.py").into()];
    let launch = Launch { command, limits: Limits::BUILD, isolation: None };
    let mut calls = vec![Call::new("new", [])];
    calls.extend(["1", "8", "2", "1", "2", "1", "2", "1"].map(drop_in));
    let mut session = ConsoleSession::start(&launch, &dialect, &calls[0]).unwrap();
    let play = |call| Ok((session.call(call)?.answer.ok(), session.reader.state()));
    let live: Vec<Reading> = calls.iter().map(play).collect();
    let answer = |at: usize| live[at].clone().unwrap().0;
    assert_eq!((answer(2), answer(8)), (None, Some(json!("X"))));
    assert_eq!(read(&session.keyboard.transcript, &dialect).0, live);
}
