use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use gdk_pixbuf::{Colorspace, Pixbuf};
use gtk::gio::Cancellable;
use tempfile::tempdir;

use super::header::PhotoHeader;
use super::pick::{self, Picked};
use super::*;

/// Not every GTK for Windows has a loader for TIFF.
const FORMATS: &[&str] = if cfg!(windows) {
    &["jpeg", "png", "webp", "bmp"]
} else {
    &["jpeg", "png", "webp", "bmp", "tiff"]
};

fn plain(width: i32, height: i32, rgb: u32) -> Pixbuf {
    let picture = Pixbuf::new(Colorspace::Rgb, false, 8, width, height).unwrap();
    picture.fill(rgb << 8 | 0xff);
    picture
}

fn encode(picture: &Pixbuf, format: &str) -> Vec<u8> {
    match format {
        "webp" => webp(picture, Vec::new()),
        _ => picture.save_to_bufferv(format, &[]).unwrap(),
    }
}

/// Writes a small picture that differs for each `shade`.
fn put(folder: &Path, name: impl AsRef<Path>, shade: u32) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, encode(&plain(4, 4, shade), "png")).unwrap();
}

fn deal(folder: &Path, count: usize, seed: u64) -> Result<Picked, PhotoError> {
    pick::choose(folder, count, seed, 32, &Cancellable::new())
}

fn dealt(folder: &Path, count: usize, seed: u64) -> Vec<String> {
    let tiles = deal(folder, count, seed).unwrap().tiles;
    tiles.into_iter().map(|tile| tile.name).collect()
}

/// How many pictures the folder has, and how many files it skips.
fn census(folder: &Path) -> (usize, usize) {
    match deal(folder, 1000, 0) {
        Err(PhotoError::TooFew { found, skipped, .. }) => (found, skipped.unreadable),
        _ => panic!("the folder has fewer than 1000 pictures"),
    }
}

fn picture_of(bytes: &[u8], side: i32) -> Option<Pixbuf> {
    let folder = tempdir().unwrap();
    let path = folder.path().join("photo");
    fs::write(&path, bytes).unwrap();
    let picture = decode::picture(&path, side, &Cancellable::new());
    picture.ok().map(|pixels| pixels.pixbuf())
}

/// The colour near each corner, in reading order: red, green, blue or white.
fn corners(picture: &Pixbuf) -> String {
    let pixels = picture.read_pixel_bytes();
    let right = picture.width() - 4;
    let bottom = picture.height() - 4;
    let letter = |(x, y): (i32, i32)| {
        let at = (y * picture.rowstride() + x * picture.n_channels()) as usize;
        match [0, 1, 2].map(|channel| pixels[at + channel] > 127) {
            [true, false, false] => 'R',
            [false, true, false] => 'G',
            [false, false, true] => 'B',
            [true, true, true] => 'W',
            _ => '?',
        }
    };
    [(3, 3), (right, 3), (3, bottom), (right, bottom)]
        .into_iter()
        .map(letter)
        .collect()
}

/// Four coloured quarters, twice as wide as high.
fn quartered() -> Pixbuf {
    let picture = plain(512, 256, 0);
    for (quarter, rgb) in (0..).zip([0xff0000, 0x00ff00, 0x0000ff, 0xffffff]) {
        let x = quarter % 2 * 256;
        let y = quarter / 2 * 128;
        plain(256, 128, rgb).copy_area(0, 0, 256, 128, &picture, x, y);
    }
    picture
}

fn exif(orientation: u8) -> Vec<u8> {
    let one_tag = [0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0];
    [&b"MM\0\x2a\0\0\0\x08"[..], &one_tag, &[0; 4]].concat()
}

fn webp(picture: &Pixbuf, exif: Vec<u8>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = image_webp::WebPEncoder::new(&mut file);
    encoder.set_exif_metadata(exif);
    let width = picture.width() as u32;
    let height = picture.height() as u32;
    let colours = image_webp::ColorType::Rgb8;
    encoder
        .encode(&picture.read_pixel_bytes(), width, height, colours)
        .unwrap();
    file
}

/// A grey JPEG in which every block is the same. It has one scan, of all or of the block's mean.
fn blank_jpeg(side: u16, is_progressive: bool) -> Vec<u8> {
    let segment = |marker: u8, parts: &[&[u8]]| {
        let body = parts.concat();
        [
            &[0xff, marker],
            &(body.len() as u16 + 2).to_be_bytes(),
            &*body,
        ]
        .concat()
    };
    let (frame, last) = if is_progressive {
        (0xc2, 0)
    } else {
        (0xc0, 63)
    };
    let size = side.to_be_bytes();
    [
        vec![0xff, 0xd8],
        segment(0xdb, &[&[0], &[1; 64]]),
        segment(frame, &[&[8], &size, &size, &[1, 1, 0x11, 0]]),
        segment(0xc4, &[&[0x00, 1], &[0; 16], &[0x10, 1], &[0; 16]]),
        segment(0xda, &[&[1, 1, 0, 0, last, 0]]),
        vec![0; usize::from(side / 8).pow(2) / if is_progressive { 8 } else { 4 }],
        vec![0xff, 0xd9],
    ]
    .concat()
}

