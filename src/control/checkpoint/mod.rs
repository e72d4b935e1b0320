//! The file in which a count keeps its progress. `docs/checkpoint-format.md` defines it.

mod codec;
mod partial;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use dashu_int::UBig;

use crate::control::lock::lock;
use crate::{Error, Monitor};
pub(crate) use codec::{Reader, Writer};

const MAGIC: &[u8; 16] = b"ratmaze progress";
/// Each format only adds to the one before it, so one reader serves them all.
const VERSION: u64 = 3;

/// Where a count keeps its progress, so that the same call resumes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoints {
    /// It is made if it is missing. The shards of one count may share it.
    pub directory: PathBuf,
    /// The work between two saves.
    pub every: Duration,
}

impl Checkpoints {
    /// A save every two minutes.
    pub fn new(directory: impl Into<PathBuf>) -> Checkpoints {
        Checkpoints { directory: directory.into(), every: Duration::from_secs(120) }
    }
}

/// What a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    /// The finished count.
    Count = 0,
    /// The progress of the engine that the file is named after.
    Progress = 1,
}

/// One file. Where the file system has locks, no other count uses it while this lives. Elsewhere another may replace
/// it at any time, but only with a whole save.
pub(crate) struct Checkpoint {
    file: PathBuf,
    fingerprint: u128,
    every: Duration,
    last_save: Mutex<Instant>,
    monitor: Monitor,
    /// What the file held when it was opened and checked.
    found: Option<Content>,
    lock_file: File,
}

impl Drop for Checkpoint {
    /// To close the file is not enough while a child process that is being started has a copy of it.
    fn drop(&mut self) {
        let _ = self.lock_file.unlock();
    }
}

fn refusal(file: &Path, cause: impl ToString) -> Error {
    Error::Checkpoint { file: file.to_owned(), cause: cause.to_string() }
}

impl Checkpoint {
    /// Refuses a file that is in use, damaged or foreign.
    pub fn open(place: &Checkpoints, name: &str, fingerprint: u128, monitor: &Monitor) -> Result<Checkpoint, Error> {
        let file = place.directory.join(format!("{name}.checkpoint"));
        if place.directory.is_file() {
            return Err(refusal(&place.directory, "is a file, not a directory"));
        }
        let lock_file = fs::create_dir_all(&place.directory)
            .and_then(|()| File::options().create(true).append(true).open(file.with_extension("lock")))
            .map_err(|error| refusal(&file, format!("cannot be written: {error}")))?;
        // Some cluster file systems have no locks, which must not stop the count.
        if let Err(fs::TryLockError::WouldBlock) = lock_file.try_lock() {
            return Err(refusal(&file, "is in use by another count"));
        }
        let (last_save, monitor) = (Mutex::new(Instant::now()), monitor.clone());
        let mut checkpoint =
            Checkpoint { file, fingerprint, every: place.every, last_save, monitor, found: None, lock_file };
        if checkpoint.file.symlink_metadata().is_ok() {
            let (mut reader, content) = checkpoint.begin_reading()?;
            reader.verify()?;
            checkpoint.found = Some(content?);
        }
        partial::remove_all(&checkpoint.file);
        Ok(checkpoint)
    }

