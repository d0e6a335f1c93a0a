"""The generation loop and its parts: templates, survival, ranking, the archive, allocators."""
