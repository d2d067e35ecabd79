//! Forsyth-Edwards Notation. Where there is no castling, the third field holds the leap rights.

use crate::san::DASHES;
use crate::{
    Bitboard, Color, Game, Kind, MoveError, Piece, PieceSet, Position, Rules, Setup, SetupError, Square, Variant,
};

/// Why text is not the FEN of a legal position.
///
/// ```
/// use ettu_core::{Position, Rules};
///
/// let error = Position::from_fen(Rules::default(), "4k3/8/8/8/8/8/8/4K2 w - -").unwrap_err();
/// assert_eq!(error.to_string(), "rank 1 has 7 squares, and needs 8");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// It has too few fields.
    #[error("a FEN has four to six fields, and this has {0}")]
    FieldCount(usize),
    /// The board does not have eight ranks.
    #[error("the board has {0} ranks, and needs 8")]
    RankCount(usize),
    /// A rank, numbered from 1, does not have eight squares.
    #[error("rank {0} has {1} squares, and needs 8")]
    RankLength(u8, usize),
    /// A rank, numbered from 1, holds a character that is neither a piece nor a count of empty squares.
    #[error("rank {0} holds '{1}', which is not a piece")]
    UnknownPiece(u8, char),
    /// The second field is wrong.
    #[error("the side to move is '{0}', and must be 'w' or 'b'")]
    Turn(String),
    /// The third field holds a character that is no right under these rules.
    #[error("the third field holds '{0}', which is no castling or leap right in this game")]
    Right(char),
    /// The third field names a castling that chess does not have.
    #[error("the castling right '{0}' exists only in Chess960")]
    NeedsChess960(char),
    /// The fourth field is wrong.
    #[error("the en passant field is '{0}', and must be a square or '-'")]
    EnPassant(String),
    /// The fifth or sixth field is wrong.
    #[error("the move counter '{0}' is not a number from 0 to 4294967295")]
    Counter(String),
    /// The text is sound, but the position is illegal.
    #[error(transparent)]
    Illegal(#[from] SetupError),
    /// Other words follow the FEN.
    #[error("'{0}' follows the FEN, and is no part of it")]
    Trailing(String),
    /// One of the moves after the FEN, counted from 1, cannot be played.
    #[error("move {0} after the FEN: {reason}", reason = .1.to_string().trim_end_matches('.'))]
    Move(usize, MoveError),
}

impl Game {
    /// Reads a FEN that `moves …` may follow, in UCI's notation or in SAN. A UCI `position` command will do too.
    ///
    /// ```
    /// use ettu_core::{Game, Variant};
    ///
    /// let game = Game::from_fen(Variant::Chess.into(), "7k/8/8/8/8/8/8/R3K3 w - - 0 1 moves a1a2")?;
    /// assert_eq!(game.position().fen(), "7k/8/8/8/8/8/R7/4K3 b - - 1 1");
    /// assert_eq!(Game::from_fen(Variant::Shatren.into(), "position startpos moves e1f3 e7e6")?.moves().len(), 2);
    /// # Ok::<(), ettu_core::FenError>(())
    /// ```
    pub fn from_fen(rules: Rules, text: &str) -> Result<Self, FenError> {
        let words = words(text);
        let (fields, rest) = Position::split_fen(rules, &words);
        let is_start = fields == ["startpos"];
        let mut game = Self::new(if is_start { Position::start(rules) } else { Position::from_fields(rules, fields)? });
        let moves = match rest {
            [] => rest,
            [keyword, moves @ ..] if keyword.eq_ignore_ascii_case("moves") => moves,
            _ => return Err(trailing(rest)),
        };
        for (number, text) in (1..).zip(moves) {
            let mv = game.position().parse_xboard(text);
            mv.and_then(|mv| game.play(mv)).map_err(|error| FenError::Move(number, error))?;
        }
        Ok(game)
    }
}

