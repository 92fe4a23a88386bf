"""The people of a seed, who answer what the agent does. `triggers` sets them off, and `turns` plays their steps."""
