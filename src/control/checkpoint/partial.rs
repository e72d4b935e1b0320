//! Replaces a file in one step, by way of a partial file. Nothing here relies on a lock.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;

const EXTENSION: &str = "partial";

/// Replaces `file` with what `write` writes, or leaves it as it was.
pub fn replace(file: &Path, write: impl FnOnce(File) -> io::Result<()>) -> io::Result<()> {
    // The name is random, since counts on two machines can have the same process number.
    let partial = file.with_extension(format!("{:016x}.{EXTENSION}", RandomState::new().hash_one(())));
    if let Err(error) = write(File::create_new(&partial)?).and_then(|()| fs::rename(&partial, file)) {
        // If the partial file is gone, a count that started meanwhile took it for a leftover. That costs one save,
        // which is no reason to end this count.
        let is_gone = fs::remove_file(&partial).is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        return if is_gone { Ok(()) } else { Err(error) };
    }
    // Not every system can sync a directory. Without it, a power cut may bring back the previous save.
    let _ = file.parent().map(|directory| File::open(directory).and_then(|directory| directory.sync_all()));
    Ok(())
}

/// Removes the partial files of `file`, which counts leave behind when they are killed during a save.
pub fn remove_all(file: &Path) {
    let Some(Ok(entries)) = file.parent().map(fs::read_dir) else { return };
    for path in entries.flatten().map(|entry| entry.path()) {
        if path.file_prefix() == file.file_prefix() && path.extension().is_some_and(|it| it == EXTENSION) {
            let _ = fs::remove_file(path);
        }
    }
}
