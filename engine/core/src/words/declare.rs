//! Declaring a game's words, each with its key, its help and its default.

/// A text that a player sees. [`words!`](crate::words!) declares one, and [`Words`](super::Words) gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word(#[doc(hidden)] pub &'static Declaration);

/// A text with a form for each kind of count, such as "1 life" and "3 lives".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plural(#[doc(hidden)] pub &'static Declaration);

/// One table of `words.toml`.
#[derive(Clone, Copy, Debug)]
pub struct WordGroup {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub about: &'static str,
    #[doc(hidden)]
    pub words: &'static [&'static Declaration],
}

/// What the macro makes of one line.
#[doc(hidden)]
#[derive(Debug, PartialEq, Eq)]
pub struct Declaration {
    pub group: &'static str,
    /// The constant's name, which the file has in lower case.
    pub key: &'static str,
    pub about: &'static str,
    /// One for a word, and two for a plural.
    pub forms: &'static [&'static str],
}

/// Declares words in groups, as constants: a [`WordGroup`] for each group, and a [`Word`] or a
/// [`Plural`] for each line. The comments are the help that a designer sees.
///
/// ```
/// nightjar_core::words! {
///     /// What stands by a tower.
///     SHOP = "shop" {
///         /// The button that sells it.
///         SELL = "Sell for {credits}",
///         /// Its record.
///         STOPPED = ["{count} bug stopped", "{count} bugs stopped"],
///     }
/// }
///
/// // A view has these as `frame.words`, with `[shop] sell = "..."` of its words.toml applied.
/// let words = nightjar_core::Words::default();
/// assert_eq!(words.fill(SELL, &[("credits", &35)]), "Sell for 35");
/// assert_eq!(words.count(STOPPED, 1), "1 bug stopped");
/// ```
#[macro_export]
macro_rules! words {
    ($(
        $(#[doc = $group_about:literal])*
        $group:ident = $name:literal {
            $($(#[doc = $about:literal])* $key:ident = $text:tt),* $(,)?
        }
    )*) => {$(
        $(#[doc = $group_about])*
        #[allow(unreachable_pub, missing_docs)]
        pub const $group: $crate::WordGroup = $crate::WordGroup {
            name: $name,
            about: concat!($($group_about),*),
            words: &[$($key.0),*],
        };
        $($crate::declare_word!($name, $key, [$($about)*], $text);)*
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! declare_word {
    ($group:literal, $key:ident, $about:tt, [$one:literal, $other:literal $(,)?]) => {
        $crate::declare_word!($group, $key, $about, Plural, [$one, $other]);
    };
    ($group:literal, $key:ident, $about:tt, $text:literal) => {
        $crate::declare_word!($group, $key, $about, Word, [$text]);
    };
    ($group:literal, $key:ident, [$($about:literal)*], $kind:ident, $forms:expr) => {
        $(#[doc = $about])*
        #[allow(unreachable_pub, missing_docs)]
        pub const $key: $crate::$kind = $crate::$kind(&$crate::Declaration {
            group: $group,
            key: stringify!($key),
            about: concat!($($about),*),
            forms: &$forms,
        });
    };
}
