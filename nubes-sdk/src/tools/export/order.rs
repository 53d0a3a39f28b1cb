//! An order in which things follow what they depend on.

/// The numbers below `count`, each after its `wishes` except where that would close a cycle.
pub fn order(count: usize, wishes: impl Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let (mut seen, mut ordered) = (vec![false; count], Vec::with_capacity(count));
    // A stack of our own, since a chain of references may be as long as the account.
    let mut stack = vec![(None, Vec::from_iter(0..count).into_iter())];
    while let Some((node, pending)) = stack.last_mut() {
        match pending.find(|next| !seen[*next]) {
            Some(next) => {
                seen[next] = true;
                stack.push((Some(next), wishes(next).into_iter()));
            }
            None => {
                ordered.extend(*node);
                stack.pop();
            }
        }
    }
    ordered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_chain_is_ordered_and_a_cycle_is_cut_once() {
        const COUNT: usize = 100_000;
        let ring = order(COUNT, |node| vec![(node + 1) % COUNT, node]);
        assert_eq!(ring, Vec::from_iter((0..COUNT).rev()));
    }
}
