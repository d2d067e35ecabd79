//! The squares that each piece attacks. Every table is built at compile time.

use crate::{Bitboard, Color, Kind, Piece, Square};

struct Magic {
    mask: u64,
    factor: u64,
    shift: u32,
    offset: u32,
}

include!(concat!(env!("OUT_DIR"), "/magics.rs"));

impl Magic {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let slot = (occupied.0 & self.mask).wrapping_mul(self.factor) >> self.shift;
        Bitboard(SLIDER_ATTACKS[self.offset as usize + slot as usize])
    }
}

/// Files to the right, ranks up.
type Step = (i8, i8);

const STRAIGHT: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const AROUND: [Step; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const JUMPS: [Step; 8] = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

static KNIGHT: [u64; 64] = reach(&JUMPS, 1);
static KING: [u64; 64] = reach(&AROUND, 1);
static FERZ: [u64; 64] = reach(&DIAGONAL, 1);
static ALFIL: [u64; 64] = reach(&[(2, 2), (2, -2), (-2, 2), (-2, -2)], 1);
static PAWN: [[u64; 64]; 2] = [reach(&[(-1, 1), (1, 1)], 1), reach(&[(-1, -1), (1, -1)], 1)];
static ROOK_RAYS: [u64; 64] = reach(&STRAIGHT, 7);
static BISHOP_RAYS: [u64; 64] = reach(&DIAGONAL, 7);
static BETWEEN: [[u64; 64]; 64] = alignments(false);
static RAY: [[u64; 64]; 64] = alignments(true);
static APPROACHES: [[Approaches; 64]; 2] = [approaches(false), approaches(true)];

/// The squares from which each kind of mover could attack some set of squares, on an empty board.
#[derive(Clone, Copy)]
pub(crate) struct Approaches {
    pub jumping: Bitboard,
    pub diagonal: Bitboard,
    pub straight: Bitboard,
}

impl Approaches {
    pub const ANYWHERE: Self = Self { jumping: Bitboard::ALL, diagonal: Bitboard::ALL, straight: Bitboard::ALL };

    /// To the squares where a king could step, or also leap.
    #[inline(always)]
    pub fn to_king(king: Square, leaps: bool) -> &'static Self {
        &APPROACHES[usize::from(leaps)][king.index()]
    }
}

const fn approaches(leaps: bool) -> [Approaches; 64] {
    let none = Bitboard::EMPTY;
    let mut table = [Approaches { jumping: none, diagonal: none, straight: none }; 64];
    let mut case = 0;
    while case < 64 * 64 {
        let (king, target) = (case / 64, case % 64);
        if (KING[king] | if leaps { KNIGHT[king] } else { 0 }) >> target & 1 == 1 {
            table[king].jumping.0 |= KNIGHT[target];
            table[king].diagonal.0 |= BISHOP_RAYS[target];
            table[king].straight.0 |= ROOK_RAYS[target];
        }
        case += 1;
    }
    table
}

/// The squares that up to `length` equal steps reach on an empty board.
const fn walk(from: usize, step: Step, length: i8) -> u64 {
    let (file, rank) = ((from % 8) as i8 + step.0, (from / 8) as i8 + step.1);
    if length == 0 || file < 0 || file > 7 || rank < 0 || rank > 7 {
        return 0;
    }
    let next = (rank * 8 + file) as usize;
    1 << next | walk(next, step, length - 1)
}

const fn reach(steps: &[Step], length: i8) -> [u64; 64] {
    let mut table = [0; 64];
    let mut case = 0;
    while case < 64 * steps.len() {
        table[case % 64] |= walk(case % 64, steps[case / 64], length);
        case += 1;
    }
    table
}

/// For two squares on one line: the whole ray from the first through the second, or only the squares between them.
const fn alignments(whole_ray: bool) -> [[u64; 64]; 64] {
    let mut table = [[0; 64]; 64];
    let mut case = 0;
    while case < 64 * 8 * 7 {
        let (from, step, gap) = (case % 64, AROUND[case / 64 % 8], (case / 512) as i8);
        let between = walk(from, step, gap);
        let to = walk(from, step, gap + 1) ^ between;
        if to != 0 {
            table[from][to.trailing_zeros() as usize] = if whole_ray { walk(from, step, 7) } else { between };
        }
        case += 1;
    }
    table
}

/// What a pawn of `color` attacks.
#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    Bitboard(PAWN[color.index()][from.index()])
}

/// What all these pawns of `color` attack.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns.east() | pawns.west()).forward(color)
}

/// What a knight attacks, and where a king leaps.
///
/// ```
/// use ettu_core::attacks;
///
/// let targets: Vec<_> = attacks::knight("a1".parse()?).into_iter().map(|to| to.to_string()).collect();
/// assert_eq!(targets, ["c2", "b3"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from.index()])
}

/// The squares next to `from`.
#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    Bitboard(KING[from.index()])
}

/// What a ferz attacks: one square diagonally.
#[inline(always)]
pub fn ferz(from: Square) -> Bitboard {
    Bitboard(FERZ[from.index()])
}

/// What an alfil attacks: the second square diagonally, whatever stands on the first.
#[inline(always)]
pub fn alfil(from: Square) -> Bitboard {
    Bitboard(ALFIL[from.index()])
}

/// What a bishop attacks, up to and including the first occupied square each way.
#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    BISHOP_MAGICS[from.index()].attacks(occupied)
}

/// What a rook attacks, up to and including the first occupied square each way.
///
/// ```
/// use ettu_core::{Square, attacks};
///
/// let blocker: Square = "a3".parse()?;
/// let reach = attacks::rook("a1".parse()?, blocker.bitboard());
/// assert!(reach.contains(blocker) && !reach.contains("a4".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    ROOK_MAGICS[from.index()].attacks(occupied)
}

/// What a piece of chess attacks. [`PieceSet::attacks`](crate::PieceSet::attacks) knows the ferz and the alfil too.
#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind {
        Kind::Pawn => pawn(piece.color, from),
        Kind::Knight => knight(from),
        Kind::Bishop => bishop(from, occupied),
        Kind::Rook => rook(from, occupied),
        Kind::Queen => bishop(from, occupied) | rook(from, occupied),
        Kind::King => king(from),
    }
}

/// The squares strictly between two squares on one line; none if they share no line.
///
/// ```
/// use ettu_core::attacks;
///
/// assert_eq!(attacks::between("a1".parse()?, "h8".parse()?).len(), 6);
/// assert!(attacks::between("a1".parse()?, "b3".parse()?).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(BETWEEN[a.index()][b.index()])
}

/// The ray that leaves `from` and passes `through`, to the edge of the board.
#[inline(always)]
pub(crate) fn ray(from: Square, through: Square) -> Bitboard {
    Bitboard(RAY[from.index()][through.index()])
}

#[inline(always)]
pub(crate) fn rook_rays(from: Square) -> Bitboard {
    Bitboard(ROOK_RAYS[from.index()])
}

#[inline(always)]
pub(crate) fn bishop_rays(from: Square) -> Bitboard {
    Bitboard(BISHOP_RAYS[from.index()])
}
