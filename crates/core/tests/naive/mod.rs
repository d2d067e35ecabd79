//! A second, slow reading of the rules that shares no code with the crate: try every pair of squares.

use ettu_core::{Rules, Switch};

#[derive(Clone)]
pub struct Naive {
    rules: Rules,
    /// By file, then rank. Empty squares are '.'.
    board: [[char; 8]; 8],
    white: bool,
    /// 'K' and 'k' for the kings that may leap.
    rights: String,
    passed: Option<Point>,
}

type Point = (usize, usize);

fn points() -> impl Iterator<Item = Point> {
    (0..64).map(|index| (index % 8, index / 8))
}

fn name((file, rank): Point) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

fn is_jump(from: Point, to: Point) -> bool {
    from.0.abs_diff(to.0) * from.1.abs_diff(to.1) == 2
}

fn coloured(letter: char, white: bool) -> char {
    if white { letter.to_ascii_uppercase() } else { letter }
}

impl Naive {
    /// Takes a FEN that has no en passant square.
    pub fn new(rules: Rules, fen: &str) -> Self {
        let fields: Vec<&str> = fen.split(' ').collect();
        let mut board = [['.'; 8]; 8];
        for (rank, row) in fields[0].rsplit('/').enumerate() {
            let squares = row.chars().flat_map(|c| c.to_digit(10).map_or(vec![c], |run| vec!['.'; run as usize]));
            squares.enumerate().for_each(|(file, piece)| board[file][rank] = piece);
        }
        Self { rules, board, white: fields[1] == "w", rights: fields[2].replace('-', ""), passed: None }
    }

    /// The board from a1 to h8, the side to move, the leap rights and the usable en passant square.
    pub fn summary(&self) -> (String, bool, String, Option<String>) {
        let captures_there =
            |to: &Point| points().any(|from| self.is_en_passant(from, *to) && !self.tries(from, *to).is_empty());
        let board = points().map(|point| self.at(point)).collect();
        (board, self.white, self.rights.clone(), self.passed.filter(captures_there).map(name))
    }

    /// Every legal move in UCI's notation, sorted, with the position after it.
    pub fn moves(&self) -> Vec<(String, Self)> {
        let own = points().filter(|&from| self.owner(from) == Some(self.white));
        let mut moves: Vec<_> = own.flat_map(|from| points().flat_map(move |to| self.tries(from, to))).collect();
        moves.sort_by(|a, b| a.0.cmp(&b.0));
        moves
    }

    pub fn is_checked(&self, white: bool) -> bool {
        let king = points().find(|&point| self.at(point) == coloured('k', white)).unwrap();
        points().any(|from| self.owner(from) == Some(!white) && self.attacks(from, king))
    }

    fn at(&self, (file, rank): Point) -> char {
        self.board[file][rank]
    }

    fn owner(&self, point: Point) -> Option<bool> {
        (self.at(point) != '.').then(|| self.at(point).is_uppercase())
    }

    fn rule(&self, switch: Switch) -> &str {
        self.rules.get(switch)
    }

    fn is_shatranj(&self) -> bool {
        ["shatranj", "chaturanga"].contains(&self.rules.variant().name())
    }

    fn is_clear(&self, from: Point, to: Point) -> bool {
        let towards = |a: usize, b: usize| if a < b { a + 1 } else { a - usize::from(a > b) };
        let next = (towards(from.0, to.0), towards(from.1, to.1));
        next == to || (self.at(next) == '.' && self.is_clear(next, to))
    }