fn with_orientation(jpeg: &[u8], orientation: u8) -> Vec<u8> {
    let header = b"\xff\xe1\0\x22Exif\0\0";
    [&jpeg[..2], header, &exif(orientation), &jpeg[2..]].concat()
}

fn png_with_orientation(orientation: u8) -> Vec<u8> {
    const AFTER_HEADER: usize = 33;
    let png = encode(&quartered(), "png");
    let exif = exif(orientation);
    let length = (exif.len() as u32).to_be_bytes();
    let chunk = [b"eXIf", &exif[..]].concat();
    let mut crc = u32::MAX;
    for &byte in &chunk {
        crc ^= u32::from(byte);
        for _ in 0..8 {
            crc = (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
        }
    }
    let (head, rest) = png.split_at(AFTER_HEADER);
    [head, &length, &chunk, &(!crc).to_be_bytes(), rest].concat()
}

#[test]
fn every_exif_orientation_comes_out_upright() {
    let jpeg = encode(&quartered(), "jpeg");
    let upright = [
        "RGBW", "GRWB", "WBGR", "BWRG", "RBGW", "BRWG", "WGBR", "GWRB",
    ];
    for (orientation, expected) in (1..).zip(upright) {
        for side in [32, 50, 256] {
            let picture = picture_of(&with_orientation(&jpeg, orientation), side).unwrap();
            assert_eq!(corners(&picture), expected, "{orientation} at {side}");
        }
        let picture = picture_of(&webp(&quartered(), exif(orientation)), 32).unwrap();
        assert_eq!(corners(&picture), expected, "{orientation} in a WebP");
        let picture = picture_of(&png_with_orientation(orientation), 32).unwrap();
        assert_eq!(corners(&picture), expected, "{orientation} in a PNG");
    }
}

#[test]
fn each_format_shows_whole_and_is_never_enlarged() {
    for format in FORMATS {
        for (asked, given) in [(40, 40), (900, 512)] {
            let picture = picture_of(&encode(&quartered(), format), asked).unwrap();
            assert_eq!((picture.width(), picture.height()), (given, given / 2));
            assert_eq!(corners(&picture), "RGBW", "{format}");
        }
    }
    let sliver = picture_of(&encode(&plain(1, 3000, 0), "jpeg"), 40).unwrap();
    assert_eq!((sliver.width(), sliver.height()), (1, 40));
}

#[test]
fn a_file_that_was_cut_short_is_no_picture() {
    for format in FORMATS {
        let whole = encode(&quartered(), format);
        for length in [1, 20, whole.len() / 2, whole.len() * 3 / 4] {
            for side in [40, 256] {
                let picture = picture_of(&whole[..length], side);
                assert!(picture.is_none(), "{length} bytes of {format} at {side}");
            }
        }
    }
}

#[test]
fn a_jpeg_may_lack_its_end_marker_or_go_on_after_it() {
    let jpeg = encode(&plain(1001, 753, 0xff0000), "jpeg");
    for bytes in [
        &jpeg[..jpeg.len() - 2],
        &[&jpeg[..], &[0xda; 99_000]].concat(),
    ] {
        for side in [40, 150, 300, 700] {
            assert_eq!(corners(&picture_of(bytes, side).unwrap()), "RRRR");
        }
    }
}

#[test]
fn a_picture_with_too_many_pixels_is_refused() {
    let bitmap = |side: usize| {
        let header = format!("P4\n{side} {side}\n");
        [header.as_bytes(), &vec![0; side * side / 8]].concat()
    };
    assert!(picture_of(&bitmap(80), 40).is_some());
    assert!(picture_of(&bitmap(7200), 40).is_none());
}

#[test]
fn a_progressive_jpeg_has_the_limit_of_a_picture_that_is_held_whole() {
    assert!(picture_of(&blank_jpeg(640, true), 40).is_some());
    assert!(picture_of(&blank_jpeg(7168, true), 40).is_none());
    assert!(picture_of(&blank_jpeg(7168, false), 40).is_some());
}

fn header_of(bytes: &[u8]) -> PhotoHeader {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("photo"), bytes).unwrap();
    PhotoHeader::read(&folder.path().join("photo")).unwrap()
}

