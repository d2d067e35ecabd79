//! One game as it stands in a file.

use std::borrow::Cow;
use std::ops::Range;

use ettu_core::{Game, Outcome, Position, Rules};

use super::lexer::Kind;
use super::result::Score;
use super::source::Source;
use super::{GameResult, Record, Tags, replay, setup, tree};
use crate::error::{Cause, Error, MAX_WARNINGS};
use crate::text::{decode, excerpt};

/// One game of a file, before its moves are played. Faults in it show in [`Entry::game`] and [`Entry::record`].
///
/// Both take the rules to read the moves by. `None` leaves that to the tags. If they are silent the game is chess, or
/// Chess960 where its `FEN` and its castling need that.
///
/// ```
/// use ettu_core::Variant;
/// use ettu_records::pgn::Reader;
///
/// let text = r#"[White "Rāju"] 1. Kf3 e6 1-0"#;
/// let entry = Reader::new(text.as_bytes(), "a.pgn").next().expect("there is a game")?;
/// assert_eq!(entry.tags().get("White"), Some("Rāju"));
/// assert!(entry.game(None).is_err());
/// assert_eq!(entry.game(Some(Variant::Shatren.into()))?.moves().len(), 2);
/// # Ok::<(), ettu_records::Error>(())
/// ```
#[derive(Debug)]
pub struct Entry(pub(super) Source);

impl Entry {
    /// The tags.
    pub fn tags(&self) -> &Tags {
        &self.0.scan.tags
    }

