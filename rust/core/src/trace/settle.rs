//! Sweeps a trace's recorded beats, and tells the game what happened in them.

use std::rc::Rc;

use super::pass::{Entrant, Pass, Sweep};
use super::recorder::Beat;
use super::resolve::tell;
use super::swing::{Mark, Stage};
use super::{Combat, Swing, Tracer, Verdict, Workspace};
use crate::timing::{EdgeKind, Moment};
use crate::world::{SharedBody, TARGET_SPEED, World};

/// Seconds within which a swing that is blended out and in again is still the same blow.
const SAME_BLOW: f64 = 0.5;

impl<Data> Tracer<Data> {
    /// Call once in each physics tick, after [`Self::end_phase`].
    pub fn settle(
        &self,
        now: Moment,
        world: &mut impl World,
        combat: &mut impl Combat<Data = Data>,
        work: &mut Workspace<Data>,
    ) {
        work.paths.clear();
        let imminent = self.windows.borrow().iter().any(|window| window.is_imminent(now.seconds));
        if (imminent || !self.swings.borrow().is_empty())
            && combat.detects_hits()
            && combat.is_alive()
        {
            self.outline_beats(work, imminent);
            self.gather(now, world, work);
        }
        let last = self.recorder.borrow().beats.back().map_or(0, |beat| beat.index);
        while let Some(beat) = self.next_beat(work, last).filter(|_| combat.is_alive()) {
            self.settle_beat(&beat, now, combat, work);
            self.recorder.borrow_mut().pop_beat();
        }
        let settled = self.recorder.borrow().first_unsettled();
        self.announce_edges(settled as Mark, true, now, combat);
        self.cursor.set(None);
        work.bodies.clear();
        if !self.choose_sockets() {
            self.recorder.borrow_mut().rest();
        }
    }

    fn outline_beats(&self, work: &mut Workspace<Data>, imminent: bool) {
        let (recorder, swings) = (self.recorder.borrow(), self.swings.borrow());
        for (position, beat) in recorder.beats.iter().enumerate() {
            let looks_ahead = imminent && position + 1 == recorder.beats.len();
            for trail in recorder.trails.iter().filter(|trail| trail.wanted) {
                let sweeps = |swing: &Rc<Swing<Data>>| {
                    swing.span_in(beat.index).is_some() && swing.sockets.includes(&*trail.socket)
                };
                if looks_ahead || swings.iter().any(sweeps) {
                    work.paths.add(&recorder, trail, beat, self.wielder.fineness());
                }
            }
        }
    }

    fn gather(&self, now: Moment, world: &mut impl World, work: &mut Workspace<Data>) {
        let (recorder, sweeps, reach) =
            (self.recorder.borrow(), work.paths.sweeps(), &mut work.reach);
        let (Some(oldest), Some(newest), Some(last)) =
            (recorder.beats.front(), recorder.beats.back(), sweeps.last())
        else {
            return;
        };
        reach.start_at(self.wielder.stance().eye(&newest.wielder.to, last.path.ends()[1]));
        for (index, sweep) in sweeps.iter().enumerate() {
            reach.add_path(&sweep.path);
            reach.mask |= sweep.filter.mask;
            let same_socket = |other: &&Sweep| other.socket == sweep.socket;
            if !sweeps[..index].iter().any(|other| same_socket(&other)) {
                let end = sweeps.iter().rfind(same_socket).unwrap_or(sweep);
                reach.tips.push([sweep.path.ends()[0].tip(), end.path.ends()[1].tip()]);
            }
        }
        let age = (now.to - oldest.moment.from).max(1.0) * now.seconds;
        // Looking ahead of a window, it also allows for the blade's own next step.
        let ahead = if self.swings.borrow().is_empty() { now.seconds } else { 0.0 };
        reach.widen(TARGET_SPEED * (age + ahead));
        world.gather(reach, &mut work.bodies);
    }

    /// A beat waits while something near it is moved by frames that have not caught up with it.
    fn next_beat(&self, work: &Workspace<Data>, last: u64) -> Option<Beat> {
        let recorder = self.recorder.borrow();
        let beat = recorder.beats.front().filter(|beat| beat.index <= last)?;
        let awaited = |body: &SharedBody| body.borrow().history().awaits(beat.moment.to);
        (!work.bodies.iter().any(awaited)).then_some(beat).copied()
    }

