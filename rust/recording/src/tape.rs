//! Takes down one swing as it happens.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use melee_core::geometry::Shape;
use melee_core::math::{Aabb, BoundingVolume, transform_bounds};
use melee_core::rules::{Attitude, TargetId};
use melee_core::trace::{Account, Finding, Identity, Stretch, SwingRules};
use melee_core::world::{Body, BodyId, Part, SharedBody};

use crate::capture::{self, number, point};
use crate::format;

/// Points and vectors past which a swing is cut off. Each is under 60 bytes of the file.
const MAX_POINTS: usize = 200_000;

/// Metres round a blade and its wielder within which colliders and triangles are kept.
const NEAR: f64 = 0.25;

/// What a step, a sweep, a state or a contact takes up besides its lists, counted as points.
const ENTRY: usize = 12;

#[derive(Default)]
pub struct Tape {
    swing: format::Swing,
    colliders: HashMap<BodyId, usize>,
    sockets: Vec<u64>,
    nodes: HashMap<TargetId, u32>,
    /// For each of the swing's shapes. While one is held, no other mesh can have its address.
    sources: Vec<Shape>,
    triangles: HashSet<(usize, [[u32; 3]; 3])>,
    /// Each collider's latest entry in the swing's states.
    states: HashMap<usize, usize>,
    /// The colliders of the step in hand.
    near: Vec<format::Presence>,
    points: usize,
}

impl Tape {
    pub fn new(name: String, rules: &SwingRules) -> Self {
        let swing = format::Swing { name, rules: capture::rules(rules), ..Default::default() };
        Self { swing, ..Self::default() }
    }

    /// As far as it has got.
    pub fn swing(&self) -> &format::Swing {
        &self.swing
    }

    /// Call before `stretch` is swept, since a hit may free what it hits. `introduce` gives a
    /// body's name, and what it is to the trace.
    pub fn add_stretch(
        &mut self,
        stretch: &Stretch,
        socket_id: &str,
        bodies: &[SharedBody],
        mut introduce: impl FnMut(BodyId) -> (String, Option<Identity>),
    ) {
        if let Some(socket) = stretch.socket.filter(|socket| !self.sockets.contains(socket)) {
            self.sockets.push(socket);
            self.swing.sockets.push(socket_id.to_owned());
        }
        let reach = stretch.reach(NEAR).bounds;
        for body in bodies.iter().map(|body| body.borrow()) {
            let Some(bounds) = body.bounds().filter(|_| !self.swing.cut_off) else { continue };
            let since = body.history().interval_for(stretch.moment).from;
            let region = reach.loosened(body.drift_since(since, &bounds));
            let parts: Vec<_> =
                body.parts().iter().filter_map(|part| self.part(part, &body, &region)).collect();
            if !parts.is_empty() {
                let (name, identity) = introduce(body.id);
                self.add_body(&body, stretch, name, identity, parts);
            }
        }
    }

    /// Ends the step.
    pub fn add_account<Note>(&mut self, account: &Account<Note>) {
        let (first, near) = (&account.stretches[0], std::mem::take(&mut self.near));
        let sweep = |stretch: &Stretch| format::Sweep {
            socket: self.socket(stretch.socket),
            mask: stretch.filter.mask,
            scenery_shields: stretch.filter.scenery_shields,
            volume: capture::volume(&stretch.volume),
        };
        let contact = |finding: &Finding<Note>| {
            let collider = *self.colliders.get(&finding.contact.body)?;
            Some(format::Contact::of(finding, collider, self.socket(finding.contact.socket)))
        };
        let step = format::Step {
            // Unrounded, since a hit interval often ends exactly as a step does.
            time: first.time,
            seconds: first.seconds,
            open: first.span.into(),
            stopped_at: account.stopped_at.map(number),
            wielder: capture::wielder(first),
            sweeps: account.stretches.iter().map(sweep).collect(),
            near,
            contacts: account.findings.iter().filter_map(contact).collect(),
        };
        let knots = step.sweeps.iter().map(|sweep| match &sweep.volume {
            format::Volume::Path { knots, .. } => knots.iter().map(|it| 2 + it.axes.len()).sum(),
            format::Volume::Arc { .. } => 0,
        });
        let entries = 1 + step.sweeps.len() + step.contacts.len();
        if self.has_room_for(knots.sum::<usize>() + ENTRY * entries) {
            self.swing.steps.push(step);
        }
    }

    /// Lets go of the shapes that it has read, which may be a whole level's.
    pub fn finish(&mut self) {
        let swing = std::mem::take(&mut self.swing);
        *self = Self { swing, ..Self::default() };
    }

