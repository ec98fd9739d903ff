"""Runs a whole program from top to bottom, and keeps its plots (`whole_program.py`)."""
