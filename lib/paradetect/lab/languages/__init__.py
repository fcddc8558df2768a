"""Models for other languages: graded German-English similarity, and distillation."""
