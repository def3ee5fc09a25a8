//! MVF up to Clone 0.96: an MBF file, then plain samples, and the time and the name at the end.

use anyhow::{Result, ensure};

use super::{Sample, final_time};
use crate::binary::{MineList, Reader};
use crate::header::{Header, Outcome};
use crate::playback::Playback;
use crate::trail::SQUARE;
use crate::{CLASSIC_SIZES, Document, Encoding, Name};

const SAMPLE_BYTES: usize = 8;
const NAME_BYTES: usize = 100;

/// A board of a size that Clone had, with more after its mines than a stray line end.
pub fn resembles(bytes: &[u8]) -> bool {
    let mut reader = Reader::new(bytes);
    reader.size(0).is_ok_and(|size| {
        let sides = (size.shape().width(), size.shape().height());
        CLASSIC_SIZES.iter().any(|&(width, height, _)| (width, height) == sides)
            && reader.rest().len() > 2 * size.mines() as usize + SAMPLE_BYTES
    })
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let mut reader = Reader::new(bytes);
    let size = reader.size(0)?;
    let layout = reader.mines(size, MineList::XyFromZero)?;
    let [marks, _] = reader.array("its settings")?;
    let (samples, end_ms, player) = split_ending(reader.rest())
        .ok_or_else(|| reader.cut_off("its samples, or the time, name and checksum after them"))?;
    ensure!(samples.len() >= SAMPLE_BYTES, "offset {}: there are no samples", reader.at());

    let mut game = Playback::new(layout, SQUARE, marks != 0)?;
    let mut before = Sample::default();
    for sample in samples.as_chunks().0.iter().copied().map(sample) {
        // Nothing counts the samples, and what is left of a longer game may follow them.
        if sample.time_ms < before.time_ms || sample.time_ms > end_ms {
            break;
        }
        sample.play(before, &mut game)?;
        before = sample;
    }
    // The release that ended the game may have been written over by the ending.
    if before.buttons.contains(&true) {
        Sample { time_ms: end_ms, buttons: [false; 3], ..before }.play(before, &mut game)?;
    }
    let player = Name::new(player.trim_ascii_end(), Encoding::CodePage);
    // With so loose a frame, samples that stop short of the end are the one sign of some damage.
    let outcome = Some(Outcome::Finished);
    Ok(game.finish(&Header { player, outcome, time_ms: Some(end_ms), ..Header::default() }))
}

/// The samples, the final time and the name. `None` if the bytes do not end as Clone's do.
fn split_ending(bytes: &[u8]) -> Option<(&[u8], i64, &[u8])> {
    let (rest, name) = match bytes.split_last_chunk::<10>()? {
        // Up to 0.76 the checksum is ten digits, and before 0.76 there is no name.
        (rest, digits) if digits.iter().all(u8::is_ascii_digit) => {
            split_name(rest).unwrap_or((rest, &[]))
        }
        _ => match bytes.split_last_chunk::<22>()? {
            (rest, [0, .., 0]) => split_name(rest)?,
            _ => return None,
        },
    };
    let (samples, &time) = rest.split_last_chunk()?;
    Some((samples, final_time(time), name))
}

/// Samples are full of zeros, and a name has none.
fn split_name(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (rest, name) = bytes.split_last_chunk::<NAME_BYTES>()?;
    (!name.contains(&0)).then_some((rest, name))
}

fn sample(bytes: [u8; SAMPLE_BYTES]) -> Sample {
    let [seconds, hundredths, buttons, x_high, x_low, y_high, y_low, _] = bytes;
    Sample {
        time_ms: final_time([0, seconds, hundredths]),
        pixel: [[x_high, x_low], [y_high, y_low]].map(|at| u16::from_be_bytes(at).into()),
        buttons: [1, 4, 2].map(|bit| buttons & bit != 0),
    }
}
