//! The opt-in layers. This is the one place that names them all, and none names another.

pub(crate) mod companion;
pub(crate) mod context;
pub(crate) mod judgment;
pub(crate) mod memory;

use crate::Feature;
use crate::control::Control;
use crate::engine::Visitor;
use crate::error::Result;
use crate::layer::Layer;

/// Calls a macro with the layers' names, for what must be declared once for each.
macro_rules! with_layers {
    ($declare:ident) => {
        $declare! { memory judgment context companion }
    };
}

macro_rules! register {
    ($($layer:ident)*) => {
        pub(crate) const ALL: &[&dyn Layer] = &[$(&$layer::LAYER),*];

        pub(crate) mod ops {
            $(pub use super::$layer::ops::*;)*
        }

        pub(crate) mod types {
            $(pub use super::$layer::types::*;)*
        }

        pub(crate) fn each_journal(visitor: &mut impl Visitor) -> Result<()> {
            $($layer::each_journal(visitor)?;)*
            Ok(())
        }
    };
}

with_layers!(register);

pub(crate) fn that_are_on(control: &Control) -> Vec<&'static dyn Layer> {
    ALL.iter().copied().filter(|layer| control.is_on(layer.feature())).collect()
}

/// The layer that a feature is, or is part of.
pub(crate) fn of(feature: Feature) -> Option<&'static dyn Layer> {
    ALL.iter().copied().find(|layer| layer.feature() == feature.layer().unwrap_or(feature))
}
