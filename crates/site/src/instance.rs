//! What the module keeps from one call to the next.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use ettu_board::{Answer, Board};
use ettu_core::Variant;
use ettu_eval::{Evaluation, Network};
use ettu_search::{BENCH_DEPTH, Searcher, Signals};

/// Each part has its own cell, since [`Instance::stop`] is called in the middle of a search.
pub(crate) struct Instance {
    board: Board,
    send: fn(&str),
    input: RefCell<Vec<u8>>,
    searcher: RefCell<Option<Searcher>>,
    signals: RefCell<Rc<Signals>>,
}

impl Instance {
    pub(crate) fn new(send: fn(&str)) -> Self {
        let board = Board::new(Variant::Shatren.into());
        Self { board, send, input: RefCell::default(), searcher: RefCell::default(), signals: RefCell::default() }
    }

    pub(crate) fn input(&self, length: usize) -> *mut u8 {
        self.input.replace(vec![0; length]);
        self.input.borrow_mut().as_mut_ptr()
    }

    pub(crate) fn load_network(&self) -> Result<(), String> {
        let network = Network::from_bytes(&self.input.take())
            .map_err(|error| format!("Ettu cannot use its network: {error}."))?;
        self.searcher().set_evaluation(Evaluation::Network(network.into()));
        Ok(())
    }

    pub(crate) fn request(&self) -> Result<(), String> {
        let input = self.input.take();
        let mut parts = input.splitn(2, |&byte| byte == b'\n');
        let (route, body) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        match self.board.answer(&String::from_utf8_lossy(route), body).map_err(|refused| refused.to_string())? {
            Answer::Ready(json) => (self.send)(&json),
            Answer::Search(search) => {
                let signals = Rc::new(Signals::new());
                self.signals.replace(Rc::clone(&signals));
                search.run(&mut self.searcher(), &signals, &|json| (self.send)(&json));
            }
        }
        Ok(())
    }

    pub(crate) fn bench(&self, depth: u32) {
        let depth = if depth == 0 { BENCH_DEPTH } else { depth };
        let bench = ettu_search::bench(&mut self.searcher(), depth, &Signals::new());
        (self.send)(&format!("{} nodes {} nps", bench.nodes, bench.nodes_per_second()));
    }

    pub(crate) fn stop(&self) {
        self.signals.borrow().stop();
    }

    /// Made when first needed, so that a worker which answers only for the rules has no hash table.
    fn searcher(&self) -> RefMut<'_, Searcher> {
        let without_network = || Searcher::with_evaluation(Evaluation::Handcrafted);
        RefMut::map(self.searcher.borrow_mut(), |searcher| searcher.get_or_insert_with(without_network))
    }
}
