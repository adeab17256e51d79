//! Declaring a game's words, each with its key, its help and its default.

/// A text that a player sees. [`words!`](crate::words!) declares one, and [`Words`](super::Words) gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word(pub &'static WordDeclaration);

/// A text with a form for each kind of count, such as "1 life" and "3 lives".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plural(pub &'static WordDeclaration);

/// One table of `words.toml`.
#[derive(Clone, Copy, Debug)]
pub struct WordGroup {
    /// The table's name.
    pub name: &'static str,
    /// The help above it.
    pub about: &'static str,
    /// Its words, in the order that the file lists them.
    pub words: &'static [&'static WordDeclaration],
}

/// What [`words!`](crate::words!) makes of one line.
#[derive(Debug, PartialEq, Eq)]
pub struct WordDeclaration {
    /// The name of its [`WordGroup`].
    pub group: &'static str,
    /// The constant's name, which the file has in lower case.
    pub key: &'static str,
    /// The help above it.
    pub about: &'static str,
    /// Its default text: one form for a word, and two for a plural.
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
        $($crate::words!(@word $name, $key, [$($about)*], $text);)*
    )*};
    (@word $group:literal, $key:ident, $about:tt, [$one:literal, $other:literal $(,)?]) => {
        $crate::words!(@word $group, $key, $about, Plural, [$one, $other]);
    };
    (@word $group:literal, $key:ident, $about:tt, $text:literal) => {
        $crate::words!(@word $group, $key, $about, Word, [$text]);
    };
    (@word $group:literal, $key:ident, [$($about:literal)*], $kind:ident, $forms:expr) => {
        $(#[doc = $about])*
        #[allow(unreachable_pub, missing_docs)]
        pub const $key: $crate::$kind = $crate::$kind(&$crate::WordDeclaration {
            group: $group,
            key: stringify!($key),
            about: concat!($($about),*),
            forms: &$forms,
        });
    };
}
