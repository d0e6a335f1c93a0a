"""The models as plain NumPy, to be read. No run imports them; tests/models holds the fast kernels to them.

An order is a list of jobs, counted from 0. A template is an order with holes. `rng` is a NumPy generator.
"""
