//! `Debug` for types that hold arguments, facts or keys, which must not reach a log by accident.

/// Implements `Debug` with only the listed fields, and `..` for the rest. Generic parameters come first, in
/// brackets: `debug_fields!([B] Call<'_, B>, |call| { id: call.id() })`.
macro_rules! debug_fields {
    ([$($generics:tt)*] $name:ident $(<$($argument:tt),*>)?, |$this:pat_param| { $($field:ident: $value:expr),* $(,)? }) => {
        impl<$($generics)*> std::fmt::Debug for $name $(<$($argument),*>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $this = self;
                f.debug_struct(stringify!($name))$(.field(stringify!($field), &$value))*.finish_non_exhaustive()
            }
        }
    };
    ($name:ident $($rest:tt)*) => {
        $crate::debug_fields::debug_fields!([] $name $($rest)*);
    };
}

pub(crate) use debug_fields;