#[test]
fn only_a_large_picture_that_is_held_whole_is_decoded_alone() {
    let is_alone =
        |side, progressive| header_of(&blank_jpeg(side, progressive)).must_be_decoded_alone();
    assert!(is_alone(6400, true));
    assert!(!is_alone(6400, false));
    assert!(!is_alone(3200, true));
}

#[test]
fn the_header_alone_shows_too_many_pixels() {
    let is_too_large = |width: i32, height: i32| {
        let width = width.to_le_bytes();
        let height = height.to_le_bytes();
        header_of(&[&b"BM"[..], &[0; 16], &width, &height].concat()).is_too_large()
    };
    assert!(is_too_large(8000, 7000));
    assert!(is_too_large(8000, -7000));
    assert!(!is_too_large(7000, -7000));
}

#[test]
fn a_format_without_a_loader_is_named() {
    let folder = tempdir().unwrap();
    for (name, filler) in [("a.psd", 1), ("b", 2)] {
        let photoshop = [&b"8BPS\0\x01"[..], &[0; 20], &[filler; 5000]].concat();
        fs::write(folder.path().join(name), photoshop).unwrap();
    }
    fs::write(folder.path().join("notes.psd"), "not a picture").unwrap();
    let error = deal(folder.path(), 2, 0).err().unwrap().to_string();
    let note = "2 files were skipped because this system has no loader for PSD. \
                1 file was skipped because it is unreadable or too large.";
    assert!(error.ends_with(note), "{error}");
}

#[test]
fn a_seed_gives_one_deal_whatever_order_the_files_were_made_in() {
    let forwards = tempdir().unwrap();
    let backwards = tempdir().unwrap();
    for number in 0..20 {
        put(forwards.path(), format!("{number}.png"), number);
        put(
            backwards.path(),
            format!("{}.png", 19 - number),
            19 - number,
        );
    }
    let deal = dealt(forwards.path(), 3, 1);
    assert_eq!(deal, ["11.png", "13.png", "19.png"]);
    assert_eq!(deal, dealt(backwards.path(), 3, 1));
    assert_ne!(deal, dealt(forwards.path(), 3, 2));
}

#[test]
fn pictures_come_evenly_however_many_copies_they_have() {
    let folder = tempdir().unwrap();
    for number in 0..5 {
        put(folder.path(), format!("{number}/a.png"), number);
        put(folder.path(), format!("copy {number}.png"), 0);
    }
    let mut times: HashMap<String, f64> = HashMap::new();
    for name in (0..150).flat_map(|seed| dealt(folder.path(), 1, seed)) {
        *times.entry(name).or_default() += 1.0;
    }
    let chi_squared: f64 = times.values().map(|n| (n - 30.0).powi(2) / 30.0).sum();
    assert_eq!(times.len(), 5);
    // The 99.9th percentile at 4 degrees of freedom.
    assert!(chi_squared < 18.5, "{times:?}");
}

#[test]
fn files_are_one_picture_only_if_every_byte_agrees() {
    let folder = tempdir().unwrap();
    let mut bitmap = encode(&quartered(), "bmp");
    for name in ["a", "a again"] {
        fs::write(folder.path().join(name), &bitmap).unwrap();
    }
    bitmap[100_000] ^= 1;
    for name in ["b", "b again"] {
        fs::write(folder.path().join(name), &bitmap).unwrap();
    }
    assert_eq!(census(folder.path()), (2, 0));
}

#[test]
fn too_few_pictures_is_an_error_with_the_numbers() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    put(folder.path(), "cat.png", 1);
    put(folder.path(), "DOG.JPG", 2);
    put(folder.path(), ".thumbnails/cat.png", 3);
    fs::write(path("empty.jpg"), "").unwrap();
    fs::write(path("notes.jpg"), "not a picture").unwrap();
    put(folder.path(), "vast.png", 4);
    let vast = fs::File::options().write(true).open(path("vast.png"));
    vast.unwrap().set_len(decode::MOST_BYTES + 1).unwrap();
    assert_eq!(
        deal(folder.path(), 8, 0).err().unwrap().to_string(),
        "This game needs 8 different pictures, and the folder has 2. \
         3 files were skipped because they are unreadable or too large."
    );
    assert_eq!(deal(folder.path(), 2, 0).unwrap().tiles.len(), 2);
}

