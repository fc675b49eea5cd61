//! What differs between physics engines, and getting either ready to be asked.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{Engine, PhysicsDirectSpaceState3D, PhysicsServer3D};
use godot::prelude::*;

pub struct Server {
    pub handle: Gd<PhysicsServer3D>,
    /// Every query uses this, scaled: it needs no write, which a threaded server would queue, and a
    /// sphere is the one shape that finds one-sided faces reliably.
    pub unit_sphere: Rid,
    pub is_godot_physics: bool,
    /// Jolt before Godot 4.7 collides with a world boundary on the far side of the origin.
    pub negates_planes: bool,
    pub keys: Keys,
}

/// The keys of the engine's dictionaries, which cost more to make than to look up.
pub struct Keys {
    pub rid: Variant,
    pub collider_id: Variant,
    pub shape: Variant,
    pub radius: Variant,
    pub height: Variant,
}

thread_local! {
    static SERVER: RefCell<Option<Rc<Server>>> = const { RefCell::new(None) };
    static EPOCH: Cell<u64> = const { Cell::new(0) };
    static FLUSHED: Cell<bool> = const { Cell::new(false) };
}

/// The server, caught up. A space is needed the first time, to tell which engine it is.
pub fn server(
    any_space: impl FnOnce() -> Option<Gd<PhysicsDirectSpaceState3D>>,
) -> Option<Rc<Server>> {
    if SERVER.with_borrow(Option::is_none) {
        SERVER.set(Some(Rc::new(Server::new(&any_space()?))));
    }
    SERVER.with_borrow(Clone::clone).inspect(|server| server.catch_up())
}

/// Call after a script may have run. With `moved_on`, colliders are also read afresh.
pub fn flush(moved_on: bool) {
    FLUSHED.set(false);
    EPOCH.set(EPOCH.get() + u64::from(moved_on));
}

/// Changes whenever what was read of colliders is out of date.
pub fn epoch() -> u64 {
    EPOCH.get()
}

pub fn clear() {
    if let Some(server) = SERVER.take() {
        server.handle.clone().free_rid(server.unit_sphere);
    }
}

impl Server {
    /// Applies every write that the game has made so far.
    pub fn catch_up(&self) {
        if FLUSHED.replace(true) {
            return;
        }
        if self.is_godot_physics {
            // Godot Physics applies this tick's shape edits only when something is freed.
            let mut handle = self.handle.clone();
            let scratch = handle.sphere_shape_create();
            handle.free_rid(scratch);
        }
        // A threaded server runs its queued writes for a getter, but not for a query.
        self.handle.shape_get_type(self.unit_sphere);
    }

    fn new(space: &Gd<PhysicsDirectSpaceState3D>) -> Self {
        let mut handle = PhysicsServer3D::singleton();
        let unit_sphere = handle.sphere_shape_create();
        handle.shape_set_data(unit_sphere, &1.0.to_variant());
        let class = space.get_class().to_string();
        let version = Engine::singleton().get_version_info().at("hex").to::<i64>();
        let [rid, collider_id, shape, radius, height] =
            ["rid", "collider_id", "shape", "radius", "height"].map(|key| key.to_variant());
        Self {
            handle,
            unit_sphere,
            is_godot_physics: class.starts_with("Godot"),
            negates_planes: class.starts_with("Jolt") && version < 0x04_07_00,
            keys: Keys { rid, collider_id, shape, radius, height },
        }
    }
}
