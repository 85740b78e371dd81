//! Whether there is a GPU, told without loading its driver.

use std::fs;
use std::path::Path;

/// Virtual machines' cards, which often have no 3D behind them.
const VIRTUAL: [&str; 3] = ["virtio-pci", "virtio_gpu", "vmwgfx"];

/// Every Mac has one. Windows does not tell, and counts as having none.
pub fn has_gpu() -> bool {
    cfg!(target_os = "macos") || lists_gpu("/sys/class/drm".as_ref())
}

/// Only a card that can compute has a render node.
fn lists_gpu(cards: &Path) -> bool {
    fs::read_dir(cards)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|node| node.file_name().as_encoded_bytes().starts_with(b"renderD"))
        .filter_map(|node| fs::read_link(node.path().join("device/driver")).ok())
        .any(|driver| !VIRTUAL.iter().any(|name| driver.ends_with(name)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_the_render_node_of_a_real_card_counts() {
        let cards = tempfile::tempdir().unwrap();
        assert!(!lists_gpu(&cards.path().join("absent")));
        for (node, driver, expected) in [
            ("card0", "simple-framebuffer", false),
            ("renderD128", "virtio-pci", false),
            ("renderD129", "i915", true),
        ] {
            let device = cards.path().join(node).join("device");
            fs::create_dir_all(&device).unwrap();
            std::os::unix::fs::symlink(format!("../drivers/{driver}"), device.join("driver"))
                .unwrap();
            assert_eq!(lists_gpu(cards.path()), expected, "{node}");
        }
    }
}
