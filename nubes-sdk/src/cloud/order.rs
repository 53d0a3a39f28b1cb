//! Working on many things at once, each after those that it needs.

use futures_util::future::join_all;
use tokio::sync::{Semaphore, SetOnce};

/// The indices, each after those that it `needs`, and otherwise as they are. A cycle is cut.
pub fn sorted(needs: &[Vec<usize>]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut met = vec![false; needs.len()];
    // A stack of our own, since a chain of references may be as long as the account.
    let mut stack = Vec::from_iter((0..needs.len()).rev().map(|index| (index, false)));
    while let Some((index, is_ready)) = stack.pop() {
        if is_ready {
            order.push(index);
        } else if !std::mem::replace(&mut met[index], true) {
            stack.push((index, true));
            stack.extend(needs[index].iter().rev().map(|needed| (*needed, false)));
        }
    }
    order
}

/// Calls `work` for each index, `width` at a time, with the results of those that it `waits_for`.
/// There must be no cycle.
pub async fn each<T: Clone, F: Future<Output = T>>(
    waits_for: &[Vec<usize>],
    width: usize,
    work: impl Fn(usize, Vec<(usize, T)>) -> F,
) -> Vec<T> {
    let results = Vec::from_iter(waits_for.iter().map(|_| SetOnce::<T>::new()));
    let slots = Semaphore::new(width);
    let mut all = Vec::new();
    for (index, others) in waits_for.iter().enumerate() {
        let (results, slots, work) = (&results, &slots, &work);
        all.push(async move {
            let mut earlier = Vec::new();
            for other in others {
                earlier.push((*other, results[*other].wait().await.clone()));
            }
            let _slot = slots.acquire().await;
            results[index]
                .set(Box::pin(work(index, earlier)).await)
                .ok();
        });
    }
    join_all(all).await;
    let done = results.into_iter().map(SetOnce::into_inner);
    done.flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_chain_is_ordered_and_a_cycle_is_cut_once() {
        const COUNT: usize = 100_000;
        let ring = Vec::from_iter((0..COUNT).map(|node| vec![(node + 1) % COUNT, node]));
        assert_eq!(sorted(&ring), Vec::from_iter((0..COUNT).rev()));
    }
}
