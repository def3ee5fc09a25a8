//! Keys by their SDL names, for the window and for scripts alike.

use mines_core::app::Key;

/// The key that the game knows by this name, in any case.
pub fn named(name: &str) -> Option<Key> {
    let name = name.to_ascii_lowercase();
    Some(match name.strip_prefix("keypad ").unwrap_or(&name) {
        "left" => Key::Left,
        "right" => Key::Right,
        "up" => Key::Up,
        "down" => Key::Down,
        "return" | "enter" | "space" => Key::Enter,
        "f2" => Key::F2,
        "tab" => Key::Tab,
        "escape" => Key::Escape,
        "backspace" | "delete" => Key::Backspace,
        letter => Key::Letter(letter.parse().ok().filter(char::is_ascii_alphanumeric)?),
    })
}

/// Whether SDL has a key of this name, for which the game may have no use.
pub fn exists(name: &str) -> bool {
    #[cfg(feature = "sdl")]
    if name.is_ascii() && !name.contains('\0') && sdl2::keyboard::Keycode::from_name(name).is_some()
    {
        return true;
    }
    named(name).is_some()
}
