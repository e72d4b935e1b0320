//! Groups the links of a sweep into passes, each within a window whose groups fit in cache.

use std::collections::VecDeque;

use crate::engine::frontier::boundary::{Census, FarEnd, Gluing, Slot, wrap};
use crate::engine::frontier::plan::{Id, Tree, cost};
use crate::engine::frontier::window::Window;

/// How far a link may be moved forward in the plan's order.
const LOOKAHEAD: usize = 64;
/// A table is moved once it has grown by so many bits, rather than given that much room to widen.
const MOST_SPARE_BITS: f64 = 512.0;

/// The mean size of a group that a window aims for. Tuned on open grids from 14 to 22 wide.
const GROUP_BYTES: f64 = 6e5;
/// With so many states, the groups of residues outgrow the cache in any window. A larger one then saves time.
pub const LARGE_STATES: f64 = 1e8;
const WIDE_WINDOW_KEYS: f64 = 500.0;
/// Nanoseconds. A sweep that costs more is worth arranging twice.
const COSTLY_SWEEP: f64 = 5e7;
const LONG_SWEEP: usize = 20_000;

/// A larger table is overwritten in place where a shorter pass allows it.
const WORTH_KEEPING_BYTES: f64 = 1e7;

pub struct Pass {
    /// How many links it takes from the stack.
    pub links: usize,
    /// Whether it should overwrite its table, whose census it keeps.
    pub in_place: bool,
    /// If it does not: the growth that the passes after it will bring in place.
    pub spare_bits: u64,
    /// The bound that was expected after them.
    pub expected_bits: u64,
    /// And how many times its own need to allocate, as later passes reuse the memory. `None` if the
    /// table outlives the sweep, and should take no more than it needs.
    pub reserve: Option<f64>,
    pub last: bool,
    pub cost: f64,
}

pub struct Sweep {
    /// The pieces in the order that they are taken in.
    pub links: Vec<Id>,
    pub passes: Vec<Pass>,
    /// The most bytes at once, the first table included, and those of the last table.
    pub peak_bytes: f64,
    pub final_bytes: f64,
    /// The largest scratch table of a worker.
    pub scratch_bytes: f64,
    /// The most groups in a pass, and the blocks of all passes.
    pub groups: f64,
    pub blocks: f64,
    /// The states and the bytes after each pass.
    pub sizes: Vec<(f64, f64)>,
}

/// How a link would change a window.
#[derive(Clone, Copy)]
struct Prospect {
    /// The factor on the keys of the window from the slots that join it, and from the link itself.
    widening: f64,
    change: f64,
    grows: bool,
    touches: bool,
}

/// A bit for each junction, which other junctions may share. Slots with no bit in common have no junction in common.
fn junction_bits<'a>(slots: impl IntoIterator<Item = &'a Slot>) -> u64 {
    slots.into_iter().fold(0, |bits, slot| bits | 1 << (slot.junction % u64::BITS))
}

fn prospect(window: &Window, link: &[Slot]) -> Option<Prospect> {
    let gluing = Gluing::of(&window.boundary, link)?;
    let digits = |slot: Slot| slot.kind().digits().len() as f64;
    let old = (0..gluing.shared).map(|i| wrap(gluing.a_start + i, window.boundary.len()));
    let fresh = (gluing.shared == 1).then(|| link[1 - gluing.b_start]);
    let new = [gluing.first, gluing.last, fresh].into_iter().flatten().map(digits);
    let old_digits = old.clone().map(|position| digits(window.boundary[position]));
    // A slot multiplies the states by about one more than its digits.
    let states = |digits: f64| digits + 1.0;
    Some(Prospect {
        widening: old
            .clone()
            .filter(|&position| !window.holds(position))
            .map(|position| digits(window.boundary[position]))
            .product(),
        change: new.clone().product::<f64>() / old_digits.clone().product::<f64>(),
        grows: new.map(states).product::<f64>() > old_digits.map(states).product::<f64>(),
        touches: old.into_iter().any(|position| window.holds(position)),
    })
}

/// The most keys that a window on this table should have. Larger windows mean fewer passes over
/// memory, but their groups outgrow the cache and their programs take longer to write.
fn window_keys(census: Census, states: f64, limbs: f64) -> f64 {
    let block_bytes = states / census.keys() * 8.0 * limbs.max(8.0);
    (GROUP_BYTES / block_bytes).clamp(100.0, 800.0).min((states * limbs / 1000.0).max(50.0))
}

