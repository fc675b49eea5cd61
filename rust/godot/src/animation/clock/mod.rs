//! One clock for each mixer that anything listens to.

mod signals;
mod stops;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::animation_mixer::AnimationCallbackModeProcess as Mode;
use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;
use melee_core::timing::{MixerStep, Moment, Playhead};
use melee_core::trace::MixerId;

use self::signals::connect;
use super::interest::{Interest, notice};
use super::player::PlayerReader;
use super::tree::TreeReader;
use crate::ids::{self, IdMap, key_of};
use crate::runtime::time;
use crate::script::Connection;

/// Runs no game code in any of these.
pub trait Listener {
    fn add_interest(&self, interest: &mut Interest);
    /// `step` has no playheads if the mixer has stopped.
    fn step(&self, mixer: MixerId, step: &MixerStep);
    fn is_paused(&self) -> bool;
    /// The mixer has left the tree, or its clips have changed.
    fn rebind(&self);
}

enum Reader {
    Player(PlayerReader),
    Tree(TreeReader),
    /// A mixer of a kind that does not show what it plays.
    Opaque,
}

pub struct Clock {
    mixer: Gd<AnimationMixer>,
    reader: RefCell<Reader>,
    listeners: RefCell<Vec<Weak<dyn Listener>>>,
    interest: RefCell<Interest>,
    step: RefCell<MixerStep>,
    /// When it last stepped, while it has playheads.
    stepped: Cell<Option<Moment>>,
    watched: Cell<bool>,
    root_in_doubt: Cell<bool>,
    /// A player is not listened to at all while it plays clips that have no window.
    applied: RefCell<Option<Connection>>,
    _connections: Vec<Connection>,
}

thread_local! {
    static CLOCKS: RefCell<IdMap<InstanceId, Weak<Clock>>> = RefCell::default();
}

/// Call at the end of each phase.
pub fn watch(now: Moment) {
    signals::handle_missed();
    stops::check_all(now);
}

pub fn clear() {
    CLOCKS.take();
    stops::clear();
}

impl Clock {
    fn existing(mixer: InstanceId) -> Option<Rc<Self>> {
        CLOCKS.with_borrow(|clocks| clocks.get(&mixer)?.upgrade())
    }

    /// The clock of `mixer`, which lasts while any listener holds it.
    pub fn listen(mixer: &Gd<AnimationMixer>, listener: Weak<dyn Listener>) -> Rc<Self> {
        let clock = Self::existing(mixer.instance_id()).unwrap_or_else(|| Self::new(mixer));
        clock
            .listeners
            .borrow_mut()
            .retain(|known| known.strong_count() > 0 && !known.ptr_eq(&listener));
        clock.listeners.borrow_mut().push(listener);
        clock
    }

    fn new(mixer: &Gd<AnimationMixer>) -> Rc<Self> {
        let mut connections = vec![
            connect(mixer, "tree_exiting", |clock, _| {
                clock.each_listener(|listener| listener.rebind())
            }),
            connect(mixer, "animation_list_changed", |clock, _| {
                if let Reader::Player(player) = &mut *clock.reader.borrow_mut() {
                    player.forget_clips();
                }
                clock.each_listener(|listener| listener.rebind());
            }),
        ];
        let reader = if let Ok(player) = mixer.clone().try_cast::<AnimationPlayer>() {
            connections.extend([
                connect(mixer, "animation_started", |clock, _| clock.player_changed(false)),
                connect(mixer, "current_animation_changed", |clock, args| {
                    clock.player_changed(args.first().is_some_and(|name| !name.booleanize()));
                }),
                connect(mixer, "caches_cleared", |clock, _| clock.player_ending(None)),
                connect(mixer, "animation_finished", |clock, args| {
                    clock.player_ending(args.first().copied())
                }),
            ]);
            Reader::Player(PlayerReader::new(player))
        } else if let Ok(tree) = mixer.clone().try_cast::<AnimationTree>() {
            // A tree says this before its first step with another root.
            connections.push(connect(mixer, "property_list_changed", |clock, _| {
                clock.root_in_doubt.set(true)
            }));
            Reader::Tree(TreeReader::new(tree))
        } else {
            Reader::Opaque
        };
        let clock = Rc::new(Self {
            mixer: mixer.clone(),
            reader: RefCell::new(reader),
            listeners: RefCell::default(),
            interest: RefCell::default(),
            step: RefCell::default(),
            stepped: Cell::new(None),
            watched: Cell::new(false),
            root_in_doubt: Cell::new(true),
            applied: RefCell::default(),
            _connections: connections,
        });
        CLOCKS.with_borrow_mut(|clocks| {
            if clocks.len() == clocks.capacity() {
                clocks.retain(|_, clock| clock.strong_count() > 0);
            }
            clocks.insert(mixer.instance_id(), Rc::downgrade(&clock))
        });
        clock
    }

