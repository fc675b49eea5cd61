//! Ties each MeleeTraceWindow to its trace and its clips.

use std::rc::Weak;

use godot::prelude::*;
use melee_core::timing::MixerStep;
use melee_core::trace::{MixerId, Socket, SocketIds, Window, WindowHost};

use super::Fighter;
use super::following::Following;
use super::roster::{self, Member};
use super::swings::{Attack, LiveSwing, SwingData};
use crate::animation::{Binding, Clip, Interest, Listener};
use crate::classes::{MeleeTrace, MeleeTraceWindow};
use crate::ids::{self, key_of};
use crate::watched::{Copied, TRACES};
use crate::{report, scene};

pub struct PlacedWindow {
    node: InstanceId,
    socket_ids: Vec<String>,
    pub(super) following: Following,
    attack: Copied<Option<Attack>, TRACES>,
}

pub fn is_open(window: InstanceId) -> bool {
    roster::holder(window)
        .is_some_and(|fighter| fighter.is_tracing(|swing| swing.data.window == Some(window)))
}

/// None, with a message, if it has no trace.
pub fn trace_of(window: &Gd<MeleeTraceWindow>) -> Option<InstanceId> {
    let node = window.clone().upcast::<Node>();
    let chosen = window.bind().trace.id();
    let above =
        || scene::lineage(&node).find(ids::is::<MeleeTrace>).map(|trace| trace.instance_id());
    let trace = chosen.or_else(above);
    if trace.is_none() {
        report::fault(
            window,
            "has no MeleeTrace above it, so it never opens. Move it under one, or set `trace`.",
        );
    }
    trace
}

/// Returns false if it must be tried again.
pub(super) fn place(window: &Gd<MeleeTraceWindow>) -> bool {
    let fighter = trace_of(window).and_then(roster::existing);
    roster::assign(Member::Window, window.instance_id(), fighter.as_ref());
    fighter.is_some_and(|fighter| fighter.place_window(window))
}

impl Fighter {
    pub(super) fn window_nodes(&self) -> Vec<InstanceId> {
        self.windows.borrow().iter().map(|placed| placed.node).collect()
    }

    fn place_window(&self, window: &Gd<MeleeTraceWindow>) -> bool {
        let Some(wielder) = self.wielder.node() else { return false };
        let (node, settings) = (window.instance_id(), window.bind().clip_settings());
        let socket_ids = window.bind().socket_id_list();
        let was_bound =
            self.windows.borrow().iter().any(|old| old.node == node && old.following.was_bound);
        let found = settings.bind(&window.clone().upcast(), &wielder.clone().upcast(), was_bound);
        let (placed, bindings) = (found.is_some(), found.unwrap_or_default());
        let following =
            Following::new(node, bindings, was_bound, &(self.me.clone() as Weak<dyn Listener>));
        let old = self.windows.borrow_mut().extract_if(.., |old| old.node == node).next();
        // An open swing carries on if nothing that times it has changed.
        if !old.as_ref().is_some_and(|old| {
            old.socket_ids == socket_ids && old.following.timed().eq(following.timed())
        }) {
            self.tracer.remove_window(key_of(node));
            for Binding { mixer, ranges, .. } in following.timed() {
                self.tracer.add_window(Window::new(
                    key_of(node),
                    key_of(*mixer),
                    ranges.clone(),
                    SocketIds::new(socket_ids.clone()),
                ));
            }
        }
        self.windows.borrow_mut().reserve_exact(1);
        self.windows.borrow_mut().push(PlacedWindow {
            node,
            socket_ids,
            following: following.clone(),
            attack: Copied::default(),
        });
        old.iter().map(|old| &old.following).chain([&following]).for_each(Following::reconsider);
        self.prepare_clips(&following);
        placed
    }

    /// The first character to bind a clip bakes it now, while the game is loading, not in its first swing.
    fn prepare_clips(&self, following: &Following) {
        for binding in following.timed() {
            for range in binding.ranges.iter().filter(|range| {
                ids::find_key(range.clip).is_some_and(|clip| Clip::of(&clip).is_new())
            }) {
                self.sockets
                    .borrow()
                    .iter()
                    .for_each(|socket| drop(socket.curves(key_of(binding.mixer), range.clip)));
            }
        }
    }

    pub(super) fn remove_window(&self, node: InstanceId) {
        self.tracer.remove_window(key_of(node));
        self.tracer
            .open_swings_where(|swing| swing.data.window == Some(node))
            .iter()
            .for_each(|swing| self.tracer.interrupt(swing));
        let removed = self.windows.borrow_mut().extract_if(.., |placed| placed.node == node).next();
        removed.inspect(|placed| placed.following.reconsider());
    }

    /// Its windows that follow a clip which has been edited.
    pub(super) fn outdated_windows(&self) -> Vec<InstanceId> {
        self.windows
            .borrow()
            .iter()
            .filter(|placed| placed.following.is_outdated())
            .map(|placed| placed.node)
            .collect()
    }
}

impl Listener for Fighter {
    fn add_interest(&self, interest: &mut Interest) {
        interest.all |= self.guided.get();
        self.windows.borrow().iter().for_each(|placed| placed.following.add_interest(interest));
    }

    fn step(&self, mixer: MixerId, step: &MixerStep) {
        // A mixer says only once that it has stopped.
        if self.is_alive() && (step.playheads.is_empty() || !self.is_paused()) {
            self.tracer.step(mixer, step, self);
            if self.tracer.is_active() {
                self.activate();
            }
        }
    }

    fn is_paused(&self) -> bool {
        self.refresh();
        self.paused.get()
    }

    fn rebind(&self) {
        self.window_nodes().into_iter().for_each(|window| roster::changed(Member::Window, window));
        if !self.guided.get() {
            self.guides.take();
        }
    }
}

impl WindowHost<SwingData> for Fighter {
    fn begin_swing(&self, window: u64) -> Option<LiveSwing> {
        let windows = self.windows.borrow();
        let placed = windows.iter().find(|placed| key_of(placed.node) == window)?;
        let attack =
            placed.attack.get(|| ids::find(placed.node).as_ref().map(MeleeTraceWindow::attack));
        drop(windows);
        self.new_swing(Option::clone(&attack)?)
    }

    fn overlapped(&self, earlier: &LiveSwing, later: &LiveSwing) {
        let node_of =
            |swing: &LiveSwing| ids::find::<Node>(swing.data.window.unwrap_or(self.trace_id));
        if (earlier.data.window != later.data.window || later.data.window.is_none())
            && let (Some(earlier), Some(later)) = (node_of(earlier), node_of(later))
        {
            let first = if earlier == later {
                "an earlier swing".to_owned()
            } else {
                report::name_of(&earlier)
            };
            report::fault(
                &later,
                format_args!(
                    "opened while {first} was still open on the same socket, which closed that \
                     early. Space them apart, fold them into one, or give each its own \
                     `socket_ids`."
                ),
            );
        }
    }
}
