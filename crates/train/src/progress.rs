//! The bar that a long run shows.

use indicatif::{ProgressBar, ProgressStyle};

pub fn bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    ProgressBar::new(length).with_style(ProgressStyle::with_template(&template).expect("the template is valid"))
}
