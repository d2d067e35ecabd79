//! The check before the first game: an engine must start, and must list the rules that it is to play.

use ettu_core::{Rules, Switch, Variant};

use super::fault::Halt;
use super::listener::Identity;
use super::player::Player;
use super::trace::Trace;
use super::uci::Offer;
use crate::config::EngineConfig;
use crate::stop::Stop;
use crate::{Error, Tournament};

const VARIANT_OPTION: &str = "UCI_Variant";
const CHESS960_OPTION: &str = "UCI_Chess960";

/// An engine that is fit to play.
pub(crate) struct Entrant<'a> {
    pub config: &'a EngineConfig,
    /// Unlike that of any other entrant.
    pub name: String,
    /// The `setoption` lines that prepare it.
    pub setup: Vec<String>,
    /// What is doubtful about its options.
    pub warnings: Vec<String>,
}

impl<'a> Entrant<'a> {
    /// Tries each engine once. The list is cut short if the tournament is stopped meanwhile.
    pub fn admit_all(tournament: &'a Tournament, stop: &Stop) -> Result<Vec<Self>, Error> {
        let mut entrants: Vec<Self> = Vec::new();
        for config in &tournament.engines {
            let mut entrant = match Self::admit(config, tournament.options.rules, tournament.options.debug, stop) {
                Ok(entrant) => entrant,
                Err(_) if stop.is_requested() => break,
                Err(reason) => return Err(Error::Engine { name: config.label().to_owned(), reason }),
            };
            let mut names = (2..).map(|number| format!("{} ({number})", entrant.name));
            let is_free = |name: &String| entrants.iter().all(|other| other.name != *name);
            if !is_free(&entrant.name) {
                entrant.name = names.find(is_free).unwrap_or_default();
            }
            entrants.push(entrant);
        }
        Ok(entrants)
    }

    fn admit(config: &'a EngineConfig, rules: Rules, debug: bool, stop: &Stop) -> Result<Self, String> {
        let reason = |halt: Halt| halt.to_string();
        let trace = Trace(debug.then(|| config.label().to_owned()));
        let (mut player, identity) = Player::greet(config, trace, stop).map_err(reason)?;
        let name = config.name.as_ref().or(identity.name.as_ref()).unwrap_or(&config.command).clone();
        let mut entrant = Self { config, name, setup: Vec::new(), warnings: Vec::new() };
        entrant.add_user_options(&identity, rules)?;
        entrant.add_rules(&identity, rules)?;
        player.prepare(&entrant.setup).map_err(reason)?;
        player.quit();
        Ok(entrant)
    }

    /// Scripts give the same options to every engine, so one that does not fit is only a warning.
    fn add_user_options(&mut self, identity: &Identity, rules: Rules) -> Result<(), String> {
        for (name, value) in &self.config.options {
            if contradicts(rules, name, value) {
                return Err(format!("has option.{name}={value}, but the game is {rules}: set rules with -variant"));
            }
            let Some(offer) = identity.offer(name) else {
                self.warnings.push(format!("engine '{}' has no option '{name}'", self.name));
                continue;
            };
            if offer.accept(value).is_none() {
                self.warnings.push(format!("engine '{}' does not list '{value}' as a value of '{name}'", self.name));
            }
            self.set(offer, offer.accept(value).unwrap_or(value));
        }
        Ok(())
    }

    fn add_rules(&mut self, identity: &Identity, rules: Rules) -> Result<(), String> {
        let variant = rules.variant();
        match identity.offer(CHESS960_OPTION).filter(|_| variant == Variant::Chess960) {
            // UCI's way to ask for Chess960 is as chess with an option.
            Some(offer) => {
                self.add_variant(identity, Variant::Chess)?;
                self.set(offer, "true");
            }
            None => self.add_variant(identity, variant)?,
        }
        for (switch, value) in rules.house_rules() {
            let refusal = |why| format!("cannot play the house rule {switch}={value}: {why}");
            let offer = identity.offer(switch.name()).ok_or_else(|| refusal(format!("it lists no option {switch}")))?;
            let choices = || refusal(format!("its {switch} lists only {}", offer.choices.join(", ")));
            self.set(offer, offer.accept(value).ok_or_else(choices)?);
        }
        Ok(())
    }

    fn add_variant(&mut self, identity: &Identity, variant: Variant) -> Result<(), String> {
        let refusal = |why| format!("does not play {variant}: {why}");
        match identity.offer(VARIANT_OPTION) {
            Some(offer) => {
                let choice = offer.choices.iter().find(|choice| choice.parse() == Ok(variant));
                let choices = || refusal(format!("its {VARIANT_OPTION} lists only {}", offer.choices.join(", ")));
                self.set(offer, choice.ok_or_else(choices)?);
            }
            None if variant == Variant::Chess => {}
            None => return Err(refusal(format!("it lists no option {VARIANT_OPTION}"))),
        }
        Ok(())
    }

    fn set(&mut self, offer: &Offer, value: &str) {
        let keyword = if value.is_empty() { "" } else { " value " };
        self.setup.push(format!("setoption name {}{keyword}{value}", offer.name));
    }
}

/// Whether an option would have the engine play other rules than the referee's.
fn contradicts(rules: Rules, name: &str, value: &str) -> bool {
    match name.parse::<Switch>() {
        Ok(switch) => rules.variant().has_house_rules() && rules.with(switch, value) != Ok(rules),
        Err(_) if name.eq_ignore_ascii_case(CHESS960_OPTION) => {
            value.eq_ignore_ascii_case("true") && rules.variant() != Variant::Chess960
        }
        Err(_) => name.eq_ignore_ascii_case(VARIANT_OPTION) && value.parse() != Ok(rules.variant()),
    }
}

impl Identity {
    fn offer(&self, name: &str) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.name.eq_ignore_ascii_case(name))
    }
}
