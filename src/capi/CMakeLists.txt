# The C API and the shared library.
