use ettu_clients::Counter;

use super::*;

const TWO: &str = "-engine cmd=a -engine cmd=b -each tc=1";

fn parse(line: &str) -> Result<Tournament, Error> {
    Tournament::from_args(&shlex::split(line).unwrap())
}

#[test]
fn a_cute_chess_command_line_is_understood() {
    let line = "-variant chadarangam,KingLeap=none -each proto=uci tc=10+0.1 option.Hash=16 \
        -engine cmd=ettu name=new option.hash=64 'option.Move Overhead=5' st=2 -engine cmd=standin.py arg=-x \
        -rounds 100 -games 2 -repeat --concurrency 2 -openings file=a.epd order=random -pgnout games.pgn min fi \
        -sprt elo0=-1.5 elo1=5 -recover -debug all";
    let Tournament { engines, schedule, options } = parse(line).unwrap();
    assert_eq!(engines[0].options, [("hash".into(), "64".into()), ("Move Overhead".into(), "5".into())]);
    assert_eq!(engines.iter().map(|it| it.time_control().to_string()).collect::<Vec<_>>(), ["2/move", "10+0.1"]);
    assert_eq!(engines[1].args, ["-x"]);
    assert_eq!((schedule.len(), schedule.policy, options.concurrency), (200, Policy::Repeat(2), 2));
    assert_eq!(options.rules.to_string(), "chadarangam,KingLeap=none");
    assert_eq!(options.sprt, "elo0=-1.5 elo1=5".parse().ok());
    assert!(options.debug && options.pgn.unwrap().minimal && options.book.unwrap().shuffled);
}

#[test]
fn a_fastchess_command_line_is_understood() {
    let line = "-testEnv -recover -repeat -games 2 -rounds 100 -tournament roundrobin -srand 3 -force-concurrency \
        -resign movecount=3 score=600 -draw movenumber=34 movecount=8 score=20 -output format=cutechess \
        -report penta=true -autosaveinterval 0 -ratinginterval 1 -scoreinterval 0 -variant fischerandom \
        -pgnout notation=san nodes=true nps=false file=a.pgn append=true -epdout file=a.epd -startup-ms 30000 \
        -log file=a.log level=warn engine=true realtime=true -sprt elo0=0 elo1=2 model=normalized \
        -openings file=b.epd format=epd order=random plies=16 -tb a;b -tbpieces 6 -tbadjudicate DRAW";
    let Tournament { engines, schedule, options } = parse(&format!("{TWO} {line}")).unwrap();
    assert_eq!((schedule.len(), engines[1].least_patience.as_secs(), options.notes), (200, 30, vec![]));
    assert_eq!((options.pgn.unwrap().counters, options.endings.folders.len()), (vec![Counter::Nodes], 2));
    assert!(options.log.unwrap().has_traffic && options.epd.is_some() && !options.single_games);
}

#[test]
fn words_that_mean_something_else_to_fastchess_draw_a_warning() {
    let notes = |flags| parse(&format!("{TWO} {flags}")).unwrap().options.notes.join("\n");
    for (flags, note) in [
        ("-rounds 100 -repeat -pgnout file=a.pgn", "for 200 games rather than 100, give -games 2 -repeat"),
        ("-games 2 -openings file=a.epd -report penta=true", "for fastchess's pairs, add -repeat"),
        ("-games 2 -sprt elo0=0 elo1=5 -log file=a", "add model=normalized"),
        ("-draw movenumber=0 movecount=2 score=5", "movenumber=0 turns the rule off"),
        ("-games 2 -use-affinity 3,5-7", "-use-affinity is ignored"),
        ("-games 2 -pgnout file=a pv=true", "-pgnout pv= is ignored"),
    ] {
        assert!(notes(flags).contains(note) && !notes(flags).contains('\n'), "{flags}: {}", notes(flags));
    }
    assert_eq!(notes("-rounds 100 -repeat -sprt elo0=0 elo1=5 -pgnout a.pgn"), "");
}

#[test]
fn a_zero_turns_an_adjudication_off_as_in_cute_chess() {
    let rules = |flags| parse(&format!("{TWO} {flags}")).unwrap().options.adjudication;
    assert!(rules("-draw movenumber=0 movecount=2 score=5").draw.is_none());
    assert!(rules("-draw movecount=2 score=5").draw.is_some());
    assert!(rules("-resign movecount=0 score=500").resign.is_none());
}

#[test]
fn pgnout_takes_both_forms() {
    for (words, path) in [("file=a.pgn", "a.pgn"), ("min=false file=a.pgn", "a.pgn"), ("tc=1.pgn", "tc=1.pgn")] {
        assert_eq!(parse(&format!("-pgnout {words}")).unwrap().options.pgn.unwrap().file.path.to_str(), Some(path));
    }
}

#[test]
fn what_cannot_be_followed_is_refused_by_name() {
    for (flags, message) in [
        ("-strict", "the flag -strict is not supported"),
        ("-config file=config.json", "-config is not supported: give the flags again, with -resume"),
        ("-each conf=Stockfish", "-each: the setting 'conf' is not supported"),
        ("-each proto=usi", "-each proto=usi: expected uci or xboard"),
        ("-tournament knockout -rounds 2", "a knockout takes no -rounds"),
        ("-tournament knockout -shard 1/2", "a knockout cannot take -shard"),
        ("-sprt elo0=0 elo1=5 model=bayesian", "model=bayesian: expected logistic or normalized"),
        ("-log file=a compress=true", "-log compress=true: expected false"),
        ("-resume openings=c -pgnout a -openings file=b", "this one has -openings"),
        ("-each tc=1 st=1", "both tc= and st="),
        ("-each tc=fast", "-each tc=fast: expected a time control"),
        ("-tournament swiss", "-tournament swiss: expected round-robin"),
        ("-tournament gauntlet -seeds 2", "no opponent"),
        ("-rounds -3", "-rounds -3: expected a number from 1"),
        ("-rounds", "-rounds needs a value"),
        ("-rounds 1000000000 -games 1000000000", "the schedule has over"),
        ("-event Spring Cup", "has also 'Cup'"),
        ("-variant shogi", "unknown variant 'shogi'"),
        ("-draw movecount=3", "-draw needs score="),
        ("-openings file=a.epd ordr=random", "-openings has no setting 'ordr'"),
        ("-pgnout a.pgn notation=uci", "-pgnout notation=uci: expected san"),
        ("-pgnout notation=san", "-pgnout needs file="),
        ("-epdout append=false", "-epdout needs file="),
        ("-pgnout", "-pgnout needs file="),
        ("-sprt elo0=5 elo1=0", "elo0 must be less than elo1"),
        ("-sprt elo0=0 elo1=5 alpha=0", "alpha=0: expected a number between"),
        ("-sprt elo0=0 elo1=5 -engine cmd=c", "two engines, not 3"),
        ("-sprt elo0=0 elo1=5 -shard 1/2", "ettu stats --sprt"),
        ("-shard 0/4", "I from 1 to N"),
        ("-resume", "-resume needs -pgnout"),
        ("-engine name=c", "cmd= is missing"),
    ] {
        let error = parse(&format!("{TWO} {flags}")).unwrap_err().to_string();
        assert!(error.contains(message), "{flags}: {error}");
    }
    assert!(parse("-engine cmd=a -engine cmd=b depth=1").unwrap_err().to_string().contains("'a' needs tc="));
    assert!(parse("shatren").unwrap_err().to_string().contains("'shatren' is not a flag"));
}