/// `steps` are the joins from `base` upward, each with the link that it takes in.
/// `forced_keys` overrides the size of the windows. With `wide_windows` a sweep takes more memory for fewer passes.
pub fn arrange(
    tree: &Tree,
    base: Id,
    steps: &[(Id, Id)],
    far_end: FarEnd,
    forced_keys: Option<f64>,
    wide_windows: bool,
) -> Sweep {
    let widest = steps.iter().map(|step| tree[step.0].piece.states).fold(0.0, f64::max);
    let arranged = |adjust: &dyn Fn(f64) -> f64| {
        let has_wide_windows = wide_windows && forced_keys.is_none() && widest > LARGE_STATES;
        arrange_within(tree, base, steps, far_end, |keys| {
            if has_wide_windows { adjust(keys.max(WIDE_WINDOW_KEYS)) } else { adjust(keys) }
        })
    };
    let usual = arranged(&|keys| forced_keys.unwrap_or(keys));
    // Over a long sweep, arranging would take longer than it could save.
    if forced_keys.is_some()
        || steps.len() > LONG_SWEEP
        || usual.passes.iter().map(|pass| pass.cost).sum::<f64>() < COSTLY_SWEEP
    {
        return usual;
    }
    // A row takes a whole number of passes, so smaller windows may well need no more.
    let smaller = arranged(&|keys| keys / 2.0);
    let is_as_good =
        10 * smaller.passes.len() <= 11 * usual.passes.len() && smaller.peak_bytes <= 1.1 * usual.peak_bytes;
    if is_as_good || smaller.peak_bytes < 0.7 * usual.peak_bytes { smaller } else { usual }
}

fn arrange_within(tree: &Tree, base: Id, steps: &[(Id, Id)], far_end: FarEnd, adjust: impl Fn(f64) -> f64) -> Sweep {
    let marked = |id: Id| (id, junction_bits(&tree[id].piece.boundary));
    let mut pending: VecDeque<(Id, u64)> = steps.iter().map(|step| marked(step.1)).collect();
    let mut window = Window::new(&tree[base].piece.boundary);
    let (mut links, mut passes, mut tables) = (Vec::new(), Vec::new(), Vec::new());
    let (mut scratch_bytes, mut groups, mut blocks) = (0.0f64, 0.0f64, 0.0);
    while !pending.is_empty() {
        let (first, census) = (links.len(), Census::of(&window.boundary));
        let near = steps[first..].iter().take(LOOKAHEAD / 4).map(|step| &tree[step.0].piece);
        let near = near.max_by(|a, b| a.states.total_cmp(&b.states)).unwrap_or(&tree[base].piece);
        let limit = adjust(window_keys(Census::of(&near.boundary), near.states, near.limbs()));
        let (mut keys, mut most_keys) = (1.0f64, 1.0f64);
        window.touched = 0;
        // Where each link was pending, and the latest points at which the table had its first shape, and was slim.
        let (mut places, mut steady, mut slim) = (Vec::new(), None, None);
        let ahead = steps[first..].iter().take(LOOKAHEAD).map(|step| tree[step.0].piece.states).fold(0.0, f64::max);
        let states = |window: &Window| cost::states(Census::of(&window.boundary), far_end);
        loop {
            let prospect_of =
                |(index, &(id, _)): (usize, &(Id, u64))| Some((index, prospect(&window, &tree[id].piece.boundary)?));
            let fits = |prospect: &Prospect| most_keys.max(keys * prospect.change) * prospect.widening <= limit;
            // A link that does not grow the table can come early, and leaves every later table no larger.
            let touched = junction_bits(window.positions(true).map(|position| &window.boundary[position]));
            let touching = pending.iter().enumerate().take(LOOKAHEAD).filter(|(_, link)| link.1 & touched != 0);
            let mut free = touching.filter_map(prospect_of).filter(|(_, it)| it.touches && !it.grows && fits(it));
            let first_free = free.next();
            let inside =
                first_free.filter(|(_, it)| it.widening == 1.0).or_else(|| free.find(|(_, it)| it.widening == 1.0));
            let planned =
                || pending.iter().enumerate().find_map(prospect_of).filter(|(_, it)| fits(it) || links.len() == first);
            let next = inside.or(first_free).or_else(planned);
            let Some((index, prospect)) = next.filter(|_| links.len() - first < LOOKAHEAD) else { break };
            keys *= prospect.widening * prospect.change;
            most_keys = (most_keys * prospect.widening).max(keys);
            links.extend(pending.remove(index).map(|link| link.0));
            window.absorb(&tree[links[links.len() - 1]].piece.boundary);
            places.push(index);
            if near.bytes() > WORTH_KEEPING_BYTES && Census::of(&window.boundary) == census {
                steady = Some((places.len(), window.clone()));
            }
            if ahead > LARGE_STATES / 10.0 && states(&window) <= ahead / 8.0 {
                slim = Some((places.len(), window.clone()));
            }
        }
        // Stopping a link or two early is cheaper than a second table, and a huge one may not fit at all.
        let is_huge = states(&window).min(cost::states(census, far_end)) > LARGE_STATES / 4.0 && !pending.is_empty();
        let steady =
            steady.filter(|(count, _)| 3 * count >= 2 * places.len() || (is_huge && near.states > LARGE_STATES));
        // A table that is about to reach its full size should do so in one move, from a small one.
        let slim = slim
            .filter(|_| cost::states(census, far_end) <= ahead / 8.0 && states(&window) < ahead && !pending.is_empty());
        if let Some((count, earlier)) = slim.or(steady) {
            for (index, link) in places.drain(count..).zip(links.drain(first + count..)).rev() {
                pending.insert(index, marked(link));
            }
            window = earlier;
        }
        assert!(links.len() > first, "some link of a disc always glues");
        if near.bytes() > GROUP_BYTES {
            groups = groups.max(window.census(false).keys());
            // The largest group is the one whose passive slots all hold ends.
            let block = cost::mean_block(window.census(true), window.positions(false).count(), far_end);
            scratch_bytes = scratch_bytes.max(most_keys * block * 8.0 * near.limbs().max(8.0));
        }
        let after = Census::of(&window.boundary);
        let cost = steps[first..links.len()].iter().map(|step| tree[step.0].time()).sum();
        blocks += after.keys();
        // A sweep that ends on a straight cut leaves a digit partly unused, which is cheaper than a second table.
        let straightens =
            after.ternary + 1 == census.ternary && (after.binary, after.fixed) == (census.binary + 1, census.fixed);
        let after = if pending.is_empty() && straightens { census } else { after };
        passes.push(Pass {
            links: links.len() - first,
            in_place: after == census,
            spare_bits: 0,
            expected_bits: 0,
            reserve: None,
            last: pending.is_empty(),
            cost,
        });
        // A pass allows for a bit of growth with every other link.
        let bits = tree[steps[links.len() - 1].0].piece.total_bits() + (links.len() - first) as f64 / 4.0;
        tables.push((cost::states(after, far_end), bits));
    }
    // A saved table goes on in place as it would have, even if its growth is overestimated by a limb.
    let room = tree.made.get(&base).map_or(0.0, |made| tree[base].piece.total_bits() + made.spare_bits as f64 + 64.0);
    let kept = passes.iter().zip(&tables).take_while(|(pass, (_, bits))| pass.in_place && *bits <= room).count();
    let (peak_bytes, final_bytes) = allot(&mut passes[kept..], &tables[kept..], tree[base].piece.bytes());
    let sizes = tables.iter().map(|&(states, bits)| (states, cost::bytes(states, bits))).collect();
    Sweep { links, passes, peak_bytes, final_bytes, scratch_bytes, groups, blocks, sizes }
}

