// A module of a Rust solution's crate. It supplies what the contest does, and answers the judge as
// language.hpp describes.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::io::FromRawFd;
use std::rc::Rc;

use crate::Solution;
// #if split
use crate::TreeNode;
// #endif

/// The solution imports these with a glob, so a name of its own hides the one here.
pub mod supplied {
    pub use std::cell::{Cell, RefCell};
    pub use std::cmp::{max, min, Ordering, Reverse};
    pub use std::collections::*;
    pub use std::rc::Rc;
    pub use std::{cmp, iter, mem};

    pub struct Solution;

    #[derive(Debug, PartialEq, Eq)]
    pub struct TreeNode {
        pub val: i32,
        pub left: Option<Rc<RefCell<TreeNode>>>,
        pub right: Option<Rc<RefCell<TreeNode>>>,
    }

    impl TreeNode {
        pub fn new(val: i32) -> Self {
            TreeNode { val, left: None, right: None }
        }
    }
}

/// The numbers in a line, with -1 for `null`.
fn numbers_in(line: &str) -> Vec<i32> {
    line.split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().unwrap_or(-1))
        .collect()
}

fn grid_in(line: &str) -> Vec<Vec<i32>> {
    line.split("],").map(numbers_in).collect()
}

// #if split
type Link = Option<Rc<RefCell<TreeNode>>>;

fn tree_from(listing: &[i32]) -> Link {
    let mut nodes: Vec<Rc<RefCell<TreeNode>>> = Vec::new();
    for (index, &val) in listing.iter().enumerate().filter(|(_, &val)| val >= 0) {
        let node = Rc::new(RefCell::new(TreeNode { val, left: None, right: None }));
        if index % 2 == 1 {
            nodes[(index - 1) / 2].borrow_mut().left = Some(node.clone());
        } else if index > 0 {
            nodes[(index - 1) / 2].borrow_mut().right = Some(node.clone());
        }
        nodes.push(node);
    }
    nodes.first().cloned()
}

fn trees_line(roots: &[Link]) -> String {
    let mut seen = HashSet::new();
    let mut trees = Vec::new();
    for root in roots {
        let mut queue = vec![root.clone()];
        let mut keys = Vec::new();
        let mut length = 0;
        while keys.len() < queue.len() {
            if let Some(shared) = queue[keys.len()].clone() {
                let node = shared.borrow();
                if !seen.insert(Rc::as_ptr(&shared)) {
                    return format!("!{}", node.val);
                }
                queue.extend([node.left.clone(), node.right.clone()]);
                keys.push(node.val.to_string());
                length = keys.len();
            } else {
                keys.push("null".to_string());
            }
        }
        trees.push(format!("[{}]", keys[..length].join(",")));
    }
    format!("[{}]", trees.join(","))
}
// #endif

fn answer(line: &str) -> String {
    // #if swim
    Solution::swim_in_water(grid_in(line)).to_string()
    // #endif
    // #if slide
    Solution::sliding_puzzle(grid_in(line)).to_string()
    // #endif
    // #if swap
    let pieces: Vec<&str> = line.split('"').collect();
    Solution::can_transform(pieces[1].to_string(), pieces[3].to_string()).to_string()
    // #endif
    // #if split
    let mut numbers = numbers_in(line);
    let target = numbers.pop().unwrap();
    trees_line(&Solution::split_bst(tree_from(&numbers), target))
    // #endif
    // #if symbol
    let numbers = numbers_in(line);
    Solution::kth_grammar(numbers[0], numbers[1]).to_string()
    // #endif
}

pub fn serve() {
    // The judge opened both descriptors for this process, and nothing else here owns them.
    let (cases, mut answers) = unsafe { (File::from_raw_fd(3), File::from_raw_fd(4)) };
    let mut send = |line: String| answers.write_all((line + "\n").as_bytes()).unwrap();
    send("started".to_string());
    for line in BufReader::new(cases).lines() {
        send(answer(&line.unwrap()));
    }
}
