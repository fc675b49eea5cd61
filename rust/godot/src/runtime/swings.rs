//! Opening and closing swings.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use godot::prelude::*;
use melee_core::rules::tags::same_name;
use melee_core::timing::Phase;
use melee_core::trace::{Socket, SocketIds, Swing, SwingRules, WindowHost};

use super::watch::Watch;
use super::{Fighter, roster, time};
use crate::classes::{DamageConfig, HeldConfig, MeleeHit, MeleeSwing};
use crate::convert::to_strings;
use crate::ids::{self, Link};
use crate::rig::SocketRig;
use crate::{report, scene};

pub type LiveSwing = Swing<SwingData>;

/// What a window, a script or a strike asks for.
#[derive(Clone, Default)]
pub struct Attack {
    pub window: Option<InstanceId>,
    pub socket_ids: Vec<String>,
    pub config: Option<Rc<HeldConfig>>,
    /// Stands in for any config, the trace's default included. Negative is the trace's base damage.
    pub loose_damage: Option<f64>,
    pub extra_tags: Vec<String>,
    pub draw: bool,
}

pub struct SwingData {
    pub config: Option<Rc<HeldConfig>>,
    pub window: Option<InstanceId>,
    pub watch: Watch,
    pub is_strike: bool,
    /// What it deals if it has no config.
    pub(super) plain_damage: f64,
    /// Made when a script first needs it, from the two below.
    object: OnceCell<Gd<MeleeSwing>>,
    extra_tags: Cell<Vec<String>>,
    unseen_hits: RefCell<Vec<MeleeHit>>,
    /// Its duration and whether it was interrupted, as the object has them.
    shown: Cell<(f64, bool)>,
}

impl SwingData {
    pub fn config_resource(&self) -> Option<Gd<DamageConfig>> {
        self.config.as_ref().map(|config| config.resource.clone())
    }

    pub fn object(&self) -> &Gd<MeleeSwing> {
        self.object.get_or_init(|| {
            let (window, config) = (Link::to_id(self.window), self.config_resource());
            let (tags, hits) = (self.extra_tags.take(), self.unseen_hits.take());
            MeleeSwing::create(window, config, self.plain_damage, tags, hits)
        })
    }

    pub fn is(&self, object: InstanceId) -> bool {
        self.object.get().is_some_and(|own| own.instance_id_unchecked() == object)
    }

    /// Its object, brought up to date for the game to see.
    pub fn sync(&self, swing: &LiveSwing) -> Gd<MeleeSwing> {
        let mut object = self.object().clone();
        let state = (swing.time(), swing.interrupted());
        if self.shown.replace(state) != state {
            object.bind_mut().catch_up(state);
        }
        object
    }

    /// As [`Self::sync`], only if the game may be holding it.
    pub fn sync_if_seen(&self, swing: &LiveSwing) {
        self.object.get().inspect(|_| drop(self.sync(swing)));
    }

    /// Returns its place among the swing's hits.
    pub(super) fn add_hit(
        &self,
        swing: &LiveSwing,
        id: Option<InstanceId>,
        hit: MeleeHit,
    ) -> usize {
        let Some(mut object) = self.object.get().cloned() else {
            self.unseen_hits.borrow_mut().push(hit);
            return self.unseen_hits.borrow().len() - 1;
        };
        let mut object = object.bind_mut();
        self.shown.set((swing.time(), swing.interrupted()));
        object.catch_up(self.shown.get());
        object.add_hit(id, hit)
    }
}

impl Fighter {
    /// The first of the attack's config, the trace's default config and its base damage is used.
    pub(super) fn new_swing(&self, attack: Attack) -> Option<LiveSwing> {
        let settings = self.prepare(&self.trace()?);
        let config = attack
            .config
            .or_else(|| settings.default_config.clone().filter(|_| attack.loose_damage.is_none()));
        let limits = config
            .as_ref()
            .map_or(settings.rules.limits, |config| config.terms().limits(settings.rules.limits));
        let plain_damage =
            attack.loose_damage.filter(|damage| *damage >= 0.0).unwrap_or(settings.base_damage);
        let mut tags =
            if config.is_none() { to_strings(&settings.base_damage_tags) } else { Vec::new() };
        tags.extend(attack.extra_tags);
        let data = SwingData {
            config,
            window: attack.window,
            watch: Watch::new(settings.watch, attack.draw),
            is_strike: false,
            plain_damage,
            object: OnceCell::new(),
            extra_tags: Cell::new(tags),
            unseen_hits: RefCell::default(),
            shown: Cell::default(),
        };
        Some(Swing::new(
            data,
            SwingRules { limits, ..settings.rules },
            SocketIds::new(attack.socket_ids),
        ))
    }

