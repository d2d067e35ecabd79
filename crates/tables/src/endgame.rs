//! An ending under just the rules that it can meet, which is what one table holds.

use ettu_core::{BareKing, Bitboard, Color, DoubleStep, Kind, PieceSet, Promotion, Rules, Switch, Variant};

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
    /// A switch that cannot matter keeps the value that it has in the [`parent`] game.
    pub fn new(material: Material, rules: Rules) -> Self {
        let material = material.stronger_first();
        let mut shared = Rules::from(parent(rules));
        for (switch, value) in switches(material, rules) {
            shared = shared.with(switch, value).expect("the switches are those of this game");
        }
        Self { material, rules: shared }
    }

    /// Where a bare king ends the game, the rules alone give the value of its endings.
    pub fn has_table(self) -> bool {
        self.rules.bare_king() == BareKing::None || self.material.men_of(Color::Black) > 1
    }

    /// Whether pawns promote alike on each file and its mirror image.
    pub fn is_mirrored(self) -> bool {
        !self.rules.promotes_by_file() || self.rules.king_file_queens()
    }

    /// Whether tables hold these pawns as their mirror image.
    pub fn mirrors(self, pawns: Pawns) -> bool {
        self.is_mirrored() && mirror(pawns).map(|side| side.0) < pawns.map(|side| side.0)
    }
}

/// The game whose house rules cover every rule set with these pieces.
pub fn parent(rules: Rules) -> Variant {
    match rules.pieces() {
        PieceSet::Chess => Variant::Shatren,
        PieceSet::Shatranj => Variant::Chaturanga,
    }
}

pub fn mirror(pawns: Pawns) -> Pawns {
    pawns.map(|side| Bitboard(side.0.reverse_bits().swap_bytes()))
}

/// The switches that matter to some material, with the values that play it as `rules` do, in the order of a file's name.
/// A switch matters unless it is shown here not to, so none can be forgotten.
pub fn switches(material: Material, rules: Rules) -> impl Iterator<Item = (Switch, &'static str)> {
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
    let general = parent(rules).switches().filter(|switch| !switch.needs_pawns());
    let for_pawns = parent(rules).switches().filter(move |switch| switch.needs_pawns() && sides_with_pawns > 0);
    general.chain(for_pawns).filter_map(move |switch| match switch {
        Switch::BareKing if rules.bare_king() == BareKing::None => None,
        Switch::DoubleStep if rules.double_step() == DoubleStep::EnPassant && sides_with_pawns == 1 => {
            Some((switch, "on"))
        }
        Switch::Promotion if rules.promotion() == Promotion::FileIfCaptured && !is_capped => Some((switch, "file")),
        Switch::KingFile if rules.promotion() == Promotion::Any => None,
        Switch::Unpromotable if !is_refused => None,
        _ => Some((switch, rules.get(switch))),
    })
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
            ("KRvKN", "shatren", "shatren,BareKing=loss", false),
            ("KRvKN", "chaturanga", "chadarangam,KingLeap=none", false),
            ("KPvKQ", "shatranj", "chaturanga", false),
            ("KPvKQ", "shatranj", "chaturanga,BareKing=loss", true),
        ] {
            let [one, other] =
                [one, other].map(|rules| Endgame::new(material.parse().unwrap(), rules.parse().unwrap()));
            assert_eq!(one == other, is_shared, "{one:?} and {other:?}");
            assert_eq!(Endgame::new(one.material, one.rules), one);
        }
    }
}
