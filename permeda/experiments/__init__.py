"""Grids of runs, the store that keeps them, and the workers that compute them."""
