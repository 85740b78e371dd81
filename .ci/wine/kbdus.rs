//! GTK reads the keyboard's layout from a DLL, which Wine 8 lacks. Without one it sees no letter
//! and no modifier. This is the part of the US layout that the tests type, as `kbd.h` lays it out.

#![no_std]

#[repr(C)]
pub struct Tables {
    modifiers: &'static Modifiers,
    characters: &'static [Characters; 2],
    /// Dead keys, key names, scan codes and ligatures.
    absent: [usize; 11],
}

#[repr(C)]
struct Modifiers {
    /// Each key and its bit, and then zeros.
    keys: &'static [[u8; 2]; 4],
    most_bits: u16,
    /// For each combination of bits, the column of [`Key::characters`].
    columns: [u8; 2],
}

#[repr(C)]
struct Characters {
    keys: Option<&'static [Key; 64]>,
    columns: u8,
    key_size: u8,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Key {
    code: u8,
    attributes: u8,
    characters: [u16; 2],
}

const fn key(code: u8, plain: u8, shifted: u8) -> Key {
    Key {
        code,
        attributes: 0,
        characters: [plain as u16, shifted as u16],
    }
}

static KEYS: [Key; 64] = {
    let mut keys = [key(0, 0, 0); 64];
    let codes = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 \xbc\xbe";
    let plain = b"abcdefghijklmnopqrstuvwxyz0123456789 ,.";
    let shifted = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ)!@#$%^&*( <>";
    let mut at = 0;
    while at < codes.len() {
        keys[at] = key(codes[at], plain[at], shifted[at]);
        at += 1;
    }
    keys
};

static TABLES: Tables = Tables {
    modifiers: &Modifiers {
        // Shift, Control and Alt.
        keys: &[[0x10, 1], [0x11, 2], [0x12, 4], [0, 0]],
        most_bits: 1,
        columns: [0, 1],
    },
    characters: &[
        Characters {
            keys: Some(&KEYS),
            columns: 2,
            key_size: size_of::<Key>() as u8,
        },
        Characters {
            keys: None,
            columns: 0,
            key_size: 0,
        },
    ],
    absent: [0; 11],
};

#[unsafe(no_mangle)]
pub extern "system" fn KbdLayerDescriptor() -> &'static Tables {
    &TABLES
}
