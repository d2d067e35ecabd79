//! `UCI_Elo`: the skill levels on a scale of ratings. `docs/benchmarks.md` says how they were measured.

use std::ops::RangeInclusive;

/// Levels and their ratings.
const MEASURED: [(u8, i32); 11] = [
    (0, 710),
    (2, 810),
    (4, 940),
    (6, 1240),
    (7, 1310),
    (8, 1420),
    (9, 1660),
    (10, 1750),
    (14, 1960),
    (15, 2040),
    (18, 2190),
];

pub const RATINGS: RangeInclusive<i32> = MEASURED[0].1..=MEASURED[MEASURED.len() - 1].1;
pub const DEFAULT_RATING: i32 = 1500;

/// The level for one move. A rating between two levels plays some moves at each.
pub fn skill_for(rating: i32) -> u8 {
    (level(rating) + fastrand::f64()) as u8
}

fn level(rating: i32) -> f64 {
    let above = MEASURED.partition_point(|measured| measured.1 < rating).clamp(1, MEASURED.len() - 1);
    let ((low_level, low), (high_level, high)) = (MEASURED[above - 1], MEASURED[above]);
    f64::from(low_level) + f64::from(high_level - low_level) * f64::from(rating - low) / f64::from(high - low)
}

#[cfg(test)]
mod tests {
    use ettu_search::MAX_SKILL;

    use super::*;

    #[test]
    fn every_point_of_rating_counts_and_none_is_full_strength() {
        let levels: Vec<_> = RATINGS.map(level).collect();
        assert!(levels.is_sorted_by(|lower, higher| lower < higher));
        assert!(MEASURED.iter().all(|&(skill, rating)| skill_for(rating) == skill && skill < MAX_SKILL));
    }
}
