"""Loads a student's Python and carries values to and from it. It judges nothing."""
