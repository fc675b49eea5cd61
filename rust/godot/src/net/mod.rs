//! One hit on the server, and its feedback on every machine.
//!
//! The server runs a hit's effects and sends those that clients play, as one reliable message of
//! plain values, through a [`MeleeNetwork`](crate::classes::MeleeNetwork) node that exists only
//! once a peer has connected. A client finds each effect among those it has loaded ([`catalogue`]).
//! One that predicts plays some at contact, and keeps a [`ledger`] so that none plays twice.

mod catalogue;
mod dispatch;
mod ledger;
mod message;
mod paths;
mod playback;
mod seat;
mod session;
mod wire;

pub use catalogue::{Listing, file_of};
pub use dispatch::{Dispatch, Route};
pub use playback::receive;
pub use seat::{Seat, has_authority, with_route_for_script};
pub use session::{link_for, start};

pub fn shut_down() {
    session::clear();
    catalogue::clear();
}
