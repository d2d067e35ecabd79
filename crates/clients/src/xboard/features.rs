//! What an XBoard engine says that it can do.

use std::time::{Duration, Instant};

use ettu_core::{Move, Position};

use super::parse;
use crate::fault::{Halt, quote};
use crate::line::{Identity, Offer, Reply};
use crate::link::Link;
use crate::listener::Heard;

/// An engine of the protocol's first version says nothing, and is taken to be ready after this long.
const FIRST_VERSION_WAIT: Duration = Duration::from_secs(8);
/// The options that are commands of their own.
pub(super) const STANDARD_OPTIONS: [&str; 3] = ["memory", "cores", "egtpath "];

#[derive(Default)]
pub(super) struct Features {
    /// It has listed none.
    pub is_first_version: bool,
    pub ping: bool,
    pub setboard: bool,
    pub san: bool,
    pub usermove: bool,
    pub no_clocks: bool,
    pub no_reuse: bool,
}

impl Features {
    pub fn negotiate(link: &mut Link) -> Result<(Self, Identity), Halt> {
        let (mut features, mut identity) = (Self { is_first_version: true, ..Self::default() }, Identity::default());
        let (start, mut is_busy) = (Instant::now(), false);
        link.send("xboard\nprotover 2");
        loop {
            let wait = if is_busy { link.patience() } else { link.config.scaled(FIRST_VERSION_WAIT) };
            let listed = link.wait(start + wait, |Heard { reply, .. }| match reply {
                Reply::Features(listed) => Some(listed),
                _ => None,
            })?;
            let Some(listed) = listed else {
                return if is_busy { Err(link.silence("feature done=1")) } else { Ok((features, identity)) };
            };
            features.is_first_version = false;
            for (name, value) in &listed {
                let verdict = if features.take(name, value, &mut identity) { "accepted" } else { "rejected" };
                link.send(&format!("{verdict} {name}"));
            }
            match listed.iter().rfind(|(name, _)| name == "done") {
                Some((_, value)) if value == "1" => return Ok((features, identity)),
                done => is_busy |= done.is_some(),
            }
        }
    }

    pub fn move_prefix(&self) -> &'static str {
        if self.usermove { "usermove " } else { "" }
    }

    pub fn write_move(&self, position: &Position, mv: Move) -> String {
        if self.san { position.san(mv) } else { position.xboard(mv) }
    }

    fn take(&mut self, name: &str, value: &str, identity: &mut Identity) -> bool {
        let (is_on, list) = (value == "1", value.split(',').map(str::trim));
        match name {
            "ping" => self.ping = is_on,
            "setboard" => self.setboard = is_on,
            "san" => self.san = is_on,
            "usermove" => self.usermove = is_on,
            "time" => self.no_clocks = !is_on,
            "reuse" => self.no_reuse = !is_on,
            "nps" => identity.counts_nodes = is_on,
            "myname" => identity.name = Some(quote(value)).filter(|name| !name.is_empty()),
            "variants" => identity.variants = list.map(quote).collect(),
            "memory" => identity.offers.extend(is_on.then(|| Offer::named("memory"))),
            "smp" => identity.offers.extend(is_on.then(|| Offer::named("cores"))),
            "egt" => identity.offers.extend(list.map(|kind| Offer::named(&format!("egtpath {kind}")))),
            "option" => identity.offers.extend(parse::offer(value)),
            // The referee sends no signals, colours or offers, whichever way these are set.
            "done" | "sigint" | "sigterm" | "colors" | "draw" | "debug" => {}
            _ => return false,
        }
        true
    }
}
