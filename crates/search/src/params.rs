//! The numbers that decide how strong the search is. Margins are in centipawns and depths in plies.

use std::time::Duration;

use crate::parameter::parameters;

/// Beyond this score only the way to the win is open, and margins of material say nothing about that.
pub const DECIDED: i32 = 2000;
/// What each kind of piece counts in an exchange, which sets the scale of the margins: in chess, and then with an alfil
/// and a ferz. A king captures only where nothing can take it back, so it is never at stake.
pub const EXCHANGE_VALUES: [[i32; 6]; 2] = [[100, 320, 330, 500, 950, 0], [100, 380, 130, 620, 170, 0]];
/// The scales of reductions, histories and corrections.
pub const REDUCTION_UNIT: i32 = 1024;
pub const HISTORY_LIMIT: i32 = 8192;
pub const CORRECTION_LIMIT: i32 = 1024;
/// Kept on the clock for the moments when a busy machine does not run the engine at all.
pub const STALL_RESERVE: Duration = Duration::from_millis(220);

parameters! {
    // Aspiration windows
    aspiration_min_depth = 4, 2..=8;
    aspiration_window = 12, 3..=40;
    aspiration_score_divisor = 12_000, 4000..=40_000;
    aspiration_growth_percent = 50, 20..=150;
    aspiration_max_reduction = 3, 0..=6;

    // Pruning a whole node
    reverse_futility_max_depth = 9, 4..=14;
    reverse_futility_margin = 55, 20..=140;
    reverse_futility_doubt_divisor = 2, 1..=8;
    razoring_max_depth = 4, 1..=8;
    razoring_margin = 220, 80..=500;
    null_move_min_depth = 3, 2..=6;
    null_move_reduction = 4, 2..=7;
    null_move_depth_divisor = 3, 2..=8;
    null_move_lead_per_ply = 140, 50..=400;
    null_move_max_lead_plies = 3, 1..=6;
    null_move_verification_depth = 13, 8..=20;
    /// The share of a verification's plies in which no other null move is tried.
    null_move_ban_percent = 75, 25..=100;
    probcut_min_depth = 5, 5..=9;
    probcut_reduction = 4, 2..=5;
    probcut_margin = 150, 30..=350;
    unknown_node_min_depth = 4, 2..=9;

    // Pruning one move
    late_move_base = 3, 1..=8;
    /// Times the square of the depth.
    late_move_sixteenths = 16, 8..=32;
    futility_max_depth = 8, 3..=14;
    futility_base = 70, 0..=200;
    futility_margin = 70, 20..=180;
    history_pruning_margin = 2500, 400..=6000;
    quiet_exchange_margin = 18, 5..=60;
    noisy_exchange_margin = 90, 30..=200;
    quiescence_futility_margin = 130, 40..=350;
    /// The most that a capture is thought to raise the evaluation, as a share of the material that it wins.
    quiescence_gain_percent = 125, 80..=250;
    quiescence_max_moves = 2, 1..=6;
    /// What a check may lose in material, on top of the usual margin, if it ends a leap right.
    leap_right_value = 100, 0..=350;

    // Second thoughts on a reduced move, by how far it has moved the evaluation against its own side
    hindsight_extension_min_reduction = 3, 1..=6;
    hindsight_reduction_margin = 60, 5..=200;

    // Extensions
    shallow_singular_margin = 25, 0..=100;
    singular_min_depth = 6, 4..=10;
    singular_depth_slack = 3, 1..=5;
    /// How far the other moves must fall short, in 96ths of a centipawn for each ply.
    singular_margin = 64, 24..=240;
    /// The same at a node that has left the best line.
    singular_margin_off_pv = 96, 24..=300;
    double_extension_margin = 12, 4..=50;
    triple_extension_margin = 70, 15..=200;
    /// Taken off a hash move that proves not to be the only good one.
    not_singular_reduction = 2, 0..=3;

    // Late-move reductions, in 1024ths of a ply
    reduction_base = 900, 0..=2000;
    /// Times the logarithms of the depth and of the move's number.
    reduction_slope = 440, 200..=800;
    reduction_noisy = -900, -2500..=0;
    reduction_on_pv = -1024, -2500..=0;
    reduction_pv = -500, -2000..=0;
    reduction_per_correction = -10, -30..=0;
    reduction_expected_cutoff = 1500, 0..=3000;
    reduction_not_improving = 700, 0..=2000;
    reduction_noisy_hash_move = 800, 0..=2000;
    reduction_check = -900, -2500..=0;
    reduction_easy_refutations = 800, 0..=2000;
    /// Refutations count as easy once the next ply has had more cutoffs than this.
    easy_refutations = 2, 1..=6;
    reduction_history_divisor = 8, 3..=24;
    deeper_research_margin = 40, 5..=120;
    deeper_research_per_ply = 2, 0..=8;
    shallower_research_margin = 8, 0..=30;

    // Move ordering
    history_bonus_per_ply = 150, 60..=400;
    history_bonus_offset = 60, 0..=150;
    history_max_bonus = 1400, 600..=3500;
    /// Of the bonus for a move that nothing answered.
    unanswered_bonus_divisor = 2, 1..=6;
    four_ply_history_divisor = 2, 1..=6;
    /// What a quiet move earns for each centipawn by which it raises the evaluation, and the least and the most of that.
    swing_bonus = 8, 0..=24;
    swing_min_bonus = -130, -500..=0;
    swing_max_bonus = 250, 0..=800;
    pawn_history_sixteenths = 16, 0..=32;
    check_order_bonus = 4000, 0..=12_000;
    escape_order_bonus = 7000, 0..=14_000;
    victim_order_weight = 10, 3..=16;
    noisy_history_order_divisor = 2, 1..=8;
    /// A bishop for a knight counts as an even trade.
    even_trade_slack = 20, 10..=100;
    noisy_history_per_centipawn = 64, 16..=200;

    // Correction of the static evaluation
    correction_divisor = 36, 12..=100;
    correction_bonus_divisor = 4, 1..=16;
    correction_max_bonus = 256, 64..=512;
    /// The evaluation fades to nothing over this many plies without progress. The game ends at 100 or 140.
    fade_plies = 200, 150..=400;
    /// What each missing piece, other than a pawn, adds to the evaluation, in thousandths.
    scale_per_missing_piece = 0, -25..=25;

    // The hash table
    /// The depth that an entry loses with each later search, when one has to make room.
    hash_depth_per_age = 4, 1..=8;
    /// A position's entry stays if it is this much deeper than the new one, and so much more on the best line.
    hash_keep_depth = 4, 1..=8;
    hash_keep_depth_on_pv = 2, 0..=6;

    // Time
    /// The moves that the time left is spread over, where the clock does not say.
    moves_horizon = 24, 12..=50;
    /// An iteration may start within this share of a move's time, since it will run on beyond it.
    soft_percent = 66, 30..=100;
    increment_percent = 80, 40..=120;
    hard_multiple = 9, 2..=14;
    /// By the number of iterations for which the best move has stood.
    stability_0_percent = 170, 100..=280;
    stability_1_percent = 130, 80..=200;
    stability_2_percent = 110, 70..=160;
    stability_3_percent = 95, 60..=140;
    stability_4_percent = 87, 50..=130;
    stability_5_percent = 80, 40..=120;
    /// For each recent change of the best move.
    change_percent = 12, 0..=60;
    effort_base_percent = 210, 180..=300;
    effort_slope_percent = 150, 80..=175;
    /// For each centipawn that the score has fallen, and the least and the most that this comes to.
    score_drop_permille = 12, 0..=40;
    score_drop_min_percent = 85, 50..=100;
    score_drop_max_percent = 150, 100..=250;
}
