"""Turns a submission's files into modules, whatever their top-level code does (`loader.py`)."""
