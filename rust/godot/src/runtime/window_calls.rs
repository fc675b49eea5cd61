//! Opens and closes a window of either kind when a script asks.

use std::cell::RefCell;

use godot::prelude::*;

use super::windows::following_of;
use super::{roster, tag_windows, time};
use crate::classes::MeleeTraceWindow;
use crate::{ids, report};

/// A call to `open()` or `close()` on a window of either kind.
#[derive(Clone, Copy)]
pub struct Call {
    pub window: InstanceId,
    pub opens: bool,
    tick: f64,
}

thread_local! {
    /// Calls on windows that have method keys. The keys are read from the clip, which is exact, so
    /// the calls that they make must be told from a script's. That is known once the phase has ended.
    static DOUBTFUL: RefCell<Vec<Call>> = RefCell::default();
}

pub fn clear() {
    DOUBTFUL.take();
}

pub fn call(window: &Gd<Node>, opens: bool) {
    if !super::on_main_thread(window, if opens { "open" } else { "close" }) {
        return;
    }
    if opens && !window.is_inside_tree() {
        return report::fault(
            window,
            "`open` was called outside the scene tree, so it did nothing. Call it after \
             `add_child`.",
        );
    }
    let window = window.instance_id();
    roster::place_now(window);
    let call = Call { window, opens, tick: time::now().to };
    match following_of(window).is_some_and(|following| following.has_keys()) {
        true => DOUBTFUL.with_borrow_mut(|calls| calls.push(call)),
        false => obey(call),
    }
}

pub(super) fn judge() {
    let by_script = |call: &Call| {
        following_of(call.window)
            .is_some_and(|following| !following.may_have_called_keys(call.tick))
    };
    DOUBTFUL.take().into_iter().filter(by_script).for_each(obey);
}

fn obey(call: Call) {
    match (roster::holder(call.window), ids::find::<MeleeTraceWindow>(call.window)) {
        (Some(fighter), Some(window)) if call.opens => {
            drop(fighter.open_by_hand(MeleeTraceWindow::attack(&window)))
        }
        (Some(fighter), _) => fighter.close_where(|swing| swing.data.window == Some(call.window)),
        _ => tag_windows::obey(call),
    }
}
