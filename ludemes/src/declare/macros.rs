//! The macros with which ludemes, classes and keywords are declared.

/// Declares the ludemes of a file, and lists them in its `LUDEMES`.
///
/// Each is a function with a doc comment, which is its entry in the reference, and a `#[ludeme(names, example)]` line.
/// The parameters after the builder are the ludeme's, in order, and may be of any type that is an [`args::Arg`]. They
/// are compiled before the body runs. `Option` makes one optional and `#[named]` gives it a label.
macro_rules! ludemes {
    ($(
        $(#[doc = $doc:literal])+
        #[ludeme($($name:literal),+, example = $example:literal)]
        fn $function:ident($builder:tt: &mut $builder_type:ident $(, $(#[$named:ident])? $param:ident: $type:ty)* $(,)?) -> $built:ident<$class:ty> $body:block
    )+) => {
        $(
            $(#[doc = $doc])+
            #[allow(clippy::too_many_arguments, clippy::type_complexity)]
            pub(crate) fn $function($builder: &mut $builder_type $(, $param: $type)*) -> $built<$class> $body
        )+

        pub(crate) const LUDEMES: &[$crate::declare::Ludeme] = &[$(
            $crate::declare::Ludeme {
                names: &[$($name),+],
                doc: &[$($doc),+],
                example: $example,
                params: &[$($crate::declare::Param {
                    ident: stringify!($param),
                    named: !stringify!($($named)?).is_empty(),
                    optional: <$type as $crate::declare::args::Arg>::OPTIONAL,
                    accepts: <$type as $crate::declare::args::Arg>::TYPE,
                }),*],
                class: <$class as $crate::declare::args::Class>::NAME,
                build: |builder, _arguments| {
                    let mut _arguments = _arguments.iter().copied();
                    $(let $param = <$type as $crate::declare::args::Arg>::bound(builder, _arguments.next().flatten())?;)*
                    Ok(Box::new(self::$function(builder $(, $param)*)?))
                },
            }
        ),+];
    };
}

/// Lists the files of a family of ludemes, in the family's `FILES`. Earlier signatures are tried first.
macro_rules! family {
    ($($file:ident),+ $(,)?) => {
        pub(crate) const FILES: &[(&str, &[$crate::declare::Ludeme])] = &[$((stringify!($file), $file::LUDEMES)),+];
    };
}

/// Declares an enum whose variants are words of the language, or with `impl`, makes one of an enum that has `NAMES`.
macro_rules! keywords {
    ($(#[$meta:meta])* enum $type:ident = $title:literal $words:tt) => {
        words! { $(#[$meta])* enum $type $words }

        keywords!(impl $type = $title);
    };
    (impl $type:ty = $title:literal) => {
        impl $crate::declare::args::Arg for $type {
            const TYPE: $crate::declare::types::Type = $crate::declare::types::Type::Keyword {
                title: $title,
                word: |index| <$type>::NAMES.get(index).map(|&(word, _)| word),
            };

            fn build(_: &mut $crate::builder::Builder, node: &ludii_lang::Node) -> $crate::builder::Built<Self> {
                $crate::declare::args::keyword(<$type>::NAMES, node)
            }
        }
    };
}

/// Makes a type a class: something that ludemes yield and take as an argument.
macro_rules! class {
    ($type:ty = $name:literal) => {
        impl $crate::declare::args::Class for $type {
            const NAME: &'static str = $name;
        }
    };
}
