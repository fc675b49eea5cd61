//! The least engine that can drive a real `Tracer`: one socket and at most one body.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use melee_core::geometry::Shape;
use melee_core::math::{Affine, BoundingVolume, Vec3};
use melee_core::motion::{Base, ClipCurves, Fineness, Form, Layout, Path, Run};
use melee_core::rules::{Attitude, ContactClass, HitKind};
use melee_core::timing::{Moment, Phase};
use melee_core::trace::{
    Combat, Contact, Filter, Identity, Socket, SocketIds, Stance, Stretch, Swing, SwingRules,
    Tracer, Volume, Wielder, Workspace,
};
use melee_core::world::{Body, Part, Reach, SharedBody, World};

pub struct Rig {
    pub pose: Cell<Affine>,
    /// The last leads from the socket to a two-point blade's tip.
    pub links: RefCell<Vec<Affine>>,
    pub curves: RefCell<Option<Rc<ClipCurves>>>,
    pub run: OnceCell<Run>,
    pub joints: RefCell<Vec<Affine>>,
    form: Form,
    seconds: f64,
}

#[derive(Default)]
pub struct OneBody(Option<SharedBody>);

#[derive(Default)]
pub struct Log {
    pub contacts: Vec<Contact>,
    /// None unless the paths are wanted.
    pub paths: Option<Vec<Path>>,
}

pub struct Bench {
    pub rig: Rc<Rig>,
    pub tracer: Tracer<()>,
    pub world: OneBody,
    pub log: Log,
    workspace: Workspace<()>,
    ticks: f64,
}

pub fn new_swing() -> Swing<()> {
    Swing::new((), SwingRules::default(), SocketIds::default())
}

impl Bench {
    /// `seconds` is the length of a tick.
    pub fn new(form: Form, links: Vec<Affine>, seconds: f64) -> Self {
        let (pose, links) = (Cell::new(Affine::IDENTITY), RefCell::new(links));
        let (curves, run, joints) = Default::default();
        let rig = Rc::new(Rig { pose, links, curves, run, joints, form, seconds });
        let tracer = Tracer::new(rig.clone());
        tracer.add_socket(rig.clone());
        let (world, log, workspace) = Default::default();
        Self { rig, tracer, world, log, workspace, ticks: 0.0 }
    }

    pub fn now(&self) -> Moment {
        let (from, seconds) = (self.ticks, self.rig.seconds);
        Moment { phase: Phase::Tick, from, to: from + 1.0, seconds }
    }

    /// `transform` is the shape's within the body.
    pub fn set_body(&mut self, shape: Shape, transform: Affine, pose: Affine) {
        let mut body = Body::new(1, 1, self.ticks, pose);
        body.add_part(Part { index: 0, shape, transform });
        self.world.0 = Some(Rc::new(RefCell::new(body)));
    }

    pub fn move_body(&self, pose: Affine) {
        let body = self.world.0.as_ref().expect("a body has been set");
        body.borrow_mut().record(self.now(), pose, self.rig.seconds);
    }

    pub fn open(&self) {
        self.tracer.open(new_swing(), self.now(), Phase::Tick);
    }

    pub fn tick(&mut self) {
        if self.tracer.is_active() {
            self.tracer.end_phase(self.now());
            self.tracer.settle(self.now(), &mut self.world, &mut self.log, &mut self.workspace);
        }
        self.ticks += 1.0;
    }
}

impl World for OneBody {
    /// Gives no more than it must, so that too small a reach loses hits.
    fn gather(&mut self, reach: &Reach, bodies: &mut Vec<SharedBody>) {
        let near = |body: &SharedBody| {
            body.borrow().bounds().is_some_and(|bounds| bounds.intersects(&reach.bounds))
        };
        bodies.extend(self.0.clone().filter(near));
    }
}

impl Wielder for Rig {
    fn pose(&self) -> Affine {
        self.pose.get()
    }
    fn stance(&self) -> Stance {
        Stance { center: Some(Vec3::ZERO), feet: Vec3::NEG_Y, up: Vec3::Y }
    }
    fn teleport_speed(&self) -> f64 {
        100.0
    }
    fn fineness(&self) -> Fineness {
        Fineness::default()
    }
    fn tick_seconds(&self) -> f64 {
        self.seconds
    }
}

impl Socket for Rig {
    fn key(&self) -> u64 {
        0
    }
    fn id(&self) -> &str {
        "blade"
    }
    fn layout(&self) -> Layout {
        let socket_links = self.links.borrow().len() - 1;
        Layout { form: self.form, socket_links, socket_base: Base::Wielder, end_base: Base::Socket }
    }
    fn filter(&self) -> Filter {
        Filter::default()
    }
    fn read(&self, links: &mut Vec<Affine>) -> bool {
        links.extend_from_slice(&self.links.borrow());
        true
    }
    fn runs(&self) -> &[Run] {
        self.run.get().map_or(&[], std::slice::from_ref)
    }
    fn read_joints(&self, joints: &mut Vec<Affine>) {
        joints.extend_from_slice(&self.joints.borrow());
    }
    fn curves(&self, _mixer: u64, _clip: u64) -> Option<Rc<ClipCurves>> {
        self.curves.borrow().clone()
    }
}

impl Combat for Log {
    type Data = ();
    type Hit = Contact;
    type Result = ();

    fn is_alive(&self) -> bool {
        true
    }
    fn detects_hits(&mut self) -> bool {
        true
    }
    fn identify(&mut self, body: u64) -> Option<Identity> {
        let (target, class) = (Some((body, Attitude::Hostile)), Some(ContactClass::Body));
        Some(Identity { collider: body, target, class, wall: false, loose: false })
    }
    fn draws(&self, _: &Swing<()>) -> bool {
        self.paths.is_some()
    }
    fn sweeping(&mut self, _: &Swing<()>, stretch: Stretch, _: &[SharedBody]) {
        if let Volume::Path(path) = stretch.volume {
            self.paths.get_or_insert_default().push(path);
        }
    }
    fn describe(&mut self, _: &Swing<()>, contact: &Contact) -> Option<Contact> {
        Some(*contact)
    }
    fn classify_contact(&mut self, _: &Contact) -> ContactClass {
        ContactClass::Body
    }
    fn classify_hit(&mut self, _: &Contact) -> HitKind {
        HitKind::Damageable
    }
    fn announce(&mut self, contact: &Contact, _: HitKind) {
        self.contacts.push(*contact);
    }
    fn deal_damage(&mut self, _: &Contact) -> Option<()> {
        None
    }
    fn opened(&mut self, _: &Swing<()>) {}
    fn closed(&mut self, _: &Swing<()>) {}
    fn sensed(&mut self, _: &Contact) {}
    fn run_effects(&mut self, _: &Contact, _: Option<&()>) {}
    fn handle_result(&mut self, _: &Swing<()>, _: &Contact, _: &()) {}
    fn responded(&mut self, _: &Contact, _: &()) {}
    fn blocked(&mut self, _: &Contact) {}
}
