"""Real servers with campaigns in them, and screens that behave as browsers do."""
