//! That the tables are true: by their own moves under any rules, and by figures from elsewhere.

use ettu_core::{Color, Game, Kind, Piece, Position, Rules, Setup, Switch, Variant};
use ettu_tables::{Material, Patience, Plan, Tables, Verdict};
use fastrand::Rng;
use tempfile::TempDir;

fn build(rules: &str, endings: &[&str]) -> (TempDir, Plan) {
    let (folder, endings) = (TempDir::new().unwrap(), endings.iter().map(|name| name.parse().unwrap()));
    let plan = Plan::new(folder.path(), rules.parse().unwrap(), &endings.collect::<Vec<_>>()).unwrap();
    plan.build().unwrap();
    (folder, plan)
}

/// Three men have tables only where a bare king plays on.
fn random_rules(variant: Variant, rng: &mut Rng) -> Rules {
    let change = |rules: Rules, switch| rules.with(switch, rng.choice(Switch::values(switch)).unwrap()).unwrap();
    variant.switches().filter(|&switch| switch != Switch::BareKing).fold(variant.into(), change)
}

fn random_position(rng: &mut Rng, rules: Rules, kinds: &[Kind]) -> Option<Position> {
    let mut setup = Setup::default();
    (setup.turn, setup.leap_rights) = (Color::ALL[rng.usize(..2)], [rng.bool(), rng.bool()]);
    let others: Vec<_> = kinds.iter().map(|&kind| Piece { color: Color::ALL[rng.usize(..2)], kind }).collect();
    for piece in Color::ALL.map(|color| Piece { color, kind: Kind::King }).into_iter().chain(others) {
        setup.board[rng.usize(..64)] = Some(piece);
    }
    Position::from_setup(rules, &setup).ok()
}

/// This shares nothing with the solver but the core, so it also catches a table that is shared or mirrored wrongly.
fn assert_follows_from_moves(tables: &Tables, position: &Position) {
    let after = |&mv| match tables.verdict(&position.play(mv), false).unwrap() {
        Verdict::Win(plies) => Verdict::Loss(plies.map(|plies| plies + 1)),
        Verdict::Loss(plies) => Verdict::Win(plies.map(|plies| plies + 1)),
        draw => draw,
    };
    let expected = match position.outcome() {
        Some(outcome) if outcome.winner == Some(position.turn()) => Verdict::Win(Some(0)),
        Some(outcome) => outcome.winner.map_or(Verdict::Draw, |_| Verdict::Loss(Some(0))),
        None => position.legal_moves().iter().map(after).max().unwrap(),
    };
    assert_eq!(tables.verdict(position, false), Some(expected), "{position:?}");
}

#[test]
fn three_men_follow_from_their_moves_under_random_house_rules() {
    let mut rng = Rng::with_seed(12);
    for variant in [[Variant::Shatren; 6].as_slice(), &[Variant::Chaturanga; 2]].concat() {
        let rules = random_rules(variant, &mut rng);
        let (folder, plan) = build(&rules.to_string(), &["KPvK"]);
        plan.verify().unwrap();
        let (from_files, on_demand) = (Tables::open(folder.path()).unwrap(), Tables::new());
        for kind in [Kind::Pawn, Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen].repeat(300) {
            let Some(position) = random_position(&mut rng, rules, &[kind]) else { continue };
            assert_follows_from_moves(&from_files, &position);
            if kind != Kind::Pawn || position.by_kind(kind).first().unwrap().file() == 4 {
                assert_eq!(on_demand.probe(&position, Patience::Wait), from_files.probe(&position, Patience::Wait));
            }
        }
    }
}

#[test]
fn four_men_follow_from_their_moves_where_a_bare_king_ends_the_game() {
    let mut rng = Rng::with_seed(13);
    for (rules, ending, kinds) in [
        ("shatranj", "KRvKB", [Kind::Rook, Kind::Bishop]),
        ("shatranj,BareKing=loss-at-once,Stalemate=draw", "KQvKP", [Kind::Queen, Kind::Pawn]),
        ("chadarangam,KingLeap=none,BareKing=draw", "KQvKN", [Kind::Queen, Kind::Knight]),
    ] {
        let (folder, plan) = build(rules, &[ending]);
        plan.verify().unwrap();
        let tables = Tables::open(folder.path()).unwrap();
        assert_eq!(tables.file_count(rules.parse().unwrap()), 1 + usize::from(kinds[1] == Kind::Pawn));
        let positions = (0..3000).filter_map(|_| random_position(&mut rng, rules.parse().unwrap(), &kinds));
        positions.for_each(|position| assert_follows_from_moves(&tables, &position));
    }
}

