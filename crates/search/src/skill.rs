//! Playing below full strength: a shallow look at several moves, and a careless choice among them.

use ettu_core::Position;
use ettu_eval::moves_only_its_king;

use crate::root::Finding;
use crate::{Limits, MAX_SKILL};

/// From this level up, which is a rating of 1300, a player knows how to finish off a bare king.
const FINISHER: u8 = 7;
/// Enough to corner a king where the tables do not cover the ending, and quick as all the levels are.
const FINISHING_NODES: u64 = 200_000;

/// The limits for one position. A careless choice never mates, so against a bare king a finisher takes full care.
pub fn suited(limits: &Limits, position: &Position) -> Limits {
    let mut limits = limits.clone();
    let hunts = moves_only_its_king(position, !position.turn()) && !moves_only_its_king(position, position.turn());
    if hunts && (FINISHER..MAX_SKILL).contains(&limits.skill) {
        limits.skill = MAX_SKILL;
        limits.soft_nodes = limits.soft_nodes.or(limits.mate.is_none().then_some(FINISHING_NODES));
    }
    limits
}

/// How far below full strength a level is. The weaknesses grow with its square, so the top levels differ finely.
fn handicap(skill: u8) -> u32 {
    u32::from(MAX_SKILL.saturating_sub(skill)).pow(2)
}

/// The limits of the search that a skill level makes.
pub fn weakened(limits: &Limits) -> Limits {
    let mut limits = limits.clone();
    if limits.skill < MAX_SKILL {
        let depth = 1 + u32::from(limits.skill).pow(2) / 36;
        limits.depth = Some(limits.depth.map_or(depth, |asked| asked.min(depth)));
        limits.multi_pv = limits.multi_pv.max(2 + handicap(limits.skill) as usize / 12);
    }
    limits
}

/// Moves the line to be played to the front: the best, once each score has been misjudged at random.
pub fn choose(skill: u8, lines: &mut [Finding]) {
    let error = 2 * handicap(skill) as i32;
    let chosen = (0..lines.len()).rev().max_by_key(|&line| lines[line].score + fastrand::i32(0..=error));
    if let Some(chosen) = chosen {
        lines[..=chosen].rotate_right(1);
    }
}
