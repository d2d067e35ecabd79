//! How a game ended.

use std::fmt;

use ettu_clients::Fault;
use ettu_core::{Color, Ending, Outcome, Position};

use crate::adjudication::Ruling;

#[derive(Debug)]
pub enum Conclusion {
    Rule(Outcome),
    Adjudication(Ruling),
    Forfeit { side: Color, fault: Fault, is_drawn: bool },
}

impl Conclusion {
    /// No game is lost to a side that could not have won it. As in Cute Chess, a crash is the exception.
    pub fn forfeit(side: Color, fault: Fault, position: &Position) -> Self {
        let is_drawn = !position.can_win(!side) && !matches!(fault, Fault::Crash(_));
        Self::Forfeit { side, fault, is_drawn }
    }

    pub fn winner(&self) -> Option<Color> {
        match *self {
            Self::Rule(outcome) => outcome.winner,
            Self::Adjudication(ruling) => ruling.winner,
            Self::Forfeit { side, is_drawn, .. } => (!is_drawn).then_some(!side),
        }
    }

    /// The PGN `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match self {
            Self::Rule(_) => "normal",
            Self::Adjudication(_) => "adjudication",
            Self::Forfeit { fault, .. } => fault.termination(),
        }
    }

    /// All that is known of a forfeit, which is more than Cute Chess's words say.
    pub fn account(&self) -> Option<String> {
        let Self::Forfeit { side, fault, is_drawn } = self else { return None };
        Some(match fault {
            Fault::Late(_) if *is_drawn => format!("{} runs out of time, but {} cannot win", name(*side), name(!*side)),
            _ if *is_drawn => format!("{} {fault}, but {} cannot win", name(*side), name(!*side)),
            _ => format!("{} {fault}", name(*side)),
        })
    }
}

fn name(side: Color) -> &'static str {
    side.pick("White", "Black")
}

/// In Cute Chess's words, where it has some, since scripts look for them.
impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.winner().map(name)) {
            (Self::Rule(Outcome { ending: Ending::Checkmate, .. }), Some(winner)) => write!(f, "{winner} mates"),
            (Self::Rule(Outcome { ending: Ending::BareKing, .. }), Some(_)) => f.write_str("Bare king"),
            (Self::Rule(outcome), Some(winner)) => write!(f, "{winner} wins by {}", outcome.ending),
            (Self::Rule(Outcome { ending, .. }), None) => match ending {
                Ending::DeadPosition => f.write_str("Draw by insufficient mating material"),
                Ending::FiftyMoves | Ending::SeventyMoves => write!(f, "Draw by {ending} rule"),
                Ending::Repetition => f.write_str("Draw by 3-fold repetition"),
                _ => write!(f, "Draw by {ending}"),
            },
            (Self::Adjudication(Ruling { ground, .. }), winner) => {
                winner.map_or(Ok(()), |winner| write!(f, "{winner} "))?;
                write!(f, "{} by adjudication", if winner.is_some() { "wins" } else { "Draw" })?;
                ground.map_or(Ok(()), |ground| write!(f, ": {ground}"))
            }
            (Self::Forfeit { fault: Fault::Late(_), .. }, None) => f.write_str("Draw by timeout"),
            (Self::Forfeit { fault: Fault::Resignation, .. }, None) => f.write_str("Draw by resignation"),
            (Self::Forfeit { fault, .. }, None) => write!(f, "Draw by {}", fault.termination()),
            (Self::Forfeit { side, fault, .. }, Some(winner)) => match fault {
                Fault::Late(_) => write!(f, "{} loses on time", name(*side)),
                Fault::Crash(_) => write!(f, "{} disconnects", name(*side)),
                Fault::Hang(_) | Fault::Flood | Fault::Rubbish { .. } => {
                    write!(f, "{}'s connection stalls", name(*side))
                }
                Fault::FalseClaim => write!(f, "{winner} wins by adjudication: Invalid result claim"),
                Fault::IllegalMove(_) | Fault::Refusal(_) | Fault::Resignation => write!(f, "{} {fault}", name(*side)),
            },
        }
    }
}