#[test]
fn as_sulis_diamond_is_won_in_39_plies_and_no_ferz_takes_more_than_63() {
    let diamond = Game::from_fen(Variant::Shatranj.into(), "8/8/8/3k4/8/1KQ5/8/q7 w").unwrap();
    let tables = Tables::new();
    let best = tables.rank(&diamond, &|| false).unwrap()[0];
    assert_eq!((diamond.position().san(best.mv).as_str(), best.verdict), ("Kb4", Verdict::Win(Some(39))));
    assert_eq!(tables.line(&diamond, best.mv, &|| false).len(), 39);

    let (_folder, plan) = build("shatranj", &["KQvKQ"]);
    let summary = plan.summary("KQvKQ".parse().unwrap()).unwrap();
    assert_eq!(summary.tally([false; 2], Color::White).longest_win.as_ref().unwrap().0, 63);
}

#[test]
fn like_pieces_and_uncovered_checks_follow_from_their_moves() {
    build("chadarangam,KingLeap=once-unchecked", &["KBBvK"]).1.verify().unwrap();
}

#[test]
fn chess_has_its_published_longest_mates() {
    let published =
        [("KQvK", 10), ("KRvK", 16), ("KPvK", 28), ("KBBvK", 19), ("KBNvK", 33), ("KQvKR", 35), ("KRvKN", 40)];
    let (_folder, plan) = build("chess", &published.map(|(name, _)| name));
    for (name, moves) in published {
        let summary = plan.summary(name.parse().unwrap()).unwrap();
        assert_eq!(summary.tally([false; 2], Color::White).longest_win.as_ref().unwrap().0, 2 * moves - 1, "{name}");
    }
}

#[test]
fn the_figures_count_every_position_of_the_board_once() {
    for (rules, name, kind) in [("shatren", "KRvK", Kind::Rook), ("chadarangam", "KPvK", Kind::Pawn)] {
        let (folder, plan) = build(rules, &[name]);
        let (tables, mut counts) = (Tables::open(folder.path()).unwrap(), [0; 3]);
        for squares in (0..1 << 18).map(|all| [all & 63, all >> 6 & 63, all >> 12]) {
            let mut setup = Setup::default();
            setup.leap_rights = [false, true];
            let men = [(Color::White, kind), (Color::White, Kind::King), (Color::Black, Kind::King)];
            squares.into_iter().zip(men).for_each(|(at, (color, kind))| setup.board[at] = Some(Piece { color, kind }));
            let position = Position::from_setup(rules.parse().unwrap(), &setup).ok();
            let is_counted = |it: &Position| it.occupied().len() == 3 && (kind != Kind::Pawn || squares[0] < 56);
            if let Some(verdict) = position.filter(is_counted).and_then(|it| tables.verdict(&it, false)) {
                counts[(verdict.cmp(&Verdict::Draw) as i32 + 1) as usize] += 1;
            }
        }
        let summary = plan.summary(name.parse::<Material>().unwrap()).unwrap();
        let tally = summary.tally([false, true], Color::White);
        assert_eq!([tally.losses, tally.draws, tally.wins], counts, "{name}");
    }
}

#[test]
fn the_games_differ_from_chess_where_another_solver_found_them_to() {
    for (rules, fen, verdict) in [
        ("chadarangam", "8/8/8/8/8/2k5/7P/K7 w - -", Verdict::Win(Some(65))),
        ("chadarangam", "B7/8/8/8/8/3K4/8/1k6 b Kk -", Verdict::Draw),
        ("chadarangam", "8/8/8/8/8/8/5k2/KN4N1 w k -", Verdict::Win(Some(71))),
        ("shatren", "8/8/8/8/6k1/8/4P3/K7 w Kk -", Verdict::Draw),
        ("shatren", "1Q6/8/8/8/8/2k5/8/1K6 w k -", Verdict::Win(Some(37))),
        ("shatren", "8/8/8/3R4/8/4k3/8/3K4 w k -", Verdict::Draw),
    ] {
        let position = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
        assert_eq!(Tables::new().verdict(&position, true), Some(verdict), "{position:?}");
    }
}
