//! Small graphs with any costs, rules and options: every answer must be the oracle's.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ratmaze_fuzz::graph_cases::GraphCase;
use ratmaze_fuzz::{Choices, is_replay, options};

fuzz_target!(|bytes: &[u8]| {
    let mut choices = Choices::new(bytes);
    let (seed, skip) = (choices.seed(), choices.below(2) * choices.below(64));
    let options = options::choose(&mut choices);
    let case = GraphCase::choose(seed, |bound| choices.below(bound));
    if is_replay() {
        eprintln!("{:?}\n{:?}\nnames: {:?}\n{options:?}\nskip: {skip}", case.graph, case.filter, case.prefix);
    }
    case.check(&case.maze(), &options, skip);
});
