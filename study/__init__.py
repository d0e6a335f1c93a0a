"""What the study printed and claimed, and its authors' own methods."""