/// Decides what each pass allocates, from the states and bits after each. Tables that move take turns in two buffers.
fn allot(passes: &mut [Pass], tables: &[(f64, f64)], base_bytes: f64) -> (f64, f64) {
    // For each table that is allocated: its pass, and its bytes with room to widen.
    let mut moves: Vec<(usize, f64)> = Vec::new();
    for (index, &(states, bits)) in tables.iter().enumerate() {
        let room = moves.last().map_or(f64::INFINITY, |&(first, _)| bits - tables[first].1);
        passes[index].in_place &= room <= MOST_SPARE_BITS.max(bits / 8.0);
        let first = if passes[index].in_place { moves.pop().map_or(index, |(first, _)| first) } else { index };
        (passes[first].spare_bits, passes[first].expected_bits) = ((bits - tables[first].1) as u64, bits as u64);
        moves.push((first, cost::bytes(states, bits)));
    }
    let final_bytes = moves.pop().map_or(0.0, |(_, bytes)| bytes);
    let mut buffers = [0.0f64; 2];
    for (turn, &(pass, bytes)) in moves.iter().enumerate().rev() {
        buffers[turn % 2] = buffers[turn % 2].max(bytes);
        passes[pass].reserve = Some(buffers[turn % 2] / bytes.max(1.0)).map(|factor| factor.max(1.0));
    }
    buffers[1] = buffers[1].max(base_bytes);
    buffers[moves.len() % 2] = buffers[moves.len() % 2].max(final_bytes);
    (buffers[0] + buffers[1], final_bytes)
}