    fn attacks(&self, from: Point, to: Point) -> bool {
        let (piece, files, ranks) = (self.at(from), from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        let (straight, diagonal) = ((files == 0) != (ranks == 0), files == ranks && files > 0);
        let leaps = self.rule(Switch::KingLeap) == "until-checked" && self.rights.contains(piece);
        match piece.to_ascii_lowercase() {
            'b' if self.is_shatranj() => diagonal && files == 2,
            'q' if self.is_shatranj() => diagonal && files == 1,
            'p' => files == 1 && ranks == 1 && (to.1 > from.1) == (piece == 'P'),
            'n' => is_jump(from, to),
            'b' => diagonal && self.is_clear(from, to),
            'r' => straight && self.is_clear(from, to),
            'q' => (straight || diagonal) && self.is_clear(from, to),
            _ => files.max(ranks) == 1 || (leaps && is_jump(from, to)),
        }
    }

    fn is_en_passant(&self, from: Point, to: Point) -> bool {
        self.at(from) == coloured('p', self.white) && Some(to) == self.passed && self.attacks(from, to)
    }

    fn reaches(&self, from: Point, to: Point) -> bool {
        let (piece, is_empty) = (self.at(from), self.at(to) == '.');
        if !piece.eq_ignore_ascii_case(&'p') {
            return self.attacks(from, to) || (self.rights.contains(piece) && is_jump(from, to) && is_empty);
        }
        let from_home = |rank: usize| if self.white { rank } else { 7 - rank };
        let doubles = (from_home(from.1), from_home(to.1)) == (1, 3) && self.rule(Switch::DoubleStep) != "off";
        let advances = from.0 == to.0 && (from_home(to.1) == from_home(from.1) + 1 || doubles);
        (advances && is_empty && self.is_clear(from, to))
            || (self.attacks(from, to) && !is_empty)
            || self.is_en_passant(from, to)
    }

    /// The letters of what a pawn may become on a file. `None` leaves it a pawn.
    fn promotions(&self, file: usize) -> Vec<Option<char>> {
        if self.is_shatranj() {
            return vec![Some('q')];
        }
        if self.rule(Switch::Promotion) == "any" {
            return "qrbn".chars().map(Some).collect();
        }
        let row = if self.rule(Switch::KingFile) == "queen" { "rnbqqbnr" } else { "rnbqkbnr" };
        let letter = row.chars().nth(file).unwrap();
        let on_board = points().filter(|&point| self.at(point) == coloured(letter, self.white)).count();
        let all_there =
            self.rule(Switch::Promotion) == "file-if-captured" && on_board >= "rnbqkbnr".matches(letter).count();
        match (letter == 'k' || all_there, self.rule(Switch::Unpromotable)) {
            (false, _) => vec![Some(letter)],
            (true, "stays") => vec![None],
            (true, _) => vec![],
        }
    }

    fn tries(&self, from: Point, to: Point) -> Vec<(String, Self)> {
        if self.owner(to) == Some(self.white) || !self.reaches(from, to) {
            return Vec::new();
        }
        let (piece, leap) = (self.at(from), self.rule(Switch::KingLeap));
        let is_pawn = piece.eq_ignore_ascii_case(&'p');
        let letters = if is_pawn && [0, 7].contains(&to.1) { self.promotions(to.0) } else { vec![None] };
        let play = |letter: Option<char>| {
            let mut next = Self { white: !self.white, passed: None, ..self.clone() };
            next.board[from.0][from.1] = '.';
            next.board[to.0][to.1] = letter.map_or(piece, |letter| coloured(letter, self.white));
            if self.is_en_passant(from, to) {
                next.board[to.0][from.1] = '.';
            }
            if next.is_checked(self.white) {
                return None;
            }
            if is_jump(from, to) && leap != "until-checked" {
                next.rights.retain(|king| king != piece);
            }
            if leap != "once" && next.is_checked(next.white) {
                next.rights.retain(|king| king == coloured('k', self.white));
            }
            if is_pawn && from.1.abs_diff(to.1) == 2 && self.rule(Switch::DoubleStep) == "en-passant" {
                next.passed = Some((to.0, (from.1 + to.1) / 2));
            }
            Some((name(from) + &name(to) + &String::from_iter(letter), next))
        };
        letters.into_iter().filter_map(play).collect()
    }
}
