//! Numbers that are constants in a normal build, and can be set at run time with the feature `tune`.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// One tunable number of the search. It has one value for the whole process.
#[derive(Debug)]
pub struct Parameter {
    /// Its name in `params.rs`.
    pub name: &'static str,
    /// Its value in a normal build.
    pub default: i32,
    /// The values that are worth trying.
    pub range: RangeInclusive<i32>,
    pub(crate) value: &'static AtomicI32,
}

impl Parameter {
    /// Sets it to the nearest value in its range.
    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(*self.range.start(), *self.range.end()), Relaxed);
    }
}

/// Makes a function of each `name = default, min..=max;`, and the list `PARAMETERS`.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:literal, $min:literal..=$max:literal;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name() -> i32 {
                const { assert!($min <= $default && $default <= $max) };
                cfg_select! {
                    feature = "tune" => values::$name.load(std::sync::atomic::Ordering::Relaxed),
                    _ => $default,
                }
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            use std::sync::atomic::AtomicI32;
            $(pub static $name: AtomicI32 = AtomicI32::new($default);)*
        }

        /// The numbers that can be set: none without the feature `tune`.
        pub static PARAMETERS: &[$crate::parameter::Parameter] = &[$(
            #[cfg(feature = "tune")]
            $crate::parameter::Parameter {
                name: stringify!($name),
                default: $default,
                range: $min..=$max,
                value: &values::$name,
            },
        )*];
    };
}

pub(crate) use parameters;
