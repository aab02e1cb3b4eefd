"""The steps of a routine. Each is one class, which says what it touches and how it runs."""
