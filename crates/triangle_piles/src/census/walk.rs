//! The census's inner loop. It takes nodes in batches and writes every candidate, keeping one by
//! stepping past it, so that it does not branch on the tree's shape.

use fearless_simd::{Level, dispatch};

use super::node::Node;

const BATCH: usize = 128;
/// 127 cards make at most 15 different sizes, and so as many predecessors.
const MOST_CHILDREN: usize = 16 * BATCH;
/// A millisecond or two of work, between chances to share it.
const BATCHES_A_TURN: usize = 1000;

pub(super) struct Tally {
    pub(super) levels: [u64; 256],
    pub(super) gardens: u64,
    pub(super) worst: Node,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            levels: [0; _],
            gardens: 0,
            worst: Node::default(),
        }
    }
}

impl Tally {
    pub(super) fn count(&mut self, node: Node) {
        self.levels[node.depth as usize] += 1;
        self.consider(node);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.levels
            .iter_mut()
            .zip(other.levels)
            .for_each(|(total, count)| *total += count);
        self.gardens += other.gardens;
        self.consider(other.worst);
    }

    #[cold]
    fn consider(&mut self, node: Node) {
        if node.rank() > self.worst.rank() {
            self.worst = node;
        }
    }
}

/// Takes a turn at `stack`, whose nodes are counted already and are no Gardens of Eden.
pub(super) fn walk(stack: &mut Vec<Node>, tally: &mut Tally) {
    // No vectors here: this picks the bit-counting instructions that come with them.
    dispatch!(Level::new(), _ => take_turn(stack, tally));
}

#[inline(always)]
fn take_turn(stack: &mut Vec<Node>, tally: &mut Tally) {
    let mut height = stack.len();
    let mut batch = [Node::default(); BATCH];
    for _ in 0..BATCHES_A_TURN {
        let mut open = height.min(BATCH);
        height -= open;
        if open == 0 {
            break;
        }
        stack.resize(stack.len().max(height + MOST_CHILDREN), Node::default());
        let children: &mut [Node; MOST_CHILDREN] =
            stack[height..].first_chunk_mut().expect("just resized");
        batch[..open].copy_from_slice(&children[..open]);

        let (mut born, mut kept) = (0, 0);
        for index in 0..open {
            let node = batch[index];
            let lead = node.lead();
            if node.may_lead_past(lead, tally.worst) {
                tally.consider(node.undo_largest(lead));
            }
            tally.levels[usize::from(node.depth as u8 + 1)] += 1;
            children[born % MOST_CHILDREN] = node.undo_largest(lead.min(3));
            born += usize::from(lead <= 2);
            let (next, has_more) = node.at_next_size();
            batch[kept % BATCH] = next;
            kept += usize::from(has_more);
        }
        tally.gardens += (open - born) as u64;
        while kept > 0 {
            open = std::mem::take(&mut kept);
            for index in 0..open {
                let node = batch[index % BATCH];
                tally.levels[usize::from(node.depth as u8 + 1)] += 1;
                children[born % MOST_CHILDREN] = node.undo_at_cursor();
                born += 1;
                let (next, has_more) = node.at_next_size();
                batch[kept % BATCH] = next;
                kept += usize::from(has_more);
            }
        }
        height += born;
    }
    stack.truncate(height);
}
