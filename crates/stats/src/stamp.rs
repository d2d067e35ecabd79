//! The `Schedule` tag, by which a game in a file is traced to its place in a tournament.

use std::fmt;

use ettu_records::pgn::Tags;

/// Written as `v1 9c1f2e0b7a64d358 game 17 pair 9 engines 2 1`, with numbers that count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub tournament: u64,
    pub game: u64,
    pub pair: u64,
    /// White's and Black's places on the command line.
    pub engines: [u64; 2],
}

impl Stamp {
    pub const TAG: &str = "Schedule";
    /// The tag that tells apart runs of one schedule with other programs or adjudication.
    pub const TERMS_TAG: &str = "Terms";

    pub fn read(tags: &Tags) -> Option<Self> {
        let words: Vec<_> = tags.get(Self::TAG)?.split_whitespace().collect();
        let ["v1", id, "game", game, "pair", pair, "engines", white, black] = words[..] else { return None };
        let [game, pair, white, black] = [game, pair, white, black].map(|it| it.parse::<u64>().ok()?.checked_sub(1));
        Some(Self {
            tournament: u64::from_str_radix(id, 16).ok()?,
            game: game?,
            pair: pair?,
            engines: [white?, black?],
        })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [game, pair, white, black] = [self.game, self.pair, self.engines[0], self.engines[1]].map(|it| it + 1);
        write!(f, "v1 {:016x} game {game} pair {pair} engines {white} {black}", self.tournament)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_of_the_tag_is_still_read() {
        let (mut tags, text) = (Tags::default(), "v1 00000000000000ff game 17 pair 9 engines 2 1");
        tags.set("Schedule", text);
        let stamp = Stamp { tournament: 255, game: 16, pair: 8, engines: [1, 0] };
        assert_eq!((Stamp::read(&tags), stamp.to_string().as_str()), (Some(stamp), text));
    }
}
