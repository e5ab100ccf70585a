# The C API's tests.
