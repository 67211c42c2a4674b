//! How each language writes the few things in a starter that depend on the exercise.
//!
//! In each form, `@` stands for a name or a value, and `%` for a type.

use crate::lesson::{Item, Shape};

/// One form for each sort of item.
pub struct ByItem {
    number: &'static str,
    truth: &'static str,
    vec2: &'static str,
    vec3: &'static str,
    list: &'static str,
}

impl ByItem {
    const fn all(form: &'static str) -> Self {
        Self {
            number: form,
            truth: form,
            vec2: form,
            vec3: form,
            list: form,
        }
    }

    pub fn form(&self, shape: Shape) -> &'static str {
        match shape {
            Shape::One(Item::Number) => self.number,
            Shape::One(Item::Truth) => self.truth,
            Shape::One(Item::Vec2) => self.vec2,
            Shape::One(Item::Vec3) => self.vec3,
            Shape::List(_) => self.list,
        }
    }

    /// With `length` items in the place of a list's `@`.
    pub fn write(&self, shape: Shape, length: usize) -> String {
        let (Shape::One(item) | Shape::List(item)) = shape;
        let items = vec![self.form(Shape::One(item)); length];
        self.form(shape).replace('@', &items.join(", "))
    }
}

pub struct Dialect {
    /// It has `«holes»` for the rest.
    pub template: &'static str,
    pub comment: &'static str,
    pub parameter: &'static str,
    pub types: ByItem,
    pub zeros: ByItem,
    /// What reads the input of some name out of a line.
    pub readers: ByItem,
    /// A type that may have no value, and that lack of one.
    pub optional: &'static str,
    pub none: &'static str,
}

pub const PYTHON: Dialect = Dialect {
    template: include_str!("starters/python.template"),
    comment: "# ",
    parameter: "@: %",
    types: ByItem {
        number: "float",
        truth: "bool",
        vec2: "Vec",
        vec3: "Vec",
        list: "list[@]",
    },
    zeros: ByItem {
        number: "0.0",
        truth: "False",
        vec2: "Vec(0, 0)",
        vec3: "Vec(0, 0, 0)",
        list: "[@]",
    },
    readers: ByItem::all("decode(case[\"@\"])"),
    optional: "% | None",
    none: "None",
};

pub const JAVASCRIPT: Dialect = Dialect {
    template: include_str!("starters/javascript.template"),
    comment: "// ",
    parameter: "@",
    types: ByItem {
        number: "number",
        truth: "boolean",
        vec2: "Vec",
        vec3: "Vec",
        list: "@[]",
    },
    zeros: ByItem {
        number: "0",
        truth: "false",
        vec2: "[0, 0]",
        vec3: "[0, 0, 0]",
        list: "[@]",
    },
    readers: ByItem::all("input.@"),
    optional: "% | null",
    none: "null",
};

pub const CSHARP: Dialect = Dialect {
    template: include_str!("starters/csharp.template"),
    comment: "// ",
    parameter: "% @",
    types: ByItem {
        number: "float",
        truth: "bool",
        vec2: "Vector2",
        vec3: "Vector3",
        list: "@[]",
    },
    zeros: ByItem {
        number: "0f",
        truth: "false",
        vec2: "new Vector2(0, 0)",
        vec3: "new Vector3(0, 0, 0)",
        list: "new[] { @ }",
    },
    readers: ByItem {
        number: "Numbers(line, \"@\")[0]",
        truth: "Field(line, \"@\").Contains(\"true\")",
        vec2: "Points(line, \"@\")[0]",
        vec3: "PointInSpace(line, \"@\")",
        // A figure has handles for no other sort of list.
        list: "Points(line, \"@\")",
    },
    optional: "%?",
    none: "null",
};

pub const GDSCRIPT: Dialect = Dialect {
    template: include_str!("starters/gdscript.template"),
    comment: "# ",
    parameter: "@: %",
    types: ByItem {
        number: "float",
        truth: "bool",
        vec2: "Vector2",
        vec3: "Vector3",
        list: "Array",
    },
    zeros: ByItem {
        number: "0.0",
        truth: "false",
        vec2: "Vector2(0, 0)",
        vec3: "Vector3(0, 0, 0)",
        list: "[@]",
    },
    readers: ByItem::all("decode(case[\"@\"])"),
    optional: "Variant",
    none: "null",
};

pub const RUST: Dialect = Dialect {
    template: include_str!("starters/rust.template"),
    comment: "// ",
    parameter: "@: %",
    types: ByItem {
        number: "f64",
        truth: "bool",
        vec2: "Vec2",
        vec3: "Vec3",
        list: "Vec<@>",
    },
    zeros: ByItem {
        number: "0.0",
        truth: "false",
        vec2: "Vec2 { x: 0.0, y: 0.0 }",
        vec3: "Vec3 { x: 0.0, y: 0.0, z: 0.0 }",
        list: "vec![@]",
    },
    readers: ByItem::all("field(&line, \"@\")"),
    optional: "Option<%>",
    none: "None",
};
