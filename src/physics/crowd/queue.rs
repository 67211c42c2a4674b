//! The events to come, soonest first.
//!
//! When a ball changes course, all that was predicted for it is wrong. Searching the queue for those
//! events would be slow. So each ball counts its changes of course, each event notes the counts that
//! it was predicted from, and an event whose counts are out of date is thrown away when it comes up.
//! See Sedgewick and Wayne, *Algorithms*, on event-driven simulation.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// A ball, on one of its paths.
#[derive(Clone, Copy)]
struct Course {
    ball: usize,
    number: u32,
}

struct Event {
    time: f64,
    /// An event of one ball alone has it twice.
    courses: [Course; 2],
}

pub struct Queue {
    events: BinaryHeap<Event>,
    /// For each ball, how often it has changed course.
    changes: Vec<u32>,
}

impl Queue {
    pub fn new(balls: usize) -> Self {
        Self {
            events: BinaryHeap::new(),
            changes: vec![0; balls],
        }
    }

    /// Notes that something will happen to these balls, unless either changes course first.
    pub fn predict(&mut self, time: f64, balls: [usize; 2]) {
        let courses = balls.map(|ball| Course {
            ball,
            number: self.changes[ball],
        });
        self.events.push(Event { time, courses });
    }

    pub fn change_course(&mut self, ball: usize) {
        self.changes[ball] += 1;
    }

    /// The time of the next event that still stands, and its balls.
    pub fn pop(&mut self) -> Option<(f64, [usize; 2])> {
        while let Some(Event { time, courses }) = self.events.pop() {
            let is_current = |course: &Course| self.changes[course.ball] == course.number;
            if courses.iter().all(is_current) {
                return Some((time, courses.map(|course| course.ball)));
            }
        }
        None
    }
}

impl Ord for Event {
    /// A `BinaryHeap` gives its greatest first, so the sooner event counts as the greater.
    fn cmp(&self, other: &Self) -> Ordering {
        let balls = |event: &Self| event.courses.map(|course| course.ball);
        let by_time = other.time.total_cmp(&self.time);
        by_time.then_with(|| balls(other).cmp(&balls(self)))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Event {}
