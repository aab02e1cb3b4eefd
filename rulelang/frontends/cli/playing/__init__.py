"""The parts of `rulelang play`."""
