//! Where the queries of one gathering are made from, and what is done when one is too full.

use melee_core::world::Reach;

use super::Surroundings;
use crate::physics::query::{Ball, CROWDED, MAX_RESULTS};
use crate::{limits, report};

/// Metres added to every query. Jolt rounds a box's corners by up to 4 cm; the core does not.
const PADDING: f64 = 0.05;

/// A body with more shapes than this is cheaper to find again each tick than to read whole.
const FOLLOWED_SHAPES: i32 = 16;

/// Results past which every body in them is followed, however many shapes it has.
const MANY_RESULTS: usize = 256;

/// Metres that a viewpoint may move before faces are looked for from it again.
const SAME_VIEW: f64 = 0.25;

/// Extra metres seen from the eye, so that one look from there lasts for a swing.
const EYE_MARGIN: f64 = 0.5;

/// Times that a crowded ball is split, for Godot Physics.
const MAX_SPLITS: u32 = 12;

impl<Note> Surroundings<Note> {
    /// Engines find a one-sided face only from its front. A blade that crosses one has its tip in
    /// front at one end of the tick, or else meets it from the wielder's side.
    pub(super) fn look_round(&mut self, reach: &Reach, afresh: bool) {
        std::mem::swap(&mut self.earlier, &mut self.looks);
        self.looks.clear();
        self.splits_left = 8usize.pow(4);
        let all_from = |center| Ball { center, radius: reach.radius_from(center) + PADDING };
        for (index, &[start, end]) in reach.tips.iter().enumerate() {
            let travel = |center| Ball { center, radius: start.distance(end) + PADDING };
            for (center, always) in [(end, index == 0), (start, false)] {
                let seen_from = |look: &Ball| {
                    look.center.distance(center) <= SAME_VIEW && look.contains(&travel(center))
                };
                let earlier = if afresh { &[][..] } else { &self.earlier };
                if always || !self.looks.iter().chain(earlier).any(seen_from) {
                    let look = if center == end { all_from(center) } else { travel(center) };
                    self.looks.push(look);
                    self.look(look, 0);
                }
            }
        }
        let needed = all_from(reach.eye);
        let holds = |look: Ball| {
            look.center.distance(reach.eye) <= EYE_MARGIN / 2.0 && look.contains(&needed)
        };
        if !self.looks.iter().copied().chain(self.from_eye.filter(|_| !afresh)).any(holds) {
            let look = *self.from_eye.insert(Ball { radius: needed.radius + EYE_MARGIN, ..needed });
            self.look(look, 0);
        }
    }

    fn look(&mut self, ball: Ball, splits: u32) {
        let ball = Ball { radius: limits::reach(&self.wielder, ball.radius), ..ball };
        let mut found = std::mem::take(&mut self.found);
        let mut results = self.query.run(&self.server, &self.space, ball, MANY_RESULTS, &mut found);
        // A cut-short list is mostly one mesh. Following that leaves room for the rest.
        while results.is_none() && self.take_in(&found, ball, i32::MAX) {
            results = self.query.run(&self.server, &self.space, ball, MANY_RESULTS, &mut found);
        }
        if results.is_none() {
            results = self.query.run(&self.server, &self.space, ball, MAX_RESULTS, &mut found);
        }
        self.take_in(&found, ball, FOLLOWED_SHAPES);
        self.found = found;
        let crowded = self.server.is_godot_physics && self.shapes_in(ball) >= CROWDED;
        if crowded && splits < MAX_SPLITS && self.splits_left >= 8 {
            self.splits_left -= 8;
            ball.octants().for_each(|octant| self.look(octant, splits + 1));
        } else if results.is_none() {
            report::fault(
                &self.wielder,
                format_args!(
                    "has over {MAX_RESULTS} shapes and triangles within reach, so a swing may \
                     miss some. Narrow its trace's `trace_filter`, or simplify those colliders."
                ),
            );
        }
    }

    /// Roughly how many shapes the engine had to consider in `ball`.
    fn shapes_in(&self, ball: Ball) -> usize {
        let bodies = self.neighbours.iter().map(|neighbour| neighbour.collider.body.borrow());
        if bodies.clone().map(|body| body.parts().len()).sum::<usize>() < CROWDED {
            return 0;
        }
        let within = |body: std::cell::Ref<melee_core::world::Body>| {
            let origins = body
                .parts()
                .iter()
                .map(|part| body.history().latest().transform_point3(part.transform.translation));
            origins
                .filter(|origin| (origin - ball.center).abs().max_element() <= ball.radius)
                .count()
        };
        bodies.map(within).sum()
    }
}
