"""PHH, the open hand-history format: reading files, replaying their actions, and writing tables."""
