//! Self-play data and network training for Ettu, on a CPU.
//!
//! This crate is the inside of `ettu datagen`, `ettu train` and `ettu fit`. Those commands are its stable interface.

mod checkpoint;
mod data;
mod datagen;
mod distil;
mod error;
mod fit;
mod gradient;
mod matrix;
mod model;
mod opening;
mod player;
mod sample;
mod selfplay;
mod teacher;
mod training;

#[doc(hidden)]
pub use {
    datagen::Datagen,
    error::Error,
    fit::fit,
    player::Player,
    training::{Epoch, Training},
};

fn progress_bar(length: u64, unit: &str) -> indicatif::ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = indicatif::ProgressStyle::with_template(&template).expect("the template is valid");
    indicatif::ProgressBar::new(length).with_style(style)
}
