//! Every tunable number of the search. Margins are in centipawns and depths in plies.

// Aspiration windows
pub const ASPIRATION_MIN_DEPTH: i32 = 4;
pub const ASPIRATION_WINDOW: i32 = 12;
pub const ASPIRATION_SCORE_DIVISOR: i32 = 12_000;

/// Beyond this score only the way to the win is open, and margins of material say nothing about that.
pub const DECIDED: i32 = 2000;

// Pruning a whole node
pub const REVERSE_FUTILITY_MAX_DEPTH: i32 = 9;
pub const REVERSE_FUTILITY_MARGIN: i32 = 55;
pub const RAZORING_MAX_DEPTH: i32 = 4;
pub const RAZORING_MARGIN: i32 = 220;
pub const NULL_MOVE_MIN_DEPTH: i32 = 3;
pub const NULL_MOVE_REDUCTION: i32 = 4;
pub const NULL_MOVE_DEPTH_DIVISOR: i32 = 3;
pub const NULL_MOVE_LEAD_PER_PLY: i32 = 140;
pub const NULL_MOVE_MAX_LEAD_PLIES: i32 = 3;
pub const NULL_MOVE_VERIFICATION_DEPTH: i32 = 13;
pub const PROBCUT_MIN_DEPTH: i32 = 5;
pub const PROBCUT_REDUCTION: i32 = 4;
pub const PROBCUT_MARGIN: i32 = 150;
pub const UNKNOWN_NODE_MIN_DEPTH: i32 = 4;

// Pruning one move
pub const LATE_MOVE_BASE: i32 = 3;
pub const FUTILITY_MAX_DEPTH: i32 = 8;
pub const FUTILITY_BASE: i32 = 70;
pub const FUTILITY_MARGIN: i32 = 70;
pub const HISTORY_PRUNING_MARGIN: i32 = 2500;
pub const QUIET_EXCHANGE_MARGIN: i32 = 18;
pub const NOISY_EXCHANGE_MARGIN: i32 = 90;
pub const QUIESCENCE_FUTILITY_MARGIN: i32 = 130;
pub const QUIESCENCE_MAX_MOVES: i32 = 2;
/// What a check may lose in material, on top of the usual margin, if it ends a leap right.
pub const LEAP_RIGHT_VALUE: i32 = 100;

// Second thoughts on a reduced move, by how far it has moved the evaluation against its own side
pub const HINDSIGHT_EXTENSION_MIN_REDUCTION: i32 = 3;
pub const HINDSIGHT_REDUCTION_MARGIN: i32 = 60;

// Extensions
pub const SHALLOW_SINGULAR_MARGIN: i32 = 25;
pub const SINGULAR_MIN_DEPTH: i32 = 6;
pub const SINGULAR_DEPTH_SLACK: i32 = 3;
pub const DOUBLE_EXTENSION_MARGIN: i32 = 12;
pub const TRIPLE_EXTENSION_MARGIN: i32 = 70;

// Late-move reductions, in 1024ths of a ply
pub const REDUCTION_UNIT: i32 = 1024;
pub const REDUCTION_BASE: i32 = 900;
/// Times the logarithms of the depth and of the move's number.
pub const REDUCTION_SLOPE: f64 = 440.0;
pub const REDUCTION_NOISY: i32 = -900;
pub const REDUCTION_ON_PV: i32 = -1024;
pub const REDUCTION_PV: i32 = -500;
pub const REDUCTION_PER_CORRECTION: i32 = -10;
pub const REDUCTION_EXPECTED_CUTOFF: i32 = 1500;
pub const REDUCTION_NOT_IMPROVING: i32 = 700;
pub const REDUCTION_NOISY_HASH_MOVE: i32 = 800;
pub const REDUCTION_CHECK: i32 = -900;
pub const REDUCTION_EASY_REFUTATIONS: i32 = 800;
pub const REDUCTION_HISTORY_DIVISOR: i32 = 8;
pub const DEEPER_RESEARCH_MARGIN: i32 = 40;
pub const SHALLOWER_RESEARCH_MARGIN: i32 = 8;

// Move ordering
pub const HISTORY_LIMIT: i32 = 8192;
pub const HISTORY_BONUS_PER_PLY: i32 = 150;
pub const HISTORY_BONUS_OFFSET: i32 = 60;
pub const HISTORY_MAX_BONUS: i32 = 1400;
/// What a quiet move earns for each centipawn by which it raises the evaluation, and the least and the most of that.
pub const SWING_BONUS: i32 = 8;
pub const SWING_BONUS_RANGE: (i32, i32) = (-130, 250);
pub const CHECK_ORDER_BONUS: i32 = 4000;
pub const ESCAPE_ORDER_BONUS: i32 = 7000;
pub const VICTIM_ORDER_WEIGHT: i32 = 10;
/// A bishop for a knight counts as an even trade.
pub const EVEN_TRADE_SLACK: i32 = 20;
pub const NOISY_HISTORY_PER_CENTIPAWN: i32 = 64;

// Correction of the static evaluation
pub const CORRECTION_LIMIT: i32 = 1024;
pub const CORRECTION_DIVISOR: i32 = 36;
/// The evaluation fades to nothing over this many plies without progress. The game ends halfway there.
pub const FADE_PLIES: i32 = 200;

// Time
/// The moves that the time left is spread over, where the clock does not say.
pub const MOVES_HORIZON: u32 = 24;
/// Kept on the clock for the moments when a busy machine does not run the engine at all.
pub const STALL_RESERVE: std::time::Duration = std::time::Duration::from_millis(220);
/// An iteration may start within this share of a move's time, since it will run on beyond it.
pub const SOFT_SHARE: f64 = 0.58;
pub const HARD_MULTIPLE: u32 = 5;
/// By the number of iterations for which the best move has stood.
pub const STABILITY_SCALE: [f64; 6] = [1.7, 1.3, 1.1, 0.95, 0.87, 0.8];
pub const EFFORT_BASE: f64 = 2.1;
pub const EFFORT_SLOPE: f64 = 1.5;
pub const SCORE_DROP_SCALE: f64 = 0.012;
