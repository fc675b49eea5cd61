use std::rc::Rc;

use super::swing::Mark;
use super::{MixerId, SocketIds, Swing, Tracer};
use crate::timing::{ClipRange, Edge, EdgeKind, LONGEST_FRAME, MixerStep, WindowTimer};

/// Makes the swings that clips open.
pub trait WindowHost<Data> {
    /// None if the window cannot open.
    fn begin_swing(&self, window: u64) -> Option<Swing<Data>>;
    /// `later` opened on a socket of `earlier`, and closed it.
    fn overlapped(&self, earlier: &Swing<Data>, later: &Swing<Data>);
}

/// A span of a clip that opens a swing.
pub struct Window<Data> {
    key: u64,
    mixer: MixerId,
    pub(super) sockets: SocketIds,
    timer: WindowTimer,
    swing: Option<Rc<Swing<Data>>>,
    /// How many of its mixer's steps, and how many seconds, it may be from opening.
    due_in: Option<(f64, f64)>,
}

impl<Data> Window<Data> {
    pub fn new(key: u64, mixer: MixerId, ranges: Vec<ClipRange>, sockets: SocketIds) -> Self {
        Self { key, mixer, sockets, timer: WindowTimer::new(ranges), swing: None, due_in: None }
    }

    pub(super) fn is_open(&self) -> bool {
        self.swing.is_some()
    }

    pub(super) fn is_coming(&self) -> bool {
        self.due_in.is_some_and(|(step, seconds)| seconds <= LONGEST_FRAME + 3.0 * step)
    }

    /// Whether it may open before the next tick's sweep has seen where the targets were.
    pub(super) fn is_imminent(&self, tick_seconds: f64) -> bool {
        self.due_in.is_some_and(|(step, seconds)| seconds <= step + tick_seconds)
    }

    fn look_ahead(&mut self, step: &MixerStep) {
        let seconds = |playhead| {
            let until = self.timer.time_until(playhead)?;
            let speed = match playhead.restarted {
                true => playhead.speed.map_or(f64::INFINITY, f64::from),
                false => (playhead.span.to - playhead.span.from) / step.seconds,
            };
            Some(until / speed.abs().max(1.0))
        };
        self.due_in =
            step.playheads.iter().filter_map(seconds).reduce(f64::min).map(|s| (step.seconds, s));
    }
}

impl<Data> Tracer<Data> {
    pub fn add_window(&self, window: Window<Data>) {
        let mut windows = self.windows.borrow_mut();
        windows.reserve_exact(1);
        windows.push(window);
    }

    /// Interrupts its swing, if it has one open.
    pub fn remove_window(&self, key: u64) {
        let removed: Vec<_> =
            self.windows.borrow_mut().extract_if(.., |window| window.key == key).collect();
        removed
            .iter()
            .filter_map(|window| window.swing.as_ref())
            .for_each(|swing| self.interrupt(swing));
    }

    /// Call whenever `mixer` has advanced, and with no playheads when it has stopped.
    pub fn step(&self, mixer: MixerId, step: &MixerStep, host: &impl WindowHost<Data>) {
        let beat = self.recorder.borrow().index_for(mixer);
        let (mut edges, mut holders) = (Vec::new(), [None; 4]);
        let mut involved = false;
        for (index, window) in self.windows.borrow_mut().iter_mut().enumerate() {
            if window.mixer != mixer || (window.due_in.is_none() && window.timer.ignores(step)) {
                continue;
            }
            let recorder = self.recorder.borrow();
            let trails =
                recorder.trails.iter().filter(|trail| window.sockets.includes(&*trail.socket));
            let weigh = |playhead: &_| {
                let heaviest = trails
                    .clone()
                    .map(|trail| trail.weight_of(mixer, step, playhead))
                    .reduce(f64::max);
                heaviest.unwrap_or_else(|| step.weight_on(playhead, |_| None))
            };
            let (held_by, crossed) = (window.timer.owner(), edges.len());
            window.timer.advance(step, weigh, |edge| edges.push((index, edge)));
            window.look_ahead(step);
            if held_by.is_some() || edges.len() > crossed {
                holders.rotate_right(1);
                holders[0] = window.timer.owner().or(held_by);
                let stood_still =
                    |key| step.playheads.iter().any(|p| p.key == key && !p.span.moved());
                if let Some(swing) =
                    window.swing.as_ref().filter(|_| !held_by.is_some_and(stood_still))
                {
                    swing.played_beats.borrow_mut().push_back(beat);
                }
                involved = true;
            }
            involved |= window.is_coming();
        }
        self.cross_all(&mut edges, beat, host);
        if step.playheads.is_empty() || !self.choose_sockets() {
            return;
        }
        let mut recorder = self.recorder.borrow_mut();
        for trail in recorder.trails.iter_mut().filter(|trail| trail.wanted) {
            involved |= trail.choose_guide(beat, mixer, step, |key| holders.contains(&Some(key)));
        }
        if involved {
            recorder.add_step(mixer, step.seconds);
        }
    }

    fn cross_all(&self, edges: &mut [(usize, Edge)], beat: u64, host: &impl WindowHost<Data>) {
        // Stable, so each window's own edges keep their order.
        edges.sort_by(|(_, a), (_, b)| a.fraction.total_cmp(&b.fraction));
        for (position, &(window, edge)) in edges.iter().enumerate() {
            let closing_too = edges[position..]
                .iter()
                .filter(|(_, e)| e.fraction == edge.fraction && !e.kind.opens());
            if edge.kind.opens() {
                closing_too
                    .filter(|(other, _)| *other != window)
                    .for_each(|&(other, e)| self.cross(other, e, beat, host));
            }
            self.cross(window, edge, beat, host);
        }
    }

    fn cross(&self, index: usize, edge: Edge, beat: u64, host: &impl WindowHost<Data>) {
        let mark = beat as Mark + edge.fraction;
        let window = &mut self.windows.borrow_mut()[index];
        if !edge.kind.opens() {
            if let Some(swing) = window.swing.take() {
                swing.close_at(mark, edge.kind != EdgeKind::Finished);
                swing.blended_out.set(edge.kind == EdgeKind::BlendedOut);
            }
            return;
        }
        let Some(swing) = host.begin_swing(window.key) else { return };
        let blended = edge.kind != EdgeKind::Opened;
        swing.opened.set(mark);
        swing.window.set(Some(window.key));
        swing.opening.set(edge.kind);
        swing.played_beats.borrow_mut().push_back(beat);
        let mut swings = self.swings.borrow_mut();
        for earlier in swings
            .iter()
            .filter(|open| open.closed.get() > mark && open.sockets.overlaps(&swing.sockets))
        {
            earlier.close_at(mark, true);
            earlier.blended_out.set(blended);
            if !blended {
                host.overlapped(earlier, &swing);
            }
        }
        swings.push(window.swing.insert(Rc::new(swing)).clone());
    }
}
