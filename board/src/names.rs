//! Enums whose values the description language spells by name.

/// Declares a fieldless enum together with the table of its spellings.
macro_rules! named_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$value_meta:meta])* $value:ident,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $($(#[$value_meta])* $value,)+
        }

        impl $name {
            /// Every value with its spelling in a description, in the order of `as usize`.
            pub const NAMES: &[(&str, Self)] = &[$((stringify!($value), Self::$value),)+];

            /// The spelling of this value in a description.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize].0
            }

            /// The value with this exact spelling.
            pub fn named(name: &str) -> Option<Self> {
                Self::NAMES.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}

pub(crate) use named_enum;
