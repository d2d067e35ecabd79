//! The networks that ship with Ettu. A program that never asks for one, as the site does not, is linked without them.

use std::sync::{Arc, OnceLock};

use ettu_core::PieceSet;

use super::shape::UNITS;
use super::trained::Network;

const SHIPPED: [&[u8]; 2] = [include_bytes!("../../ettu.nnue"), include_bytes!("../../shatranj.nnue")];

#[cfg(not(feature = "_evalfile"))]
static FILES: [&[u8]; 2] = SHIPPED;
/// The builder's own network takes the place of the one for the same pieces.
#[cfg(feature = "_evalfile")]
static FILES: [&[u8]; 2] = {
    let (own, mut files) = (include_bytes!(env!("EVALFILE")).as_slice(), SHIPPED);
    assert!(matches!(own, [b'E', b'T', b'T', b'U', b'N', b'N', ..]), "this is not an Ettu network");
    let names_its_pieces = own[8] >= 3;
    files[if names_its_pieces { own[16] as usize } else { PieceSet::Chess.index() }] = own;
    files
};

/// The blocks in a row of the network for the pieces of chess.
pub(super) const USUAL_BLOCKS: usize = u16::from_le_bytes([FILES[0][12], FILES[0][13]]) as usize / UNITS;

impl Network {
    /// The network that ships with Ettu for the pieces of chess, which Shatren and Chadarangam also use.
    pub fn built_in() -> Arc<Self> {
        Self::built_in_for(PieceSet::Chess)
    }

    /// The network that ships with Ettu for a set of pieces.
    pub fn built_in_for(pieces: PieceSet) -> Arc<Self> {
        static NETWORKS: [OnceLock<Arc<Network>>; 2] = [const { OnceLock::new() }; 2];
        let read = || Arc::new(Self::from_bytes(FILES[pieces.index()]).expect("a built-in network is sound"));
        Arc::clone(NETWORKS[pieces.index()].get_or_init(read))
    }
}
