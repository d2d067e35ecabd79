// What the engine sends and takes. The Rust types of the same names are in crates/board/src.

/** @typedef {"white" | "black"} Color */
/** @typedef {"play" | "analyse" | "puzzles" | "edit"} Mode */
/** @typedef {"1-0" | "0-1" | "1/2-1/2" | "*"} Score */
/** @typedef {Record<string, string>} Placement FEN letters by square name. */

/**
 * @typedef {object} RuleSet
 * @property {string} text As `--variant` takes it.
 * @property {string} variant
 * @property {string[]} variants
 * @property {string | null} start The FEN of the start position, where there is only one.
 * @property {boolean} castling
 * @property {boolean} adjustable Whether house rules apply.
 * @property {{name: string, value: string, preset: string, values: string[], applies: boolean}[]} switches Those that
 *   apply are this game's house rules.
 * @property {string} pieces The set of pieces: "chess" or "shatranj".
 * @property {Record<string, string>} pieceNames In English, by their letters in lower case.
 * @property {number} moveLimit The plies without a capture or a pawn move that draw.
 * @property {Drill[]} drills
 * @property {Problem[]} problems
 * @property {string[]} puzzleSets The games for which Ettu has puzzles.
 */

/** @typedef {{piece: string, against: string | null}} Drill An ending to practise: each side's man besides its king. */

/** @typedef {{name: string, fen: string, task: string}} Problem A famous position, which White is to win. */

/**
 * A position, with the moves that led to it.
 * @typedef {object} Line
 * @property {string} rules
 * @property {string} [fen]
 * @property {string[]} moves In SAN, or by their squares.
 * @property {boolean} [playedOn] No draw by repetition or the move limit was claimed here.
 */

/**
 * What was dropped from a FEN or mended in a game, or a pawn that cannot stand where it does.
 * @typedef {{kind: "enPassant" | "castling" | "leap" | "pawn" | "pgn", text: string}} Warning
 */

/**
 * @typedef {object} MoveView
 * @property {string} uci
 * @property {string} san
 * @property {string} from
 * @property {string} to
 * @property {string | null} alsoTo Another square that stands for a castling.
 * @property {boolean} leap
 * @property {boolean} stays A pawn that reaches the last rank and remains one.
 * @property {string | null} promotion
 */

/**
 * @typedef {object} SideView
 * @property {boolean} mayLeap
 * @property {boolean} canWin If the other side runs out of time.
 * @property {boolean} lostLeap With the last move.
 * @property {string[]} lastRank By file, what a pawn would be there, or "x" if barred. Empty if no file differs.
 */

/** @typedef {"fifty moves" | "seventy moves" | "repetition"} ClaimedDraw */

/**
 * @typedef {object} Ending
 * @property {"checkmate" | "stalemate" | "bare king" | "dead position" | ClaimedDraw} reason
 * @property {Color | null} winner
 * @property {string} result
 */

/**
 * @typedef {object} PositionView
 * @property {string} fen
 * @property {Color} turn
 * @property {Placement} pieces
 * @property {MoveView[]} legal
 * @property {MoveView | null} last
 * @property {string | null} check The square of a king in check.
 * @property {boolean} lastChance The side to move is bare, and loses unless it takes the other's last man.
 * @property {SideView} white
 * @property {SideView} black
 * @property {Ending | null} ending
 * @property {Warning[]} warnings About the FEN, if no move follows it.
 */

/**
 * From White's side.
 * @typedef {object} Evaluation
 * @property {string} text
 * @property {number} lead In centipawns, and huge for a forced win.
 * @property {[number, number, number]} chances Of a win, a draw and a loss, in thousandths.
 */

/**
 * @typedef {object} Analysis
 * @property {number} depth
 * @property {number} nodesPerSecond
 * @property {boolean} solved Whether the lines come from the tables.
 * @property {{evaluation: Evaluation, moves: MoveView[], byStalemate: boolean, byBaring: boolean}[]} lines
 */

/**
 * The review of a move, and of the position after it.
 * @typedef {object} Verdict
 * @property {Evaluation} evaluation
 * @property {{name: "inaccuracy" | "mistake" | "blunder", nag: number, better: MoveView[]} | null} fault
 * @property {{lines: [uci: string, comments: string[]][][]}} [notes] What the engine needs to write it as PGN.
 * @property {SortedNotes["others"]} [others] The page adds this, if the move had notes before.
 */

/**
 * A move's notes, by whether a review of Ettu's made them.
 * @typedef {object} SortedNotes
 * @property {{comments: string[], nags: number[]}} others
 * @property {string[]} ownLines The first move of each of Ettu's.
 */

/**
 * A game with its variations, flat so that its length never counts as nesting.
 * @typedef {object} Sheet
 * @property {string} rules
 * @property {string} fen
 * @property {[string, string][]} tags
 * @property {string[]} comments
 * @property {SheetMove[]} moves Parents come first; a parent's first child is its main line.
 * @property {Score} [result] Written as it is. Without it, the rules give the result.
 * @property {Warning[]} [warnings]
 */

/**
 * @typedef {object} SheetMove
 * @property {number | null} parent
 * @property {string} uci
 * @property {string} san
 * @property {string[]} before Comments that open a variation.
 * @property {string[]} after Comments that follow it.
 * @property {string[]} comments
 * @property {number[]} nags
 * @property {Verdict} [verdict]
 */

export {};