    pub fn mixer_id(&self) -> InstanceId {
        self.mixer.instance_id_unchecked()
    }

    /// Whether it is about to move things in rendered frames.
    pub fn runs_in_frames(&self) -> bool {
        self.mixer.is_instance_valid()
            && self.mixer.get_callback_mode_process() == Mode::IDLE
            && self.mixer.is_processing_internal()
    }

    /// Call when a listener's interest has changed.
    pub fn reconsider(self: &Rc<Self>) {
        let mut interest = Interest::default();
        self.each_listener(|listener| listener.add_interest(&mut interest));
        let earlier = self.interest.replace(interest);
        if !self.mixer.is_instance_valid() {
            return;
        }
        match &mut *self.reader.borrow_mut() {
            Reader::Tree(tree) => tree.catch_up(&earlier, &self.interest.borrow()),
            Reader::Player(player) => player.stop_coasting(),
            Reader::Opaque => {}
        }
        self.connect_if_needed();
    }

    fn connect_if_needed(&self) {
        let (interest, mut applied) = (self.interest.borrow(), self.applied.borrow_mut());
        let needed = match &mut *self.reader.borrow_mut() {
            Reader::Player(player) => {
                if applied.is_some() && self.stepped.get().is_none() && !player.plays(&interest) {
                    player.stop_following();
                }
                let wanted = player.plays(&interest);
                if wanted && applied.is_none() {
                    player.catch_up();
                }
                wanted
            }
            Reader::Tree(_) => interest.all || !interest.ranges.is_empty(),
            Reader::Opaque => false,
        };
        if !needed && self.stepped.get().is_none() {
            *applied = None;
        } else if applied.is_none() {
            *applied = Some(connect(&self.mixer, "mixer_applied", |clock, _| clock.applied()));
        }
    }

    fn applied(self: &Rc<Self>) {
        if let Reader::Player(player) = &mut *self.reader.borrow_mut()
            && player.coasts(time::now())
        {
            return;
        }
        self.read(|reader, now, interest, step| match reader {
            Reader::Player(player) => player.read(now, interest, step),
            Reader::Tree(tree) => {
                tree.keep_up(self.root_in_doubt.take());
                tree.read(now, interest, step);
                true
            }
            Reader::Opaque => false,
        });
    }

    fn player_changed(self: &Rc<Self>, stopped: bool) {
        if let Reader::Player(player) = &mut *self.reader.borrow_mut() {
            player.changed(stopped);
        }
        // `stop()` has just shown the clip's first pose, which is not the clip beginning.
        let rewound = |playhead: &Playhead| playhead.restarted && !playhead.span.moved();
        if stopped && self.step.borrow().playheads.iter().any(rewound) {
            self.step.borrow_mut().clear();
            self.tell(time::now());
        }
        self.connect_if_needed();
    }

    /// A finishing clip's last step must be taken now: a queued clip or a handler replaces it
    /// before `mixer_applied`.
    fn player_ending(self: &Rc<Self>, finished: Option<&Variant>) {
        self.read(|reader, now, _, step| match reader {
            Reader::Player(player) => player.finish(now, finished, step),
            _ => false,
        });
    }

    fn read(
        self: &Rc<Self>,
        read: impl FnOnce(&mut Reader, Moment, &Interest, &mut MixerStep) -> bool,
    ) {
        let now = time::now();
        let mut step = self.step.borrow_mut();
        let before = step.playheads.len();
        let interest = self.interest.borrow();
        if !ids::exists(self.mixer_id())
            || !read(&mut self.reader.borrow_mut(), now, &interest, &mut step)
        {
            return;
        }
        if !interest.all {
            // Most of an attack is wind-up and recovery, which no listener need hear of.
            let seconds = step.seconds;
            step.playheads.retain(|playhead| {
                let speed = (playhead.span.to - playhead.span.from).abs() / seconds;
                let ahead = notice(now.phase, seconds, speed);
                interest.ranges.iter().any(|range| range.is_near(playhead, ahead))
            });
            if let Reader::Player(player) = &mut *self.reader.borrow_mut()
                && step.playheads.is_empty()
            {
                player.start_coasting(&interest);
            }
        }
        drop((step, interest));
        if before > 0 || !self.step.borrow().playheads.is_empty() {
            self.tell(now);
        }
    }

    fn tell(self: &Rc<Self>, now: Moment) {
        let step = self.step.borrow();
        self.each_listener(|listener| listener.step(key_of(self.mixer_id()), &step));
        self.stepped.set((!step.playheads.is_empty()).then_some(now));
        if step.playheads.is_empty() {
            if self.mixer.is_instance_valid() {
                self.connect_if_needed();
            }
        } else {
            self.keep_watch();
        }
    }

    fn each_listener(&self, mut visit: impl FnMut(&dyn Listener)) {
        self.listeners
            .borrow()
            .iter()
            .filter_map(Weak::upgrade)
            .for_each(|listener| visit(&*listener));
    }
}
