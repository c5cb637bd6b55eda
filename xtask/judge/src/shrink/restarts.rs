//! Looks for a much shorter failure to start from, which is quicker than cutting a long one down.

use super::shrinker::{Attempt, Oracle};
use super::trials::Trials;
use crate::format::{Data, Format, SlotRole, Value};
use crate::random::Random;
use anyhow::Result;

const BATCH: usize = 40;
/// Where cuts will follow, an input of fewer bytes than this is a good enough start.
const SHORT_ENOUGH_TO_CUT: usize = 300;
/// How many small inputs are made of a large one that is only over a limit.
const SMALL_PARTS: usize = 48;

/// Tries the generator's other inputs, each batch shortest first. They are legal by the generator's
/// word, so this is all that can be done for a problem without a validator.
pub fn try_other_seeds(
    trials: &mut Trials,
    draw: &dyn Fn(usize) -> Option<Result<Vec<u8>>>,
    will_cut: bool,
) {
    if will_cut && trials.best().len() < SHORT_ENOUGH_TO_CUT {
        return;
    }
    // The budget is not in seconds, so that a seed gives the same result on any machine.
    let (batches, mut bytes_left) = if will_cut { (1, 2usize << 20) } else { (10, 50 << 20) };
    for batch in 0..batches {
        let mut inputs = Vec::new();
        for round in batch * BATCH..(batch + 1) * BATCH {
            if bytes_left == 0 || trials.is_over() {
                break;
            }
            if let Some(input) = draw(round).and_then(|input| trials.survive(input)) {
                bytes_left = bytes_left.saturating_sub(input.len());
                inputs.push(crate::files::tidy(&input));
            }
        }
        inputs.sort_by_key(Vec::len);
        for input in &inputs {
            if is_shorter_failure(trials, input) {
                break;
            }
        }
    }
}

/// Tries tiny inputs that are made of a few items of the best one, until one fails.
pub fn try_small_parts(oracle: &mut dyn Oracle, format: &Format) {
    let Some(mut whole) = format.values(oracle.best()) else { return };
    let mut random = Random::new(0);
    keep_some_rounds(&mut whole, 200, &mut random);
    for attempt in 0..SMALL_PARTS {
        // The sizes go from 1 to 8, and in the second half of the attempts from 1 to 15.
        let items = 1 + attempt % 8 * (1 + attempt / (SMALL_PARTS / 2));
        let mut part = whole.clone();
        keep_some_rounds(&mut part, 20, &mut random);
        part.for_each_value(&mut |slot, value| match value {
            Value::Word(word) => word.truncate(items),
            Value::Number(_) if format.slots[slot].role == SlotRole::Plain => {}
            Value::Number(size) => *size = (items as i128).min(*size),
        });
        if format.mend(&part).is_some_and(|input| is_shorter_failure(oracle, &input)) {
            return;
        }
    }
}

fn is_shorter_failure(oracle: &mut dyn Oracle, input: &[u8]) -> bool {
    input.len() < oracle.best().len() && oracle.attempt(input) == Attempt::Fails
}

/// Leaves each run a stretch of at most `most` rounds.
fn keep_some_rounds(data: &mut Data, most: usize, random: &mut Random) {
    if let Data::Rounds(rounds) = data {
        rounds.drain(..random.below(rounds.len().saturating_sub(most) + 1));
        rounds.truncate(most);
        rounds.iter_mut().flatten().for_each(|data| keep_some_rounds(data, most, random));
    }
}
