"""Makes well-typed programs from seeds."""
