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
    assert_eq!(options.sprt.unwrap().elo, [-1.5, 5.0]);
    assert!(options.debug && options.pgn.unwrap().minimal && options.book.unwrap().shuffled);
}

#[test]
fn pgnout_takes_both_forms() {
    for (words, path) in [("file=a.pgn", "a.pgn"), ("min=false file=a.pgn", "a.pgn"), ("tc=1.pgn", "tc=1.pgn")] {
        assert_eq!(parse(&format!("-pgnout {words}")).unwrap().options.pgn.unwrap().path.to_str(), Some(path));
    }
}

#[test]
fn what_cannot_be_followed_is_refused_by_name() {
    for (flags, message) in [
        ("-tb /syzygy", "the flag -tb is not supported"),
        ("-each ponder", "-each: the setting 'ponder' is not supported"),
        ("-each proto=xboard", "-each proto=xboard: expected uci"),
        ("-each tc=1 st=1", "both tc= and st="),
        ("-each tc=fast", "-each tc=fast: expected a time control"),
        ("-tournament knockout", "-tournament knockout: expected round-robin"),
        ("-tournament gauntlet -seeds 2", "no opponent"),
        ("-rounds -3", "-rounds -3: expected a number from 1"),
        ("-rounds", "-rounds needs a value"),
        ("-rounds 1000000000 -games 1000000000", "the schedule has over"),
        ("-event Spring Cup", "has also 'Cup'"),
        ("-variant shogi", "unknown variant 'shogi'"),
        ("-draw movecount=3", "-draw needs score="),
        ("-openings file=a.epd ordr=random", "-openings has no setting 'ordr'"),
        ("-pgnout a.pgn notation=uci", "-pgnout has no setting 'notation'"),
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
