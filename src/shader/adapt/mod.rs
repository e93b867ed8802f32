//! Translates a shader in another dialect, or with other names, to the program's own form.

pub mod adapter;
pub mod binding;
pub mod conventions;
pub mod dialects;
pub mod displace;
pub mod es;
mod initialiser_lists;
pub mod role_values;
pub mod roles;
pub mod starting_values;
