//! The words of the page that loads a game in a browser.

nightjar_core::words! {
    /// The page that loads the game in a browser.
    WEB_PAGE = "web_page" {
        /// The code of the language that these words are in, for browsers and screen readers.
        LANGUAGE = "en",
        /// For screen readers.
        LOADING = "Loading",
        /// For screen readers: what takes the typing.
        TEXT_FIELD = "Text",
        NEEDS_JAVASCRIPT = "This game needs JavaScript.",
        NEEDS_SERVER = "A browser runs this game only from a web server. Upload the folder, or run \
            python3 -m http.server --bind 127.0.0.1 in it and open http://127.0.0.1:8000.",
        NEEDS_WEBASSEMBLY = "This game needs WebAssembly, which this browser lacks or has switched off.",
        NEEDS_WEBGL = "This game needs WebGL2, which this browser lacks or has switched off. Switch on \
            graphics acceleration in its settings, or try a recent Chrome, Firefox or Safari.",
        NOT_LOADED = "The game could not be loaded: {cause}\nReload the page to try again.",
        CANNOT_RUN = "The game cannot run: {cause}\nReload the page to try again.",
    }
}
