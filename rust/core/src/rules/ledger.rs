use super::{HitKind, Limits};

/// What owns a hit record: a target, or a collider that has none.
pub type TargetId = u64;

/// Seconds by which a hit may come early, so that one placed exactly on its interval is not refused.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
struct Record {
    target: TargetId,
    kind: HitKind,
    again_at: f64,
    /// It has used one of the swing's targets.
    counted: bool,
}

/// Whether a swing may land on a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Open,
    /// Only if it has stopped being inert.
    Inert,
    /// Not before this time of the swing, which may be infinite.
    Spent {
        until: f64,
    },
}

/// What one swing has struck. Times are the swing's own.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    limits: Limits,
    records: Vec<Record>,
    sensed: Vec<TargetId>,
}

impl Ledger {
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    pub fn standing(&self, target: TargetId, time: f64) -> Standing {
        match self.find(target) {
            Some(record) if time + ROUNDING < record.again_at => match record.kind {
                HitKind::Inert => Standing::Inert,
                _ => Standing::Spent { until: record.again_at },
            },
            _ => Standing::Open,
        }
    }

    /// Whether the limit on targets leaves room for this one.
    pub fn has_room_for(&self, target: TargetId, kind: HitKind) -> bool {
        let limited = kind != HitKind::Scenery || self.limits.scenery_counts;
        let full =
            self.limits.max_targets > 0 && self.targets_hit() >= self.limits.max_targets as usize;
        !limited || !full || self.find(target).is_some_and(|record| record.counted)
    }

    pub fn can_hit(&self, target: TargetId, kind: HitKind, time: f64) -> bool {
        let free = match self.standing(target, time) {
            Standing::Open => true,
            Standing::Inert => kind == HitKind::Damageable,
            Standing::Spent { .. } => false,
        };
        free && self.has_room_for(target, kind)
    }

    pub fn record(&mut self, target: TargetId, kind: HitKind, time: f64) {
        let (again_at, counts) = match kind {
            HitKind::Damageable => (self.limits.next_hit_after(time), true),
            HitKind::Inert => (self.limits.next_hit_after(time), false),
            HitKind::Scenery => (f64::INFINITY, self.limits.scenery_counts),
        };
        match self.records.iter_mut().find(|record| record.target == target) {
            Some(record) => {
                *record = Record { target, kind, again_at, counted: record.counted || counts }
            }
            None => self.records.push(Record { target, kind, again_at, counted: counts }),
        }
    }

    /// How many targets count toward the limit.
    pub fn targets_hit(&self) -> usize {
        self.records.iter().filter(|record| record.counted).count()
    }

    pub fn has_sensed(&self, sensor: TargetId) -> bool {
        self.sensed.contains(&sensor)
    }

    /// True the first time only.
    pub fn sense(&mut self, sensor: TargetId) -> bool {
        let first = !self.has_sensed(sensor);
        if first {
            self.sensed.push(sensor);
        }
        first
    }

    /// Takes on what `earlier` had struck by its time `ended`, as the same blow carried on.
    pub fn inherit(&mut self, earlier: &Self, ended: f64) {
        let shifted = |record: &Record| Record { again_at: record.again_at - ended, ..*record };
        self.records = earlier.records.iter().map(shifted).collect();
        self.sensed.clone_from(&earlier.sensed);
    }

    fn find(&self, target: TargetId) -> Option<&Record> {
        self.records.iter().find(|record| record.target == target)
    }
}
