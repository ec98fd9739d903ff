"""Loads the libraries that students may import, and applies the lab's rules to them."""
