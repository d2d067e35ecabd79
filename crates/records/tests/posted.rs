//! PGN as people post it: read rightly, or refused with the cause, but never misread in silence.

use ettu_core::{Game, Position, Rules, Variant};
use ettu_records::pgn::{Entry, Reader, Record};
use ettu_records::{AnyReader, epd};

fn entries(text: impl AsRef<[u8]>) -> Vec<Entry> {
    Reader::new(text.as_ref(), "a.pgn").map(Result::unwrap).collect()
}

fn movetext(record: &Record) -> String {
    record.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

/// Each game's moves and warnings, or else its error, parted by ` | `.
fn read(text: impl AsRef<[u8]>) -> String {
    let describe = |entry: &Entry| match entry.mended_record(None) {
        Ok((record, warnings)) => warnings.iter().fold(movetext(&record), |text, it| format!("{text} WARNING {it}")),
        Err(error) => {
            assert_eq!(entry.game(None).unwrap_err().to_string(), error.to_string());
            format!("ERROR {error}")
        }
    };
    entries(text).iter().map(describe).collect::<Vec<_>>().join(" | ")
}

/// `…` at the end of a game's description stands for any rest.
#[track_caller]
fn assert_read(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let found = read(text);
        let is_like = |(found, expected): (&str, &str)| {
            expected.strip_suffix('…').map_or(found == expected, |start| found.starts_with(start))
        };
        let is_as_long = found.split(" | ").count() == expected.split(" | ").count();
        assert!(is_as_long && found.split(" | ").zip(expected.split(" | ")).all(is_like), "{text}\n{found}");
        assert_eq!(read(text.replace('\n', "\r\n")).replace("  ", " "), found);
    }
}

#[test]
fn a_first_line_of_moves_is_never_taken_for_a_title() {
    assert_read(&[
        ("1. ♘f3 d5\n2. d4 e6", "1. Nf3 d5 2. d4 e6 *"),
        ("1. e4, e5\n2. Nf3", "1. e4 e5 2. Nf3 *"),
        ("1) e4 e5\n2) Nf3.", "1. e4 e5 2. Nf3 *"),
        ("1.\ne4\ne5", "1. e4 e5 *"),
        ("Game 1: 1. e4 e5\n2. Nf3", "{Game 1:} 1. e4 e5 2. Nf3 *"),
        ("C50 Italian Game 1.e4 e5!\n2. Nf3", "{C50 Italian Game} 1. e4 e5 $1 2. Nf3 *"),
        ("Moves: e4 e5\nNf3", "{Moves:} 1. e4 e5 2. Nf3 *"),
        ("Look: [FEN \"4k3/8/8/8/8/8/8/R3K3 w - -\"]\n1. Ra2", "{Look:} 1. Ra2 *"),
        ("\"1. e4 e5\"", "1. e4 e5 *"),
        ("[Event “Café”] [Result “1-0″]\n1. e4", "1. e4 1-0"),
        ("[FEN\u{a0}\"4k3/8/8/8/8/8/8/R3K3\u{a0}w\u{a0}-\u{a0}-\"\u{a0}]\n1. Ra2 1\u{a0}-\u{a0}0", "1. Ra2 1-0"),
        ("[pgn]1. e4 e5[/PGN]", "1. e4 e5 *"),
        ("1. Ng9 e5\n2. e4", "ERROR a.pgn:1: move 1. 'Ng9' is not a move"),
        ("1. Sf3 Sf6\n2. c4 e6", "ERROR a.pgn:1: move 1. 'Sf3' is not a move: the pieces' letters are the English…"),
        ("Кf3 Кf6\nc4 e6", "ERROR a.pgn:1: move 1. 'Кf3' is not a move…"),
        ("1. P-K4 P-K4\n2. d4", "ERROR a.pgn:1: move 1. 'P-K4' is not a move"),
        ("He played e4 and I e5\nNf3", "ERROR a.pgn:1: `He played e4 and I e5` holds moves among other text…"),
        ("Game 1: 1. e4 e5 resigns", "ERROR a.pgn:1: `Game 1: 1. e4 e5 resigns` holds moves among other text…"),
        ("4k3/8/8/8/8/8/4P3/4K3 w - -\n1. e4", "ERROR a.pgn:1: `4k3/8/8/8/8/8/4P3/4K3 w - -` holds a position…"),
    ]);
}

