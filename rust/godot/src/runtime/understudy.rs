//! A trace's live state for as long as the editor looks at it.
//!
//! It is placed, checked and swept by the code that a game runs. It is never driven, calls no
//! script, emits no signal and deals no damage.

use std::rc::Rc;

use godot::prelude::*;
use melee_core::motion::Fineness;
use melee_core::rules::{ContactClass, HitKind};
use melee_core::timing::{MixerStep, Moment, Phase, Playhead, Span};
use melee_core::trace::{
    Combat, Contact, Identity, MixerId, Socket, Tracer, WindowHost, Workspace,
};
use melee_core::world::BodyId;

use super::fighter::FighterWorld;
use super::identity::Known;
use super::roster::{self, Member};
use super::swings::SwingData;
use super::{Fighter, LiveSwing, Settings, time};
use crate::classes::{MeleeTrace, MeleeTraceWindow};
use crate::rig::SocketRig;
use crate::{ids, physics};

/// A whole window is swept as one step, so it is cut far more often than a frame would be.
const FINENESS: Fineness = Fineness { sub_step_distance: 0.004, max_sub_steps: 1024 };

pub struct Understudy(Rc<Fighter>);

/// What a contact would come to in the game.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Hit(HitKind),
    Sensed,
    Blocked,
}

#[derive(Clone, Copy)]
pub struct Landing {
    /// The target, or else the collider.
    pub struck: Option<InstanceId>,
    pub outcome: Outcome,
    pub contact: Contact,
    /// Seconds since the window opened.
    pub seconds: f64,
}

impl Understudy {
    /// `traces` and `sockets` are those that may bear on which sockets `trace` gets.
    pub fn of(
        trace: &Gd<MeleeTrace>,
        traces: &[InstanceId],
        sockets: &[InstanceId],
    ) -> Option<Self> {
        traces.iter().for_each(|&trace| roster::changed(Member::Trace, trace));
        sockets.iter().for_each(|&socket| roster::changed(Member::Socket, socket));
        roster::place_sockets();
        let fighter = roster::existing(trace.instance_id());
        roster::clear();
        fighter.inspect(|fighter| fighter.refresh()).map(Self)
    }

    pub fn wielder(&self) -> Option<Gd<Node3D>> {
        self.0.wielder.node().cloned()
    }

    pub fn sockets(&self) -> Vec<Rc<SocketRig>> {
        self.0.sockets.borrow().clone()
    }

    /// Reports what opening `window` would, or with none, what a swing of every socket would.
    pub fn check_opening(&self, window: Option<&Gd<MeleeTraceWindow>>) {
        let attack = window.map(MeleeTraceWindow::attack).unwrap_or_default();
        self.0.new_swing(attack).inspect(|swing| self.0.check_socket_ids(swing));
    }

    /// Reports that `later` opens while `earlier` is open, if they share a socket.
    pub fn check_overlap(&self, earlier: &Gd<MeleeTraceWindow>, later: &Gd<MeleeTraceWindow>) {
        let swing = |window| self.0.new_swing(MeleeTraceWindow::attack(window));
        if let (Some(earlier), Some(later)) = (swing(earlier), swing(later))
            && earlier.sockets.overlaps(&later.sockets)
        {
            self.0.overlapped(&earlier, &later);
        }
    }

    /// What `window` would land on as `mixer` plays `span` of `clip`, with all else standing still.
    /// `sockets` are at the span's start until `play` is called, and then at its end. Call it in the
    /// physics step.
    pub fn rehearse(
        &self,
        window: &Gd<MeleeTraceWindow>,
        (mixer, clip, span): (MixerId, u64, Span),
        sockets: impl Iterator<Item = Rc<dyn Socket>>,
        play: impl FnOnce(),
    ) -> Option<Vec<Landing>> {
        let fighter = &*self.0;
        time::begin(Phase::Tick, &window.get_window()?);
        physics::flush(true);
        let (now, seconds) = (time::now(), span.to - span.from);
        let swing = fighter.new_swing(MeleeTraceWindow::attack(window))?;
        fighter.wielder.fineness.set(FINENESS);
        let tracer = Tracer::new(fighter.wielder.clone());
        sockets.for_each(|socket| tracer.add_socket(socket));
        tracer.open(swing, now, Phase::Tick);
        play();
        let playheads = vec![Playhead { clip, span, weight: 1.0, ..Playhead::default() }];
        tracer.step(mixer, &MixerStep { playheads, seconds, ..MixerStep::default() }, fighter);
        tracer.end_phase(now);
        let settings = fighter.settings.borrow().clone();
        let mut onlooker = Onlooker { fighter, settings, landings: Vec::new() };
        tracer.settle(now, &mut FighterWorld(fighter), &mut onlooker, &mut Workspace::default());
        // No frame will come to let go of the colliders, and the next rehearsal must not see them move.
        fighter.surroundings.take();
        physics::record_frame(Moment { to: f64::INFINITY, ..now });
        Some(onlooker.landings)
    }
}

/// Applies the default rules to each contact, and only notes what came of it.
struct Onlooker<'a> {
    fighter: &'a Fighter,
    settings: Rc<Settings>,
    landings: Vec<Landing>,
}

struct Touch {
    known: Known,
    contact: Contact,
    seconds: f64,
}

impl Touch {
    fn target(&self) -> Option<Gd<Node>> {
        ids::find(self.known.role.target?)
    }
}

impl Onlooker<'_> {
    fn note(&mut self, &Touch { known, contact, seconds }: &Touch, outcome: Outcome) {
        let struck = known.role.target.filter(|_| outcome != Outcome::Sensed).or(known.object);
        self.landings.push(Landing { struck, outcome, contact, seconds });
    }
}

impl Combat for Onlooker<'_> {
    type Data = SwingData;
    type Hit = Touch;
    type Result = ();

    fn is_alive(&self) -> bool {
        true
    }

    fn detects_hits(&mut self) -> bool {
        true
    }

    fn identify(&mut self, body: BodyId) -> Option<Identity> {
        Some(self.fighter.know(body)?.identity)
    }

    fn describe(&mut self, swing: &LiveSwing, contact: &Contact) -> Option<Touch> {
        let known = self.fighter.know(contact.body)?;
        Some(Touch { known, contact: *contact, seconds: swing.time() })
    }

    fn classify_contact(&mut self, touch: &Touch) -> ContactClass {
        self.settings.contact_class(touch.known.role, touch.target().as_ref(), None)
    }

    fn classify_hit(&mut self, touch: &Touch) -> HitKind {
        let collider = touch.known.object.and_then(ids::find::<Node>);
        self.settings.hit_kind(collider.as_ref(), touch.target().as_ref())
    }

    fn sensed(&mut self, touch: &Touch) {
        self.note(touch, Outcome::Sensed);
    }

    fn announce(&mut self, touch: &Touch, kind: HitKind) {
        self.note(touch, Outcome::Hit(kind));
    }

    fn blocked(&mut self, touch: &Touch) {
        self.landings.pop();
        self.note(touch, Outcome::Blocked);
    }

    fn deal_damage(&mut self, _: &Touch) -> Option<()> {
        None
    }

    fn opened(&mut self, _: &LiveSwing) {}
    fn closed(&mut self, _: &LiveSwing) {}
    fn run_effects(&mut self, _: &Touch, _: Option<&()>) {}
    fn handle_result(&mut self, _: &LiveSwing, _: &Touch, _: &()) {}
    fn responded(&mut self, _: &Touch, _: &()) {}
}
