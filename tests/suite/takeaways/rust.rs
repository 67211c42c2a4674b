//! The Rust that ends each lesson. A copy of it is compiled here, and this test program runs itself to answer.

use std::io::stdin;

use carom::glam::{DVec2, DVec3};
use serde_json::{Value, json};

use super::{takeaways, text};
use crate::project;

/// Names the function that is to answer, in a copy of this program that is being tested.
const ASKED: &str = "CAROM_TAKEAWAY";

/// The inputs of one case, which are read in order.
struct Inputs(std::vec::IntoIter<Value>);

fn vector(value: &Value) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|index| value[index].as_f64().unwrap_or(0.0)))
}

impl Inputs {
    fn number(&mut self) -> f64 {
        self.0.next().unwrap().as_f64().unwrap()
    }

    fn count(&mut self) -> i32 {
        self.number() as i32
    }

    /// A flat point is laid in the plane z = 0.
    fn spatial(&mut self) -> DVec3 {
        vector(&self.0.next().unwrap())
    }

    fn flat(&mut self) -> DVec2 {
        self.spatial().truncate()
    }

    fn corners(&mut self) -> Vec<DVec3> {
        let list = self.0.next().unwrap();
        list.as_array().unwrap().iter().map(vector).collect()
    }

    fn points(&mut self) -> Vec<DVec2> {
        self.corners().into_iter().map(DVec3::truncate).collect()
    }
}

fn one(vector: DVec2) -> Value {
    json!(vector.to_array())
}

fn both((first, second): (DVec2, DVec2)) -> Value {
    json!([one(first), one(second)])
}

/// Compiles each lesson's file as a module, and defines `answer`, which calls its functions by name.
macro_rules! compiled {
    ($it:ident; $($module:ident $file:literal { $($function:ident($($input:expr),*) => $encode:expr;)* })*) => {
        $(
            #[allow(clippy::disallowed_methods, clippy::too_many_arguments, reason = "it is a reader's code")]
            mod $module {
                use super::*;

                include!($file);

                pub(super) fn answer(function: &str, $it: &mut Inputs) -> Option<Value> {
                    match function {
                        $(stringify!($function) => Some($encode($function($($input),*))),)*
                        _ => None,
                    }
                }
            }
        )*

        fn answer(function: &str, inputs: &mut Inputs) -> Option<Value> {
            None$(.or_else(|| $module::answer(function, inputs)))*
        }
    };
}

compiled! {
    it;
    euler "euler.rs" {
        euler_step(it.flat(), it.flat(), it.flat(), it.number(), it.number()) => both;
    }
    dot_product "dot-product.rs" {
        rebound_velocity(it.flat(), it.flat(), it.number()) => one;
    }
    closest_point "closest-point.rs" {
        closest(it.flat(), it.flat(), it.flat()) => one;
        push_off(it.flat(), it.number(), it.flat(), it.flat()) => one;
    }
    circle_polygon "circle-polygon.rs" {
        push_out(it.flat(), it.number(), &it.points()) => one;
    }
    polar_hitbox "polar-hitbox.rs" {
        shared_angle(it.number(), it.number(), it.number(), it.number()) => Value::from;
        columns_under(it.number(), it.number(), it.number(), it.count()) => Value::from;
    }
    plane_line "plane-line.rs" {
        hit_share(it.spatial(), it.spatial(), it.spatial(), it.number()) => Value::from;
        is_inside(it.spatial(), &it.corners(), DVec3::Z) => Value::from;
    }
    two_bodies "two-bodies.rs" {
        collide(it.flat(), it.number(), it.flat(), it.number(), it.flat(), it.number()) => both;
    }
    sweeps "sweeps.rs" {
        first_touch(it.flat(), it.flat(), it.number(), it.flat(), it.flat()) => Value::from;
    }
    platformer "platformer.rs" {
        move_box(it.flat(), it.flat(), it.flat(), &it.points()) => one;
        lands_on(it.flat(), it.flat(), it.number(), it.flat(), it.number()) => Value::from;
    }
    separating_axes "separating-axes.rs" {
        way_out(&it.points(), &it.points()) => |way: Option<DVec2>| way.map(one).into();
    }
    spin_and_friction "spin-and-friction.rs" {
        normal_impulse(
            it.flat(), it.number(), it.number(), it.number(), it.flat(), it.flat(), it.number()
        ) => Value::from;
        friction_impulse(
            it.flat(), it.number(), it.number(), it.number(), it.flat(), it.flat(), it.number(), it.number()
        ) => one;
    }
    stacks_and_joints "stacks-and-joints.rs" {
        two_contacts(
            it.number(), it.number(), it.number(), it.number(), it.number(), it.number(), it.count()
        ) => Value::from;
        keep_rod(it.flat(), it.flat(), it.number(), it.flat(), it.flat(), it.number()) => both;
    }
}

fn answer_each_line(function: &str) {
    for line in stdin().lines() {
        let case: serde_json::Map<String, Value> = serde_json::from_str(&line.unwrap()).unwrap();
        let mut inputs = Inputs(case.into_values().collect::<Vec<_>>().into_iter());
        let answer = answer(function, &mut inputs).expect("the function is listed above");
        println!("{}", json!({ "answer": answer }));
    }
}

#[test]
fn passes_the_exercises() {
    if let Ok(function) = std::env::var(ASKED) {
        return answer_each_line(&function);
    }
    for takeaway in takeaways("rust") {
        let copy = project().join(format!("tests/suite/takeaways/{}.rs", takeaway.lesson));
        let compiled = std::fs::read_to_string(copy).unwrap();
        assert_eq!(compiled.replace("\r\n", "\n"), takeaway.code);
        takeaway.assert_passes(|function| {
            vec![
                "env".into(),
                format!("{ASKED}={function}"),
                text(&std::env::current_exe().unwrap()),
                "takeaways::rust::passes_the_exercises".into(),
                "--nocapture".into(),
            ]
        });
    }
}
