# The known answers: the tests that every platform runs.
