use std::fmt;

use crate::lesson::Error;
use crate::render::{PixelSize, Pixels};

/// How far one channel of one pixel may be from the baseline, out of 255.
const MARGIN: u8 = 1;

#[derive(Debug)]
pub enum Verdict {
    Same,
    Changed {
        pixels: usize,
        worst: u8,
    },
    Resized {
        old: PixelSize,
        new: PixelSize,
    },
    Missing,
    /// The baseline cannot be read.
    Damaged(String),
    /// A baseline with no figure or state to go with it.
    Orphaned,
    Failed(Error),
}

pub fn compare(old: &Pixels, new: &Pixels) -> Verdict {
    if old.size != new.size {
        return Verdict::Resized { old: old.size, new: new.size };
    }
    let gap = |(old, new): (&[u8], &[u8])| old.iter().zip(new).fold(0, |gap, (a, b)| a.abs_diff(*b).max(gap));
    let gaps = old.rgba.chunks_exact(4).zip(new.rgba.chunks_exact(4)).map(gap).filter(|&gap| gap > MARGIN);
    match gaps.fold((0, 0), |(pixels, worst), gap| (pixels + 1, gap.max(worst))) {
        (0, _) => Verdict::Same,
        (pixels, worst) => Verdict::Changed { pixels, worst },
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Same => f.write_str("same"),
            Self::Changed { pixels: 1, worst } => write!(f, "changed: 1 pixel differs, by {worst}/255"),
            Self::Changed { pixels, worst } => write!(f, "changed: {pixels} pixels differ, by up to {worst}/255"),
            Self::Resized { old, new } => write!(f, "resized: from {old} to {new}"),
            Self::Missing => f.write_str("missing: there is no baseline"),
            Self::Damaged(problem) => write!(f, "damaged: {problem}"),
            Self::Orphaned => f.write_str("orphaned: no figure or state has this name"),
            Self::Failed(error) => write!(f, "failed to render\n{error}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_channel_of_one_pixel_may_be_out_by_one_and_no_more() {
        let old = Pixels { size: PixelSize::new(3, 2).unwrap(), rgba: vec![100; 24] };
        for channel in 20..24 {
            let with = |value| {
                let mut new = old.clone();
                new.rgba[channel] = value;
                compare(&old, &new)
            };
            assert!(matches!((with(99), with(101)), (Verdict::Same, Verdict::Same)));
            assert!(matches!(with(102), Verdict::Changed { pixels: 1, worst: 2 }));
            assert!(matches!(with(98), Verdict::Changed { pixels: 1, worst: 2 }));
        }
    }
}
