//! The numbers and strings of a checkpoint, and its checksum.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use dashu_int::UBig;
use xxhash_rust::xxh3::Xxh3;

use super::refusal;
use crate::Error;

const CHECKSUM_BYTES: u64 = 16;
const BUFFER_BYTES: usize = 1 << 18;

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
    pub(super) fn new(file: File) -> Writer {
        Writer(BufWriter::with_capacity(BUFFER_BYTES, Summed(file, Xxh3::new())))
    }

    /// Appends the checksum, and waits for the disk.
    pub(super) fn finish(self) -> io::Result<()> {
        let Summed(mut file, sum) = self.0.into_inner()?;
        file.write_all(&sum.digest128().to_le_bytes()).and_then(|()| file.sync_all())
    }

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

impl<'a> Reader<'a> {
    pub(super) fn open(file: &'a Path) -> Result<Reader<'a>, Error> {
        let opened = File::open(file).map_err(|error| refusal(file, format!("cannot be read: {error}")))?;
        Ok(Reader { file, source: BufReader::with_capacity(BUFFER_BYTES, opened) })
    }

    pub fn damaged(&self) -> Error {
        refusal(self.file, "is damaged")
    }

    fn failure(&self, error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => self.damaged(),
            _ => refusal(self.file, format!("cannot be read: {error}")),
        }
    }

    pub(super) fn verify(&mut self) -> Result<(), Error> {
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

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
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
