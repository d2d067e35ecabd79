//! Output that is meant for a person.

use ettu_core::{Color, Game, Position};
use ettu_eval::Evaluation;
use ettu_search::{Line, Report, Score};

pub const HELP: &str = concat!(
    "Ettu ",
    env!("CARGO_PKG_VERSION"),
    ", an engine for Shatren, Chadarangam, Shatranj, Chaturanga and chess.
It speaks UCI, so a GUI normally does the typing. By hand, try:

  setoption name UCI_Variant value shatren   choose a game, by its name above
  position startpos moves e2e3 e8f6          set up a position
  d                                          draw it
  go movetime 2000                           think for two seconds
  uci                                        list the options
  quit

For a board in your browser, run `ettu serve`. `ettu --help` lists the other commands."
);

pub fn diagram(game: &Game) -> String {
    let position = game.position();
    let checkers: String = position.checkers().into_iter().map(|square| format!(" {square}")).collect();
    let result = game.outcome().map(|outcome| format!("\nResult: {} ({})", outcome.result(), outcome.ending));
    let (rules, fen, key) = (position.rules(), position.fen(), position.key());
    format!(
        "\n{position}\n\nRules: {rules}\nFen: {fen}\nKey: {key:016X}\nCheckers:{checkers}{}",
        result.unwrap_or_default()
    )
}

pub fn evaluation(position: &Position, evaluation: &Evaluation) -> String {
    let for_white = evaluation.evaluate(position) * if position.turn() == Color::White { 1 } else { -1 };
    format!("Final evaluation {:+.2} (white side)", f64::from(for_white) / 100.0)
}

pub fn progress(position: &Position, report: &Report) -> String {
    let describe = |line: &Line| {
        let score = match line.score {
            Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
        };
        let play = |now: &mut Position, &mv| Some(std::mem::replace(now, now.play(mv)).san(mv));
        let moves: Vec<String> = line.moves.iter().take(10).scan(*position, play).collect();
        format!("depth {:>2} {score:>7} {:>7.2} s  {}", line.depth, report.elapsed.as_secs_f64(), moves.join(" "))
    };
    report.ranked_lines().into_iter().map(describe).collect::<Vec<_>>().join("\n")
}
