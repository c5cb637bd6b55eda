//! The four ways to step.

/// North is toward row 0, and west toward column 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    North,
    South,
    West,
    East,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::North, Self::South, Self::West, Self::East];

    #[inline(always)]
    pub fn opposite(self) -> Direction {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
            Self::West => Self::East,
            Self::East => Self::West,
        }
    }

    /// The two directions at a right angle to this one.
    #[inline(always)]
    pub fn sideways(self) -> [Direction; 2] {
        match self {
            Self::North | Self::South => [Self::West, Self::East],
            Self::West | Self::East => [Self::North, Self::South],
        }
    }
}
