//! What an export is for.

use std::env::consts::OS;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Target {
    /// A copy of this program, for the same kind of system
    #[default]
    Native,
    /// A folder for any static host, to play in a browser or on a phone
    Web,
    /// A program for 64-bit Windows
    Windows,
}

impl Target {
    /// Its name after `--target`, and its player's folder.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Web => "web",
            Self::Windows => "windows",
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Native => "This system",
            Self::Web => "Web",
            Self::Windows => "Windows",
        }
    }

    /// Who can run the result.
    pub(crate) fn audience(self) -> &'static str {
        match (self, OS) {
            (Self::Web, _) => {
                "Anyone with the link, on a phone or a computer, once you have put the folder on a web host."
            }
            (Self::Native, _)
                if cfg!(all(target_env = "msvc", not(target_feature = "crt-static"))) =>
            {
                "Those who have Windows and the Visual C++ runtime. The target Windows needs no runtime."
            }
            (Self::Windows, _) | (Self::Native, "windows") => {
                "Anyone with 64-bit Windows 10 or later. They need install nothing."
            }
            (Self::Native, "macos") => {
                "Those who have a Mac with the same kind of processor as yours."
            }
            (Self::Native, _) => "Those who have Linux, no older than yours, with a Vulkan driver.",
        }
    }
}
