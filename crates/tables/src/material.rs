//! Which men are on the board.

use std::fmt;
use std::str::FromStr;

use ettu_core::{Color, Kind, Piece, Position};

use crate::Error;

/// The most men in a table, kings included.
pub const MAX_MEN: usize = 5;

/// The kinds besides the king, in the order of an ending's name.
pub const KINDS: [Kind; 5] = [Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight, Kind::Pawn];

/// The men of an ending. It reads and prints as `KRBvKR`.
///
/// ```
/// let material: ettu_tables::Material = "krvkbr".parse()?;
/// assert_eq!((material.to_string().as_str(), material.men()), ("KRBvKR", 5));
/// # Ok::<(), ettu_tables::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material {
    /// For each side, three bits for the count of each kind, the queens highest.
    sides: [u16; 2],
}

impl Material {
    pub(crate) const KINGS: Self = Self { sides: [0; 2] };

    /// Every ending of exactly so many men, the side with more men or better ones first.
    ///
    /// ```
    /// let mut names: Vec<_> = ettu_tables::Material::all(3).iter().map(ToString::to_string).collect();
    /// names.sort();
    /// assert_eq!(names, ["KBvK", "KNvK", "KPvK", "KQvK", "KRvK"]);
    /// ```
    pub fn all(men: usize) -> Vec<Self> {
        let mut all = if (2..=MAX_MEN).contains(&men) { vec![Self::KINGS] } else { return Vec::new() };
        for _ in 2..men {
            all = all.iter().flat_map(|&less| pieces().map(move |piece| less.with(piece).stronger_first())).collect();
            all.sort_by_key(|material| (material.men_of(Color::Black), std::cmp::Reverse(*material)));
            all.dedup();
        }
        all
    }

    /// How many men there are, kings included.
    pub fn men(self) -> usize {
        self.men_of(Color::White) + self.men_of(Color::Black)
    }

    /// The men of a position that has at most [`MAX_MEN`].
    #[inline(always)]
    pub(crate) fn of(position: &Position) -> Self {
        let mut sides = [0; 2];
        for color in Color::ALL {
            for kind in KINDS {
                sides[color.index()] |= (position.pieces(color, kind).len() as u16) << (3 * kind.index());
            }
        }
        Self { sides }
    }

    pub(crate) fn men_of(self, color: Color) -> usize {
        1 + KINDS.into_iter().map(|kind| self.count(color, kind)).sum::<usize>()
    }

    pub(crate) fn count(self, color: Color, kind: Kind) -> usize {
        usize::from(self.sides[color.index()] >> (3 * kind.index()) & 7)
    }

    pub(crate) fn pawns(self) -> usize {
        self.count(Color::White, Kind::Pawn) + self.count(Color::Black, Kind::Pawn)
    }

    /// Each man but the kings, in the order of the name.
    pub(crate) fn pieces(self) -> impl Iterator<Item = Piece> {
        pieces().flat_map(move |piece| std::iter::repeat_n(piece, self.count(piece.color, piece.kind)))
    }

    pub(crate) fn with(mut self, piece: Piece) -> Self {
        self.sides[piece.color.index()] += 1 << (3 * piece.kind.index());
        self
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn without(mut self, piece: Piece) -> Self {
        self.sides[piece.color.index()] -= 1 << (3 * piece.kind.index());
        self
    }

    /// No rule prefers a colour, so one table serves an ending and its reverse.
    pub(crate) fn stronger_first(self) -> Self {
        let [white, black] = Color::ALL.map(|color| (self.men_of(color), self.sides[color.index()]));
        if white >= black { self } else { Self { sides: [self.sides[1], self.sides[0]] } }
    }
}

fn pieces() -> impl Iterator<Item = Piece> {
    Color::ALL.into_iter().flat_map(|color| KINDS.map(|kind| Piece { color, kind }))
}

impl FromStr for Material {
    type Err = Error;

    /// Reads a name in any letter case and order, with or without the `v`, and puts the stronger side first.
    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let name = text.trim().to_ascii_lowercase();
            let (white, black) = name.strip_prefix('k')?.split_once('k')?;
            let white = white.strip_suffix('v').unwrap_or(white);
            let mut men = Color::ALL.into_iter().zip([white, black]).flat_map(|(color, letters)| {
                letters.chars().map(move |letter| Some(Piece { color, kind: Kind::from_letter(letter)? }))
            });
            men.try_fold(Self::KINGS, |material, piece| {
                piece.filter(|piece| piece.kind != Kind::King && material.men() < MAX_MEN).map(|it| material.with(it))
            })
        };
        read().map(Self::stronger_first).ok_or_else(|| Error::Material(text.to_owned()))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = Color::ALL.map(|color| {
            let pieces = self.pieces().filter(|piece| piece.color == color);
            pieces.map(|piece| piece.kind.letter().to_ascii_uppercase()).collect::<String>()
        });
        f.pad(&format!("K{white}vK{black}"))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ending_is_listed_once_and_its_name_reads_back() {
        assert_eq!([1, 2, 3, 4, 5, 6].map(|men| Material::all(men).len()), [0, 1, 5, 30, 110, 0]);
        for material in (2..=MAX_MEN).flat_map(Material::all) {
            assert_eq!(material.to_string().parse::<Material>().unwrap(), material);
        }
    }

    #[test]
    fn names_are_read_as_people_write_them() {
        for name in ["KQvKR", " kqkr ", "KRvKQ", "KQVKR"] {
            assert_eq!(name.parse::<Material>().unwrap().to_string(), "KQvKR");
        }
        for name in ["", "KQ", "QvK", "KXvK", "KvKK", "KQRvKQR", "KPPPPPPPPPvK", "KvvK"] {
            assert!(name.parse::<Material>().is_err(), "{name}");
        }
    }
}
