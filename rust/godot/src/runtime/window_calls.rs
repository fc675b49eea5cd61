//! Opens and closes a window of either kind when a script asks.

use std::cell::RefCell;

use godot::prelude::*;

use super::{driver, roster, tag_windows};
use crate::animation::keys::{self, Suspect};
use crate::classes::MeleeTraceWindow;
use crate::{ids, report};

/// A window is sent this once the nodes have all processed, and before any deferred call is made.
/// The engine's queue keeps only 16 bits of it.
pub const NOTIFICATION_PROCESSED: i32 = 19_796;

/// A call to `open()` or `close()` on a window of either kind.
#[derive(Clone, Copy)]
pub struct Call {
    pub window: InstanceId,
    pub opens: bool,
}

thread_local! {
    /// Calls that may be a method key's. Those still here when the phase ends were a script's.
    static DOUBTFUL: RefCell<Vec<(Call, Vec<Suspect>)>> = RefCell::default();
}

pub fn clear() {
    DOUBTFUL.take();
}

pub fn call(window: &Gd<Node>, opens: bool) {
    if !super::on_main_thread(window, if opens { "open" } else { "close" }) {
        return;
    }
    let call = Call { window: window.instance_id(), opens };
    let in_tree = window.is_inside_tree();
    if in_tree {
        roster::place_now(call.window);
    }
    let mut suspects = keys::suspects(call.window);
    // No deferred call is made in the middle of a sweep.
    suspects.retain(|suspect| !(suspect.deferred && driver::is_sweeping()));
    let is_behind_another =
        DOUBTFUL.with_borrow(|calls| calls.iter().any(|(other, _)| other.window == call.window));
    if suspects.is_empty() && !is_behind_another {
        return obey(call);
    }
    DOUBTFUL.with_borrow_mut(|calls| calls.push((call, suspects)));
    if in_tree {
        window.clone().notify_deferred_thread_group(NOTIFICATION_PROCESSED);
    }
}

pub fn drop_where(is_guilty: impl Fn(&Suspect) -> bool) {
    DOUBTFUL
        .with_borrow_mut(|calls| calls.retain(|(_, suspects)| !suspects.iter().any(&is_guilty)));
}

/// No step has ended since the calls so far, so they were a script's.
pub fn acquit() {
    DOUBTFUL.with_borrow_mut(|calls| calls.iter_mut().for_each(|(_, suspects)| suspects.clear()));
}

pub(super) fn obey_the_rest() {
    DOUBTFUL.take().into_iter().for_each(|(call, _)| obey(call));
}

fn obey(call: Call) {
    let Some(window) = ids::find::<Node>(call.window) else { return };
    if call.opens && !window.is_inside_tree() {
        return report::fault(
            &window,
            "`open` was called outside the scene tree, so it did nothing. Call it after \
             `add_child`.",
        );
    }
    match (roster::holder(call.window), window.try_cast::<MeleeTraceWindow>()) {
        (Some(fighter), Ok(window)) if call.opens => {
            drop(fighter.open_by_hand(MeleeTraceWindow::attack(&window)))
        }
        (Some(fighter), _) => fighter.close_where(|swing| swing.data.window == Some(call.window)),
        _ => tag_windows::obey(call),
    }
}
