//! A cache of fixed size that all workers share, so that none repeats what another has done.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard};

use foldhash::fast::FixedState;
use rayon::prelude::*;

/// Each key has one slot, and evicts what was there. Whole keys are compared, so a hit is never false.
pub(super) struct Cache<K, V> {
    slots: Vec<Mutex<Option<(K, V)>>>,
}

impl<K: Eq + Hash + Send, V: Send> Cache<K, V> {
    pub const SLOT_BYTES: usize = size_of::<Mutex<Option<(K, V)>>>();

    pub fn new(slots: usize) -> Self {
        Cache { slots: (0..slots).into_par_iter().with_min_len(1 << 14).map(|_| Mutex::new(None)).collect() }
    }

    /// What `read` makes of the value for `key`, if it is here.
    pub fn read<T>(&self, key: &K, read: impl FnOnce(&V) -> T) -> Option<T> {
        self.slot(key)?.as_ref().filter(|(held, _)| held == key).map(|(_, value)| read(value))
    }

    pub fn store(&self, key: K, value: V) {
        if let Some(mut slot) = self.slot(&key) {
            *slot = Some((key, value));
        }
    }

    /// A slot that another worker holds is passed over: a miss costs less than a wait.
    fn slot(&self, key: &K) -> Option<MutexGuard<'_, Option<(K, V)>>> {
        let hash = FixedState::default().hash_one(key);
        let index = (u128::from(hash) * self.slots.len() as u128) >> 64;
        self.slots.get(index as usize)?.try_lock().ok()
    }
}
