//! The usual moves. Any array of `[down, right]` or `[layer, down, right]` will do as well.

/// Up, down, left and right, in that order.
///
/// ```
/// # use grid_core::{Map, FOUR};
/// assert_eq!(Map::filled([3, 3], ()).search(FOUR).distance([0, 0], [2, 2]), Some(4));
/// ```
pub const FOUR: [[isize; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/// A king's moves: those of [`FOUR`], then the diagonals in reading order.
///
/// ```
/// # use grid_core::{Map, EIGHT};
/// assert_eq!(Map::filled([3, 3], ()).search(EIGHT).distance([0, 0], [2, 2]), Some(2));
/// ```
pub const EIGHT: [[isize; 2]; 8] =
    [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [-1, 1], [1, -1], [1, 1]];

/// In three dimensions: the layer before, the layer after, then the moves of [`FOUR`].
///
/// ```
/// # use grid_core::{Map, SIX};
/// assert_eq!(Map::filled([2, 2, 2], ()).search(SIX).distance([0, 0, 0], [1, 1, 1]), Some(3));
/// ```
pub const SIX: [[isize; 3]; 6] =
    [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]];

/// A knight's moves, in reading order.
///
/// ```
/// # use grid_core::{Map, KNIGHT};
/// assert_eq!(Map::filled([8, 8], ()).search(KNIGHT).distance([0, 0], [7, 0]), Some(5));
/// ```
pub const KNIGHT: [[isize; 2]; 8] =
    [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];
