//! Puts the shards of a count together, or says which of them do not fit.

use std::collections::BTreeMap;
use std::fmt::Display;

use dashu_int::UBig;

use super::{Part, Shard};
use crate::Error;
use crate::numbers::residue::{Residue, combine};

/// A message lists at most so many names or ranges.
const MOST_LISTED: usize = 20;
/// A shard is blamed only if the others agree without it by so many spare bits, which chance all but never does.
const BLAME_BITS: usize = 24;

type Named<'a> = (&'a str, Shard);

/// The count, from all its shards in any order. Each comes with a name for messages, such as that of its file.
///
/// A repeated shard does no harm. Fails with [`Error::Shards`] if shards are missing, belong to different counts
/// or contradict each other.
pub fn merge(shards: &[(&str, Shard)]) -> Result<UBig, Error> {
    let Some((_, first)) = shards.first() else { return Err(Error::shards("there are no shards to merge".to_owned())) };
    refuse_mixed(shards, "another maze or other rules", |shard| shard.fingerprint)?;
    refuse_mixed(shards, "another number of shards", Shard::of)?;
    refuse_mixed(shards, "another split, by another engine or version,", |shard| match shard.part {
        Part::Residues { bound, .. } => (Some(bound), None),
        Part::Prefixes { split, .. } => (None, Some(split)),
    })?;

    // For each index, the shards that differ.
    let mut copies: Vec<Vec<&Named>> = vec![Vec::new(); first.of()];
    for named @ (_, shard) in shards {
        let known = &mut copies[shard.share.index];
        if known.iter().all(|(_, other)| other != shard) {
            known.push(named);
        }
    }
    refuse_missing(&copies)?;
    match first.part {
        Part::Residues { bound, .. } => from_residues(&copies.concat(), bound),
        Part::Prefixes { .. } => copies.iter().map(|copies| paths(copies)).sum(),
    }
}

fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let list = items.by_ref().take(MOST_LISTED).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => list,
        more => format!("{list} and {more} more"),
    }
}

/// Names the shards whose `key` is not the most common one.
fn refuse_mixed<K: Ord>(shards: &[Named], what: &str, key: impl Fn(&Shard) -> K) -> Result<(), Error> {
    let mut sizes = BTreeMap::new();
    shards.iter().for_each(|(_, shard)| *sizes.entry(key(shard)).or_insert(0usize) += 1);
    // Of equals the last wins, so the first given is the model.
    let model = shards.iter().rev().max_by_key(|(_, shard)| sizes[&key(shard)]);
    let Some((name, model)) = model.filter(|_| sizes.len() > 1) else { return Ok(()) };
    let others: Vec<_> = shards.iter().filter(|(_, shard)| key(shard) != key(model)).map(|(name, _)| name).collect();
    let verb = if others.len() == 1 { "has" } else { "have" };
    Err(Error::shards(format!("the shards are mixed: {} {verb} {what} than {name}", listed(others))))
}

fn refuse_missing(copies: &[Vec<&Named>]) -> Result<(), Error> {
    let of = copies.len();
    let missing: Vec<usize> = (1..=of).filter(|index| copies[index - 1].is_empty()).collect();
    let ranges = missing.chunk_by(|index, next| index + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    match missing[..] {
        [] => Ok(()),
        [index] => Err(Error::shards(format!("shard {index} of {of} is missing"))),
        _ => Err(Error::shards(format!("shards {} of {of} are missing", listed(ranges)))),
    }
}

fn conflict<'a>(shards: impl IntoIterator<Item = &'a Named<'a>>) -> Error {
    Error::shards(format!(
        "these shards conflict, so one is wrong: {}",
        listed(shards.into_iter().map(|(name, _)| name))
    ))
}

/// Of one shard of a search, given its copies that differ.
fn paths<'a>(copies: &[&'a Named]) -> Result<&'a UBig, Error> {
    match copies {
        [(_, Shard { part: Part::Prefixes { paths, .. }, .. })] => Ok(paths),
        _ => Err(conflict(copies.iter().copied())),
    }
}

fn residues(shard: &Shard) -> &[Residue] {
    match &shard.part {
        Part::Residues { residues, .. } => residues,
        Part::Prefixes { .. } => &[],
    }
}

fn from_residues(shards: &[&Named], bound: usize) -> Result<UBig, Error> {
    // For each prime, its residue, the first shard that has it, and whether that is the only one.
    let mut by_prime = BTreeMap::new();
    for &named @ (_, shard) in shards {
        for &residue in residues(shard) {
            let entry = by_prime.entry(residue.prime).and_modify(|(_, _, is_alone)| *is_alone = false);
            let (known, owner, _) = *entry.or_insert((residue, named, true));
            if known != residue || owner.1.share != shard.share {
                return Err(conflict([owner, named]));
            }
        }
    }
    let (count, product) = combine(&by_prime.values().map(|&(residue, ..)| residue).collect::<Vec<_>>());
    let most = UBig::ONE << bound;
    if count <= most {
        return Ok(count);
    }

    let agree_without = |(_, shard): &&Named| {
        let own = residues(shard).iter().filter(|residue| by_prime[&residue.prime].2);
        let others = &product / own.map(|residue| UBig::from(residue.prime)).product::<UBig>();
        shards.len() == 1 || (others > &most << BLAME_BITS && &count % others <= most)
    };
    Err(match shards.iter().copied().filter(agree_without).collect::<Vec<_>>()[..] {
        [] => Error::shards("one of the shards is wrong, and the spare residues cannot tell which".to_owned()),
        [(name, shard)] => {
            Error::shards(format!("{name} is wrong, as the spare residues show; count shard {} again", shard.index()))
        }
        ref suspects => conflict(suspects.iter().copied()),
    })
}