#[test]
fn a_missing_or_crowded_folder_is_refused() {
    let folder = tempdir().unwrap();
    for name in ["a.png", "more/b.png"] {
        put(folder.path(), name, 0);
    }
    for name in ["absent", "a.png"] {
        let error = deal(&folder.path().join(name), 1, 0).err().unwrap();
        assert!(matches!(error, PhotoError::Unreadable { .. }));
        assert!(error.to_string().contains(name));
    }
    let list = |most| folder::list(folder.path(), most, &Cancellable::new());
    assert!(list(3).is_ok());
    assert!(matches!(list(2), Err(PhotoError::TooManyFiles { most: 2 })));
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_pipes_never_opened() {
    let outside = tempdir().unwrap();
    let folder = outside.path().join("photos");
    put(outside.path(), "private.png", 1);
    put(outside.path(), "album/a.png", 2);
    put(&folder, "inner/b.png", 3);
    for (target, link) in [
        ("../album", "album"),
        ("..", "up"),
        ("..", "inner/back"),
        ("itself", "itself"),
        ("nowhere", "broken.png"),
    ] {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
    }
    let mut mkfifo = std::process::Command::new("mkfifo");
    assert!(mkfifo.arg(folder.join("pipe")).status().unwrap().success());
    assert_eq!(census(&folder), (2, 3));
    assert!(pick::load(&folder, &["pipe".into()], 32, &Cancellable::new()).is_err());
}

#[cfg(target_os = "linux")]
#[test]
fn any_file_name_can_be_stored_and_loaded_again() {
    use std::collections::BTreeSet;
    use std::os::unix::ffi::OsStrExt;
    let folder = tempdir().unwrap();
    let odd: [&[u8]; 5] = [
        b"caf\xe9.png",
        b"caf%E9.png",
        b"100%",
        b"a\nb\\c",
        b"\xff/-x",
    ];
    for (shade, name) in (0..).zip(odd) {
        put(folder.path(), std::ffi::OsStr::from_bytes(name), shade);
    }
    let names = dealt(folder.path(), 5, 0);
    let tiles = pick::load(folder.path(), &names, 32, &Cancellable::new()).unwrap();
    let blue = |tile: &pick::LoadedPhoto| tile.pixels.pixbuf().read_pixel_bytes()[2];
    assert_eq!(tiles.iter().map(blue).collect::<BTreeSet<_>>().len(), 5);
    assert!(tiles.iter().map(|tile| &tile.name).eq(&names));
}

#[test]
fn a_saved_game_is_told_which_photos_are_gone() {
    let outside = tempdir().unwrap();
    let folder = outside.path().join("photos");
    put(&folder, "here.png", 1);
    put(outside.path(), "beyond.png", 2);
    fs::write(folder.join("spoilt.png"), "text").unwrap();
    let names = ["here.png", "lost%25.png", "spoilt.png", "../beyond.png"].map(String::from);
    let error = pick::load(&folder, &names, 32, &Cancellable::new()).err();
    assert_eq!(
        error.unwrap().to_string(),
        format!(
            "3 of this game’s photos are gone from {}: lost%.png, spoilt.png, ../beyond.png",
            folder.display()
        )
    );
}

#[test]
fn no_two_photos_of_a_deal_sound_alike() {
    let (names, spoken): (Vec<String>, Vec<&str>) = [
        ("2024/Cat.JPG", "Cat"),
        ("cat.png", "cat (2)"),
        ("cat (2).png", "cat (2) (2)"),
        ("Mum,  Dad\nand me.v2.jpg", "Mum Dad and me.v2"),
        ("<b>100%25&.png", "<b>100%&"),
        ("caf%E9", "caf"),
        ("%FF.png", "(2)"),
    ]
    .into_iter()
    .map(|(name, spoken)| (name.to_owned(), spoken))
    .unzip();
    assert_eq!(spoken_names(&names), spoken);
}

#[test]
fn photos_are_loaded_again_only_when_that_makes_them_sharper() {
    assert_eq!(sharper_side(200, 200), None);
    assert_eq!(sharper_side(200, 240), Some(300));
    assert_eq!(sharper_side(200, 5000), Some(LARGEST_SIDE));
    assert_eq!(sharper_side(LARGEST_SIDE, 5000), None);
}

#[test]
fn dropping_the_future_stops_the_reading() {
    let (tell, told) = mpsc::channel();
    let mut future = Box::pin(off_thread(gio::Cancellable::new(), move |stop| {
        tell.send(stop.clone())
    }));
    let _ = future
        .as_mut()
        .poll(&mut std::task::Context::from_waker(std::task::Waker::noop()));
    let stop = told.recv_timeout(Duration::from_secs(60)).unwrap();
    drop(future);

    let folder = tempdir().unwrap();
    put(folder.path(), "a.png", 0);
    assert!(pick::choose(folder.path(), 1, 0, 32, &stop).is_err());
    assert!(pick::load(folder.path(), &["a.png".into()], 32, &stop).is_err());
}
