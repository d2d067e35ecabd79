//! Seeded random games, checked move by move against a naive generator and against `shakmaty`.

mod naive;

use ettu_core::{Bitboard, Color, Kind, Move, Piece, Position, Rules, Setup, Square, Variant, perft};
use fastrand::Rng;
use naive::Naive;
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _};

fn random_rules(rng: &mut Rng) -> Rules {
    let variants = Vec::from_iter(Variant::ALL.iter().filter(|variant| variant.has_house_rules()));
    let variant = *rng.choice(variants).unwrap();
    variant.switches().fold(variant.into(), |rules: Rules, switch| {
        rules.with(switch, if rng.bool() { "preset" } else { rng.choice(switch.values()).unwrap() }).unwrap()
    })
}

/// Scattered pieces reach promotions, stalemates and duels of kings far sooner than the start position does.
fn scattered(rules: Rules, rng: &mut Rng) -> Position {
    loop {
        let mut setup = Setup::default();
        setup.leap_rights = [rng.u8(..4) > 0, rng.u8(..4) > 0];
        for index in 0..rng.usize(2..24) {
            let kind = if index < 2 { Kind::King } else { Kind::ALL[rng.usize(..9).saturating_sub(4)] };
            setup.board[rng.usize(..64)] = Some(Piece { color: Color::ALL[index % 2], kind });
        }
        if let Ok(position) = Position::from_setup(rules, &setup) {
            return position;
        }
    }
}

fn sorted_uci(position: &Position) -> Vec<String> {
    let mut moves: Vec<String> = position.legal_moves().iter().map(|&mv| position.uci(mv)).collect();
    moves.sort();
    moves
}

/// What must hold in every position, whatever the rules.
fn assert_consistent(position: &Position, rng: &mut Rng) {
    assert_eq!(
        Position::from_fen(position.rules(), &position.fen()).as_ref(),
        Ok(position),
        "key, checks or pins drifted"
    );
    let moves = position.legal_moves();
    for &mv in &moves {
        assert_eq!(position.parse_uci(&position.uci(mv)), Ok(mv), "{position:?}");
        assert_eq!(position.parse_san(&position.san(mv)), Ok(mv), "{position:?}");
        assert!(position.is_legal(mv), "{mv:?} in {position:?}");
    }

    let mut staged = Vec::new();
    position.for_each_noisy_move(|mv| staged.push((mv.to_bits(), true)));
    position.for_each_quiet_move(|mv| staged.push((mv.to_bits(), false)));
    let mut expected: Vec<_> = moves.iter().map(|&mv| (mv.to_bits(), position.is_noisy(mv))).collect();
    staged.sort();
    expected.sort();
    assert_eq!(staged, expected, "{position:?}");
    assert_eq!(position.has_legal_move(), !moves.is_empty(), "{position:?}");
    let replies: usize = moves.iter().map(|&mv| position.play(mv).legal_moves().len()).sum();
    assert_eq!(perft(position, 2), replies as u64, "{position:?}");

    for stray in (0..30).filter_map(|_| Move::from_bits(rng.u16(..))) {
        assert_eq!(position.is_legal(stray), moves.contains(&stray), "{stray:?} in {position:?}");
        let legal = moves.iter().any(|mv| mv.from() == stray.from() && [mv.to(), mv.landing()].contains(&stray.to()));
        assert!(legal || position.refusal(stray.from(), stray.to()).is_some(), "{stray:?} in {position:?}");
    }
}

#[test]
fn house_rules_agree_with_a_naive_generator() {
    let mut rng = Rng::with_seed(1);
    for game in 0..400 {
        let rules = random_rules(&mut rng);
        let mut position = if game % 5 == 0 { Position::start(rules) } else { scattered(rules, &mut rng) };
        let mut naive = Naive::new(rules, &position.fen());
        for _ in 0..40 {
            let board = Bitboard::ALL.into_iter().map(|square| position.piece_at(square).map_or('.', Piece::letter));
            let rights = position.fen().split(' ').nth(2).unwrap().replace('-', "");
            let white = position.turn() == Color::White;
            let summary = (board.collect(), white, rights, position.en_passant().as_ref().map(Square::to_string));
            assert_eq!(summary, naive.summary(), "{position:?}");
            assert_eq!(position.in_check(), naive.is_checked(white), "{position:?}");
            let moves = naive.moves();
            assert_eq!(sorted_uci(&position), moves.iter().map(|mv| mv.0.as_str()).collect::<Vec<_>>(), "{position:?}");
            assert_consistent(&position, &mut rng);
            let Some((mv, next)) = rng.choice(moves) else { break };
            (position, naive) = (position.play(position.parse_uci(&mv).unwrap()), next);
        }
    }
}

#[test]
fn chess_and_chess960_agree_with_shakmaty() {
    let mut rng = Rng::with_seed(2);
    for game in 0..60 {
        let (mut position, mode) = match game % 3 {
            0 => (Position::start(Variant::Chess.into()), CastlingMode::Standard),
            _ => (Position::chess960(rng.u32(..960)), CastlingMode::Chess960),
        };
        let mut peer: Chess = position.fen().parse::<Fen>().unwrap().into_position(mode).unwrap();
        for _ in 0..200 {
            assert_eq!(position.fen(), Fen::from_position(&peer, EnPassantMode::Legal).to_string());
            let mut expected: Vec<String> = peer.legal_moves().iter().map(|mv| mv.to_uci(mode).to_string()).collect();
            expected.sort();
            assert_eq!(sorted_uci(&position), expected, "{position:?}");
            assert_eq!(position.is_dead(), peer.is_insufficient_material(), "{position:?}");
            assert_consistent(&position, &mut rng);
            // Left to chance, kings and rooks would lose the right to castle long before they could use it.
            let moves = position.legal_moves();
            let keeps_rights =
                |mv: &&Move| mv.is_castling() || position.play(**mv).setup().castling == position.setup().castling;
            let Some(&mv) = (0..4).filter_map(|_| rng.choice(&moves)).find(keeps_rights).or(moves.last()) else {
                break;
            };
            let peer_move = position.uci(mv).parse::<UciMove>().unwrap().to_move(&peer).unwrap();
            assert_eq!(position.san(mv), SanPlus::from_move_and_play_unchecked(&mut peer, peer_move).to_string());
            position = position.play(mv);
        }
    }
}

#[test]
fn mangled_text_is_refused_or_read_but_never_panics() {
    let mut rng = Rng::with_seed(3);
    let alphabet: Vec<char> = "pnbrqkPNBRQKabcdefgh0189/ -=x+#Oé\u{2013}".chars().collect();
    let mut accepted = 0;
    for _ in 0..4000 {
        let rules = if rng.bool() { random_rules(&mut rng) } else { Variant::Chess960.into() };
        let position = scattered(rules, &mut rng);
        let Some(mv) = rng.choice(position.legal_moves()) else { continue };
        let [fen, san, uci] = [position.fen(), position.san(mv), position.uci(mv)].map(|text| {
            let mut letters: Vec<char> = text.chars().collect();
            let at = rng.usize(..letters.len());
            letters.splice(at..at + rng.usize(..2), rng.bool().then(|| alphabet[rng.usize(..alphabet.len())]));
            String::from_iter(letters)
        });
        if let Ok(read) = Position::from_fen(rules, &fen) {
            assert_eq!(Position::from_fen(rules, &read.fen()), Ok(read));
            accepted += 1;
        }
        assert!(position.parse_san(&san).into_iter().chain(position.parse_uci(&uci)).all(|mv| position.is_legal(mv)));
    }
    assert!(accepted > 500, "only {accepted} mangled FENs were tried further");
}
