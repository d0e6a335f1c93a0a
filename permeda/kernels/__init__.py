"""Building blocks of the compiled code: the compiler's settings, vectors, random numbers, sorting."""