impl Position {
    /// Reads a FEN, with or without its two counters, for which `-` also means none. Chess960 takes both `KQkq` and
    /// file letters for castling. With Shatranj's pieces the third and fourth fields may be left out, as XBoard does.
    /// [`Game::from_fen`] reads a FEN that moves follow.
    ///
    /// ```
    /// use ettu_core::{Color, Position, Variant};
    ///
    /// // In the Indian games the third field holds the leap rights.
    /// let position = Position::from_fen(Variant::Shatren.into(), "4k3/8/8/8/8/8/8/4K3 w k -")?;
    /// assert_eq!(Color::ALL.map(|side| position.may_leap(side)), [false, true]);
    /// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K3 w k - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_fen(rules: Rules, fen: &str) -> Result<Self, FenError> {
        let words = words(fen);
        let (fields, rest) = if words.len() > 6 || is_short(rules, &words) {
            Self::split_fen(rules, &words)
        } else {
            (&words[..], &[][..])
        };
        let position = Self::from_fields(rules, fields)?;
        if rest.is_empty() { Ok(position) } else { Err(trailing(rest)) }
    }

    /// The fields of the FEN, or the `startpos`, with which `words` begin, and the words after them. A label such as
    /// UCI's `position fen` is passed over.
    #[doc(hidden)]
    pub fn split_fen<S: AsRef<str>>(rules: Rules, words: &[S]) -> (&[S], &[S]) {
        let is = |word: &S, known: &[&str]| known.iter().any(|known| word.as_ref().eq_ignore_ascii_case(known));
        let is_counter = |word: &&S| word.as_ref().bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        let words = &words[words.iter().take_while(|word| is(word, &["position", "fen", "fen:"])).count()..];
        words.split_at(match words.iter().take(4).take_while(|word| !is(word, &["moves"])).count() {
            1.. if words[0].as_ref() == "startpos" => 1,
            2.. if is_short(rules, words) => 2 + words[2..].iter().take(2).take_while(is_counter).count(),
            4 => 4 + words[4..].iter().take(2).take_while(is_counter).count(),
            too_few => too_few,
        })
    }

    fn from_fields(rules: Rules, fields: &[&str]) -> Result<Self, FenError> {
        let (board, turn, rights, en_passant, counters) = match *fields {
            [board, turn, ref counters @ ..] if is_short(rules, fields) => (board, turn, "-", "-", counters),
            [board, turn, rights, en_passant, ref counters @ ..] => (board, turn, rights, en_passant, counters),
            _ => return Err(FenError::FieldCount(fields.len())),
        };
        let counter = |index: usize| match counters.get(index) {
            None | Some(&"-") => Ok(0),
            Some(&text) => text.parse().map_err(|_| FenError::Counter(text.to_owned())),
        };
        let mut setup = Setup {
            board: read_board(board)?,
            turn: match turn {
                "w" | "W" => Color::White,
                "b" | "B" => Color::Black,
                _ => return Err(FenError::Turn(turn.to_owned())),
            },
            en_passant: match en_passant {
                "-" => None,
                square => Some(square.parse().map_err(|_| FenError::EnPassant(square.to_owned()))?),
            },
            halfmove_clock: counter(0)?,
            move_number: counter(1)?,
            ..Setup::default()
        };
        for letter in rights.chars().filter(|&letter| letter != '-') {
            read_right(rules, letter, &mut setup)?;
        }
        Ok(Self::from_setup(rules, &setup)?)
    }

    /// The six-field FEN. Chess960 castling is written as in X-FEN: a file letter only for an inner rook.
    pub fn fen(&self) -> String {
        let ranks: Vec<String> = (0..8).rev().map(|rank| self.write_rank(rank)).collect();
        let rights: String = Color::ALL.into_iter().flat_map(|color| self.write_rights(color)).collect();
        format!(
            "{} {} {} {} {} {}",
            ranks.join("/"),
            self.turn.pick('w', 'b'),
            if rights.is_empty() { "-" } else { &rights },
            self.en_passant.map_or("-".to_owned(), |square| square.to_string()),
            self.halfmove_clock,
            self.move_number
        )
    }

    fn write_rank(&self, rank: u8) -> String {
        let pieces: [_; 8] = std::array::from_fn(|file| self.piece_at(Square::new(file as u8, rank)));
        let runs = pieces.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter)).collect()
    }

    fn write_rights(&self, color: Color) -> impl Iterator<Item = char> {
        let home_rooks = self.pieces(color, Kind::Rook) & Bitboard::rank(color, 0);
        let mut letters = Vec::from_iter(self.may_leap(color).then_some('k'));
        for rook in self.castling & home_rooks {
            letters.push(match rook > self.king(color) {
                true if home_rooks.into_iter().last() == Some(rook) => 'k',
                false if home_rooks.first() == Some(rook) => 'q',
                _ => rook.file_letter(),
            });
        }
        letters.into_iter().rev().map(move |letter| color.pick(letter.to_ascii_uppercase(), letter))
    }
}

