"""Methods from outside the study, to measure it against."""
