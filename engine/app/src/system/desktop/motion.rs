//! The desktop's own setting for less movement on screen.

/// "Animation effects", under Accessibility.
#[cfg(windows)]
pub(crate) fn prefers_reduced_motion() -> bool {
    let settings = windows::UI::ViewManagement::UISettings::new();
    settings.and_then(|settings| settings.AnimationsEnabled()) == Ok(false)
}

/// The program that reads a desktop's settings is asked, since a library for that brings in a
/// whole D-Bus client.
#[cfg(not(windows))]
pub(crate) fn prefers_reduced_motion() -> bool {
    let is_kde = std::env::var("XDG_CURRENT_DESKTOP").is_ok_and(|name| name.contains("KDE"));
    let (program, arguments, reduced) = if cfg!(target_os = "macos") {
        ("defaults", "read com.apple.universalaccess reduceMotion", "1")
    } else if is_kde {
        ("kreadconfig6", "--file kdeglobals --group KDE --key AnimationDurationFactor", "0")
    } else {
        ("gsettings", "get org.gnome.desktop.interface enable-animations", "false")
    };
    let output = std::process::Command::new(program).args(arguments.split(' ')).output();
    output.is_ok_and(|output| output.stdout.trim_ascii() == reduced.as_bytes())
}
