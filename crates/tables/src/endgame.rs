//! An ending under just the rules that it can meet, which is what one table holds.

use ettu_core::{Bitboard, Color, DoubleStep, Kind, KingLeap, Piece, Promotion, Rules, Switch, Variant};

use crate::Material;
use crate::material::KINDS;

/// Where each side's pawns stand.
pub type Pawns = [Bitboard; 2];

/// Equal for all the rule sets that play some material alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Endgame {
    /// The stronger side is White.
    pub material: Material,
    pub rules: Rules,
}

impl Endgame {
    /// A switch that cannot matter keeps the value that it has in Shatren.
    pub fn new(material: Material, rules: Rules) -> Self {
        let material = material.stronger_first();
        let mut shared = Rules::from(Variant::Shatren);
        for (switch, value) in switches(material, rules) {
            shared = shared.with(switch, value).expect("Shatren takes every value of every switch");
        }
        Self { material, rules: shared }
    }

    /// The leap rights that a position can have, each after those that it can turn into.
    pub fn rights(self) -> &'static [[bool; 2]] {
        const ALL: &[[bool; 2]] = &[[false, false], [true, false], [false, true], [true, true]];
        if self.rules.king_leap() == KingLeap::None { &ALL[..1] } else { ALL }
    }

    /// Whether pawns promote alike on each file and its mirror image.
    pub fn is_mirrored(self) -> bool {
        self.rules.promotion() == Promotion::Any || self.rules.king_file_queens()
    }

    /// Whether tables hold these pawns as their mirror image.
    pub fn mirrors(self, pawns: Pawns) -> bool {
        self.is_mirrored() && mirror(pawns).map(|side| side.0) < pawns.map(|side| side.0)
    }
}

/// What is needed to build a table, and to find it again.
#[cfg(not(target_family = "wasm"))]
impl Endgame {
    /// The switches that matter, with their values.
    pub fn switches(self) -> Vec<(Switch, &'static str)> {
        switches(self.material, self.rules).to_vec()
    }

    /// Every way that the pawns can stand, mirror images aside, in the order of a file.
    pub fn pawn_placements(self) -> Vec<Pawns> {
        let mut placements = vec![[Bitboard::EMPTY; 2]];
        for Piece { color, .. } in self.material.pieces().filter(|piece| piece.kind == Kind::Pawn) {
            let barred = Bitboard::rank(color, 0) | Bitboard::rank(color, 7).when(!self.rules.unpromotable_stays());
            let add = |pawns: Pawns| {
                (!(barred | pawns[0] | pawns[1])).into_iter().map(move |square| {
                    Color::ALL.map(|side| pawns[side.index()] | square.bitboard().when(side == color))
                })
            };
            placements = placements.into_iter().flat_map(add).collect();
        }
        placements.retain(|&pawns| !self.mirrors(pawns));
        placements.sort_unstable_by_key(|&pawns| placement_order(pawns));
        placements.dedup();
        placements
    }

    /// The endings that one move can lead to.
    pub fn successors(self) -> Vec<Self> {
        let material = self.material;
        let mut next: Vec<_> = material.pieces().map(|piece| material.without(piece)).collect();
        for pawn in material.pieces().filter(|piece| piece.kind == Kind::Pawn) {
            let count = |kind| material.count(pawn.color, kind);
            let is_offered = |&kind: &Kind| (0..8).any(|file| self.rules.promotion_on(file, count) == Some(kind));
            let kinds = KINDS[..4].iter().filter(|kind| self.rules.promotion() == Promotion::Any || is_offered(kind));
            for &kind in kinds {
                let promoted = material.without(pawn).with(Piece { kind, ..pawn });
                let victims = material.pieces().filter(|victim| victim.color != pawn.color);
                next.extend(victims.map(|victim| promoted.without(victim)).chain([promoted]));
            }
        }
        next.sort_unstable();
        next.dedup();
        next.into_iter().map(|material| Self::new(material, self.rules)).collect()
    }
}

/// A pawn's move leads to a placement that is earlier in this order, by its first number.
#[cfg(not(target_family = "wasm"))]
pub fn placement_order(pawns: Pawns) -> (u8, [u64; 2]) {
    let steps_left =
        |color: Color| pawns[color.index()].into_iter().map(move |pawn| 7 - pawn.relative_to(color).rank());
    (Color::ALL.into_iter().flat_map(steps_left).sum(), pawns.map(|side| side.0))
}

pub fn mirror(pawns: Pawns) -> Pawns {
    pawns.map(|side| Bitboard(side.0.reverse_bits().swap_bytes()))
}

fn switches(material: Material, rules: Rules) -> arrayvec::ArrayVec<(Switch, &'static str), 6> {
    let as_given = |switch| (switch, rules.get(switch));
    let mut switches = arrayvec::ArrayVec::from_iter([Switch::KingLeap, Switch::Stalemate].map(as_given));
    if material.pawns() == 0 {
        return switches;
    }
    // The hardest case for a pawn is that all its fellows have become the very piece that it wants.
    let (mut is_capped, mut is_refused, mut sides_with_pawns) = (false, false, 0);
    for color in Color::ALL {
        let Some(fellows) = material.count(color, Kind::Pawn).checked_sub(1) else { continue };
        sides_with_pawns += 1;
        for file in 0..8 {
            let at_worst = rules.promotion_on(file, |kind| material.count(color, kind) + fellows);
            is_capped |= at_worst != rules.promotion_on(file, |_| 0);
            is_refused |= at_worst.is_none();
        }
    }
    let passes_freely = rules.double_step() == DoubleStep::EnPassant && sides_with_pawns == 1;
    switches.push(if passes_freely { (Switch::DoubleStep, "on") } else { as_given(Switch::DoubleStep) });
    let is_plain = rules.promotion() == Promotion::FileIfCaptured && !is_capped;
    switches.push(if is_plain { (Switch::Promotion, "file") } else { as_given(Switch::Promotion) });
    switches.extend((rules.promotion() != Promotion::Any).then(|| as_given(Switch::KingFile)));
    switches.extend(is_refused.then(|| as_given(Switch::Unpromotable)));
    switches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rule_sets_share_a_table_just_where_they_play_alike() {
        for (material, one, other, is_shared) in [
            ("KRvK", "chess", "shatren,KingLeap=none", true),
            ("KRvK", "chess", "chadarangam,KingLeap=none", false),
            ("KPvKP", "chess", "chess960", true),
            ("KQvKR", "shatren", "chadarangam,KingLeap=until-checked,Stalemate=draw", true),
            ("KPvK", "chadarangam", "chadarangam,DoubleStep=en-passant,Unpromotable=blocked", true),
            ("KPvKP", "chadarangam", "chadarangam,DoubleStep=en-passant", false),
            ("KPvK", "shatren", "shatren,Unpromotable=blocked", false),
            ("KRPvK", "shatren", "shatren,Promotion=file", true),
            ("KPvKQ", "shatren", "shatren,Promotion=file", true),
            ("KQPvK", "shatren", "shatren,Promotion=file", false),
            ("KPPvK", "shatren", "shatren,Promotion=file", false),
            ("KPvK", "shatren,Promotion=any", "shatren,Promotion=any,KingFile=queen", true),
        ] {
            let [one, other] =
                [one, other].map(|rules| Endgame::new(material.parse().unwrap(), rules.parse().unwrap()));
            assert_eq!(one == other, is_shared, "{one:?} and {other:?}");
            assert_eq!(Endgame::new(one.material, one.rules), one);
        }
    }
}