#[test]
fn a_title_is_a_comment_and_is_named_if_it_holds_moves() {
    assert_read(&[
        ("1. Kasparov - Karpov 1-0\n[Event \"x\"]\n1. e4 *", "{1. Kasparov - Karpov 1-0} 1. e4 *"),
        ("Morphy - Duke\n1-0\n1. e4 1-0\n1-0", "{Morphy - Duke} {1-0} 1. e4 {1-0} 1-0"),
        ("2024.01.05\nStockfish 15.1, 0.5s a move\n1. e4", "{2024.01.05} {Stockfish 15.1, 0.5s a move} 1. e4 *"),
        ("Sicilian: 1. e4 c5\n\n[Event \"x\"]\n1. d4 *", "{Sicilian: 1. e4 c5} 1. d4 * WARNING a.pgn:1: `Sicilian: 1…"),
        ("Why 1. e4 is best\n1. e4 *", "{Why 1. e4 is best} 1. e4 * WARNING a.pgn:1: `Why 1. e4 is best` holds moves…"),
        ("1. e4 1-0\nand then 2. d4", "1. e4 {and then 2. d4} 1-0 WARNING a.pgn:2: `and then 2. d4` holds moves…"),
    ]);
}

#[test]
fn games_without_results_stay_apart() {
    assert_read(&[
        ("1. e4 e5\n\n1. d4 d5", "1. e4 e5 * | 1. d4 d5 *"),
        ("1. e4\n1. d4\n1. ... d5", "1. e4 * | 1. d4 d5 *"),
        ("Game 1: 1. e4\nGame 2: 1. d4\n\nThe end", "{Game 1:} 1. e4 * | {Game 2:} 1. d4 {The end} *"),
        ("[Event \"x\"]\n1. e4\n\nNext game\n[Event \"y\"]\n1. d4", "1. e4 * | {Next game} 1. d4 *"),
        ("```\n1. e4\n```", "{```} 1. e4 {```} *"),
        ("1. e4\nNi6", "ERROR a.pgn:2: move 1... 'Ni6' is not a move"),
        ("1. e4\n\nE5", "1. e4 e5 *"),
        ("1. e4 e5\nthen 2. Nf3", "ERROR a.pgn:2: move 2. 'then' is not a move"),
        ("1. e4 e5\nWhite resigns 0-1", "ERROR a.pgn:2: move 2. 'White' is not a move"),
    ]);
}

#[test]
fn move_numbers_are_a_check() {
    let fen = "[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 30\"]\n";
    assert_read(&[
        ("2. Nf3", "ERROR a.pgn:1: `2. Nf3` stands where move 1. is due…"),
        ("1. e4 e5\n3. Bxc6", "ERROR a.pgn:2: `3. Bxc6` stands where move 2. is due…"),
        ("1. e4 2. Nf3", "ERROR a.pgn:1: `2. Nf3` stands where move 1... is due…"),
        ("1. e4 d5 2. Nc3 3. exd5", "ERROR a.pgn:1: `3. exd5` stands where move 2... is due…"),
        ("1. e4 e5 2. d4 d5 3. a4 a5 4. b4 b5 5. c4 c5 6. Ra3 Ra6 7. Rh3 8. Rh6", "ERROR a.pgn:1: `8. Rh6` stands…"),
        ("1. e4 e5 1. d4 d5", "ERROR a.pgn:1: `1. d4` stands where move 2. is due…"),
        ("1. e4 1-0 2. d4", "1. e4 1-0 | ERROR a.pgn:1: `2. d4` stands where move 1. is due…"),
        ("1. e4 1. e5 2 Nf3 ... Nc6 3. *", "1. e4 e5 2. Nf3 Nc6 *"),
        (&format!("{fen}1... Kd7 2. Ra2 (2. Ra3)"), "30... Kd7 31. Ra2 (31. Ra3) *"),
        ("1. e4 e5 (2. d5)", "1. e4 e5 ({2. d5}) * WARNING a.pgn:1: `2. d5` stands where move 1... is due…"),
    ]);
}

