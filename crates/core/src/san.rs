//! Standard Algebraic Notation.

use std::borrow::Cow;

use crate::{Bitboard, Kind, Move, MoveError, Position, Refusal, Square};

/// What word processors and web pages make of a hyphen.
pub(crate) const DASHES: [char; 6] = ['\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2212}'];

/// What a SAN move other than castling says.
struct Description {
    kind: Option<Kind>,
    origins: Bitboard,
    captures: bool,
    to: Square,
    becomes: Option<Kind>,
}

impl Description {
    fn read(text: &str) -> Option<Self> {
        let (body, suffix) = text.split_at(text.bytes().rposition(|byte| byte.is_ascii_digit())? + 1);
        let becomes = match *suffix.trim_matches(['=', '(', ')', '/']).as_bytes() {
            [] => None,
            [letter] => Some(Kind::from_letter(letter.into())?),
            _ => return None,
        };
        let (prefix, to) = body.split_at_checked(body.len().checked_sub(2)?)?;
        // A lower-case `b` is the file, never the bishop.
        let kind = prefix.chars().next().filter(|&letter| letter != 'b').and_then(Kind::from_letter);
        let hints = &prefix[kind.map_or(0, |_| 1)..];
        let origin = hints.strip_suffix(['x', 'X', ':', '-']).unwrap_or(hints);
        let origins = match *origin.as_bytes() {
            [] => Bitboard::ALL,
            [file @ b'a'..=b'h'] => Bitboard::file(file - b'a'),
            [rank @ b'1'..=b'8'] => Bitboard::rank(crate::Color::White, rank - b'1'),
            _ => origin.parse::<Square>().ok()?.bitboard(),
        };
        Some(Self { kind, origins, captures: hints.ends_with(['x', 'X', ':']), to: to.parse().ok()?, becomes })
    }
}