    pub(super) fn check_socket_ids(&self, swing: &LiveSwing) {
        // A handler may just have swapped the weapon.
        roster::place_sockets();
        let report = |message: std::fmt::Arguments| {
            ids::find::<Node>(swing.data.window.unwrap_or(self.trace_id))
                .inspect(|asker| report::fault(asker, message));
        };
        let sockets = self.sockets.borrow();
        let known = |id: &&String| sockets.iter().any(|socket| same_name(socket.id(), id));
        for id in swing.sockets.named().iter().filter(|id| !known(id)) {
            report(format_args!(
                "asks for the socket \"{id}\", which is not registered, so that sweeps nothing. \
                 Use the `id` of a MeleeSocket under the wielder ({}), or leave `socket_ids` empty \
                 for all.",
                report::listed(self.socket_ids())
            ));
        }
        for (index, socket) in sockets.iter().enumerate() {
            let twins =
                || sockets[..index].iter().filter(|other| same_name(other.id(), socket.id()));
            // A weapon that is being swapped out stays in the tree until the end of the frame.
            let staying = |socket: &SocketRig| {
                ids::find(socket.node_id()).filter(|node| {
                    !scene::lineage(node).any(|above| above.is_queued_for_deletion())
                })
            };
            if let Some(node) =
                twins().find_map(|other| staying(other)).and_then(|_| staying(socket))
            {
                report::fault(
                    &node,
                    format_args!(
                        "has the id \"{}\", as another socket of its trace does, so a window that \
                         names it sweeps both. Give each socket its own `id`.",
                        socket.id()
                    ),
                );
            }
        }
        if sockets.is_empty() && swing.sockets.named().is_empty() {
            report(format_args!(
                "opened with no socket registered, so it hits nothing. Add a MeleeSocket to the \
                 weapon, and the weapon to the wielder, before the attack."
            ));
        }
    }

    pub fn open_by_hand(&self, attack: Attack) -> Option<Gd<MeleeSwing>> {
        self.check_sockets(true);
        roster::fighter(self.trace_id)?;
        self.activate();
        let swing = self.new_swing(attack)?;
        self.set_guided(true);
        let in_frames = self.guides.borrow().iter().flatten().any(|clock| clock.runs_in_frames());
        let (swing, displaced) = self.tracer.open(
            swing,
            time::now(),
            if in_frames { Phase::Frame } else { Phase::Tick },
        );
        displaced.iter().for_each(|earlier| self.overlapped(earlier, &swing));
        Some(swing.data.object().clone())
    }

    pub fn close_where(&self, wanted: impl Fn(&LiveSwing) -> bool) {
        self.refresh();
        for swing in self.tracer.open_swings_where(&wanted) {
            self.tracer.close(&swing, time::now());
            swing.data.sync_if_seen(&swing);
        }
    }

    pub fn is_tracing(&self, wanted: impl Fn(&LiveSwing) -> bool) -> bool {
        !self.tracer.open_swings_where(wanted).is_empty()
    }

    /// The state of `object`. With none, the swing that is landing a hit, or else the latest open one.
    pub fn swing(&self, object: Option<&Gd<MeleeSwing>>) -> Option<Rc<LiveSwing>> {
        let is_it = |swing: &LiveSwing| {
            object.is_none_or(|object| swing.data.is(object.instance_id_unchecked()))
        };
        let current = self.current.borrow().clone().filter(|swing| is_it(swing));
        current
            .or_else(|| self.tracer.open_swings_where(is_it).pop())
            .or_else(|| self.tracer.find_swing(is_it))
    }
}
