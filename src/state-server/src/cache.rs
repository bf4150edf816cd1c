//! A small map that forgets.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Entries expire after a time, and the oldest go first when their weights pass the budget.
pub struct Cache<K, V> {
    lifetime: Duration,
    budget: usize,
    inner: Mutex<Inner<K, V>>,
}

struct Inner<K, V> {
    entries: HashMap<K, (Instant, usize, V)>,
    weight: usize,
}

impl<K: Eq + Hash + Clone, V: Clone> Cache<K, V> {
    pub fn new(lifetime: Duration, budget: usize) -> Self {
        Self { lifetime, budget, inner: Mutex::new(Inner { entries: HashMap::new(), weight: 0 }) }
    }

    fn lock(&self) -> MutexGuard<'_, Inner<K, V>> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.lock().entries.get(key).filter(|entry| entry.0.elapsed() < self.lifetime).map(|entry| entry.2.clone())
    }

    pub fn insert(&self, key: K, value: V) {
        self.insert_weighing(key, value, 1);
    }

    pub fn insert_weighing(&self, key: K, value: V, weight: usize) {
        let Inner { entries, weight: total } = &mut *self.lock();
        *total -= entries.remove(&key).map_or(0, |entry| entry.1);
        if *total + weight > self.budget {
            // Freeing a quarter at once keeps the sort rare.
            let mut by_age: Vec<_> = entries.iter().map(|(key, entry)| (entry.0, key.clone())).collect();
            by_age.sort_by_key(|entry| entry.0);
            for (_, key) in by_age {
                if *total + weight <= self.budget / 4 * 3 {
                    break;
                }
                *total -= entries.remove(&key).map_or(0, |entry| entry.1);
            }
        }
        *total += weight;
        entries.insert(key, (Instant::now(), weight, value));
    }

    pub fn remove(&self, key: &K) {
        let inner = &mut *self.lock();
        inner.weight -= inner.entries.remove(key).map_or(0, |entry| entry.1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_within_its_budget_and_keeps_the_newest() {
        let cache = Cache::new(Duration::MAX, 100);
        (0..50).for_each(|key| cache.insert_weighing(key, (), 10));
        assert!((0..50).filter_map(|key| cache.get(&key)).count() <= 10);
        assert_eq!(cache.get(&49), Some(()));
    }
}
