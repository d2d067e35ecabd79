//! `cargo test -p ettu-search --features tune --test tune`

#![cfg(feature = "tune")]

use ettu_search::{PARAMETERS, Searcher, Signals, bench};

#[test]
fn the_search_follows_its_parameters_to_either_end_of_their_ranges() {
    let nodes = || bench(&mut Searcher::new(), 7, &Signals::new()).nodes;
    let (usual, mut rng) = (nodes(), fastrand::Rng::with_seed(1));
    for _ in 0..4 {
        PARAMETERS.iter().for_each(|parameter| parameter.set(if rng.bool() { i32::MIN } else { i32::MAX }));
        assert_ne!(nodes(), usual);
    }
    PARAMETERS.iter().for_each(|parameter| parameter.set(parameter.default));
    assert_eq!(nodes(), usual);

    PARAMETERS.iter().find(|parameter| parameter.name == "reduction_slope").unwrap().set(300);
    assert_ne!(nodes(), usual);
}
