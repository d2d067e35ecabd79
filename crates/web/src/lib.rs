//! Ettu's board in the browser.
//!
//! The server carries the page's requests to `ettu-board`, and holds no game, so any number of tabs can share it. The
//! page in `page/` holds the game and no rule.

mod files;
mod guard;
mod pool;
mod routes;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use axum::serve::ListenerExt;
use ettu_core::Rules;
use ettu_tables::Tables;

/// The board's server, listening on the loopback address.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    rules: Rules,
}

impl Server {
    /// Listens on `port`, or on a free one if that is 0. A new visitor gets a game under `rules`.
    pub fn bind(port: u16, rules: Rules) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { address: listener.local_addr()?, listener, rules })
    }

    /// The board's address.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Shows the board in the user's browser.
    pub fn open_browser(&self) -> io::Result<()> {
        open::that_detached(self.url())
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        self.run_with_tables(Tables::new())
    }

    /// The same, with `tables` for the board and its engine. A file that proves damaged is named on standard error.
    pub fn run_with_tables(self, tables: Tables) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().on_thread_start(pool::give_way).enable_all().build()?.block_on(
            async {
                // Nagle's algorithm would hold a search's first line back for tens of milliseconds.
                let listener =
                    tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
                axum::serve(listener, routes::router(self.rules, tables)).await
            },
        )
    }
}
