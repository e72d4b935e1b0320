//! The file in which a count keeps its progress. `docs/checkpoint-format.md` defines it.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use dashu_int::UBig;
use xxhash_rust::xxh3::Xxh3;

use crate::{Error, Monitor};

const MAGIC: &[u8; 16] = b"ratmaze progress";
const VERSION: u64 = 1;
const CHECKSUM_BYTES: u64 = 16;
const BUFFER_BYTES: usize = 1 << 18;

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

/// One file, which no other process uses while this lives.
pub(crate) struct Checkpoint {
    file: PathBuf,
    fingerprint: u128,
    every: Duration,
    last_save: Mutex<Instant>,
    monitor: Monitor,
    /// What the file held when it was opened and checked.
    found: Option<Content>,
    _lock: File,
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
        let lock = fs::create_dir_all(&place.directory)
            .and_then(|()| File::options().create(true).append(true).open(file.with_extension("lock")))
            .map_err(|error| refusal(&file, format!("cannot be written: {error}")))?;
        // Some cluster file systems have no locks, which must not stop the count.
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(refusal(&file, "is in use by another count"));
        }
        let (last_save, monitor) = (Mutex::new(Instant::now()), monitor.clone());
        let mut checkpoint =
            Checkpoint { file, fingerprint, every: place.every, last_save, monitor, found: None, _lock: lock };
        if checkpoint.file.symlink_metadata().is_ok() {
            let (mut reader, content) = checkpoint.begin_reading()?;
            reader.verify()?;
            checkpoint.found = Some(content?);
        }
        Ok(checkpoint)
    }

    /// The rest of the file, if it had this content when it was opened.
    pub fn load(&self, content: Content) -> Result<Option<Reader<'_>>, Error> {
        (self.found == Some(content)).then(|| Ok(self.begin_reading()?.0)).transpose()
    }

    /// The content is an error if the file is another count's, which only its checksum can tell from damage.
    fn begin_reading(&self) -> Result<(Reader<'_>, Result<Content, Error>), Error> {
        let opened = File::open(&self.file).map_err(|error| refusal(&self.file, format!("cannot be read: {error}")))?;
        let mut reader = Reader { file: &self.file, source: BufReader::with_capacity(BUFFER_BYTES, opened) };
        if reader.array()? != *MAGIC {
            return Err(refusal(&self.file, "is not a checkpoint, or is damaged"));
        }
        let version = reader.number()?;
        if version != VERSION {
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
        self.monitor.check().is_err()
            || self.last_save.lock().unwrap_or_else(PoisonError::into_inner).elapsed() >= self.every
    }

    /// Replaces the file, or leaves it as it was.
    pub fn save(&self, content: Content, body: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<(), Error> {
        let partial = self.file.with_extension("partial");
        let write = || {
            let mut writer =
                Writer(BufWriter::with_capacity(BUFFER_BYTES, Summed(File::create(&partial)?, Xxh3::new())));
            writer.bytes(MAGIC)?;
            writer.number(VERSION)?;
            writer.bytes(&self.fingerprint.to_le_bytes())?;
            writer.number(content as u64)?;
            body(&mut writer)?;
            let Summed(mut file, sum) = writer.0.into_inner()?;
            file.write_all(&sum.digest128().to_le_bytes())?;
            file.sync_all()?;
            fs::rename(&partial, &self.file)
        };
        write().map_err(|error| {
            let _ = fs::remove_file(&partial);
            refusal(&self.file, format!("cannot be written, and keeps what it last held: {error}"))
        })?;
        // Not every system can sync a directory. Without it, a power cut may bring back the previous save.
        let _ = self.file.parent().map(|directory| File::open(directory).and_then(|directory| directory.sync_all()));
        *self.last_save.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        Ok(())
    }
}

/// Passes bytes on, and keeps their checksum.
struct Summed<W>(W, Xxh3);

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(crate) struct Writer(BufWriter<Summed<File>>);

impl Writer {
    pub fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    pub fn number(&mut self, number: u64) -> io::Result<()> {
        self.bytes(&number.to_le_bytes())
    }

    /// The bytes, after their number.
    pub fn string(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.number(bytes.len() as u64).and_then(|()| self.bytes(bytes))
    }

    pub fn big(&mut self, number: &UBig) -> io::Result<()> {
        self.string(&number.to_le_bytes())
    }
}

pub(crate) struct Reader<'a> {
    file: &'a Path,
    source: BufReader<File>,
}

impl Reader<'_> {
    pub fn damaged(&self) -> Error {
        refusal(self.file, "is damaged")
    }

    fn failure(&self, error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => self.damaged(),
            _ => refusal(self.file, format!("cannot be read: {error}")),
        }
    }

    fn verify(&mut self) -> Result<(), Error> {
        let mut summed = Summed(io::sink(), Xxh3::new());
        let read = self.source.rewind().and_then(|()| self.source.get_ref().metadata()).and_then(|metadata| {
            io::copy(&mut self.source.by_ref().take(metadata.len().saturating_sub(CHECKSUM_BYTES)), &mut summed)
        });
        read.map_err(|error| self.failure(error))?;
        if self.array()? == summed.1.digest128().to_le_bytes() { Ok(()) } else { Err(self.damaged()) }
    }

    pub fn bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.source.read_exact(bytes).map_err(|error| self.failure(error))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let mut bytes = [0; N];
        self.bytes(&mut bytes).map(|()| bytes)
    }

    pub fn number(&mut self) -> Result<u64, Error> {
        self.array().map(u64::from_le_bytes)
    }

    /// A number that must fit a narrower type.
    pub fn small<T: TryFrom<u64>>(&mut self) -> Result<T, Error> {
        self.number()?.try_into().map_err(|_| self.damaged())
    }

    pub fn string(&mut self) -> Result<Vec<u8>, Error> {
        let (len, mut bytes) = (self.number()?, Vec::new());
        self.source.by_ref().take(len).read_to_end(&mut bytes).map_err(|error| self.failure(error))?;
        if bytes.len() as u64 == len { Ok(bytes) } else { Err(self.damaged()) }
    }

    pub fn big(&mut self) -> Result<UBig, Error> {
        self.string().map(|bytes| UBig::from_le_bytes(&bytes))
    }
}
