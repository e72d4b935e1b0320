//! What the vertices of a graph are called.

use std::sync::Arc;

use foldhash::HashMap;

use crate::Error;
use crate::error::excerpt;

/// For each name, besides its text: its allocation, and its places in the list and in the table.
const BYTES_PER_NAME: usize = 80;

/// A name for each vertex. None holds white space, so blanks can part the names of a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Names {
    /// So many vertices, called 1, 2 and so on.
    Numbers(usize),
    Words {
        names: Vec<Arc<str>>,
        vertices: HashMap<Arc<str>, usize>,
        /// The length of all names together.
        text_bytes: usize,
    },
}

impl Default for Names {
    fn default() -> Names {
        Names::Words { names: Vec::new(), vertices: HashMap::default(), text_bytes: 0 }
    }
}

impl Names {
    pub fn count(&self) -> usize {
        match self {
            Names::Numbers(count) => *count,
            Names::Words { names, .. } => names.len(),
        }
    }

    pub fn find(&self, name: &str) -> Result<usize, Error> {
        let unknown = |hint: &str| Error::input(format!("the graph has no vertex {:?}{hint}", excerpt(name)));
        match self {
            Names::Numbers(count) => {
                let vertex = name.parse::<usize>().ok().filter(|number| (1..=*count).contains(number));
                vertex.map(|number| number - 1).ok_or_else(|| unknown(&format!("; they run from 1 to {count}")))
            }
            Names::Words { vertices, .. } => {
                // A tuple is read without its blanks, but may be asked for as it was written.
                let packed = if name.starts_with('(') { name.replace(' ', "") } else { name.to_owned() };
                vertices.get(&*packed).copied().ok_or_else(|| unknown(""))
            }
        }
    }

    /// As [`Names::find`], but a word that is new becomes the next vertex.
    pub fn find_or_add(&mut self, name: &str) -> Result<usize, Error> {
        let Names::Words { names, vertices, text_bytes } = self else { return self.find(name) };
        if let Some(&vertex) = vertices.get(name) {
            return Ok(vertex);
        } else if name.is_empty() || name.contains(|symbol: char| symbol.is_whitespace() || symbol.is_control()) {
            let cause = "cannot name a vertex: a name is not empty, and has no blanks or control characters";
            return Err(Error::input(format!("{:?} {cause}", excerpt(name))));
        }
        let name = Arc::<str>::from(name);
        *text_bytes += name.len();
        vertices.insert(name.clone(), names.len());
        names.push(name);
        Ok(names.len() - 1)
    }

    #[inline]
    pub fn with_name<T>(&self, vertex: usize, take: impl FnOnce(&str) -> T) -> T {
        match self {
            Names::Numbers(_) => take(itoa::Buffer::new().format(vertex as u32 + 1)),
            Names::Words { names, .. } => take(&names[vertex]),
        }
    }

    pub fn name(&self, vertex: usize) -> String {
        self.with_name(vertex, str::to_owned)
    }

    /// The length of all names that are words. Unlike numbers, they can make the text of a path long.
    pub fn text_bytes(&self) -> usize {
        if let Names::Words { text_bytes, .. } = self { *text_bytes } else { 0 }
    }

    /// What it takes in memory.
    pub fn bytes(&self) -> usize {
        if let Names::Words { names, text_bytes, .. } = self { names.len() * BYTES_PER_NAME + text_bytes } else { 0 }
    }
}
