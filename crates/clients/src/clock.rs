//! Time controls, and one side's clock.

use std::fmt;
use std::time::Duration;

/// About 115 days: more than any game needs, and small enough that sums of times cannot overflow.
const MAX_SECONDS: f64 = 1e7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    Unlimited,
    PerMove(Duration),
    Period { moves: Option<u32>, time: Duration, increment: Duration },
}

impl TimeControl {
    /// Reads `inf` or `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
    pub fn parse(text: &str) -> Option<Self> {
        if matches!(text, "inf" | "infinite") {
            return Some(Self::Unlimited);
        }
        let (moves, rest) = text.split_once('/').unwrap_or(("0", text));
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let (minutes, time) = time.split_once(':').unwrap_or(("0", time));
        let moves = Some(moves.parse().ok()?).filter(|&moves| moves > 0);
        let (time, increment) = (seconds(minutes)? * 60 + seconds(time)?, seconds(increment)?);
        (!(time + increment).is_zero()).then_some(Self::Period { moves, time, increment })
    }

    /// Reads the seconds of `st=`.
    pub fn parse_per_move(text: &str) -> Option<Self> {
        seconds(text).filter(|time| !time.is_zero()).map(Self::PerMove)
    }
}

fn seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.strip_suffix('s').unwrap_or(text).parse().ok()?;
    (0.0..=MAX_SECONDS).contains(&seconds).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// The form of PGN's `TimeControl` tag.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        match *self {
            Self::Unlimited => f.write_str("-"),
            Self::PerMove(time) => write!(f, "{}/move", seconds(time)),
            Self::Period { moves, time, increment } => {
                if let Some(moves) = moves {
                    write!(f, "{moves}/")?;
                }
                write!(f, "{}", seconds(time))?;
                if increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(increment)) }
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    control: TimeControl,
    left: Duration,
    moves_made: u32,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        let left = match control {
            TimeControl::Unlimited => Duration::ZERO,
            TimeControl::PerMove(time) => time,
            // As in Cute Chess, the first move has its increment in hand.
            TimeControl::Period { time, increment, .. } => time + increment,
        };
        Self { control, left, moves_made: 0 }
    }

    /// The time that the next move may take, if there is a limit.
    pub fn allowance(&self) -> Option<Duration> {
        (self.control != TimeControl::Unlimited).then_some(self.left)
    }

    pub fn press(&mut self, spent: Duration) {
        let TimeControl::Period { increment, .. } = self.control else { return };
        self.left = self.left.saturating_sub(spent) + increment;
        self.count_move();
    }

    /// A move from a book counts toward the period, but takes no time and earns no increment.
    pub fn count_move(&mut self) {
        let TimeControl::Period { moves, time, .. } = self.control else { return };
        self.moves_made += 1;
        if moves.is_some_and(|moves| self.moves_made.is_multiple_of(moves)) {
            self.left += time;
        }
    }

    /// The time words of `go`, given White's and Black's clocks and the index of the side to move.
    pub fn go_words(clocks: &[Self; 2], mover: usize) -> String {
        let own = &clocks[mover];
        match own.control {
            TimeControl::Unlimited => String::new(),
            TimeControl::PerMove(time) => format!(" movetime {}", time.as_millis()),
            TimeControl::Period { moves, increment, .. } => {
                // Many engines want both clocks, so an opponent without one is shown with the mover's.
                let [(wtime, winc), (btime, binc)] = clocks.map(|clock| match clock.control {
                    TimeControl::Period { increment, .. } => (clock.left, increment),
                    _ => (own.left, increment),
                });
                // To some engines a time of zero means no limit.
                let mut words = format!(" wtime {} btime {}", wtime.as_millis().max(1), btime.as_millis().max(1));
                if !(winc + binc).is_zero() {
                    words += &format!(" winc {} binc {}", winc.as_millis(), binc.as_millis());
                }
                if let Some(moves) = moves {
                    words += &format!(" movestogo {}", moves - own.moves_made % moves);
                }
                words
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(text: &str) -> Clock {
        Clock::new(TimeControl::parse(text).unwrap())
    }

    #[test]
    fn time_controls_are_read_as_cute_chess_writes_them() {
        let forms = [("10+0.1", "10+0.1"), ("40/60", "40/60"), ("40/1:30+0.57", "40/90+0.57"), ("inf", "-")];
        for (text, tag) in forms {
            assert_eq!(TimeControl::parse(text).unwrap().to_string(), tag);
        }
        for text in ["", "0", "-5", "10+", "10+-1", "1,5", "40/", "x/60", "nan", "1e99", "40/60/5"] {
            assert_eq!(TimeControl::parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_increment_comes_before_the_first_move() {
        assert_eq!(Clock::go_words(&[clock("2+0.5"), clock("0+1")], 0), " wtime 2500 btime 1000 winc 500 binc 1000");
    }

    #[test]
    fn a_new_period_adds_its_time_to_what_is_left() {
        let mut clocks = [clock("2/10"); 2];
        clocks[0].press(Duration::from_secs(3));
        assert_eq!(Clock::go_words(&clocks, 0), " wtime 7000 btime 10000 movestogo 1");
        clocks[0].press(Duration::from_secs(3));
        assert_eq!(Clock::go_words(&clocks, 0), " wtime 14000 btime 10000 movestogo 2");
    }

    #[test]
    fn book_moves_count_toward_the_period_and_earn_no_increment() {
        let mut clocks = [clock("2/10+1"); 2];
        (0..3).for_each(|_| clocks[0].count_move());
        assert_eq!(Clock::go_words(&clocks, 0), " wtime 21000 btime 11000 winc 1000 binc 1000 movestogo 1");
    }

    #[test]
    fn each_side_hears_its_own_kind_of_limit() {
        let mut clocks = [Clock::new(TimeControl::parse_per_move("0.25").unwrap()), clock("1+0.01")];
        clocks.iter_mut().for_each(|clock| clock.press(Duration::from_millis(100)));
        assert_eq!(Clock::go_words(&clocks, 0), " movetime 250");
        assert_eq!(Clock::go_words(&clocks, 1), " wtime 920 btime 920 winc 10 binc 10");
    }
}
