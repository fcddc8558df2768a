"""Static embeddings for a catalogue: a look-up table in place of a transformer."""
