//! PGN and EPD for the games that Ettu plays.
