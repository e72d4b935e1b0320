//! Parallel loops over coarse jobs.
//!
//! Rayon's iterators are compiled anew for each closure. The engines are generic over boards and weights, so their
//! loops go through these, which are compiled once.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::lock::lock;
use crate::Error;

/// Calls `job` with each index below `count`, on the current pool, until one fails.
pub(crate) fn for_each(count: usize, job: &(dyn Fn(usize) -> Result<(), Error> + Sync)) -> Result<(), Error> {
    (0..count).into_par_iter().with_max_len(1).try_for_each(job)
}

/// The same, with the results in the order of their indices.
pub(crate) fn map<T: Send>(count: usize, job: impl Fn(usize) -> Result<T, Error> + Sync) -> Result<Vec<T>, Error> {
    let results: Vec<Mutex<Option<T>>> = (0..count).map(|_| Mutex::new(None)).collect();
    for_each(count, &|index| job(index).map(|result| *lock(&results[index]) = Some(result)))?;
    Ok(results.into_iter().filter_map(|result| result.into_inner().unwrap_or_else(PoisonError::into_inner)).collect())
}
