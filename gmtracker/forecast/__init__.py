"""Many fights, played through the same actions as a real one."""
