//! The one page of feedback that Moodle and Canvas give to every member of a group.

use super::history::Past;
use crate::grading::Circumstances;
use crate::model::{CheckStatus, Mark, MarkStatus, Owner, Points};

const DIFFERS: &str = "This page shows what the whole group has in common. Your own mark may \
                       differ, and is in the gradebook.";

/// One member's part in it.
pub(super) struct Member<'a> {
    pub circumstances: Circumstances,
    pub score: Option<Points>,
    /// Their earlier marks, if `--no-lower` holds for them.
    pub upheld: Option<&'a Past>,
}

/// The mark that the page shows. `mark` gives the group's mark in any circumstances.
pub(super) fn shared(
    name: &str,
    members: &[Member<'_>],
    mark: impl Fn(&Circumstances) -> Mark,
) -> Mark {
    let all = Vec::from_iter(members.iter().map(|it| &it.circumstances));
    let mut page = mark(&Circumstances::shared_by(&all));
    page.student = Some(Owner::new("", name));
    if let [first, rest @ ..] = members
        && let Some(past) = first.upheld.filter(|_| rest.iter().all(|it| it.score == first.score))
    {
        past.uphold(&mut page);
    }
    // It is sent only once each member's own mark is final, so what is still open is their own.
    (page.status, page.review) = (MarkStatus::Graded, Vec::new());
    for check in page.checks.iter_mut().filter(|check| check.status == CheckStatus::Pending) {
        check.reason = Some("not counted here".into());
    }
    if members.iter().any(|it| it.score != page.score) {
        page.comments.push(DIFFERS.into());
    }
    page
}