#[test]
fn a_wrong_number_among_legal_moves_is_one_warning() {
    for text in [
        "1. e4 e5 22. Nf3 Nc6 3. Bb5 a6",
        "1. e4 e5 3. Nf3 Nc6 4. Bb5 a6",
        "1. e4 $1 e5 $1 3. Nf3 Nc6 4. Bb5 a6",
        "1. e4 e5 2. Nf3 Nc6 2. Bb5 a6",
        "1. e4 e5 2... Nf3 Nc6 3. Bb5 a6",
        "1. e4 e5 2. Nf3 3. Nc6 3. Bb5 a6",
        "1. e4 e5 3. Nf3 Nc6 4. Bb5 (4. Bc4) a6",
    ] {
        let entry = &entries(text)[0];
        assert_eq!((entry.game(None).unwrap().moves().len(), entry.record(None).unwrap().line.moves.len()), (6, 6));
        for warnings in [entry.warnings(None), entry.mended_record(None).unwrap().1] {
            assert!(matches!(&warnings[..], [one] if one.to_string().contains("read as they stand")), "{text}");
        }
    }
    let error = read("1. e4 e5 3. Bb5 a6 4. Bxc6");
    assert!(error.starts_with("ERROR") && error.contains("Before it, `3.` stands where move 2. is due"), "{error}");
}

#[test]
fn the_rules_tag_of_a_chess_game_may_be_prose() {
    assert_read(&[
        ("[Rules \"FIDE\"]\n1. e4", "1. e4 *"),
        ("[Variant \"Standard\"][Rules \"Fide rapid\"]\n1. e4", "1. e4 *"),
        ("[Rules \"Atomic\"]\n1. e4", "1. e4 * WARNING a.pgn:1: the Rules tag `Atomic` names no house rules…"),
        ("[Variant \"shatren\"][Rules \"KingLeap once\"]\n1. e3", "ERROR a.pgn:1: the Rules tag: …"),
    ]);
    assert!(entries("[Rules \"FIDE\"]\n1. e4")[0].record(None).unwrap().to_string().contains("[Rules \"FIDE\"]"));
}

#[test]
fn a_comment_that_swallows_moves_is_named() {
    assert_read(&[
        ("1. e4 e5; 2. Nf3", "1. e4 e5 {2. Nf3} * WARNING a.pgn:1: `; 2. Nf3` holds moves that were not played…"),
        ("1. e4 ; 1. d4 is as good", "1. e4 {1. d4 is as good} *"),
        ("1. e4 {oops e5 2. Nf3 {good} Nc6", "1. e4 {oops e5 2. Nf3 {good} 1... Nc6 * WARNING a.pgn:1: `{oops e5…"),
        ("1. e4 {oops e5\n2. Nf3 {good} Nc6\n3. Bb5", "ERROR a.pgn:1: `{oops e5…"),
    ]);
}

#[test]
fn a_result_must_agree_with_the_mate() {
    let mated = "1. f3 e5 2. g4 Qh4# 1-0";
    let message = "a.pgn:1: the result 1-0 contradicts the checkmate, which makes it 0-1";
    assert_eq!(read(mated), format!("{mated} WARNING {message}"));
    assert_eq!(entries(mated)[0].game(None).unwrap_err().to_string(), message);
    assert_eq!(entries(mated)[0].record(None).unwrap_err().to_string(), message);

    let stalemate = |tags| entries(format!("{tags}[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - -\"] 1. Qf7 1-0")).remove(0);
    assert!(stalemate("").game(None).unwrap_err().depends_on_rules());
    assert!(stalemate("[Variant \"chadarangam\"]").game(None).is_ok());
}

#[test]
fn a_result_must_agree_with_a_bare_king() {
    let fault = |rules: &str, result: &str| {
        let text = format!("[Variant \"shatranj\"]{rules}[FEN \"8/8/8/3k4/8/1K6/8/q6R w - -\"] 1. Rxa1 {result}");
        entries(text)[0].game(None).err().map(|error| error.to_string())
    };
    assert_eq!(fault("", "1-0"), None);
    assert_eq!(fault("", "0-1").unwrap(), "a.pgn:1: the result 0-1 contradicts the bare king, which makes it 1-0");
    assert!(fault("", "1/2-1/2").is_some());
    let boorj = "[Rules \"BareKing=draw\"]";
    assert_eq!(fault(boorj, "1/2-1/2"), None);
    assert!(fault(boorj, "1-0").is_some());
}

