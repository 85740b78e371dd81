//! Small files of every format. The replays are of one game: on a 3x2 board, flag the mine at 0,0,
//! open 1,0, and chord there to win 1.25 s later.

use super::Format;

pub const ID: &str = "9x9:4,4,mb071b49fbd1cb6a0d5868";

pub const LINK: &str = "b=1&m=080212g040002k00g";

pub const MINE: &str = "4x2x2\nF11H\n11HH\n";

pub const SAVE: &str = "\
SAVEFILE:41:Simon Tatham's Portable Puzzle Collection
VERSION :1:1
GAME    :5:Mines
PARAMS  :8:16x16n40
CPARAMS :6:9x9n10
DESC    :26:4,4,mb071b49fbd1cb6a0d5868
NSTATES :1:1
";

pub const RAWVF: &str = "\
RawVF_Version: Rev6
Player: Ada
Width: 3
Height: 2
Mines: 1
Marks: Off
Board:
*00
000
Events:
-0.250 rc 1 1 (8 8)
flag 1 1
-0.250 rr 1 1 (8 8)
0.000 start
0.000 lc (24 8)
0.000 lr (24 8)
0.500 mv (-3 8) ()
1.000 sc (24 8)
1.250 lr (24 8)
won
";

pub const MBF: &[u8] = &[3, 2, 0, 2, 0, 0, 2, 1];

/// Each event is a code, hundredths of a second, and the pixel's `x`.
pub fn avf(marks: u8, events: &[(u8, u16, u8)]) -> Vec<u8> {
    let mut bytes = vec![52, 9, 9, 9, 9, 6, 2, 1, 0, 1, 1, 1, b'[', 7, marks, b'9'];
    bytes.extend(b"[3|W3H2M1|1.2.2025.17:33:58:9980|1.17:34:08:1185B2T9,99]\x0b\x03");
    for &(code, time, x) in events {
        let [high, low] = (time / 100 + 1).to_be_bytes();
        bytes.extend([code, 0, low, x, (time % 100) as u8, 0, high, 8]);
    }
    bytes.extend([0; 8]);
    bytes.extend(b"\rcs=0123456789\rbcdef\rRealTime: 1.25\rSkin: 3.1\r\xcd\xf5\xce\xb0\rArbiter");
    bytes
}

pub const AVF_EVENTS: &[(u8, u16, u8)] = &[
    (9, 0, 8),
    (145, 0, 8),
    (3, 20, 24),
    (21, 25, 24),
    (1, 90, 25),
    (33, 100, 24),
    (193, 150, 24),
];

pub fn rmv(version: u8) -> Vec<u8> {
    let is_v1 = version == 1;
    let mouse = |code: u8, time: u16, x: u8| {
        let [high, low] = time.to_be_bytes();
        let (x, y) = if is_v1 { (x + 12, 56) } else { (x, 0) };
        vec![code, 0, high, low, 0, 0, x, 0, y]
    };
    let (cell, odd) = if is_v1 {
        (16, vec![0, 1, 2, 3, 4])
    } else {
        (24, vec![28, 10, 0xf2])
    };
    let events = [
        mouse(3, 0, cell),
        vec![19, 1, 0],
        odd,
        mouse(2, 1000, cell),
        mouse(4, 1100, cell),
        mouse(5, 1250, 2 * cell - 1),
        vec![16, 0, 4, 226, 9, 9, 9, 9, 9],
    ]
    .concat();

    let mut blocks: Vec<&[u8]> = vec![
        b"Viennasweeper",
        b"\0\x02\0\x03Ada",
        &[0, 0, 0, 0, 3, 2, 0, 1, 0, 0],
        &[0, 1, 0, 0],
    ];
    let mut bytes = vec![b'*', b'r', b'm', b'v', 0, version, 0, 0, 0, 0];
    if is_v1 {
        blocks.insert(0, b"\nLEVEL:Custom#\n");
        blocks.push(&[0, 0, 0, 3]);
    } else {
        bytes.extend([0, 0]);
        blocks.extend([&[0, 0, 0, 3, 2, 0, 24, 77][..], b"\0\x01\x01k\x01v"]);
    }
    bytes.extend(blocks.iter().flat_map(|block| [0, block.len() as u8]));
    bytes.extend([0, 0, 0, events.len() as u8, 0, 2]);
    [bytes, blocks.concat(), events, vec![7, 7]].concat()
}

