use godot::classes::Object;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use crate::names::name;

/// A signal connection that ends when it is dropped. It is never saved with a scene.
pub struct Connection {
    source: InstanceId,
    signal: &'static str,
    callable: Callable,
}

impl Connection {
    /// `handler` runs on whichever thread emits the signal.
    pub fn new<T: Inherits<Object>>(
        source: &Gd<T>,
        signal: &'static str,
        handler: impl FnMut(&[&Variant]) + Send + Sync + 'static,
    ) -> Self {
        let callable = Callable::from_sync_fn(signal, handler);
        connect(source, signal, &callable);
        Self { source: source.instance_id(), signal, callable }
    }

    /// `handler` runs among the deferred calls, on the main thread. Not for the editor.
    pub fn deferred<T: Inherits<Object>>(
        source: &Gd<T>,
        signal: &'static str,
        handler: impl FnMut(&[&Variant]) + Send + Sync + 'static,
    ) -> Self {
        let callable = Callable::from_sync_fn(signal, handler);
        let mut object = source.clone().upcast::<Object>();
        object.connect_flags(&name(signal), &callable, ConnectFlags::DEFERRED);
        Self { source: source.instance_id(), signal, callable }
    }
}

pub fn connect<T: Inherits<Object>>(source: &Gd<T>, signal: &'static str, callable: &Callable) {
    let mut source = source.clone().upcast::<Object>();
    // In the editor godot-rust lists what `connect` is given, for a hot reload that this library
    // never has, and warns of it as the editor closes.
    match godot::init::is_editor_hint() {
        true => _ = source.call("connect", vslice![signal, *callable]),
        false => _ = source.connect(&name(signal), callable),
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(mut source) = crate::ids::find::<Object>(self.source)
            && let signal = name(self.signal)
            && source.is_connected(&signal, &self.callable)
        {
            source.disconnect(&signal, &self.callable);
        }
    }
}