#[test]
fn a_forfeit_is_no_move() {
    let castling = "[FEN \"4k3/8/8/8/8/8/8/4K2R w K -\"]";
    assert_read(&[
        ("[Result \"0-0\"]\n0-0\n\n1. d4", "* WARNING a.pgn:1: the result 0-0 is neither a win nor a draw… | 1. d4 *"),
        (&format!("[Result \"0-0\"]{castling}\n0-0 {{Absent.}}"), "{Absent.} * WARNING a.pgn:1: the result 0-0…"),
        (&format!("[Result \"0-0\"]{castling}\n1. 0-0 0-0"), "1. O-O * WARNING a.pgn:1: the result 0-0…"),
        ("[Result \"1/2-0\"]\n1. e4 ½-0", "1. e4 * WARNING a.pgn:1: the result 1/2-0…"),
        ("[Result \"+/-\"]\n+/-", "*"),
        ("1. e4 0-1/2", "ERROR a.pgn:1: the result 0-1/2 is neither a win nor a draw…"),
        ("[Result \"0-0\"]\n1. e4 1-0", "ERROR a.pgn:2: the Result tag says 0-0, but the moves end with 1-0"),
    ]);
    assert!(entries("[Result \"0-0\"]\n0-0")[0].record(None).unwrap().to_string().starts_with("[Result \"0-0\"]"));
}

#[test]
fn marks_results_and_moves_in_their_common_spellings() {
    let promotion = "[FEN \"8/P7/8/7k/8/8/8/4K2R b K -\"] Kg4";
    assert_read(&[
        ("1. Nf3 +-- e5+- 2. e4 D d6= 3. d4± (D) h6+/=", "1. Nf3 $20 e5 $18 2. e4 $201 d6 $10 3. d4 $16 $201 h6 $14 *"),
        ("1. e4 f6 2. Qh5++- g6−+", "1. e4 f6 2. Qh5+ $18 g6 $19 *"),
        ("1. f3 e5 2. g4 Qh4#0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. e4 1/2\n1. d4 1 - 0\n1. c4 0,5 : 0,5.", "1. e4 1/2-1/2 | 1. d4 1-0 | 1. c4 1/2-1/2"),
        ("[Result \"1/2\"] 1. e4", "1. e4 1/2-1/2"),
        ("e4 a6 e5 f5 exf6ep a5 a3 a4 b4 axb3(e.p.)", "1. e4 a6 2. e5 f5 3. exf6 a5 4. a3 a4 5. b4 axb3 *"),
        (&format!("{promotion} a8(Q) Kg3 O\u{2011}O"), "1... Kg4 2. a8=Q Kg3 3. O-O *"),
        (&format!("{promotion} a8=(N)!"), "1... Kg4 2. a8=N $1 *"),
        (&format!("{promotion} a8=N"), "1... Kg4 2. a8=N *"),
    ]);
    assert_eq!(read(b"1.\xa0e4\xa0e5 2\x85 \xbd\x96\xbd"), "1. e4 e5 1/2-1/2");
}

#[test]
fn the_rules_are_told_by_other_names_and_by_a_shuffled_fen() {
    let variant = |text: &str| entries(text)[0].game(None).unwrap().start().rules().variant();
    assert_eq!(variant("[Variant \"Classical\"] 1. e4"), Variant::Chess);
    assert_eq!(variant("[Variant \"Fischer Random Chess\"] 1. e4"), Variant::Chess960);
    for (fen, moves, expected) in [
        ("bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w KQkq - 0 1", "1. b3 c5 2. O-O", Variant::Chess960),
        ("bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w GDgd - 0 1", "", Variant::Chess960),
        ("bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w KQkq - 0 1", "1. b3", Variant::Chess960),
        ("6k1/8/8/8/8/8/8/5KR1 b K - 0 1", "1... Kh8 2. O-O", Variant::Chess960),
        ("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq - 0 1", "1. Kh1", Variant::Chess),
    ] {
        assert_eq!(variant(&format!("[FEN \"{fen}\"] {moves}")), expected, "{fen}");
    }
}

#[test]
fn a_bad_variation_costs_only_its_own_rest() {
    let text = "1. e4 (1. d4 d5 (1... Nf6\n2. Kf3 {why} (2. c4) e6) 2. c4) e5 *";
    let place = "a.pgn:2: move 2. Kf3 is illegal.";
    assert_read(&[
        (text, &format!("1. e4 (1. d4 d5 (1... Nf6 {{2. Kf3 (why) (2. c4) e6}}) 2. c4) 1... e5 * WARNING {place}…")),
        ("[Event \"x\"] (1. d4) 1. e4", "{1. d4} 1. e4 * WARNING a.pgn:1: a variation comes before…"),
    ]);
    let entry = &entries(text)[0];
    assert_eq!(entry.game(None).unwrap().moves().len(), 2);
    assert!(matches!(&entry.warnings(None)[..], [warning] if warning.to_string().starts_with(place)));
}

