//! Analysis of positions and games with Ettu.
