// AssemblyScript's number types, as TypeScript sees them.
type i32 = number;
type f32 = number;
type f64 = number;
type bool = boolean;
