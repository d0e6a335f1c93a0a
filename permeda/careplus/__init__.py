"""CARE+, this book's extension: annealed lineages whose moves are proposed by learned models."""
