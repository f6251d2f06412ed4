//! Enums whose variants are words of the language.

/// Declares such an enum, with the `NAMES` of its variants. `keywords!` also makes it an argument of ludemes.
macro_rules! words {
    ($(#[$meta:meta])* enum $type:ident { $($(#[$doc:meta])* $word:ident),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(clippy::enum_variant_names, clippy::upper_case_acronyms)]
        pub(crate) enum $type { $($(#[$doc])* $word),+ }

        impl $type {
            pub(crate) const NAMES: &[(&str, Self)] = &[$((stringify!($word), Self::$word)),+];
        }
    };
}
