//! The rules of Shatren, Chadarangam and chess: legal moves, endings and notation.
