//! The fuzz target for what a program prints.

use super::replies::Replies;
use crate::model::Reply;

/// The replies, the near miss and the output are the same however the bytes are cut.
pub(crate) fn replies(input: &[u8]) {
    let whole = || std::iter::once(input);
    for reads_ahead in [false, true] {
        let expected = listen(whole(), reads_ahead, false);
        assert_eq!(listen(input.chunks(1), reads_ahead, false), expected);
        assert_eq!(listen(uneven_pieces(input), reads_ahead, false), expected);
        // Half a line may hold a reply that the whole line does not, so this one may differ.
        listen(uneven_pieces(input), reads_ahead, true);
    }
}

/// Cuts the bytes into pieces, each as long as its own first byte says.
fn uneven_pieces(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = 1 + usize::from(rest.first()? % 32);
        rest.split_off(..length.min(rest.len()))
    })
}

/// Awaits the ids from 1 up, or only 1 if the program does not read ahead. A program that `pauses`
/// has its unfinished line searched after every piece.
fn listen<'a>(
    mut pieces: impl Iterator<Item = &'a [u8]>,
    reads_ahead: bool,
    pauses: bool,
) -> (Vec<Reply>, Option<String>, String) {
    let (mut replies, mut taken) = (Replies::default(), Vec::new());
    replies.await_id(1, reads_ahead);
    loop {
        let piece = pieces.next();
        replies.feed(piece.unwrap_or_default());
        loop {
            if pauses || piece.is_none() {
                replies.search();
            }
            if !reads_ahead {
                break;
            }
            let Some(reply) = replies.take() else { break };
            taken.push(reply);
            replies.await_id(taken.len() as u64 + 1, true);
        }
        if piece.is_none() {
            taken.extend(replies.take());
            replies.release_line();
            return (taken, replies.near_miss().map(String::from), replies.output.text());
        }
    }
}
