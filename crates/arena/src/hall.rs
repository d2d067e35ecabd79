//! All that a run's games are played with.

use ettu_clients::{Entrant, Stop, Trace};
use ettu_command::{Error, warn};

use crate::Tournament;
use crate::endings::Endings;
use crate::engine_books::EngineBooks;

/// What all tables have in common.
pub struct Hall<'a> {
    pub tournament: &'a Tournament,
    pub entrants: Vec<Entrant<'a>>,
    pub stop: &'a Stop<'a>,
    pub(crate) books: EngineBooks<'a>,
    pub(crate) endings: Option<Endings<'a>>,
    pub(crate) trace: Trace,
}

impl<'a> Hall<'a> {
    /// Tries each engine. There is no hall if the run is stopped meanwhile.
    pub fn open(tournament: &'a Tournament, stop: &'a Stop<'a>) -> Result<Option<Self>, Error> {
        let options = &tournament.options;
        options.notes.iter().for_each(warn);
        let (books, endings) = (EngineBooks::read(tournament)?, Endings::open(&options.endings, options.rules)?);
        let log = options.log.as_ref().map(|log| log.file.open(options.resume)).transpose()?;
        let trace = Trace::new(options.debug, log, options.log.as_ref().is_some_and(|log| log.has_traffic));
        let entrants = Entrant::admit_all(&tournament.engines, options.rules, &trace, stop)?;
        Ok((!stop.is_requested()).then_some(Self { tournament, entrants, stop, books, endings, trace }))
    }
}
