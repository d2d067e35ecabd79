//! Each rule and each form of notation, by example.

use ettu_core::{
    Color, Ending, FenError, Game, Kind, KingLeap, MAX_MOVES, MoveError, Position, Refusal, Rules, RulesError,
    SetupError, Switch, Variant,
};

fn read(rules: &str, fen: &str) -> Result<Position, FenError> {
    Position::from_fen(rules.parse().unwrap(), fen)
}

fn game(rules: &str, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(read(rules, fen).unwrap());
    moves.split_whitespace().for_each(|mv| game.play(game.position().parse_san(mv).unwrap()).unwrap());
    game
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn rule_sets_read_as_people_type_them_and_print_in_one_form() {
    let rules: Rules = " Chadarangam, kingfile = NONE ,KingLeap=none,Stalemate=win,DoubleStep=preset".parse().unwrap();
    assert_eq!(rules.to_string(), "chadarangam,KingLeap=none,KingFile=none");
    assert_eq!("standard".parse(), Ok(Rules::from(Variant::Chess)));
    assert_eq!("shogi".parse::<Rules>(), Err(RulesError::UnknownVariant("shogi".into())));
    assert_eq!("shatren,KingLeap".parse::<Rules>(), Err(RulesError::MissingValue("KingLeap".into())));
    assert_eq!(
        "shatren,Stalemate=loss".parse::<Rules>(),
        Err(RulesError::UnknownValue(Switch::Stalemate, "loss".into()))
    );
    assert_eq!("chess,Stalemate=win".parse::<Rules>(), Err(RulesError::NoHouseRules(Variant::Chess)));
    assert_eq!("Shatranj,bareking=NONE,KingLeap=none".parse::<Rules>().unwrap().to_string(), "shatranj,BareKing=none");
    assert_eq!(
        "shatranj,Promotion=any".parse::<Rules>().unwrap_err().to_string(),
        "Promotion is no house rule of shatranj: choose Stalemate or BareKing"
    );
}

#[test]
fn every_switch_keeps_each_of_its_values_and_leaves_the_others_alone() {
    for (preset, switch) in
        Variant::ALL.iter().flat_map(|&it| it.switches().map(move |switch| (Rules::from(it), switch)))
    {
        for value in switch.values() {
            let rules = preset.with(switch, value).unwrap();
            assert_eq!(rules.get(switch), *value);
            assert!(rules.house_rules().all(|(changed, _)| changed == switch));
            assert_eq!(rules.to_string().parse(), Ok(rules));
        }
    }
    assert!(Variant::ALL.iter().all(|variant| variant.has_house_rules() == variant.switches().next().is_some()));
}

#[test]
fn games_end_by_the_first_rule_that_applies() {
    use Ending::*;
    let white_wins = |ending| Some((Some(Color::White), ending));
    let draw = |ending| Some((None, ending));
    for (rules, fen, expected) in [
        ("shatren", "1k4R1/ppp5/8/8/8/8/8/K7 b k -", white_wins(Checkmate)),
        ("chadarangam", "1k4R1/ppp5/8/8/8/8/8/K7 b k -", None),
        ("chadarangam,KingLeap=once-unchecked", "1k4R1/ppp5/8/8/8/8/8/K7 b k -", white_wins(Checkmate)),
        ("chess", "1k4R1/ppp5/8/8/8/8/8/K7 b - - 100 99", white_wins(Checkmate)),
        ("shatren", "8/8/8/8/8/6K1/8/6pk b K -", white_wins(Checkmate)),
        ("shatren", "k7/P7/K7/8/8/8/8/8 b - -", draw(Stalemate)),
        ("chadarangam", "k7/P7/K7/8/8/8/8/8 b - - 100 99", white_wins(Stalemate)),
        ("chadarangam", "k7/P7/K7/8/8/8/8/8 b k -", None),
        ("chadarangam", "k7/8/8/8/8/8/8/7K w Kk -", draw(DeadPosition)),
        ("shatren", "k7/8/8/8/8/8/8/7K w K -", draw(DeadPosition)),
        ("shatren,Stalemate=win", "k7/8/8/8/8/8/8/7K w k -", None),
        ("shatren", "kb6/8/8/8/8/8/8/6BK w - -", draw(DeadPosition)),
        ("shatren", "kb6/8/8/8/8/8/8/6BK w k -", None),
        ("shatren", "kb6/8/8/8/8/8/8/5B1K w - -", None),
        ("chadarangam", "k7/8/8/8/8/8/8/6BK w - -", None),
        ("shatren", "k3P3/8/8/8/8/8/8/7K w - -", None),
        ("chess", "k7/8/8/8/8/8/8/6RK w - - 100 99", draw(FiftyMoves)),
        ("chess", "k7/8/8/8/8/8/8/6RK w - - 99 99", None),
        ("shatranj", "k7/p7/8/8/8/8/8/6RK w - - 139 99", None),
        ("shatranj", "k7/p7/8/8/8/8/8/6RK w - - 140 99", draw(SeventyMoves)),
        ("shatranj", "k7/8/8/8/8/8/8/6RK b - - 140 99", white_wins(BareKing)),
        ("shatranj", "k6R/8/K7/8/8/8/8/8 b", white_wins(Checkmate)),
        ("shatranj,Stalemate=draw", "k7/P7/K7/8/8/8/8/8 b", draw(Stalemate)),
        ("shatranj", "k7/1R6/8/8/8/8/8/7K b", None),
        ("shatranj", "k7/1R6/8/8/8/8/8/7K w", white_wins(BareKing)),
        ("shatranj", "k7/1R6/8/8/8/8/P7/7K b", white_wins(BareKing)),
        ("shatranj", "k7/1Q6/2K5/8/8/8/8/8 b", white_wins(BareKing)),
        ("shatranj", "k7/8/8/8/8/8/8/7K b", draw(DeadPosition)),
        ("shatranj,BareKing=loss-at-once", "k7/1R6/8/8/8/8/8/7K b", white_wins(BareKing)),
        ("shatranj,BareKing=draw", "k7/8/8/8/8/8/8/6RK b", draw(BareKing)),
        ("chaturanga,Stalemate=draw", "k7/8/8/8/8/8/8/6BK b", None),
        ("shatren,BareKing=loss", "k7/8/8/8/8/8/8/6NK b - -", white_wins(BareKing)),
        ("shatren,BareKing=loss", "k7/2R5/8/8/8/8/8/7K b k -", None),
        ("shatren,BareKing=loss", "k7/8/8/8/8/8/8/p5RK b - -", None),
        ("shatren,BareKing=loss", "kb6/8/8/8/8/8/8/6BK w - -", draw(DeadPosition)),
        ("shatren,BareKing=loss", "kb6/8/8/8/8/8/8/6NK w - -", None),
        ("shatren,BareKing=draw", "kb6/8/8/8/8/8/8/6BK w - -", draw(DeadPosition)),
        ("shatren,Stalemate=win,BareKing=loss", "k7/8/8/8/8/8/8/7K w k -", draw(DeadPosition)),
    ] {
        let outcome = read(rules, fen).unwrap().outcome();
        assert_eq!(outcome.map(|outcome| (outcome.winner, outcome.ending)), expected, "{rules};{fen}");
    }
}

#[test]
fn a_repetition_needs_the_same_leap_rights() {
    let moves = "Kf3 Kd8 Kf2 Kd7 Ke1 Ke8 Ra2 Kd8 Ra1 Ke8";
    let ending = |rules| game(rules, "4k3/8/8/8/8/8/8/R3K3 w Kk -", moves).outcome().map(|outcome| outcome.ending);
    assert_eq!(ending("shatren"), Some(Ending::Repetition));
    assert_eq!(ending("chadarangam"), None, "the first occurrence had a leap that is now spent");
}

#[test]
fn impossible_rights_are_dropped() {
    for (rules, fen, kept) in [
        ("shatren", START, "Kk -"),
        ("shatren", "\u{feff}4k3/8/8/8/8/8/8/4K3  W\t\u{2013} \u{2014}\r\n", "- -"),
        ("shatren", "4k3/8/8/8/8/8/8/4K3 w qQ -", "Kk -"),
        ("chadarangam,KingLeap=none", START, "- -"),
        ("shatren", "4k3/8/8/8/8/8/8/r3K3 w Kk -", "k -"),
        ("chadarangam", "4k3/8/8/8/8/8/8/r3K3 w Kk -", "Kk -"),
        ("shatren", "8/8/8/8/8/5k2/8/4K3 w Kk -", "k -"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w KQkq -", "- -"),
        ("chess", "r2k3r/8/8/8/8/8/8/1R2K2R w KQkq -", "K -"),
        ("chess", "r3k2r/8/8/8/8/8/8/R3K2R w HAha -", "KQkq -"),
        ("chess960", "rr2k2r/8/8/8/8/8/8/R3KR1R w FAbk -", "FQkb -"),
        ("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "- d6"),
        ("chadarangam", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "- -"),
        ("chess", "4k3/8/8/K2pP2r/8/8/8/8 w - d6", "- -"),
        ("chess", "4k3/8/8/3nP3/8/8/8/4K3 w - d6", "- -"),
    ] {
        let written = read(rules, fen).unwrap().fen();
        assert_eq!(written.split(' ').collect::<Vec<_>>()[2..4].join(" "), kept, "{rules};{fen}");
    }
}

#[test]
fn shatranj_takes_the_short_fen_of_xboard() {
    let board = "8/8/8/3k4/8/1KQ5/8/q7";
    for (given, full) in [("w", "w - - 0 1"), ("b 12 40", "b - - 12 40"), ("w KQkq - 3 4", "w - - 3 4")] {
        assert_eq!(read("shatranj", &format!("{board} {given}")).unwrap().fen(), format!("{board} {full}"));
    }
    let game = Game::from_fen(Variant::Chaturanga.into(), &format!("{board} w 0 1 moves b3b4")).unwrap();
    assert_eq!(game.moves().len(), 1);
    assert_eq!(read("shatranj", &format!("{board} w 0 1 2")), Err(FenError::Trailing("2".into())));
    assert!(read("shatren", &format!("{board} w 0 1")).is_err(), "its leap rights would be a guess");
    let start = |variant: Variant| Position::start(variant.into()).fen();
    assert_eq!(start(Variant::Shatranj), "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1");
    assert_eq!(start(Variant::Chaturanga), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1");
}

#[test]
fn a_refused_fen_names_its_fault() {
    let square = |name: &str| name.parse().unwrap();
    for (rules, fen, error) in [
        ("chess", "4k3/8/8/8/8/8/8/4K3 w", FenError::FieldCount(2)),
        ("chess", "4k3/8/8/8/8/8/4K3 w - -", FenError::RankCount(7)),
        ("chess", "4k3/8/8/8/8/9/8/4K3 w - -", FenError::RankLength(3, 9)),
        ("chess", "4k3/8/8/8/8/8/7x/4K3 w - -", FenError::UnknownPiece(2, 'x')),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - -1 1", FenError::Counter("-1".into())),
        ("shatren", "4k3/8/8/8/8/8/8/4K2R w H -", FenError::Right('H')),
        ("chess", "4k3/8/8/8/8/8/8/4KR2 w F -", FenError::NeedsChess960('F')),
        ("chess", "8/8/8/8/8/8/8/4K3 w - -", SetupError::KingCount(Color::Black, 0).into()),
        ("shatren", "8/8/8/8/8/5k2/8/4K3 w K -", SetupError::WaitingSideInCheck(Color::Black).into()),
        ("shatren", "4k3/8/8/8/8/8/8/P3K3 w - -", SetupError::PawnOnFirstRank(square("a1")).into()),
        ("chess", "P3k3/8/8/8/8/8/8/4K3 w - -", SetupError::PawnOnLastRank(square("a8")).into()),
        ("shatren,Unpromotable=blocked", "4k3/8/8/8/8/8/8/p3K3 w - -", SetupError::PawnOnLastRank(square("a1")).into()),
    ] {
        assert_eq!(read(rules, fen), Err(error), "{fen}");
    }
}

#[test]
fn moves_read_in_the_forms_that_people_and_programs_write() {
    let (shatren, chess) = ("n7/1P2P3/7k/8/8/8/8/4K3 w K -", "r3k3/1P6/8/3pP3/8/2N3N1/8/R3K2R w KQ d6");
    for (rules, fen, forms, uci, san) in [
        ("shatren", shatren, "e8 e7e8 e7e8p e7e8=P e8=P", "e7e8", "e8"),
        ("shatren", shatren, "bxa8 b7a8 b7xa8=R bxa8R b7a8R", "b7a8r", "bxa8=R"),
        ("shatren", shatren, "Kf3+ Ke1-f3 e1f3 kf3!?", "e1f3", "Kf3"),
        ("chess", chess, "0-0 O-O o-o e1g1 e1h1", "e1g1", "O-O"),
        ("chess960", chess, "0-0-0 e1c1 e1a1", "e1a1", "O-O-O"),
        ("chess", chess, "exd6e.p. ed6 e5xd6", "e5d6", "exd6"),
        ("chess", chess, "Nce2 Nc3e2 c3e2", "c3e2", "Nce2"),
        ("chess", chess, "b8N b8=n b7b8n b8(N)", "b7b8n", "b8=N"),
    ] {
        let position = read(rules, fen).unwrap();
        for form in forms.split(' ') {
            let mv = position.parse_san(form).unwrap();
            assert_eq!((position.uci(mv).as_str(), position.san(mv).as_str()), (uci, san), "{form}");
        }
    }
    let position = read("shatren", shatren).unwrap();
    assert_eq!(position.parse_uci("B7A8"), position.parse_uci("b7a8r"));
    assert_eq!(read("chess", chess).unwrap().parse_san("Ne2"), Err(MoveError::Ambiguous("Ne2".into())));
    assert_eq!(position.parse_uci("e7e8qq"), Err(MoveError::Malformed("e7e8qq".into())));
}

#[test]
fn an_illegal_move_is_refused_with_its_rule() {
    let fen = "8/1P2P3/8/3pP3/6k1/3n4/P3K3/R1r5 w Kk -";
    for (rules, fen, mv, refusal) in [
        ("shatren", fen, "a2a4", Refusal::NoDoubleStep),
        ("chadarangam", fen, "e5d6", Refusal::NoEnPassant),
        ("shatren", fen, "e7e8q", Refusal::MustBecome(Kind::Pawn)),
        ("shatren", fen, "b7b8q", Refusal::MustBecome(Kind::Knight)),
        ("shatren,Promotion=any", fen, "b7b8", Refusal::ChoosePromotion),
        ("shatren,Unpromotable=blocked", fen, "e7e8", Refusal::Unpromotable),
        ("shatren", fen, "a2a3q", Refusal::NotAPromotion),
        ("chadarangam", fen, "e2c1", Refusal::LeapCannotCapture),
        ("shatren", fen, "e2e3", Refusal::AttackedByLeap),
        ("shatren", fen, "e2d1", Refusal::Attacked),
        ("shatren", "4k3/8/8/8/8/8/8/4K2R w - -", "e1f3", Refusal::LeapLost(KingLeap::UntilChecked)),
        ("shatren", "4k3/8/8/8/8/8/8/4K2R w K -", "e1g1", Refusal::NoCastling),
        ("shatren", fen, "a1d1", Refusal::Obstructed),
        ("shatren", fen, "c1c2", Refusal::WrongTurn(Color::White)),
        ("chess", "4k3/4r3/8/8/8/8/4N3/4K3 w - -", "e2c3", Refusal::Pinned),
        ("chess", "4k3/4r3/8/8/8/8/P7/4K3 w - -", "a2a3", Refusal::StillInCheck),
        ("shatranj", "4k3/p7/8/8/8/8/8/2BQK3 w", "d1d2", Refusal::FerzSteps),
        ("shatranj", "4k3/p7/8/8/8/8/8/2BQK3 w", "c1d2", Refusal::AlfilJumps),
        ("shatranj", "4k3/8/8/8/8/2b5/R7/4K3 w", "a2d2", Refusal::StillInCheck),
        ("shatranj", "4k3/4r3/8/8/8/4B3/3P4/4K3 w", "e3c1", Refusal::Pinned),
        ("shatranj", "4k3/P6p/8/8/8/8/8/4K3 w", "a7a8r", Refusal::MustBecomeFerz),
    ] {
        assert_eq!(
            read(rules, fen).unwrap().parse_uci(mv),
            Err(MoveError::Illegal(mv.into(), refusal)),
            "{rules} {mv}"
        );
    }
}

#[test]
fn a_game_refuses_a_move_from_another_position_and_takes_moves_back() {
    let mut played = game("chess", START, "e4");
    assert!(played.play(played.moves()[0]).is_err());
    assert!(played.undo().is_some());
    assert_eq!((played.undo(), played), (None, game("chess", START, "")));
}

#[test]
fn a_board_full_of_queens_fits_the_move_list() {
    let position = read("chadarangam", "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w K -").unwrap();
    assert!((257..MAX_MOVES).contains(&position.legal_moves().len()));
}

#[test]
fn chess960_positions_have_their_standard_numbers() {
    let first_rank = |number| Position::chess960(number).fen()[..8].to_owned();
    assert_eq!([0, 518, 959].map(first_rank), ["bbqnnrkr", "rnbqkbnr", "rkrnnqbb"]);
    assert_eq!((0..960).map(first_rank).collect::<std::collections::HashSet<_>>().len(), 960);
}
