use godot::classes::Object;
use godot::classes::object::ConnectFlags;
use godot::obj::EngineBitfield;
use godot::prelude::*;
use godot::sys;

use crate::names::name;
use crate::{direct, ids, physics, report};

/// Emits `signal` by calling its connections one by one.
///
/// The engine's own emission writes to the emitter after each handler, so it corrupts memory if a
/// handler frees it, as one does by freeing the wielder. It also repeats its errors on every hit.
pub fn emit(emitter: InstanceId, signal: &StringName, args: &[Variant]) {
    let Some(mut source) = ids::find::<Object>(emitter) else { return };
    if !direct::has_connections(&source, signal) || source.is_blocking_signals() {
        return;
    }
    let mut calls = Vec::new();
    for connection in source.get_signal_connection_list(signal).iter_shared() {
        let (callable, flags) =
            (connection.at("callable").to::<Callable>(), connection.at("flags").to::<u32>());
        let has = |flag: ConnectFlags| u64::from(flags) & flag.ord() != 0;
        if has(ConnectFlags::ONE_SHOT) {
            source.disconnect(signal, &callable);
        }
        let mut args = args.to_vec();
        if has(ConnectFlags::APPEND_SOURCE_OBJECT) {
            args.push(source.to_variant());
        }
        calls.push((callable, args, has(ConnectFlags::DEFERRED)));
    }
    for (callable, args, deferred) in calls.into_iter().filter(|(callable, ..)| callable.is_valid())
    {
        if deferred {
            callable.call_deferred(&args);
        } else if !try_call(&callable, &args) {
            let count = args.len();
            report::fault(
                &source,
                format_args!(
                    "`{callable}` does not fit the signal `{signal}`, so it was not called. Give \
                     it the signal's {count} parameter(s), as its help lists them."
                ),
            );
        }
    }
    physics::flush(false);
}

/// Whether the arguments fitted. The safe calls either hide that or panic.
fn try_call(callable: &Callable, args: &[Variant]) -> bool {
    let (callable, method) = (callable.to_variant(), name("call"));
    let pointers: Vec<_> = args.iter().map(Variant::var_sys).collect();
    let mut error = sys::default_call_error();
    // SAFETY: every pointer is to a live value that outlasts the call, and the engine initialises
    // the result whether or not the call succeeds.
    let _result = unsafe {
        Variant::new_with_var_uninit(|result| {
            sys::interface_fn!(variant_call)(
                sys::SysPtr::force_mut(callable.var_sys()),
                method.string_sys(),
                pointers.as_ptr(),
                pointers.len() as i64,
                result,
                &raw mut error,
            );
        })
    };
    error.error == sys::GDEXTENSION_CALL_OK
}
