//! The check before the first game: an engine must start, and must list the rules that it is to play.

use ettu_command::Error;
use ettu_core::{Rules, Switch, Variant};

use crate::config::{EngineConfig, Protocol};
use crate::fault::Halt;
use crate::line::{Identity, Offer};
use crate::player::Player;
use crate::stop::Stop;
use crate::trace::Trace;
use crate::uci::{PONDER_OPTION, UciPlayer};
use crate::xboard::XBoardPlayer;

const VARIANT_OPTION: &str = "UCI_Variant";
const CHESS960_OPTION: &str = "UCI_Chess960";

/// An engine that is fit to play.
pub struct Entrant<'a> {
    pub config: &'a EngineConfig,
    /// Unlike that of any other entrant.
    pub name: String,
    pub offers: Vec<Offer>,
    /// The options that prepare it, with their values.
    pub setup: Vec<(Offer, String)>,
    /// What is doubtful about its options.
    pub warnings: Vec<String>,
}

type Running<'a> = Box<dyn Player + 'a>;

impl<'a> Entrant<'a> {
    pub fn new(config: &'a EngineConfig, name: String) -> Self {
        Self { config, name, offers: Vec::new(), setup: Vec::new(), warnings: Vec::new() }
    }

    /// Tries each engine once. The list is cut short if the tournament is stopped meanwhile.
    pub fn admit_all(
        engines: &'a [EngineConfig],
        rules: Rules,
        trace: &Trace,
        stop: &Stop,
    ) -> Result<Vec<Self>, Error> {
        let mut entrants: Vec<Self> = Vec::new();
        for config in engines {
            let mut entrant = match Self::admit(config, rules, trace, stop) {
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

    /// Starts the engine for the games of one `table`, the number that tells its lines apart in the trace.
    pub fn start<'b>(&self, table: usize, trace: &Trace, stop: &'b Stop<'b>) -> Result<Running<'b>, Halt> {
        let (mut player, _) = greet(self.config, trace.of(format!("{}({table})", self.name)), stop)?;
        player.prepare(&self.setup)?;
        Ok(player)
    }

    fn admit(config: &'a EngineConfig, rules: Rules, trace: &Trace, stop: &Stop) -> Result<Self, String> {
        let reason = |halt: Halt| halt.to_string();
        let (mut player, identity) = greet(config, trace.of(config.label().to_owned()), stop).map_err(reason)?;
        let name = config.name.as_ref().or(identity.name.as_ref()).unwrap_or(&config.command).clone();
        let mut entrant = Self { offers: identity.offers.clone(), ..Self::new(config, name) };
        entrant.add_user_options(&identity, rules)?;
        match config.protocol {
            Protocol::Uci => {
                entrant.add_pondering(&identity);
                entrant.add_game(&identity, rules.variant())?;
            }
            Protocol::XBoard => check_features(config, &identity, rules.variant())?,
        }
        entrant.add_house_rules(&identity, rules)?;
        player.prepare(&entrant.setup).map_err(reason)?;
        player.audition(rules).map_err(reason)?;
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
            let is = |word: &str| value.eq_ignore_ascii_case(word);
            if offer.is_button && (is("") || is("true")) {
                self.set(offer, "");
            } else if offer.is_button {
                let doubt = format!("engine '{}' has the button '{name}', which '{value}' does not press", self.name);
                self.warnings.extend((!is("false")).then_some(doubt));
            } else {
                let doubt = format!("engine '{}' does not list '{value}' as a value of '{name}'", self.name);
                self.warnings.extend(offer.accept(value).is_none().then_some(doubt));
                self.set(offer, offer.accept(value).unwrap_or(value));
            }
        }
        Ok(())
    }

    /// An engine that expects to ponder spends its time more freely, so it must hear if it will not.
    fn add_pondering(&mut self, identity: &Identity) {
        match identity.offer(PONDER_OPTION) {
            Some(offer) if self.setup.iter().any(|(set, _)| set == offer) => {}
            Some(offer) => self.set(offer, &self.config.ponder.to_string()),
            None if self.config.ponder => {
                self.warnings
                    .push(format!("engine '{}' has no option '{PONDER_OPTION}', so it will not ponder", self.name));
            }
            None => {}
        }
    }

    fn add_game(&mut self, identity: &Identity, variant: Variant) -> Result<(), String> {
        match identity.offer(CHESS960_OPTION).filter(|_| variant == Variant::Chess960) {
            // UCI's way to ask for Chess960 is as chess with an option.
            Some(offer) => {
                self.add_variant(identity, Variant::Chess)?;
                self.set(offer, "true");
                Ok(())
            }
            None => self.add_variant(identity, variant),
        }
    }

    fn add_house_rules(&mut self, identity: &Identity, rules: Rules) -> Result<(), String> {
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
        self.setup.push((offer.clone(), value.to_owned()));
    }
}

fn greet<'a>(config: &EngineConfig, trace: Trace, stop: &'a Stop<'a>) -> Result<(Running<'a>, Identity), Halt> {
    match config.protocol {
        Protocol::Uci => UciPlayer::greet(config, trace, stop).map(|(it, said)| (Box::new(it) as Running, said)),
        Protocol::XBoard => XBoardPlayer::greet(config, trace, stop).map(|(it, said)| (Box::new(it) as Running, said)),
    }
}

fn check_features(config: &EngineConfig, identity: &Identity, variant: Variant) -> Result<(), String> {
    let is_listed = identity.variants.iter().any(|name| name.parse() == Ok(variant));
    if !is_listed && (variant != Variant::Chess || !identity.variants.is_empty()) {
        Err(format!("does not play {variant}: it is not in its feature variants"))
    } else if config.nodes.is_some() && !identity.counts_nodes {
        Err("cannot be held to nodes=: it lacks the feature nps".to_owned())
    } else {
        Ok(())
    }
}

/// Whether an option would have the engine play other rules than the referee's.
fn contradicts(rules: Rules, name: &str, value: &str) -> bool {
    match name.parse::<Switch>() {
        Ok(switch) => switch.applies_to(rules.variant()) && rules.with(switch, value) != Ok(rules),
        Err(_) if name.eq_ignore_ascii_case(CHESS960_OPTION) => {
            value.eq_ignore_ascii_case("true") && rules.variant() != Variant::Chess960
        }
        Err(_) => name.eq_ignore_ascii_case(VARIANT_OPTION) && value.parse() != Ok(rules.variant()),
    }
}
