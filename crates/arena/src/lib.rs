//! Engine tournaments for the games that Ettu plays.
