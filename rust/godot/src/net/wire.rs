//! Plain values as bytes. Reading checks every length and number, since the bytes may be anything.

use godot::builtin::Vector3;

pub trait Wire: Sized {
    fn write(&self, bytes: &mut Vec<u8>);
    /// Takes itself from the front of `bytes`.
    fn read(bytes: &mut &[u8]) -> Option<Self>;
}

/// Declares a struct whose fields are sent in order.
macro_rules! wire_struct {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        pub struct $name { $($(#[$doc])* pub $field: $type,)* }

        impl $crate::net::wire::Wire for $name {
            fn write(&self, bytes: &mut Vec<u8>) {
                $($crate::net::wire::Wire::write(&self.$field, bytes);)*
            }

            fn read(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: $crate::net::wire::Wire::read(bytes)?,)* })
            }
        }
    };
}
pub(super) use wire_struct;

macro_rules! wire_numbers {
    ($($type:ty),* => $usable:expr) => {$(
        impl Wire for $type {
            fn write(&self, bytes: &mut Vec<u8>) {
                bytes.extend(Some(*self).filter($usable).unwrap_or_default().to_le_bytes());
            }

            fn read(bytes: &mut &[u8]) -> Option<Self> {
                let front = bytes.split_off(..size_of::<Self>())?;
                Some(Self::from_le_bytes(front.try_into().ok()?)).filter($usable)
            }
        }
    )*};
}
wire_numbers!(u8, u16, u32 => |_| true);
wire_numbers!(f32, f64 => |number| number.is_finite());

impl Wire for bool {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push((*self).into());
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        u8::read(bytes).filter(|byte| *byte <= 1).map(|byte| byte == 1)
    }
}

impl Wire for Vector3 {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.to_array().iter().for_each(|part| part.write(bytes));
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self::new(f32::read(bytes)?, f32::read(bytes)?, f32::read(bytes)?))
    }
}

impl Wire for String {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_length(self.len(), bytes);
        bytes.extend(self.as_bytes());
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let length = read_length(bytes)?;
        let text = str::from_utf8(bytes.split_off(..length)?).ok()?;
        (!text.contains('\0')).then(|| text.to_owned())
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_length(self.len(), bytes);
        self.iter().for_each(|item| item.write(bytes));
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        (0..read_length(bytes)?).map(|_| T::read(bytes)).collect()
    }
}

/// One byte, or 255 and two more. Anything longer than those can hold makes too long a message.
fn write_length(length: usize, bytes: &mut Vec<u8>) {
    bytes.push(length.min(255) as u8);
    if length >= 255 {
        (length as u16).write(bytes);
    }
}

fn read_length(bytes: &mut &[u8]) -> Option<usize> {
    match u8::read(bytes)? {
        255 => u16::read(bytes).map(usize::from),
        short => Some(short.into()),
    }
}

/// FNV-1a, which is the same in every build and on every platform.
pub fn digest(text: &str) -> u32 {
    text.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
