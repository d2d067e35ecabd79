//! Self-play data and network training for Ettu, on a CPU.
//!
//! This crate is the inside of `ettu datagen`, `ettu train` and `ettu fit`. Those commands are its stable interface.
//!
//! Games come from a `source`, and `datagen` keeps them in a `data` file. A `stream` deals them out as samples, to
//! `learn` from in a run of `training`. The `recipe` is a series of such steps.

mod data;
mod datagen;
mod error;
mod fit;
mod game;
mod games;
mod learn;
mod progress;
mod recipe;
mod settings;
mod source;
mod stream;
mod training;

#[doc(hidden)]
pub use {
    datagen::Datagen,
    error::Error,
    ettu_tables::Tables,
    fit::{fit, games_of, judge_endings, judge_error},
    recipe::Recipe,
    settings::Settings,
    source::Player,
    training::{Epoch, Fresh, Training},
};
