use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use super::SocketIds;
use crate::rules::{HitKind, Ledger, Limits, TargetId, TeamFilter};
use crate::timing::EdgeKind;
use crate::world::BodyId;

/// A place in a trace's beats: the beat's index plus a fraction of that beat.
pub(super) type Mark = f64;

#[derive(Clone, Copy, Debug, Default)]
pub struct SwingRules {
    pub limits: Limits,
    pub team_filter: TeamFilter,
    pub stop_on_scenery: bool,
    pub floor_stops_swing: bool,
}

/// How far the game has been told of a swing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Pending,
    Announced,
    Finished,
}

/// One opening of a window. `data` is the engine's.
pub struct Swing<Data> {
    pub data: Data,
    pub rules: SwingRules,
    pub sockets: SocketIds,
    pub(super) opened: Cell<Mark>,
    pub(super) closed: Cell<Mark>,
    pub(super) stage: Cell<Stage>,
    /// The key of the window whose clip drives it. None if it was opened by hand.
    pub(super) window: Cell<Option<u64>>,
    pub(super) opening: Cell<EdgeKind>,
    /// Its clip stopped counting while still inside the window, and may yet come back.
    pub(super) blended_out: Cell<bool>,
    /// Unsettled beats in which its clip moved.
    pub(super) played_beats: RefCell<VecDeque<u64>>,
    pub(super) ledger: RefCell<Ledger>,
    /// Walls that the game chose to let it through.
    pub(super) passed: RefCell<Vec<BodyId>>,
    pub(super) time: Cell<f64>,
    interrupted: Cell<bool>,
}

impl<Data> Swing<Data> {
    pub fn new(data: Data, rules: SwingRules, sockets: SocketIds) -> Self {
        Self {
            data,
            rules,
            sockets,
            opened: Cell::new(0.0),
            closed: Cell::new(f64::INFINITY),
            stage: Cell::new(Stage::Pending),
            window: Cell::new(None),
            opening: Cell::new(EdgeKind::Opened),
            blended_out: Cell::new(false),
            played_beats: RefCell::default(),
            ledger: RefCell::new(Ledger::new(rules.limits)),
            passed: RefCell::default(),
            time: Cell::new(0.0),
            interrupted: Cell::new(false),
        }
    }

    pub fn with_max_targets(self, max_targets: u32) -> Self {
        let limits = Limits { max_targets, ..self.rules.limits };
        Self::new(self.data, SwingRules { limits, ..self.rules }, self.sockets)
    }

    /// Game seconds since it opened, less any in which its clip stood still.
    pub fn time(&self) -> f64 {
        self.time.get()
    }

    pub fn interrupted(&self) -> bool {
        self.interrupted.get()
    }

    pub fn can_hit(&self, target: TargetId, kind: HitKind) -> bool {
        self.ledger.borrow().can_hit(target, kind, self.time())
    }

    pub fn record(&self, target: TargetId, kind: HitKind) {
        self.ledger.borrow_mut().record(target, kind, self.time());
    }

    pub fn targets_hit(&self) -> usize {
        self.ledger.borrow().targets_hit()
    }

    /// The earliest closing wins.
    pub(super) fn close_at(&self, mark: Mark, interrupted: bool) {
        let mark = mark.max(self.opened.get());
        if mark < self.closed.get() {
            self.closed.set(mark);
            self.interrupted.set(interrupted);
        }
    }

    /// Closes it at `mark`, even for other contacts at that very instant.
    pub(super) fn cut_short(&self, mark: Mark, interrupted: bool) {
        self.close_at(mark.next_down(), interrupted);
        if self.closed.get() >= mark {
            self.opened.set(self.opened.get().next_down());
            self.closed.set(self.opened.get());
        }
    }

    pub(super) fn covers(&self, mark: Mark) -> bool {
        self.stage.get() != Stage::Finished
            && (self.opened.get()..=self.closed.get()).contains(&mark)
    }

    /// The fractions of beat `index` for which it is open.
    pub(super) fn span_in(&self, index: u64) -> Option<(f64, f64)> {
        let (from, to) = (self.opened.get() - index as f64, self.closed.get() - index as f64);
        (from < to && from < 1.0 && to > 0.0).then_some((from.max(0.0), to.min(1.0)))
    }
}
