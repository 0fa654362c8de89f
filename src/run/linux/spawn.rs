//! A fresh start, as cheap as `posix_spawn` but with the step into the sandbox before `exec`.

use std::ffi::{CString, c_int, c_void};

use super::serve::{self, Request};

pub fn errno() -> c_int {
    std::io::Error::last_os_error().raw_os_error().unwrap_or(0)
}

/// A program's argument vector, with room at the end for each request's arguments.
pub struct Command {
    _fixed: Vec<CString>,
    pointers: Vec<*const u8>,
}

impl Command {
    pub fn new(fixed: Vec<CString>, open: usize) -> Self {
        let mut pointers: Vec<_> = fixed.iter().map(|word| word.as_ptr().cast()).collect();
        pointers.resize(fixed.len() + open + 1, std::ptr::null());
        Self { _fixed: fixed, pointers }
    }

    /// Becomes the program, or returns the errno. It allocates nothing.
    pub fn exec(&mut self, request: &Request) -> c_int {
        let end = self.pointers.len() - 1;
        request.point(&mut self.pointers[..end]);
        if let failure @ 1.. = serve::enter(request) {
            return failure;
        }
        // SAFETY: the pointers are C strings that we or the request own, and end with null.
        unsafe { libc::execv(self.pointers[0].cast(), self.pointers.as_ptr().cast()) };
        errno()
    }

    pub fn spawn(&mut self, request: &Request) -> Result<c_int, c_int> {
        struct Shared<'a>(&'a mut Command, &'a Request, c_int);

        extern "C" fn child(shared: *mut c_void) -> c_int {
            // SAFETY: the parent is suspended until we exec or exit, so its value is ours alone.
            let Shared(command, request, errno) = unsafe { &mut *shared.cast::<Shared>() };
            *errno = command.exec(request);
            127
        }

        let mut stack = std::mem::MaybeUninit::<[u128; 2048]>::uninit();
        let mut shared = Shared(self, request, 0);
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the child has a stack of its own, aligned and far larger than it needs, and the
        // server has no other thread and no signal handler.
        let pid = unsafe {
            libc::clone(child, stack.as_mut_ptr().add(1).cast(), flags, (&raw mut shared).cast())
        };
        match (pid, shared.2) {
            (-1, _) => Err(errno()),
            (_, 0) => Ok(pid),
            (_, errno) => Err(errno),
        }
    }
}