impl Position {
    /// A legal move in SAN: `Kf3` for a leap, `a8=R`, or `e8` for a pawn that stays.
    ///
    /// ```
    /// use ettu_core::{Position, Variant};
    ///
    /// let position = Position::from_fen(Variant::Chess.into(), "7k/8/6K1/8/8/8/8/R7 w - -")?;
    /// assert_eq!(position.san(position.parse_uci("a1a8")?), "Ra8#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, mv: Move) -> String {
        let mut text = match mv.is_castling() {
            true if mv.to() > mv.from() => "O-O".to_owned(),
            true => "O-O-O".to_owned(),
            false => self.describe(mv),
        };
        let next = self.play(mv);
        if next.in_check() {
            text.push(if next.has_legal_move() { '+' } else { '#' });
        }
        text
    }

    fn describe(&self, mv: Move) -> String {
        let (from, kind, captures) = (mv.from(), self.moved(mv).kind, self.captured(mv).is_some());
        let mut text = String::new();
        if kind == Kind::Pawn {
            text.extend(captures.then_some(from.file_letter()));
        } else {
            let rivals = self.moves_between(self.by_kind(kind) ^ from.bitboard(), mv.to().bitboard());
            let shares_file = rivals.iter().any(|rival| rival.from().file() == from.file());
            let shares_rank = rivals.iter().any(|rival| rival.from().rank() == from.rank());
            text.push(kind.letter().to_ascii_uppercase());
            text.extend((!rivals.is_empty() && (!shares_file || shares_rank)).then_some(from.file_letter()));
            text.extend(shares_file.then_some(from.rank_digit()));
        }
        text.extend(captures.then_some('x'));
        text.extend([mv.to().file_letter(), mv.to().rank_digit()]);
        text.extend(mv.promotion().iter().flat_map(|kind| ['=', kind.letter().to_ascii_uppercase()]));
        text
    }

    /// Reads a legal move in SAN, as programs and people really write it.
    ///
    /// `0-0`, `e2-e4`, `Ng1f3`, `♘f3`, `e8Q`, `e8(Q)`, `e7e8=P`, `exd6ep` and `exd6 e.p.` are understood, and `+`, `#`,
    /// `!` and `?` are ignored.
    ///
    /// ```
    /// use ettu_core::{Position, Variant};
    ///
    /// let start = Position::start(Variant::Chess.into());
    /// for text in ["Nf3", "Ng1-f3", "♘f3!?"] {
    ///     assert_eq!(start.uci(start.parse_san(text)?), "g1f3");
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let plain = in_ascii(text);
        let bare = without_marks(&plain);
        if bare.starts_with(['O', 'o', '0']) {
            return self.parse_castling(text, bare);
        }
        let san = Description::read(bare).ok_or_else(|| MoveError::Malformed(text.to_owned()))?;
        let is_gesture = san.kind.is_none() && !san.origins.several();
        let kind = san.kind.unwrap_or(Kind::Pawn);
        let pushes = kind == Kind::Pawn && san.origins == Bitboard::ALL && !san.captures;
        let origins = if pushes { Bitboard::file(san.to.file()) } else { san.origins };
        let movers = if is_gesture { origins } else { self.pieces(self.turn, kind) & origins };
        let mut candidates = if is_gesture {
            self.moves_for_gesture(origins.lowest(), san.to)
        } else {
            self.moves_between(movers, san.to.bitboard())
        };
        let reachable = !candidates.is_empty();
        if san.captures {
            candidates.retain(|&mut mv| self.captured(mv).is_some());
        }
        self.single_move(text, &candidates, san.becomes, || {
            if reachable {
                return Some(Refusal::NothingToCapture);
            }
            let mut reasons = movers.into_iter().filter_map(|from| self.refusal(from, san.to));
            let is_no_way =
                |reason: &Refusal| matches!(reason, Refusal::WrongWay(_) | Refusal::FerzSteps | Refusal::AlfilJumps);
            reasons.find(|reason| !movers.several() || !is_no_way(reason))
        })
    }

    /// Reads a legal move in UCI's notation or in SAN, as XBoard's protocol allows.
    #[doc(hidden)]
    pub fn parse_xboard(&self, text: &str) -> Result<Move, MoveError> {
        match self.parse_uci(text) {
            Err(MoveError::Malformed(_)) => self.parse_san(text),
            coordinates => coordinates,
        }
    }

    fn parse_castling(&self, text: &str, bare: &str) -> Result<Move, MoveError> {
        let short = match bare.replace(['o', '0'], "O").replace('-', "").as_str() {
            "OO" => true,
            "OOO" => false,
            _ => return Err(MoveError::Malformed(text.to_owned())),
        };
        let mut moves = self.moves_between(self.pieces(self.turn, Kind::King), self.castling);
        moves.retain(|mv| mv.is_castling() && (mv.to() > mv.from()) == short);
        self.single_move(text, &moves, None, || Some(self.castling_refusal()))
    }
}

/// Spells out figurines, and the signs that typesetters put for `-`, `x` and `O`.
fn in_ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let letter = |sign| "♔♕♖♗♘♙♚♛♜♝♞♟×хО†‡".chars().zip("KQRBNPKQRBNPxxO+#".chars()).find(|pair| pair.0 == sign);
    let spell = |sign| if DASHES.contains(&sign) { '-' } else { letter(sign).map_or(sign, |pair| pair.1) };
    // These two only choose whether a figurine is drawn as an emoji.
    text.chars().filter(|sign| !matches!(sign, '\u{fe0e}' | '\u{fe0f}')).map(spell).collect()
}

fn without_marks(text: &str) -> &str {
    if let [b'A'..=b'z', .., b'1'..=b'8'] = text.as_bytes() {
        return text;
    }
    let is_mark = |sign: char| matches!(sign, '+' | '#' | '!' | '?') || sign.is_whitespace();
    let text = text.trim_start().trim_end_matches(is_mark);
    let before_en_passant = ["e.p.", "e.p", "ep"].into_iter().find_map(|mark| text.strip_suffix(mark));
    before_en_passant.map_or(text, |text| text.trim_end_matches(is_mark))
}