fn words(text: &str) -> Vec<&str> {
    // Word processors turn a lone hyphen into a dash.
    let words = text.trim_start_matches('\u{feff}').split_whitespace();
    words.map(|word| if word.len() == 3 && word.starts_with(DASHES) { "-" } else { word }).collect()
}

/// Whether `words` begin with a FEN that has no fields for rights and en passant, in a game that needs none.
fn is_short(rules: Rules, words: &[impl AsRef<str>]) -> bool {
    let has_rights = words.get(2).is_some_and(|word| word.as_ref().chars().all(|letter| "KQkq-".contains(letter)));
    rules.pieces() == PieceSet::Shatranj && !has_rights
}

fn trailing(words: &[&str]) -> FenError {
    FenError::Trailing(words.join(" ").chars().take(60).collect())
}

fn read_board(text: &str) -> Result<[Option<Piece>; 64], FenError> {
    let rank_count = text.split('/').count();
    if rank_count != 8 {
        return Err(FenError::RankCount(rank_count));
    }
    let mut board = [None; 64];
    for (number, (squares, row)) in (1..).zip(board.chunks_mut(8).zip(text.rsplit('/'))) {
        let mut file = 0;
        for letter in row.chars() {
            if let Some(empty @ 1..) = letter.to_digit(10) {
                file += empty as usize;
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or(FenError::UnknownPiece(number, letter))?;
            if let Some(square) = squares.get_mut(file) {
                *square = Some(piece);
            }
            file += 1;
        }
        if file != 8 {
            return Err(FenError::RankLength(number, file));
        }
    }
    Ok(board)
}

fn read_right(rules: Rules, letter: char, setup: &mut Setup) -> Result<(), FenError> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let at_home = |kind| -> Bitboard {
        let squares = Bitboard::rank(color, 0).into_iter();
        squares.filter(|square| setup.board[square.index()] == Some(Piece { color, kind })).collect()
    };
    let (rooks, king) = (at_home(Kind::Rook), at_home(Kind::King).first());
    let rook = match letter.to_ascii_lowercase() {
        'k' | 'q' if !rules.has_castling() => {
            setup.leap_rights[color.index()] = true;
            None
        }
        'k' => rooks.into_iter().last().filter(|&rook| Some(rook) > king),
        'q' => rooks.first().filter(|&rook| Some(rook) < king),
        file @ 'a'..='h' if rules.has_castling() => {
            let rook = (rooks & Bitboard::file(file as u8 - b'a')).first();
            let orthodox = matches!(file, 'a' | 'h') && king.is_some_and(|king| king.file() == 4);
            if rook.is_some() && king.is_some() && !orthodox && rules.variant() != Variant::Chess960 {
                return Err(FenError::NeedsChess960(letter));
            }
            rook
        }
        _ => return Err(FenError::Right(letter)),
    };
    setup.castling |= rook.into_iter().collect();
    Ok(())
}
