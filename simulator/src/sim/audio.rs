//! The buzzer. With no audio device, tones are skipped in silence.

use std::path::Path;
use std::time::{Duration, Instant};

use mines_core::app::Tone;
use sdl2::Sdl;
use sdl2::audio::{AudioQueue, AudioSpecDesired};

const RATE: u32 = 44_100;
const VOLUME: i16 = 1800;
/// An open device keeps a thread awake, so it is closed after this much silence.
const LINGER: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Buzzer {
    open: Option<(AudioQueue<i16>, Instant)>,
    absent: bool,
}

impl Buzzer {
    /// Plays the tones in place of any still sounding. Call it regularly, even with none.
    pub fn play(&mut self, sdl: &Sdl, tones: impl Iterator<Item = Tone>) {
        let samples: Vec<_> = tones.flat_map(square_wave).collect();
        if samples.is_empty() || self.absent {
            self.open.take_if(|(_, used)| used.elapsed() > LINGER);
            return;
        }
        let queue = self.open.take().map(|(queue, _)| queue).or_else(|| open(sdl));
        self.absent = queue.is_none();
        if let Some(queue) = queue {
            queue.clear();
            queue.queue_audio(&samples).ok();
            queue.resume();
            self.open = Some((queue, Instant::now()));
        }
    }
}

fn open(sdl: &Sdl) -> Option<AudioQueue<i16>> {
    // ALSA fills the terminal with errors when it is asked for a card and there is none.
    if cfg!(target_os = "linux") && !Path::new("/dev/snd").exists() {
        sdl2::hint::set("SDL_AUDIODRIVER", "pulseaudio");
    }
    let wanted =
        AudioSpecDesired { freq: Some(RATE as i32), channels: Some(1), samples: Some(512) };
    sdl.audio().ok()?.open_queue(None, &wanted).ok()
}

/// Fades towards its end, so that notes do not click.
fn square_wave(Tone { hz, ms }: Tone) -> impl Iterator<Item = i16> {
    let length = RATE * u32::from(ms) / 1000;
    (0..length).map(move |sample| {
        let level = i32::from(VOLUME) * (length - sample).min(200) as i32 / 200;
        let is_high = (u64::from(sample) * 2 * u64::from(hz) / u64::from(RATE)).is_multiple_of(2);
        if is_high { level as i16 } else { -level as i16 }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_has_its_pitch_and_length() {
        let samples: Vec<_> = square_wave(Tone { hz: 440, ms: 500 }).collect();
        assert_eq!(samples.len(), 22_050);
        assert_eq!(samples.windows(2).filter(|pair| pair[0] > 0 && pair[1] < 0).count(), 220);
    }
}
