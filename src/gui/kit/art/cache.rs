//! A least-recently-used cache of pictures, limited by their bytes.

use std::cell::RefCell;
use std::collections::HashMap;

use gdk_pixbuf::Pixbuf;

use super::render::Job;

const BUDGET: usize = 16 << 20;

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

pub fn get_or_render(job: Job) -> Pixbuf {
    CACHE.with_borrow_mut(|cache| cache.get_or_render(job, BUDGET))
}

#[derive(Default)]
struct Cache {
    /// Each picture, and the number of the request that last used it.
    entries: HashMap<Job, (Pixbuf, u64)>,
    bytes: usize,
    turn: u64,
}

impl Cache {
    fn get_or_render(&mut self, job: Job, budget: usize) -> Pixbuf {
        self.turn += 1;
        if let Some((pixbuf, used)) = self.entries.get_mut(&job) {
            *used = self.turn;
            return pixbuf.clone();
        }
        let pixbuf = job.wrap(job.render());
        self.bytes += pixbuf.byte_length();
        self.entries.insert(job, (pixbuf.clone(), self.turn));
        while self.bytes > budget
            && let Some((&oldest, _)) = self.entries.iter().min_by_key(|(_, (_, used))| *used)
            && let Some((dropped, _)) = self.entries.remove(&oldest)
        {
            self.bytes -= dropped.byte_length();
        }
        pixbuf
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Picture, Source};
    use super::*;

    #[test]
    fn the_picture_unused_for_longest_makes_room() {
        let mut cache = Cache::default();
        let mut get =
            |picture| cache.get_or_render(Job::new(Source::Picture(picture), 10, 10), 800);
        let flag = get(Picture::Flag);
        let mine = get(Picture::Mine);
        assert_eq!(get(Picture::Flag), flag);
        get(Picture::Blast);
        assert_eq!(get(Picture::Flag), flag);
        assert_ne!(get(Picture::Mine), mine);
        assert_eq!(cache.bytes, 800);
    }
}
