//! An ending under just the rules that it can meet, which is what one table holds.

use arrayvec::ArrayVec;
use ettu_core::{Bitboard, Color, DoubleStep, Kind, Promotion, Rules, Switch, Variant};

use crate::Material;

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

    /// Whether pawns promote alike on each file and its mirror image.
    pub fn is_mirrored(self) -> bool {
        self.rules.promotion() == Promotion::Any || self.rules.king_file_queens()
    }

    /// Whether tables hold these pawns as their mirror image.
    pub fn mirrors(self, pawns: Pawns) -> bool {
        self.is_mirrored() && mirror(pawns).map(|side| side.0) < pawns.map(|side| side.0)
    }
}

pub fn mirror(pawns: Pawns) -> Pawns {
    pawns.map(|side| Bitboard(side.0.reverse_bits().swap_bytes()))
}

/// The switches that matter to some material, with the values that play it as `rules` do.
pub fn switches(material: Material, rules: Rules) -> ArrayVec<(Switch, &'static str), 6> {
    let as_given = |switch| (switch, rules.get(switch));
    let mut switches = ArrayVec::from_iter([Switch::KingLeap, Switch::Stalemate].map(as_given));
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
