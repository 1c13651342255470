"""Several copies of one thread, made into one."""
