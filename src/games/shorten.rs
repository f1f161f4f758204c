//! Makes a game shorter by leaving calls out.

use crate::model::{Call, Stop};

/// Tries a game without each run of calls, the longest runs first. The last call always stays.
///
/// `improves` takes the shorter game in place of `best` if it still shows what is wanted, and says
/// whether it did.
pub(crate) fn drop_runs<G: AsRef<[Call]>>(
    best: &mut G,
    mut improves: impl FnMut(&mut G, &[Call]) -> Result<bool, Stop>,
) -> Result<(), Stop> {
    let mut size = best.as_ref().len().next_power_of_two();
    while size > 1 {
        size /= 2;
        let mut start = 0;
        while start + size < best.as_ref().len() {
            let candidate = [&best.as_ref()[..start], &best.as_ref()[start + size..]].concat();
            if !improves(best, &candidate)? {
                // Short runs are tried at every place: where players alternate, only two moves can
                // go at once.
                start += if size <= 2 || start == 0 { 1 } else { size };
            }
        }
    }
    Ok(())
}