    /// The rest of the file, if it had this content when it was opened, and still has.
    pub fn load(&self, content: Content) -> Result<Option<Reader<'_>>, Error> {
        if self.found != Some(content) {
            return Ok(None);
        }
        let (reader, current) = self.begin_reading()?;
        Ok((current? == content).then_some(reader))
    }

    /// The content is an error if the file is another count's, which only its checksum can tell from damage.
    fn begin_reading(&self) -> Result<(Reader<'_>, Result<Content, Error>), Error> {
        let mut reader = Reader::open(&self.file)?;
        if reader.array()? != *MAGIC {
            return Err(refusal(&self.file, "is not a checkpoint, or is damaged"));
        }
        let version = reader.number()?;
        if !(1..=VERSION).contains(&version) {
            return Err(refusal(
                &self.file,
                format!("is damaged, or has format {version}, which needs a later ratmaze"),
            ));
        }
        let is_ours = reader.array()? == self.fingerprint.to_le_bytes();
        let content = if reader.number()? == Content::Count as u64 { Content::Count } else { Content::Progress };
        Ok((reader, if is_ours { Ok(content) } else { Err(refusal(&self.file, "is for another maze or other rules")) }))
    }

    /// The finished count that `checkpoint` holds, or else `count`, which it then holds.
    pub fn remember(
        checkpoint: Option<&Checkpoint>,
        count: impl FnOnce() -> Result<UBig, Error>,
    ) -> Result<UBig, Error> {
        let Some(checkpoint) = checkpoint else { return count() };
        if let Some(mut reader) = checkpoint.load(Content::Count)? {
            return reader.big();
        }
        let count = count()?;
        // An answer is worth more than the record of it, and the last save still stands.
        let _ = checkpoint.save(Content::Count, |writer| writer.big(&count));
        Ok(count)
    }

    /// Whether the count should pause for a [`Checkpoint::save`]: it is time, or the call has been cancelled.
    pub fn is_due(&self) -> bool {
        self.monitor.check().is_err() || lock(&self.last_save).elapsed() >= self.every
    }

    /// Replaces the file, or leaves it as it was.
    pub fn save(&self, content: Content, body: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<(), Error> {
        let write = |file| {
            let mut writer = Writer::new(file);
            writer.bytes(MAGIC)?;
            writer.number(VERSION)?;
            writer.bytes(&self.fingerprint.to_le_bytes())?;
            writer.number(content as u64)?;
            body(&mut writer)?;
            writer.finish()
        };
        partial::replace(&self.file, write)
            .map_err(|error| refusal(&self.file, format!("cannot be written, and keeps what it last held: {error}")))?;
        *lock(&self.last_save) = Instant::now();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// Opens the one checkpoint in `directory` as if there were no locks: the lock file of any other count is gone.
    fn open_unlocked(directory: &TempDir, fingerprint: u128) -> Checkpoint {
        let _ = fs::remove_file(directory.path().join("count.lock"));
        Checkpoint::open(&Checkpoints::new(directory.path()), "count", fingerprint, &Monitor::default()).unwrap()
    }

    fn save_text(checkpoint: &Checkpoint, content: Content, text: &str) {
        checkpoint.save(content, |writer| writer.string(text.as_bytes())).unwrap();
    }

    fn saved_text(directory: &TempDir) -> String {
        let checkpoint = open_unlocked(directory, 0);
        String::from_utf8(checkpoint.load(Content::Progress).unwrap().unwrap().string().unwrap()).unwrap()
    }

    #[test]
    fn saves_that_overlap_do_not_mix() {
        let directory = TempDir::new().unwrap();
        let [slow, quick] = [(); 2].map(|()| open_unlocked(&directory, 0));
        let overtaken = |writer: &mut Writer| {
            save_text(&quick, Content::Progress, "the quicker and longer save");
            writer.string(b"slow")
        };
        slow.save(Content::Progress, overtaken).unwrap();
        assert_eq!(saved_text(&directory), "slow");
    }

    #[test]
    fn a_count_goes_on_if_another_starts_during_its_save() {
        let directory = TempDir::new().unwrap();
        let first = open_unlocked(&directory, 0);
        save_text(&first, Content::Progress, "before");
        let disturbed = |writer: &mut Writer| {
            open_unlocked(&directory, 0);
            writer.string(b"during")
        };
        first.save(Content::Progress, disturbed).unwrap();
        assert_eq!(saved_text(&directory), "before");
    }

    #[test]
    fn a_file_that_was_replaced_since_it_was_opened_is_not_misread() {
        let directory = TempDir::new().unwrap();
        let [same, foreign] = [0, 1].map(|fingerprint| open_unlocked(&directory, fingerprint));
        save_text(&same, Content::Progress, "progress");
        let resuming = open_unlocked(&directory, 0);
        save_text(&same, Content::Count, "count");
        assert!(resuming.load(Content::Progress).unwrap().is_none());
        save_text(&foreign, Content::Progress, "progress");
        assert!(resuming.load(Content::Progress).is_err());
    }
}
