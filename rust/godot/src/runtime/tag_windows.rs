//! Grants a MeleeTagWindow's tags while its span of a clip plays.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::AnimationPlayer;
use godot::prelude::*;
use melee_core::timing::{MixerStep, WindowTimer};
use melee_core::trace::MixerId;

use super::following::Following;
use super::roster::{self, Member};
use super::window_calls::Call;
use super::{states, time};
use crate::animation::{Interest, Listener};
use crate::classes::MeleeTagWindow;
use crate::convert::to_strings;
use crate::ids::{self, IdMap, key_of};
use crate::{report, scene};

struct TagWindow {
    node: InstanceId,
    character: InstanceId,
    following: RefCell<Following>,
    timers: RefCell<Vec<(MixerId, WindowTimer)>>,
    open: Cell<bool>,
    /// The mixer whose clip holds it open by standing on its start.
    on_threshold: Cell<Option<MixerId>>,
}

thread_local! {
    static WINDOWS: RefCell<IdMap<InstanceId, Rc<TagWindow>>> = RefCell::default();
}

fn existing(node: InstanceId) -> Option<Rc<TagWindow>> {
    WINDOWS.with_borrow(|windows| windows.get(&node).cloned())
}

pub fn clear() {
    WINDOWS.take();
}

pub fn is_open(node: InstanceId) -> bool {
    existing(node).is_some_and(|window| window.open.get())
}

pub(super) fn obey(call: Call) {
    existing(call.window).inspect(|window| window.set_open(call.opens, time::now().from));
}

pub(super) fn remove(node: InstanceId) {
    if let Some(window) = WINDOWS.with_borrow_mut(|windows| windows.remove(&node)) {
        window.set_open(false, time::now().from);
        window.following.take().reconsider();
    }
}

/// None, with a message, if it has no character.
pub fn character_of(window: &Gd<Node>) -> Option<Gd<Node3D>> {
    let character = scene::wielder_above(window);
    if character.is_none() {
        report::fault(
            window,
            "has no character above it, so it grants its tags to no one. Move it under the \
             character that dodges.",
        );
    }
    character
}

/// Returns false if it must be tried again.
pub(super) fn place(window: &Gd<MeleeTagWindow>) -> bool {
    let (node, settings) = (window.clone().upcast::<Node>(), window.bind().clip_settings());
    let Some(character) = character_of(&node) else { return false };
    let was_bound =
        existing(node.instance_id()).is_some_and(|old| old.following.borrow().was_bound);
    let found = settings.bind(&node, &character.clone().upcast(), was_bound);
    let (placed, bindings) = (found.is_some(), found.unwrap_or_default());
    let (node, character) = (node.instance_id(), character.instance_id());
    let same = |known: &Rc<TagWindow>| {
        known.character == character
            && known
                .following
                .borrow()
                .timed()
                .eq(bindings.iter().filter(|binding| !binding.ranges.is_empty()))
    };
    let state = existing(node).filter(same).unwrap_or_else(|| {
        remove(node);
        let timers = bindings
            .iter()
            .map(|binding| (key_of(binding.mixer), WindowTimer::new(binding.ranges.clone())))
            .collect();
        Rc::new(TagWindow {
            node,
            character,
            following: RefCell::default(),
            timers: RefCell::new(timers),
            open: Cell::new(false),
            on_threshold: Cell::new(None),
        })
    });
    state.following.replace(Following::new(
        node,
        bindings,
        was_bound,
        &(Rc::downgrade(&state) as Weak<dyn Listener>),
    ));
    state.following.borrow().reconsider();
    WINDOWS.with_borrow_mut(|windows| windows.insert(node, state));
    placed
}

/// Sends round again the windows of `characters`, and any that follow an edited clip.
pub(super) fn rebind(characters: &[InstanceId]) {
    WINDOWS.with_borrow(|windows| {
        let affected = |window: &&Rc<TagWindow>| {
            characters.contains(&window.character) || window.following.borrow().is_outdated()
        };
        windows.values().filter(affected).for_each(|window| window.rebind());
    });
}

impl TagWindow {
    fn set_open(&self, open: bool, tick: f64) {
        if self.open.replace(open) {
            states::revoke(self.character, self.node, tick);
        }
        if let Some(window) = ids::find::<MeleeTagWindow>(self.node).filter(|_| open) {
            states::grant(self.character, self.node, to_strings(&window.bind().state_tags), tick);
        }
    }
}

/// A paused player may be put back to a clip's start, without that clip beginning.
fn is_playing(mixer: MixerId) -> bool {
    ids::find_key::<AnimationPlayer>(mixer).is_none_or(|player| player.is_playing())
}

impl Listener for TagWindow {
    fn add_interest(&self, interest: &mut Interest) {
        self.following.borrow().add_interest(interest);
    }

    fn step(&self, mixer: MixerId, step: &MixerStep) {
        for (_, timer) in self.timers.borrow_mut().iter_mut().filter(|(own, _)| *own == mixer) {
            let weigh = |playhead: &_| step.weight_on(playhead, |_| None);
            if self.on_threshold.get() == Some(mixer) {
                self.on_threshold.set(None);
                self.set_open(false, time::now().from);
            }
            timer.advance(step, weigh, |edge| {
                self.set_open(edge.kind.opens(), time::now().at(edge.fraction))
            });
            if let Some(fraction) = timer.on_threshold(step, weigh).filter(|_| is_playing(mixer)) {
                self.on_threshold.set(Some(mixer));
                self.set_open(true, time::now().at(fraction));
            }
        }
    }

    fn is_paused(&self) -> bool {
        ids::find::<Node>(self.node).is_some_and(|node| !node.can_process())
    }

    fn rebind(&self) {
        roster::changed(Member::TagWindow, self.node);
    }
}