#[test]
fn only_some_errors_depend_on_the_rules() {
    let depends = |text| entries(text)[0].record(None).unwrap_err().depends_on_rules();
    assert_eq!(["1. Kf3", "1. e4 {oops", "1. Sf3", "[FEN \"8/8 w - -\"] *"].map(depends), [true, false, false, false]);
}

#[test]
fn a_picture_is_one_error() {
    let mut random = fastrand::Rng::with_seed(1);
    let picture: Vec<u8> =
        b"\x89PNG\r\n\x1a\n\0\0\0\r".iter().copied().chain((0..9000).map(|_| random.u8(..))).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &picture).unwrap();
    let mut errors: Vec<_> = Reader::new(&picture[..], "a").map(Result::unwrap_err).collect();
    errors.extend(epd::Reader::open(&file, Rules::default()).err());
    errors.extend(AnyReader::new(&picture[..], "a", Rules::default()).err());
    assert_eq!(errors.iter().map(|error| error.to_string().contains("not a text file")).collect::<Vec<_>>(), [true; 3]);
}

/// Whatever is put before or into a game's lines, every move is played or something is said.
#[test]
fn no_move_is_dropped_in_silence() {
    const NOISE: [&str; 16] =
        ["Game 1:", "hello", "♘", ",", ".", "-", ">", "\"", "White", "S", "17", "(", ")", "3.", "see:", "Ng9"];
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..3000 {
        let mut game = Game::new(Position::start(Rules::default()));
        let (mut words, is_numbered) = (Vec::new(), random.bool());
        for ply in 0..6 {
            let Some(mv) = random.choice(game.position().legal_moves()) else { break };
            words.extend((is_numbered && ply % 2 == 0).then(|| format!("{}{}. ", ["\n", ""][ply / 4], ply / 2 + 1)));
            words.push(game.position().san(mv) + if !is_numbered && ply == 1 { "\n" } else { " " });
            game.play(mv).unwrap();
        }
        for _ in 0..random.usize(1..3) {
            words.insert(random.usize(..=words.len()), format!(" {} ", random.choice(NOISE).unwrap()));
        }
        let text = words.concat();
        let is_reported = |entry: &Entry| entry.game(None).is_err() || !entry.warnings(None).is_empty();
        let has_variation = text.contains('(');
        let read = entries(&text);
        assert!(read.iter().any(is_reported) || has_variation || read[0].game(None).unwrap() == game, "{text}");
    }
}

#[test]
fn shatranj_opens_as_other_programs_save_it() {
    let start = "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w";
    let moves = "1. Be3 Bd6 2. d3 e6 3. Qd2";
    for tags in [
        "[Variant \"shatranj\"]".to_owned(),
        format!("[Variant \"shatranj\"]\n[FEN \"{start} 0 1\"]\n[SetUp \"1\"]"),
        format!("[Round \"-\"]\n[Variant \"Shatranj\"]\n[FEN \"{start} - - 0 1\"]\n[SetUp \"1\"]"),
    ] {
        assert_eq!(read(format!("{tags}\n\n{moves} *")), format!("{moves} *"));
    }
    // XBoard and Fairy-Stockfish let a bare king move, even to a stalemate.
    let late = "[Variant \"shatranj\"]\n[FEN \"K7/P7/2k5/8/8/8/8/8 b 0 1\"]\n\n1... Kc7 1-0";
    assert_eq!(read(late), "1... Kc7 1-0");

    let lines = format!("{start}\n{start} 7 9\n{start} bm Be3; hmvc 7;\n{start} - - bm Be3;\n");
    let entries = epd::Reader::new(lines.as_bytes(), "a.epd", Variant::Shatranj.into()).map(Result::unwrap);
    let found = entries.map(|entry| (entry.position().halfmove_clock(), entry.moves("bm").unwrap().len()));
    assert_eq!(found.collect::<Vec<_>>(), [(0, 0), (7, 0), (7, 1), (0, 1)]);
}
