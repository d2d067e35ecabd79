//! The flags that take a group of settings.

use std::env;
use std::path::{Path, PathBuf};

use ettu_command::{Error, Flag};

use crate::adjudication::{DrawRule, ResignRule};
use crate::schedule::Policy;

/// As in Cute Chess, `movenumber=0` turns the rule off. Only fastchess lets it be left out, and there the rule is on.
pub(super) fn draw_rule(flag: Flag, notes: &mut Vec<String>) -> Result<Option<DrawRule>, Error> {
    let [after, moves, score] = flag.pick(["movenumber", "movecount", "score"])?;
    let rule = DrawRule {
        after_moves: after.or("0").number(0..=u32::MAX)?,
        moves: moves.required()?.number(0..=u32::MAX)?,
        score: score.required()?.number(0..=u32::MAX)?,
    };
    if rule.after_moves == 0 && after.setting.is_some() {
        notes.push("-draw movenumber=0 turns the rule off, as in Cute Chess: for fastchess's meaning, give 1".into());
        return Ok(None);
    }
    Ok(Some(rule))
}

/// As in Cute Chess, `movecount=0` turns the rule off.
pub(super) fn resign_rule(flag: Flag) -> Result<Option<ResignRule>, Error> {
    let [moves, score, two_sided] = flag.pick(["movecount", "score", "twosided"])?;
    let rule = ResignRule {
        moves: moves.required()?.number(0..=u32::MAX)?,
        score: score.required()?.number(0..=u32::MAX)?,
        two_sided: two_sided.or("false").truth()?,
    };
    Ok((rule.moves > 0).then_some(rule))
}

/// Folders are parted by semicolons, as in Cute Chess, or as in the system's `PATH`.
pub(super) fn folders(flag: Flag) -> Result<Vec<PathBuf>, Error> {
    let text = flag.value()?.text()?;
    if Path::new(text).is_dir() {
        return Ok(vec![text.into()]);
    }
    Ok(text.split(';').flat_map(env::split_paths).filter(|path| !path.as_os_str().is_empty()).collect())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BookFormat {
    Epd,
    Pgn,
}

impl BookFormat {
    pub fn of(path: &Path) -> Self {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn")) { Self::Pgn } else { Self::Epd }
    }
}

/// `-openings`.
#[derive(Clone, Debug)]
pub(crate) struct BookFile {
    pub path: PathBuf,
    pub format: BookFormat,
    pub shuffled: bool,
    pub plies: usize,
    /// The first opening to play, from 0.
    pub start: u64,
    pub policy: Option<Policy>,
}

impl BookFile {
    pub(super) fn parse(flag: Flag) -> Result<Self, Error> {
        let [file, format, order, plies, start, policy] =
            flag.pick(["file", "format", "order", "plies", "start", "policy"])?;
        let path = PathBuf::from(file.required()?.text()?);
        let formats = [("epd", BookFormat::Epd), ("pgn", BookFormat::Pgn)];
        let policies = [("default", None), ("encounter", Some(Policy::Encounter)), ("round", Some(Policy::Round))];
        Ok(Self {
            format: format.setting.map_or(Ok(BookFormat::of(&path)), |format| format.choice(&formats))?,
            shuffled: order.or("sequential").choice(&[("sequential", false), ("random", true)])?,
            plies: plies.or("65535").number(0..=u16::MAX)?.into(),
            start: u64::from(start.or("1").number(1..=u32::MAX)?) - 1,
            policy: policy.or("default").choice(&policies)?,
            path,
        })
    }
}
