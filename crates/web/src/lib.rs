//! Ettu's board in the browser.
