//! Files that are often taken for mazes, and what to say of each.

use crate::Error;

/// Refuses `text` if it is one of them.
pub(super) fn check(text: &str) -> Result<(), Error> {
    const SAMPLE: usize = 4096;
    let head = text[..text.floor_char_boundary(SAMPLE)].trim_start();
    let has_key = |key| head.split(['\n', '\r']).any(|line| line.starts_with(key));
    Err(Error::input(if head.starts_with('<') && head.contains("<svg") {
        "this is an SVG, which has shapes and no pixels; export it as a PNG"
    } else if head.starts_with("version ") && head.contains(".map") {
        "this is a Moving AI scenario, which lists queries; give the .map file that it names"
    } else if has_key("image:") && has_key("resolution:") {
        "this is the YAML of a robot's map; give the picture that its \"image\" line names"
    } else {
        return Ok(());
    }))
}

/// Refuses a PDF, which is seldom text.
pub(super) fn check_bytes(bytes: &[u8]) -> Result<(), Error> {
    if bytes.starts_with(b"%PDF-") { Err(Error::input("this is a PDF; export its page as a PNG")) } else { Ok(()) }
}
