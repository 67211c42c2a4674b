//! An AABB tree, for finding the obstacles near a ball.
//!
//! Each branch has a box round all the leaves below it, so a query that misses that box can skip
//! them all. The tree is built from the top down, by splitting the boxes at the median along the
//! longer axis. See Ericson, *Real-Time Collision Detection*, on bounding volume hierarchies.

use glam::DVec2;

type Aabb = crate::physics::crowd::Aabb<DVec2>;

/// This many leaves are simply listed, since a branch over them would save few tests.
const MAX_UNSPLIT: usize = 4;

/// The nodes are in depth-first order, so a query needs no stack.
#[derive(Clone, Debug, Default)]
pub struct AabbTree {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
enum Node {
    Leaf(Leaf),
    Branch {
        aabb: Aabb,
        /// How many of the nodes that follow are below this one.
        descendants: usize,
    },
}

#[derive(Clone, Copy, Debug)]
struct Leaf {
    aabb: Aabb,
    /// Its place in the list that the tree was built from.
    item: usize,
}

impl AabbTree {
    pub fn new(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let mut leaves = Vec::new();
        for (item, aabb) in boxes.into_iter().enumerate() {
            leaves.push(Leaf { aabb, item });
        }
        Self {
            nodes: subtree(&mut leaves),
        }
    }

    /// The items whose boxes overlap `region`.
    pub fn query(&self, region: Aabb) -> impl Iterator<Item = usize> {
        let mut next = 0;
        std::iter::from_fn(move || {
            while let Some(node) = self.nodes.get(next) {
                next += 1;
                match node {
                    Node::Leaf(leaf) if leaf.aabb.overlaps(&region) => return Some(leaf.item),
                    Node::Branch { aabb, descendants } if !aabb.overlaps(&region) => {
                        next += descendants
                    }
                    // Pass a leaf that misses, or go down into a branch that overlaps.
                    _ => {}
                }
            }
            None
        })
    }

    pub fn overlaps_any(&self, region: Aabb) -> bool {
        self.query(region).next().is_some()
    }
}

/// The nodes for some leaves, in depth-first order.
fn subtree(leaves: &mut [Leaf]) -> Vec<Node> {
    if leaves.len() <= MAX_UNSPLIT {
        return leaves.iter().copied().map(Node::Leaf).collect();
    }
    let mut aabb = Aabb::empty();
    for leaf in leaves.iter() {
        aabb = aabb.union(leaf.aabb);
    }
    let longer_axis = (aabb.high - aabb.low).max_position();
    // This is twice the centre, which sorts the same.
    let center = |leaf: &Leaf| leaf.aabb.low[longer_axis] + leaf.aabb.high[longer_axis];
    leaves.sort_by(|a, b| center(a).total_cmp(&center(b)));
    let (lower, upper) = leaves.split_at_mut(leaves.len() / 2);
    let lower = subtree(lower);
    let upper = subtree(upper);

    let descendants = lower.len() + upper.len();
    let mut nodes = vec![Node::Branch { aabb, descendants }];
    nodes.extend(lower);
    nodes.extend(upper);
    nodes
}
