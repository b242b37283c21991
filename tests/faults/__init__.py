"""Scripts that strain and break a real site. `make faults` runs them; pytest does not. See docs/faults.md."""
