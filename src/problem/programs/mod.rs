//! Users' programs as roles: how each is called, and what its endings mean.

mod checker;
mod generator;
mod reference;
mod validator;

pub use checker::ProgramChecker;
pub use generator::ProgramGenerator;
pub use reference::ProgramReference;
pub use validator::ProgramValidator;

use super::role_program::RoleProgram;
use super::roles::Role;

macro_rules! impl_role {
    ($($role:ty),*) => {$(
        impl Role for $role {
            fn program(&self) -> Option<&RoleProgram> {
                Some(&self.program)
            }
        }
    )*};
}

impl_role!(ProgramChecker, ProgramGenerator, ProgramReference, ProgramValidator);