    /// The line of the file on which the game starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.line_of(self.0.scan.span.start)
    }

    /// The game's bytes in the file, from its first tag to the end of its result. A UTF-16 file counts as UTF-8.
    pub fn span(&self) -> Range<u64> {
        let Source { offset, scan, .. } = &self.0;
        offset + scan.span.start as u64..offset + scan.span.end as u64
    }

    /// The game as it was written, with any text that stood before it.
    pub fn text(&self) -> Cow<'_, str> {
        decode(&self.0.text)
    }

    /// Whether the game is well formed and its moves end in a result. A game that was cut off, at any byte, is not.
    pub fn is_whole(&self) -> bool {
        self.0.scan.marker.is_some() && !self.0.scan.is_marker_cut && self.0.scan.fault.is_none()
    }

    /// The result after the moves or, failing that, in the `Result` tag. If they disagree the game has a fault.
    pub fn result(&self) -> GameResult {
        let marker = self.0.scan.marker.map(|(_, result)| result).filter(|&result| result != GameResult::Unknown);
        marker.or_else(|| self.tags().result()).unwrap_or_default()
    }

    /// The rules that the `Variant` and `Rules` tags name, or `None` if there are no such tags.
    pub fn rules(&self) -> Result<Option<Rules>, Error> {
        setup::rules(self.tags()).map_err(|cause| self.tag_error(cause))
    }

    /// Every comment, in the order of the file.
    pub fn comments(&self) -> impl DoubleEndedIterator<Item = String> {
        self.0.scan.movetext.iter().filter(|token| token.kind == Kind::Comment).map(|token| self.0.comment(token))
    }

    /// The main line alone. This is the quick way through a file: comments and variations are not read.
    pub fn game(&self, rules: Option<Rules>) -> Result<Game, Error> {
        let game = replay::main_line(&self.0, self.start(rules)?)?;
        self.contradiction(game.position()).map_or(Ok(game), Err)
    }

    /// The whole game. Where `rules` differ from what the tags say, the record's tags are changed to name them.
    pub fn record(&self, rules: Option<Rules>) -> Result<Record, Error> {
        let (record, faults, _) = self.record_with_faults(rules)?;
        faults.into_iter().next().map_or(Ok(record), Err)
    }

    /// As [`Entry::record`], but it goes on past faults that leave the main line sound, and returns them with the
    /// other [warnings](Entry::warnings). A bad variation is kept as a comment from its bad move on, and a result that
    /// contradicts the moves is kept as it is.
    ///
    /// ```
    /// let entry = ettu_records::pgn::Reader::new(&b"1. e4 (1. d4 Qh4) e5 *"[..], "a.pgn").next().unwrap()?;
    /// let (record, warnings) = entry.mended_record(None)?;
    /// assert!(record.to_string().contains("1. e4 (1. d4 {Qh4}) 1... e5 *"));
    /// assert!(warnings[0].to_string().starts_with("a.pgn:1: move 1... Qh4 is illegal"));
    /// # Ok::<(), ettu_records::Error>(())
    /// ```
    pub fn mended_record(&self, rules: Option<Rules>) -> Result<(Record, Vec<Error>), Error> {
        let (record, faults, slips) = self.record_with_faults(rules)?;
        Ok((record, self.doubts().chain(slips).chain(faults).collect()))
    }

    /// What a user should be told of a game that [`Entry::game`] accepts: bad variations, moves in text that was taken
    /// for a comment, wrong move numbers, and a result such as `0-0` that counts as none.
    pub fn warnings(&self, rules: Option<Rules>) -> Vec<Error> {
        let has_variations = self.0.scan.movetext.iter().any(|token| token.kind == Kind::Open);
        let start = self.start(rules).ok().filter(|start| has_variations || replay::may_be_misnumbered(&self.0, start));
        let tree = start.and_then(|start| tree::build(&self.0, &start).ok());
        self.doubts().chain(tree.into_iter().flat_map(|tree| tree.slips.into_iter().chain(tree.faults))).collect()
    }

    fn doubts(&self) -> impl Iterator<Item = Error> {
        let result = self.odd_result().map(|result| self.error_in_tag("Result", Cause::OddResult(excerpt(result))));
        let rules =
            setup::foreign_rules(self.tags()).map(|it| self.error_in_tag("Rules", Cause::ForeignRules(excerpt(it))));
        rules.into_iter().chain(self.0.all_unplayed_moves().take(MAX_WARNINGS)).chain(result)
    }

    /// The record, its faults, and its wrong move numbers.
    fn record_with_faults(&self, rules: Option<Rules>) -> Result<(Record, Vec<Error>, Vec<Error>), Error> {
        let start = self.start(rules)?;
        let mut tree = tree::build(&self.0, &start)?;
        tree.faults.extend(self.contradiction(&tree.end));
        let mut tags = self.tags().clone();
        setup::describe_rules(&mut tags, &start);
        Ok((Record { tags, line: tree.line, result: self.result(), start }, tree.faults, tree.slips))
    }

    /// The first position of a game whose structure is sound.
    fn start(&self, rules: Option<Rules>) -> Result<Position, Error> {
        if let Some((at, cause)) = &self.0.scan.fault {
            return Err(self.0.error(*at, cause.clone()));
        }
        if let Some((at, marker)) = self.0.scan.marker.filter(|&(_, marker)| marker != GameResult::Unknown) {
            let other = self.tags().result().filter(|tag| ![GameResult::Unknown, marker].contains(tag));
            if let Some(tag) = other.map(|tag| tag.to_string()).or(self.odd_result().map(excerpt)) {
                return Err(self.0.error(at, Cause::TwoResults { tag, marker }));
            }
        }
        let start = match if rules.is_some() { rules } else { self.rules()? } {
            Some(rules) => setup::start(self.tags(), rules),
            None => setup::start_of_chess(self.tags(), |start| replay::main_line(&self.0, start).is_ok()),
        };
        start.map_err(|cause| self.tag_error(cause))
    }

    /// The `Result` tag, if its points do not add up to one.
    fn odd_result(&self) -> Option<&str> {
        self.tags().get("Result").filter(|tag| Score::parse(tag).is_some_and(|score| score.result().is_none()))
    }

    /// After a draw that must be claimed, players may play on, resign or flag. Every other ending settles the result.
    /// Some programs let a bare king move on, though, and it stays lost even if it then stalemates.
    fn contradiction(&self, end: &Position) -> Option<Error> {
        let had_lost = |side| end.rules().bare_king().loses() && end.is_bare(side);
        let is_final = |outcome: &Outcome| !outcome.ending.needs_a_claim() && !outcome.winner.is_some_and(had_lost);
        let (result, outcome) = (self.result(), end.outcome().filter(is_final)?);
        let is_overruled = matches!(self.rules(), Ok(Some(tagged)) if tagged != end.rules());
        let is_sound = [GameResult::Unknown, GameResult::from_winner(outcome.winner)].contains(&result);
        let at = self.0.scan.marker.map_or(self.0.scan.span.end, |(at, _)| at);
        (!is_sound && !is_overruled).then(|| self.0.error(at, Cause::Contradiction { result, outcome }))
    }

    fn tag_error(&self, cause: Cause) -> Error {
        self.error_in_tag(if let Cause::BadTag { name, .. } = cause { name } else { "FEN" }, cause)
    }

    fn error_in_tag(&self, name: &str, cause: Cause) -> Error {
        let (index, scan) = (self.tags().iter().position(|(tag, _)| tag.eq_ignore_ascii_case(name)), &self.0.scan);
        self.0.error(index.map_or(scan.span.start, |index| scan.tag_offsets[index]), cause)
    }
}
