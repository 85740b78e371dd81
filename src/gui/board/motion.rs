//! How a cell goes from one look to the next. The model has changed already: nothing waits for it.

use std::f64::consts::PI;

use gtk::cairo::{self, ImageSurface};

use super::geometry::Geometry;
use crate::base::grid::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Turns over like a card.
    Flip,
    /// The old look shrinks away over the new one.
    Vanish,
    /// Like `Vanish`, but quicker, and later the further the cell is from the one that was played.
    Uncover,
    /// The new look fades in, later the further the cell is from the one that was played.
    Ripple,
    /// [`Layer::Piece`] falls onto [`Layer::Ground`].
    Drop,
    /// [`Layer::Glow`] comes and goes over the new look, in a wave from corner to corner.
    Sweep,
}

/// A part of a look, for the motions that need it apart from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Ground,
    Piece,
    Glow,
}

impl Motion {
    const fn micros(self) -> f64 {
        match self {
            Self::Uncover => 130_000.0,
            Self::Flip => 180_000.0,
            Self::Vanish | Self::Ripple | Self::Drop => 240_000.0,
            Self::Sweep => 360_000.0,
        }
    }

    /// Microseconds before the cell `at` starts to move. `None` if it changes at once.
    pub(super) fn delay(self, at: Pos, played: Pos, view: Geometry) -> Option<i64> {
        let columns = view.x.window();
        let rows = view.y.window();
        let outward = distance(at, played) / (columns.len() as f64).hypot(rows.len() as f64);
        let diagonal = i32::from(at.x) - columns.start + i32::from(at.y) - rows.start;
        let micros = match self {
            Self::Uncover if at == played => return None,
            Self::Uncover => 380_000.0 * outward,
            Self::Ripple => 450_000.0 * outward,
            Self::Sweep => 500_000.0 * f64::from(diagonal) / (columns.len() + rows.len()) as f64,
            Self::Flip | Self::Vanish | Self::Drop => 0.0,
        };
        Some(micros as i64)
    }
}

pub(super) fn distance(a: Pos, b: Pos) -> f64 {
    f64::from(a.x.abs_diff(b.x)).hypot(a.y.abs_diff(b.y).into())
}

pub struct Animation {
    pub motion: Motion,
    /// In monotonic microseconds.
    pub start: i64,
    pub under: ImageSurface,
    pub over: ImageSurface,
}

impl Animation {
    pub fn progress(&self, now: i64) -> f64 {
        ((now - self.start) as f64 / self.motion.micros()).clamp(0.0, 1.0)
    }

    pub fn paint(&self, cr: &cairo::Context, now: i64) -> Result<(), cairo::Error> {
        const WHOLE: (f64, f64) = (1.0, 1.0);
        let progress = self.progress(now);
        if self.motion != Motion::Flip {
            stamp(cr, &self.under, WHOLE, 1.0)?;
        }
        match self.motion {
            Motion::Flip => {
                let side = if progress < 0.5 {
                    &self.over
                } else {
                    &self.under
                };
                stamp(cr, side, ((progress * PI).cos().abs(), 1.0), 1.0)
            }
            Motion::Vanish | Motion::Uncover => {
                let left = 1.0 - progress * progress;
                stamp(cr, &self.over, (left, left), left)
            }
            Motion::Ripple => stamp(cr, &self.over, WHOLE, 1.0 - progress),
            Motion::Drop => {
                let height = f64::from(self.over.height());
                cr.set_source_surface(&self.over, 0.0, -(bounce(progress) * height).round())?;
                cr.paint()
            }
            Motion::Sweep => stamp(cr, &self.over, WHOLE, (progress * PI).sin()),
        }
    }
}

/// A falling piece's height, in cells. It lands, and hops once.
fn bounce(progress: f64) -> f64 {
    const LANDING: f64 = 0.55;
    if progress < LANDING {
        0.45 * (1.0 - (progress / LANDING).powi(2))
    } else {
        0.08 * ((progress - LANDING) / (1.0 - LANDING) * PI).sin()
    }
}

/// Paints a sprite scaled about its centre.
fn stamp(
    cr: &cairo::Context,
    sprite: &ImageSurface,
    scale: (f64, f64),
    alpha: f64,
) -> Result<(), cairo::Error> {
    // A scale of zero is an error in cairo, and this little could not be seen.
    if scale.0 < 0.02 {
        return Ok(());
    }
    let x = f64::from(sprite.width()) / 2.0;
    let y = f64::from(sprite.height()) / 2.0;
    cr.save()?;
    cr.translate(x, y);
    cr.scale(scale.0, scale.1);
    cr.set_source_surface(sprite, -x, -y)?;
    // The default filter builds a new convolution kernel for every scale.
    cr.source().set_filter(cairo::Filter::Bilinear);
    cr.paint_with_alpha(alpha)?;
    cr.restore()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Size;

    fn expert() -> Geometry {
        Geometry::new(Size::of(30, 16), (20, 20), (800, 600), (0, 0))
    }

    #[test]
    fn an_opening_spreads_from_the_played_cell_which_changes_at_once() {
        let played = Pos::new(3, 3);
        let delays: Vec<_> = (3..30)
            .map(|x| Motion::Uncover.delay(Pos::new(x, 3), played, expert()))
            .collect();
        assert_eq!(delays[0], None);
        assert!(delays.is_sorted_by(|near, far| near < far));
    }

    #[test]
    fn an_opening_is_over_in_half_a_second_and_a_sweep_in_one() {
        for (motion, most) in [(Motion::Uncover, 500_000.0), (Motion::Sweep, 1_000_000.0)] {
            let delay = motion.delay(Pos::new(29, 15), Pos::new(0, 0), expert());
            assert!(
                delay.unwrap() as f64 + motion.micros() <= most,
                "{motion:?}"
            );
        }
    }

    #[test]
    fn a_dropped_piece_shows_from_the_start_and_comes_to_rest() {
        assert!((0.2..0.5).contains(&bounce(0.0)));
        assert!(bounce(1.0).abs() < 1e-9);
    }
}