    fn settle_beat(
        &self,
        beat: &Beat,
        now: Moment,
        combat: &mut impl Combat<Data = Data>,
        work: &mut Workspace<Data>,
    ) {
        let Workspace { paths, entrants, leads, bodies, .. } = work;
        self.enter(beat, entrants);
        let mut pass = Pass { beat, stance: self.wielder.stance(), entrants, bodies, leads };
        let fineness = self.wielder.fineness();
        for (entrant, Entrant { swing, .. }) in entrants.iter().enumerate() {
            for index in 0..paths.sweeps().len() {
                let sweep = &paths.sweeps()[index];
                let Sweep { socket: Some(socket), .. } = *sweep else { continue };
                if sweep.beat != beat.index || !self.has_socket(socket, Some(swing)) {
                    continue;
                }
                let matters = pass.prospect(combat, paths.sweeps(), [entrant, index]);
                if matters || combat.draws(swing) {
                    paths.refine(index, &self.recorder.borrow(), beat, fineness);
                }
                if combat.draws(swing) {
                    pass.show(combat, entrant, &paths.sweeps()[index]);
                }
            }
        }
        while let Some((lead, mark)) = pass.next_lead(combat, paths.sweeps()) {
            self.announce_edges(mark, false, now, combat);
            self.cursor.set(Some(mark));
            let socket = lead.contact.socket;
            if combat.is_alive() && socket.is_some_and(|key| self.has_socket(key, None)) {
                pass.follow(combat, paths.sweeps(), lead, mark);
            } else if combat.is_alive() && entrants[lead.entrant].swing.covers(mark) {
                tell(combat, &entrants[lead.entrant].swing, &lead.contact, Verdict::SocketGone);
            }
        }
        for Entrant { swing, time, seconds } in entrants.drain(..) {
            swing
                .time
                .set(time + seconds * (swing.closed.get() - beat.index as Mark).clamp(0.0, 1.0));
            if combat.draws(&swing) {
                combat.swept(&swing);
            }
        }
        self.announce_edges((beat.index as Mark + 1.0).next_down(), true, now, combat);
    }

    fn enter(&self, beat: &Beat, entrants: &mut Vec<Entrant<Data>>) {
        for swing in self.swings.borrow().iter() {
            let Some((opens, _)) = swing.span_in(beat.index) else { continue };
            let mut played = swing.played_beats.borrow_mut();
            let runs = swing.window.get().is_none() || played.contains(&beat.index);
            played.retain(|&index| index > beat.index);
            let seconds = if runs { beat.seconds } else { 0.0 };
            entrants.push(Entrant {
                swing: swing.clone(),
                time: swing.time() - seconds * opens,
                seconds,
            });
        }
    }

    /// Whether the socket is still there and, with a swing, is one of its own.
    fn has_socket(&self, key: u64, swing: Option<&Swing<Data>>) -> bool {
        self.recorder.borrow().trails.iter().any(|trail| {
            trail.key == key && swing.is_none_or(|swing| swing.sockets.includes(&*trail.socket))
        })
    }

    /// Tells the game of every opening up to `mark`, and of every closing before it or, if
    /// `inclusive`, at it. Swings that those calls open wait for the next tick.
    fn announce_edges(
        &self,
        mark: Mark,
        inclusive: bool,
        now: Moment,
        combat: &mut impl Combat<Data = Data>,
    ) {
        let edges = self.swings.borrow().len() * 2;
        for _ in 0..edges {
            let Some((swing, edge)) = self.next_edge(mark, inclusive).filter(|_| combat.is_alive())
            else {
                return;
            };
            self.cursor.set(Some(edge));
            if swing.stage.get() == Stage::Pending {
                swing.stage.set(Stage::Announced);
                self.carry_on_faded(&swing, now);
                combat.opened(&swing);
            } else {
                swing.stage.set(Stage::Finished);
                self.swings.borrow_mut().retain(|other| !Rc::ptr_eq(other, &swing));
                if swing.blended_out.get() {
                    self.remember_faded(swing.clone(), now.to);
                }
                combat.closed(&swing);
            }
        }
    }

    fn next_edge(&self, mark: Mark, inclusive: bool) -> Option<(Rc<Swing<Data>>, Mark)> {
        let swings = self.swings.borrow();
        // A swing that opens as another closes comes after it.
        let hands_over = swings
            .iter()
            .any(|swing| swing.stage.get() == Stage::Pending && swing.opened.get() == mark);
        let inclusive = inclusive || hands_over;
        let edge = |swing: &Rc<Swing<Data>>| match swing.stage.get() {
            Stage::Pending => Some(swing.opened.get()).filter(|&opened| opened <= mark),
            _ => Some(swing.closed.get())
                .filter(|&closed| closed < mark || (inclusive && closed == mark)),
        };
        let edges = swings.iter().filter_map(|swing| Some((swing, edge(swing)?)));
        edges.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(swing, edge)| (swing.clone(), edge))
    }

    /// A blend that passes from one attack to another mid-strike, or wavers, makes one blow.
    fn carry_on_faded(&self, swing: &Swing<Data>, now: Moment) {
        let mut faded = self.faded.borrow_mut();
        let Some((faded, tick)) =
            faded.extract_if(.., |(faded, _)| faded.sockets.overlaps(&swing.sockets)).last()
        else {
            return;
        };
        let same_blow = match swing.opening.get() {
            EdgeKind::Resumed => faded.window == swing.window,
            EdgeKind::BlendedIn => (now.to - tick) * now.seconds < SAME_BLOW,
            _ => false,
        };
        if same_blow {
            swing.ledger.borrow_mut().inherit(&faded.ledger.borrow(), faded.time());
        }
    }
}