    fn has_room_for(&mut self, points: usize) -> bool {
        self.points = self.points.saturating_add(points);
        self.swing.cut_off |= self.points > MAX_POINTS;
        !self.swing.cut_off
    }

    fn socket(&self, key: Option<u64>) -> Option<usize> {
        self.sockets.iter().position(|&known| Some(known) == key)
    }

    fn add_body(
        &mut self,
        body: &Body,
        stretch: &Stretch,
        name: String,
        identity: Option<Identity>,
        parts: Vec<format::Part>,
    ) {
        let collider = *self.colliders.entry(body.id).or_insert_with(|| {
            self.swing.colliders.push(name);
            self.swing.colliders.len() - 1
        });
        let role = identity.map(|identity| self.role(&identity));
        let mut state = format::State { collider, layers: body.layers, role, parts };
        let states = &self.swing.states;
        // Another socket may have come near other parts of it in this step.
        if let Some(earlier) = self.near.iter().position(|it| states[it.state].collider == collider)
        {
            let known = &states[self.near.remove(earlier).state].parts;
            state.parts.retain(|part| !known.contains(part));
            state.parts.extend(known);
        }
        state.parts.sort_by_key(|part| part.index);
        if self.states.get(&collider).is_none_or(|&latest| states[latest] != state) {
            if !self.has_room_for(ENTRY + 5 * state.parts.len()) {
                return;
            }
            self.states.insert(collider, self.swing.states.len());
            self.swing.states.push(state);
        }
        let poses = capture::poses(body.history(), stretch.moment);
        self.has_room_for(5 * poses.len());
        self.near.push(format::Presence { state: self.states[&collider], poses });
    }

    fn role(&mut self, identity: &Identity) -> format::Role {
        let mut node = |id| {
            let next = self.nodes.len() as u32;
            *self.nodes.entry(id).or_insert(next)
        };
        format::Role {
            node: node(identity.collider),
            target: identity.target.map(|(target, _)| node(target)),
            attitude: identity.target.map_or(Attitude::Neutral, |(_, attitude)| attitude).into(),
            class: identity.class.map(Into::into),
            wall: identity.wall,
            loose: identity.loose,
        }
    }

    /// None if none of it is in `region`.
    fn part(&mut self, part: &Part, body: &Body, region: &Aabb) -> Option<format::Part> {
        let pose = body.history().latest();
        let bounds = transform_bounds(&part.shape.bounds(), &(*pose * part.transform));
        let shape = bounds.intersects(region).then(|| self.shape(&part.shape))??;
        let mut near = !part.shape.is_triangles();
        if !near {
            capture::for_each_triangle(part, pose, region, |triangle| {
                near = true;
                self.add_triangle(shape, triangle);
            });
        }
        let transform = capture::transform(&part.transform);
        near.then_some(format::Part { index: part.index, shape, transform })
    }

    fn add_triangle(&mut self, shape: usize, triangle: [[f32; 3]; 3]) {
        let key = (shape, triangle.map(|corner| corner.map(f32::to_bits)));
        if !self.swing.cut_off
            && self.triangles.insert(key)
            && self.has_room_for(3)
            && let format::Shape::Mesh { triangles } = &mut self.swing.shapes[shape]
        {
            triangles.push(triangle);
        }
    }

    /// None if there is no room for it.
    fn shape(&mut self, shape: &Shape) -> Option<usize> {
        let plain = matches!(shape, Shape::Hull(_) | Shape::Mesh(_) | Shape::Heightmap(_));
        let plain = (!plain).then(|| capture::shape(shape));
        let is_it = |(source, kept): (&Shape, &format::Shape)| match (source, shape) {
            (Shape::Hull(a), Shape::Hull(b)) => a == b,
            (Shape::Mesh(a), Shape::Mesh(b)) => Rc::ptr_eq(a, b),
            (Shape::Heightmap(a), Shape::Heightmap(b)) => Rc::ptr_eq(a, b),
            _ => plain.as_ref() == Some(kept),
        };
        self.sources.iter().zip(&self.swing.shapes).position(is_it).or_else(|| {
            let points = if let Shape::Hull(points) = shape { points.len() } else { 2 };
            self.has_room_for(points).then(|| {
                self.sources.push(shape.clone());
                self.swing.shapes.push(capture::shape(shape));
                self.sources.len() - 1
            })
        })
    }
}

impl format::Contact {
    pub fn of<Note>(finding: &Finding<Note>, collider: usize, socket: Option<usize>) -> Self {
        Self {
            at: number(finding.fraction),
            collider,
            shape_index: finding.contact.shape_index,
            socket,
            point: point(finding.contact.point),
            normal: point(finding.contact.normal),
            verdict: finding.verdict.into(),
        }
    }
}
