"""Duplicates within a list of texts, or between two lists."""