/// Each event is a code, milliseconds, and the pixel's `x` on 20-pixel cells.
pub fn evf(version: u8, events: &[(u8, u16, i16)]) -> Vec<u8> {
    let mut bytes = vec![version, 0x88];
    bytes.extend((version >= 3).then_some(0x80));
    bytes.extend([2, 3, 0, 1, 20, 0, 0, 0, 2]);
    if version < 4 {
        bytes.extend(b"\0\0\0Program\0Ada\0\0\0start\0end\0China\0");
        bytes.extend(if version >= 2 {
            &b"device\0\x80"[..]
        } else {
            b"\x80"
        });
        for &(code, time, x) in events {
            bytes.extend([[code, 0], time.to_be_bytes(), x.to_be_bytes(), [0, 0]].concat());
        }
        bytes.extend(if version == 3 { &[0; 33][..] } else { &[255] });
        return bytes;
    }
    bytes.extend([0; 22]);
    bytes.extend(b"Program\0Converter\0gbk\0Ada\0\0\0\0\x02id\x80\0\x01metric\0");
    let mut last = (0, 0);
    for &(code, time, x) in events {
        let gap = time - last.0;
        if gap > 255 {
            bytes.extend([255, (gap >> 8) as u8, 0]);
        }
        bytes.extend([[code, gap as u8], (x - last.1).to_be_bytes(), [0, 0]].concat());
        last = (time, x);
    }
    bytes.extend([82, 0, 0, 0, 2, 7, 7]);
    bytes
}

pub const EVF_EVENTS: &[(u8, u16, i16)] = &[
    (8, 0, 19),
    (10, 200, 20),
    (10, 250, 20),
    (1, 900, 60),
    (9, 1000, 39),
    (11, 1500, 39),
];

/// Each sample is hundredths of a second, the pixel's `x`, and the left, middle and right buttons
/// as bits from the lowest.
const MVF_SAMPLES: [(u16, u8, u8); 6] = [
    (0, 8, 4),
    (0, 8, 0),
    (20, 24, 1),
    (25, 24, 0),
    (100, 24, 5),
    (150, 24, 0),
];

/// Versions 0.97, 2006 and 2007, whose last year is 5, 6 or 7.
pub fn mvf(year: u8, mode: u8) -> Vec<u8> {
    let mut bytes = b"\x11Minesweeper Clone\x092004-200".to_vec();
    bytes.extend([b'0' + year, 1, b'R', 1, b'v', 9, 9, 9]);
    bytes.extend([12, 0, 7, 215, 20, 50, 27, 4, mode]);
    bytes.extend(vec![0; if year == 5 { 14 } else { 4 }]);
    bytes.extend(b"\x03\x02\0\x01\x01\x01\x03Ada\x12\x34\0\0\x06");
    let order = super::super::mvf::bit_order(0x1234, if year == 5 { 5 } else { 6 });
    for (time, x, held) in MVF_SAMPLES {
        let time = u64::from(time);
        let x = u64::from(x);
        let bits = u64::from(held.reverse_bits() >> 5)
            | match year {
                5 => 8 << 3 | x << 12 | (time % 100) << 21 | (time / 100) << 28,
                _ => 40 << 3 | (x + 32) << 14 | (time * 10) << 25,
            };
        let places = order.iter().enumerate();
        let scrambled: u64 = places.map(|(bit, place)| (bits >> bit & 1) << place).sum();
        bytes.extend(&scrambled.to_le_bytes()[..order.len() / 8]);
    }
    [bytes, vec![7; 32]].concat()
}

/// Before 0.97: a standard level, here with its mines in a corner, which one click clears.
/// The pointer wanders for 300 s first.
pub fn old_mvf(name: &str, checksum: &[u8]) -> Vec<u8> {
    let mut bytes = vec![8, 8, 0, 10];
    bytes.extend((0..10).flat_map(|mine| [mine % 2, mine / 2]));
    bytes.extend([0, 0]);
    for (second, x, held) in [(0, 40, 1), (0, 40, 0), (200, 50, 0), (44, 100, 1)] {
        bytes.extend([second, 0, held, 0, x, 0, 8, 0]);
    }
    bytes.extend([38, 5, 0, 1, 186, 0, 1, 44, 0]);
    [&bytes, name.as_bytes(), checksum].concat()
}

pub fn binary_replays() -> Vec<(Format, Vec<u8>)> {
    let mut files = vec![(Format::Avf, avf(127, AVF_EVENTS))];
    files.extend([1, 2].map(|version| (Format::Rmv, rmv(version))));
    files.extend([5, 6, 7].map(|year| (Format::Mvf, mvf(year, 1))));
    files.extend((0..=4).map(|version| (Format::Evf, evf(version, EVF_EVENTS))));
    files
}

pub const TEXTS: [(Format, &str); 6] = [
    (Format::GameId, LINK),
    (Format::MbfHex, "03 02 00 02 00 00 02 01"),
    (Format::GameId, ID),
    (Format::Mine, MINE),
    (Format::TathamSave, SAVE),
    (Format::Rawvf, RAWVF),
];

pub fn all() -> Vec<(Format, Vec<u8>)> {
    let mut files = binary_replays();
    files.extend(TEXTS.map(|(format, text)| (format, text.into())));
    files.push((Format::Mbf, MBF.into()));
    files.push((Format::Mvf, old_mvf(&format!("{:100}", "Ada"), &[0; 22])));
    files
}
