use crate::math::Vec3;

/// A socket's shape. Sizes are world metres, whatever the scale of the rig.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Sphere {
        radius: f64,
    },
    /// Lies along the way that the socket is moving. `half_length` leaves out the caps.
    Travelling {
        radius: f64,
        half_length: f64,
    },
    /// From the socket to wherever the end chain leads.
    TwoPoint {
        radius: f64,
    },
    Box {
        half_extents: Vec3,
    },
}

/// How a socket's links make a blade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub form: Form,
    /// How many links lead to the socket. Any after them are the end chain.
    pub socket_links: usize,
    pub socket_base: Base,
    pub end_base: Base,
}

impl Default for Layout {
    fn default() -> Self {
        let form = Form::Sphere { radius: 0.0 };
        Self { form, socket_links: 0, socket_base: Base::World, end_base: Base::World }
    }
}

/// The space in which a chain starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    World,
    Wielder,
    /// For an end chain only.
    Socket,
}
