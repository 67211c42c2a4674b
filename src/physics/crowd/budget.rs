//! How much work is spent on being exact, before balls are handed over to a pile.
//!
//! Balls that lose energy can meet infinitely often in a finite time, which is called *inelastic
//! collapse* (McNamara and Young, 1992). So an impact costs 1 − e, the share of the speed that it
//! loses. A ball that has cost three in one step has lost nearly all its speed against its
//! neighbours, and is as good as leaning on them. Elastic impacts and large sets of equations cost a
//! little too, so that every step ends.
//!
//! The limit is for each ball, so it does not matter how many there are. A small scene can afford far
//! more than that, and no limit applies until the whole step has cost a good deal.

/// What one ball may cost in a step.
const LIMIT: f64 = 3.0;
/// What a whole step may cost before that limit applies.
const FREE: f64 = 1000.0;
/// What any event costs each of its balls, even a perfectly elastic impact.
const EVENT: f64 = 0.01;
/// How many of the solver's multiplications cost one.
const MULTIPLICATIONS: f64 = 1500.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    pub spent: f64,
    /// How long that has taken, roughly, counted in impacts of one ball.
    pub work: f64,
}

impl Budget {
    /// For the step after one that had to give up. This one is likely to as well, so it tries less hard.
    pub fn after_giving_up() -> Self {
        Self {
            spent: 0.9 * FREE,
            ..Self::default()
        }
    }

    /// Whether to give up on a ball that has cost this much.
    pub fn is_exhausted_by(&self, cost: f64) -> bool {
        self.spent > FREE && cost > LIMIT
    }

    /// For one event.
    pub fn allowance_for(&self, balls: usize) -> Allowance {
        Allowance::of((FREE - self.spent).max(LIMIT * balls as f64))
    }

    /// Adds up what an event has cost, and returns each ball's share.
    pub fn charge(&mut self, allowance: &Allowance, balls: usize) -> f64 {
        let balls = balls as f64;
        let cost = EVENT * balls + allowance.used / MULTIPLICATIONS;
        self.spent += cost;
        self.work += balls + allowance.used / MULTIPLICATIONS;
        cost / balls
    }
}

/// The multiplications that one event may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    most: f64,
    used: f64,
    /// What each one counts as, just now.
    pub price: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TooMuchWork;

impl Allowance {
    fn of(cost: f64) -> Self {
        Self {
            most: cost * MULTIPLICATIONS,
            used: 0.0,
            price: 1.0,
        }
    }

    /// For work that is outside any budget, and only has to end.
    pub fn for_balls(balls: usize) -> Self {
        Budget::default().allowance_for(balls)
    }

    pub fn spend(&mut self, multiplications: f64) -> Result<(), TooMuchWork> {
        let used = self.used + self.price * multiplications;
        if used > self.most {
            return Err(TooMuchWork);
        }
        self.used = used;
        Ok(())
    }
}
