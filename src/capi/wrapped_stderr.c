// Debian's static asmjit is not position-independent in its one use of stderr. The linker points that here.
// NOLINTBEGIN(readability-identifier-naming): the linker chooses these names.
extern void* __real_stderr;
void* __wrap_stderr;
// NOLINTEND(readability-identifier-naming)

__attribute__((constructor)) static void copy_stderr(void) {
    __wrap_stderr = __real_stderr;
}
